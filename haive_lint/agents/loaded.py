"""Which files an agent has in its context from the start."""

from collections.abc import Iterable

from haive_lint.formats.instructions.tools import importing_tools
from haive_lint.model.note import Note
from haive_lint.references.context import Context


def loaded_by(client: str, context: Context) -> set[str]:
    """Its own files that always load, with those that they import."""
    own = [note for note in context.store.notes if note.always_loaded and client in note.tools]
    return {note.path for note in own} | imported_by(client, own)


def imported_by(client: str, notes: Iterable[Note]) -> set[str]:
    return {path for note in notes if client in importing_tools(note) for path in note.imported}
