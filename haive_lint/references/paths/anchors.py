"""The files that a note is anchored to, and those that can't be seen."""

from collections.abc import Iterator

from haive_lint.model.note import Note, is_current
from haive_lint.references.context import Context

ANCHOR_RULES = ("anchor-path", "anchor-symbol")
IGNORED = "the path is git-ignored"


def is_checked(note: Note) -> bool:
    """`stale-status` speaks for a note that is marked stale."""
    return is_current(note) and not note.stale


def has_symbols(note: Note) -> bool:
    return bool(note.anchor.symbols) and is_checked(note)


def why_unseen(path: str, written: str, context: Context) -> str:
    """Why nothing can be said of a path that the snapshot lacks. Empty if it is plainly missing."""
    snapshot = context.snapshot
    example = (snapshot.resolve(path) or path).replace("**", "x").replace("*", "x")
    if snapshot.kind(example) == "submodule":
        return "the path is inside a submodule"
    if not snapshot.is_ignored(example):
        return ""
    # `build/` in a .gitignore does not cover a script called `build`.
    is_only_as_folder = not written.endswith("/") and not snapshot.is_ignored(example, as_file=True)
    return "" if is_only_as_folder and path in context.history.graph.touching else IGNORED


def anchored_files(note: Note, context: Context) -> Iterator[str]:
    for path in note.anchored_paths:
        yield from context.snapshot.files_named(path)


def files_ever_anchored(note: Note, context: Context) -> list[str]:
    """Every file that the note's paths name or once named."""
    real = (context.snapshot.resolve(path) for path in note.anchored_paths)
    named = (context.history.ever_named(path or "**") for path in real if path is not None)
    return list(dict.fromkeys(file for files in named for file in files))
