"""How much the code that a note is anchored to has changed since the note did."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import takewhile

from msgspec import Struct

from haive_lint.globs import is_glob
from haive_lint.model.note import Note
from haive_lint.repo.commits import Commit
from haive_lint.repo.snapshot import Snapshot
from haive_lint.rules.api import Context
from haive_lint.rules.support.note_history import oldest_version

_MOST_FILES_COMPARED = 10
_LARGEST_COMPARED = 1 << 20


class Churn(Struct, frozen=True):
    commits: int = 0
    most_changed: str = ""
    rewritten: float = 0
    """The share of that file's lines that are new or gone."""


def files_named(snapshot: Snapshot, paths: Iterable[str]) -> Iterator[str]:
    """The files that some paths, folders and globs name."""
    for path in paths:
        if path in snapshot.files:
            yield path
        else:
            yield from snapshot.matching(path) if is_glob(path) else snapshot.under(path)


def anchored_files(note: Note, snapshot: Snapshot) -> list[str]:
    return list(dict.fromkeys(files_named(snapshot, (note.from_root(path.text) for path in note.anchor.paths))))


class Churns:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._history = context.history
        self._rewritten = cache(self._share_rewritten)

    def of(self, note: Note) -> Churn:
        files = anchored_files(note, self._context.snapshot)
        if not files or not self._history.available:
            return Churn()
        # hAIve stamps `verified_at` in bulk, so the body dates the review, as it does for drift.
        reviewed = oldest_version(note, self._context, lambda older, newer: older.body.split() == newer.body.split())
        later = {path: found for path in files if (found := self._commits_after(reviewed.commit, path))}
        if not later:
            return Churn()
        busiest = sorted(later, key=lambda path: -len(later[path]))[:_MOST_FILES_COMPARED]
        shares = {path: self._rewritten(later[path][-1].changes[path][0], path) for path in busiest}
        most_changed = max(shares, key=shares.__getitem__)
        commits = {commit.id for found in later.values() for commit in found}
        return Churn(len(commits), most_changed, shares[most_changed])

    def _commits_after(self, reviewed: Commit, path: str) -> list[Commit]:
        """Commits can share a second, so their order in the history decides."""
        since = self._places.get(reviewed.id, 0)
        return list(takewhile(lambda commit: self._places[commit.id] < since, self._history.touching(path)))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {commit.id: place for place, commit in enumerate(self._history.commits)}

    def _share_rewritten(self, old_blob: str, path: str) -> float:
        old, new = self._lines(old_blob), self._lines(self._history.current_blob(path))
        return 1 - (old & new).total() / longer if (longer := max(old.total(), new.total())) else 0

    def _lines(self, blob: str) -> Counter[bytes]:
        content = self._history.read(blob, _LARGEST_COMPARED) or b""
        return Counter(filter(None, map(bytes.strip, content.splitlines())))
