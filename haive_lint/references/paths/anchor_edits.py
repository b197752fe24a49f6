"""The edits that point an anchor somewhere else."""

from collections.abc import Iterable

from haive_lint.model.fix import Edit
from haive_lint.model.note import Note
from haive_lint.model.patterns import respelt
from haive_lint.model.text import Value
from haive_lint.references.context import Context
from haive_lint.syntax.edits import add_item_after, remove_item, replace_value


def replace_path(note: Note, value: Value, paths: Iterable[str], context: Context) -> list[Edit | None]:
    """Put paths in one's place, less those that its list already holds."""
    siblings = note.anchor.paths if value in note.anchor.paths else note.anchor.sensor_paths
    listed = {note.from_root(each.text) for each in siblings}
    new = [path for path in dict.fromkeys(paths) if path not in listed]
    if not new:
        return [remove_item(note.path, context.text(note.path), value)]
    return [
        replace_value(note.path, value, respelt(value.text.lstrip("/"), new[0], note.base)),
        *add_paths(note, value, new[1:], context),
    ]


def add_paths(note: Note, after: Value, paths: Iterable[str], context: Context) -> list[Edit | None]:
    like = after.text.strip("/")
    return [add_item_after(note.path, context.text(note.path), after, respelt(like, each, note.base)) for each in paths]


def replace_symbol(note: Note, value: Value, symbol: str, context: Context) -> list[Edit | None]:
    if symbol == value.text.strip():
        return []
    if any(each.text == symbol for each in note.anchor.symbols):
        return [remove_item(note.path, context.text(note.path), value)]
    return [replace_value(note.path, value, symbol)]
