"""All the notes of one snapshot."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from haive_lint.model.finding import Skipped
from haive_lint.model.note import Document, Note

A_RECORD = "it is a record of the past"


class Store:
    def __init__(
        self,
        documents: Mapping[str, Document],
        excluded: Sequence[Note] = (),
        unread: Sequence[Skipped] = (),
        ignored: Container[str] = (),
        left_out: Mapping[str, str] | None = None,
    ) -> None:
        """`excluded` are outlines of the notes that the config leaves out, which a link may still name."""
        self._ignored = ignored
        self.documents = documents
        self.excluded = excluded
        self.unread = unread
        self.left_out = left_out or {}
        """The agents' files that are not checked, each with the reason."""
        self.notes = tuple(note for document in documents.values() for note in document.notes)

    def named(self, note_id: str, seen_from: Note) -> list[Note]:
        """The notes that an id means in another note. A shared note never sees one that only this machine has."""
        found = self._by_id.get((seen_from.store, note_id), [])
        if seen_from.personal:
            return found
        sees_ignored = seen_from.path in self._ignored
        return [note for note in found if not note.personal and (sees_ignored or note.path not in self._ignored)]

    def mapped(self, change: Callable[[Note], Note], keep: Callable[[Note], bool]) -> "Store":
        """The same store with some of its notes, each changed."""
        documents = {
            path: replace(document, notes=notes)
            for path, document in self.documents.items()
            if (notes := tuple(map(change, filter(keep, document.notes))))
        }
        return Store(documents, list(filter(keep, self.excluded)), self.unread, self._ignored)

    @cached_property
    def not_code(self) -> set[str]:
        """The notes' files. A name that a hook's or a server's config holds is still in use."""
        return {path for path, document in self.documents.items() if document.notes[0].kind != "config"}

    @cached_property
    def _by_id(self) -> dict[tuple[str, str], list[Note]]:
        index = defaultdict(list)
        for note in (*self.notes, *self.excluded):
            if note.store and not note.container:
                index[note.store, note.id].append(note)
        return dict(index)


def unchecked_files(notes: Sequence[Note]) -> dict[str, str]:
    """Return the records among the notes, and the files that the notes load and that are not read, with reasons."""
    records = {note.path: A_RECORD for note in notes if note.instruction and note.historical}
    return records | {path: why for note in notes for path, why in note.extra.get("unchecked", {}).items()}
