"""Which recorded questions a change gives another answer to."""

import marshal
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from haive_lint.repo.paths import PathIndex, name_key
from haive_lint.trees.present import SnapshotFiles
from haive_lint.trees.tree import (
    BELOW,
    FILE,
    HOLDER,
    NAME,
    NOTES,
    PATHS,
    WORD,
    Question,
    Tree,
    function_named,
    words_of,
)

Readers = dict[Question, list[bytes]]
"""Questions, each with the keys of the lookups that asked it."""


class Reads:
    """The questions that some lookups asked. They are kept encoded by trigger, since a change fires few triggers."""

    def __init__(self, encoded: dict[str, bytes]) -> None:
        self._encoded = encoded
        self._decoded: dict[str, Readers] = {}

    def add(self, key: bytes, questions: Iterable[Question]) -> None:
        for question in questions:
            self._readers(question[0]).setdefault(question, []).append(key)

    def remove(self, questions: Iterable[Question]) -> None:
        for question in questions:
            del self._readers(question[0])[question]

    def encoded(self) -> dict[str, bytes]:
        for trigger, readers in self._decoded.items():
            self._encoded[trigger] = marshal.dumps({each: list(dict.fromkeys(keys)) for each, keys in readers.items()})
        return self._encoded

    def changed(
        self, one: SnapshotFiles, other: SnapshotFiles, paths: Collection[str], notes_differ: bool
    ) -> Iterator[tuple[Question, list[bytes]]]:
        """Yield each question that two snapshots answer differently, with its lookups. They differ only in `paths`."""
        for trigger, firing in self._fired(one, other, paths, notes_differ).items():
            # Searching only the files that differ gives different answers exactly when searching all of them would.
            index = PathIndex(firing)
            first, second = (Tree(files, index, is_partial=True) for files in (one, other))
            for question, keys in self._readers(trigger).items():
                if question[1] == "notes" or first.answer(question) != second.answer(question):
                    yield question, keys

    def _readers(self, trigger: str) -> Readers:
        if trigger not in self._decoded:
            self._decoded[trigger] = marshal.loads(self._encoded[trigger]) if trigger in self._encoded else {}
        return self._decoded[trigger]

    def _fired(
        self, one: SnapshotFiles, other: SnapshotFiles, paths: Collection[str], notes_differ: bool
    ) -> dict[str, list[str]]:
        """Return the triggers that a change fires and that some question has, each with the files that fire it."""
        watched = self._encoded.keys() | self._decoded.keys()
        fired = defaultdict(list, {NOTES: list(paths)} if notes_differ and NOTES in watched else {})
        pickers = [(each, function_named(each.removeprefix(PATHS))) for each in watched if each.startswith(PATHS)]
        words = {each.partition(":")[2].encode() for each in watched if each.startswith((WORD, HOLDER))}
        for path in sorted(paths):
            triggers = {FILE + path, *(trigger for trigger, is_picked in pickers if is_picked(path))}
            triggers.update(BELOW + "/".join(path.split("/")[:depth]) for depth in range(path.count("/") + 2))
            if not (one.blob(path) and other.blob(path)):
                triggers.update(NAME + name_key(name) for name in ("", *path.split("/")))
            if one.is_searched(path):
                old, new = (words_of(files.blobs.read(files.blob(path))) & words for files in (one, other))
                triggers.update(WORD + word.decode() for word in old ^ new)
                triggers.update(HOLDER + word.decode() for word in old | new)
            for trigger in watched.intersection(triggers):
                fired[trigger].append(path)
        return fired


def changes_links(one: SnapshotFiles, other: SnapshotFiles, paths: Collection[str]) -> bool:
    """Tell whether a symlink or a submodule differs, after which any path may lead somewhere else."""
    return one.links() != other.links() or not set(one.links()).isdisjoint(paths)
