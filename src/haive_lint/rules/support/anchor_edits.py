"""The edits that point an anchor somewhere else, or mark its note stale."""

import posixpath
from collections.abc import Iterable

from haive_lint.code.trail import Lead
from haive_lint.formats.edits import add_item_after, remove_item, replace_value, set_field
from haive_lint.formats.haive.layout import NAME
from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Note
from haive_lint.model.text import Span, Value
from haive_lint.rules.api import Context


def as_written(note: Note, path: str, like: Value) -> str:
    """A path from the root, spelt as the note spells `like`."""
    relative = posixpath.relpath(f"/{path}", f"/{note.base}")
    lead = "./" if like.text.startswith("./") and not relative.startswith("../") else ""
    return lead + relative + ("/" if like.text.endswith("/") else "")


def replace_path(note: Note, value: Value, paths: Iterable[str], context: Context) -> list[Edit | None]:
    """Put paths in one's place, less those that its list already holds."""
    siblings = note.anchor.paths if value in note.anchor.paths else note.anchor.sensor_paths
    listed = {note.from_root(each.text) for each in siblings}
    new = [path for path in dict.fromkeys(paths) if path not in listed]
    if not new:
        return [remove_item(note.path, context.text(note.path), value)]
    return [replace_value(note.path, value, as_written(note, new[0], value)), *add_paths(note, value, new[1:], context)]


def add_paths(note: Note, after: Value, paths: Iterable[str], context: Context) -> list[Edit | None]:
    like = Value(after.text.rstrip("/"), Span(0, 0))
    return [add_item_after(note.path, context.text(note.path), after, as_written(note, each, like)) for each in paths]


def replace_symbol(note: Note, value: Value, symbol: str, context: Context) -> list[Edit | None]:
    if symbol == value.text.strip():
        return []
    if any(each.text == symbol for each in note.anchor.symbols):
        return [remove_item(note.path, context.text(note.path), value)]
    return [replace_value(note.path, value, symbol)]


def as_fix(title: str, edits: list[Edit | None], safe: bool) -> Fix | None:
    """None if any of the edits can't be made."""
    possible = tuple(edit for edit in edits if edit)
    return Fix(title, possible, safe) if possible and len(possible) == len(edits) else None


def mark_stale(note: Note, subject: str, deletion: Lead, context: Context) -> Fix | None:
    if note.format != NAME or deletion.deleted_by is None:
        return None
    text, commit = context.text(note.path), deletion.deleted_by.id
    reason = f"{subject} was deleted" + (f" in {commit[:7]}" if commit else "")
    edits = [set_field(note.path, text, "status", "stale"), set_field(note.path, text, "stale_reason", reason)]
    return as_fix("mark the note stale", edits, safe=False)
