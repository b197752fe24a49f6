"""Which notes the PATHs on a command line are about."""

import posixpath
from collections.abc import Iterator, Sequence

from haive_lint.errors import UsageError
from haive_lint.globs import glob_matcher, is_glob
from haive_lint.model.note import Note
from haive_lint.rules.api import Context


def notes_about(paths: Sequence[str], context: Context) -> list[Note]:
    """The notes that are at or below one of the paths, or point at it."""
    gone = {path for path in paths if not context.snapshot.exists(path) and not (context.snapshot.root / path).exists()}
    concerned = [
        (note, [path for path in paths if _concerns(note, path, path in gone)]) for note in context.store.notes
    ]
    if unknown := gone.difference(*(named for _, named in concerned)):
        raise UsageError(f"{min(unknown)} does not exist, and no note points at it")
    return [note for note, named in concerned if named]


def _concerns(note: Note, path: str, is_gone: bool) -> bool:
    # A memory that is gone is known only by its file's name.
    if is_gone and any(path.endswith(f"/{link.target.text}.md") for link in note.links):
        return True
    anchored = (note.from_root(value.text) for value in (*note.anchor.paths, *note.anchor.sensor_paths))
    return any(_is_within(named, path) for named in (note.path, *_named_in_prose(note))) or any(
        _is_within(anchor, path) or _is_within(path, anchor) or (is_glob(anchor) and glob_matcher(anchor)(path))
        for anchor in anchored
    )


def _named_in_prose(note: Note) -> Iterator[str]:
    for value in (*(link.target for link in note.links if link.kind == "file"), *(m.value for m in note.mentions)):
        written = value.text.partition("#")[0]
        yield note.from_root(written)
        yield posixpath.normpath(posixpath.join(posixpath.dirname(note.path), written))


def _is_within(path: str, folder: str) -> bool:
    return folder in (".", path) or path.startswith(f"{folder}/")
