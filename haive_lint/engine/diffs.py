"""What fixes change, as a patch that `git apply` takes."""

from collections.abc import Iterable, Iterator

from haive_lint.model.regexes import regex
from haive_lint.repo.writing import FileChange

_LINE = regex(r"[^\n]*\n|[^\n]+")


def unified_diff(changes: Iterable[FileChange], prefix: str, context: int = 3) -> str:
    """`prefix` leads from the top of the repository to the root: git takes a patch's paths from the top."""
    return "".join(
        line
        for change in sorted(changes, key=lambda change: change.path)
        for line in _file_diff(change, prefix, context)
    )


def _file_diff(change: FileChange, prefix: str, context: int) -> Iterator[str]:
    import difflib

    old, new = prefix + change.path, prefix + (change.moved_to or change.path)
    yield f"diff --git a/{old} b/{new}\n"
    if change.before is None:
        yield "new file mode 100644\n"
    if change.moved_to:
        yield f"rename from {old}\nrename to {new}\n"
    before, after = (
        _LINE.findall(data.decode(errors="surrogateescape")) for data in (change.before or b"", change.after)
    )
    source = "/dev/null" if change.before is None else f"a/{old}"
    for line in difflib.unified_diff(before, after, source, f"b/{new}", n=context):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
