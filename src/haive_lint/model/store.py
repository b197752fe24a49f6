"""All the notes of one snapshot."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cached_property

from haive_lint.model.finding import Skipped
from haive_lint.model.note import Document, Note


class Store:
    def __init__(
        self,
        documents: Mapping[str, Document],
        excluded: Sequence[Note] = (),
        unread: Sequence[Skipped] = (),
        ignored: Container[str] = (),
    ) -> None:
        """`excluded` are outlines of the notes that the config leaves out, which a link may still name."""
        self._ignored = ignored
        self.documents = documents
        self.excluded = excluded
        self.unread = unread
        self.notes = tuple(note for document in documents.values() for note in document.notes)

    def named(self, note_id: str, seen_from: Note) -> list[Note]:
        """The notes that an id means in another note. A shared note never sees one that only this machine has."""
        found = self._by_id.get((seen_from.store, note_id), [])
        if seen_from.personal:
            return found
        sees_ignored = seen_from.path in self._ignored
        return [note for note in found if not note.personal and (sees_ignored or note.path not in self._ignored)]

    @cached_property
    def _by_id(self) -> dict[tuple[str, str], list[Note]]:
        index = defaultdict(list)
        for note in (*self.notes, *self.excluded):
            if note.store and not note.container:
                index[note.store, note.id].append(note)
        return dict(index)
