"""How much the code that a note is anchored to has changed since the note did."""

from collections import Counter
from functools import cache
from math import ceil, log2

from msgspec import Struct

from haive_lint.model.note import Note
from haive_lint.ranking.passages import commits_after
from haive_lint.references.context import Context
from haive_lint.references.reviews.last_review import last_review
from haive_lint.repo.commits import Commit

_MOST_FILES_COMPARED = 200
_MOST_COMMITS_NAMED = 3
_LARGEST_COMPARED = 1 << 20


class Churn(Struct, frozen=True):
    """Of one anchored file, folder or glob."""

    path: str = ""
    commits: int = 0
    rewritten: float = 0
    """The share of its lines that differ."""
    latest: tuple[Commit, ...] = ()

    @property
    def weight(self) -> float:
        """A manifest whose version line changes in every commit weighs less than a file that was half rewritten."""
        return log2(1 + self.commits) * (1 + 4 * self.rewritten)


class Churns:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._history = context.history
        self._since = cache(self._churn_since)
        self._difference = cache(self._lines_that_differ)

    def of(self, note: Note) -> Churn:
        """That of the anchor that changed most."""
        if not note.anchor.paths or not self._history.available:
            return Churn()
        # hAIve stamps `verified_at` in bulk, so the body dates the review, as it does for drift.
        reviewed = last_review(note, self._context)
        churns = (self._since(reviewed.commit.id, path) for path in note.anchored_paths)
        return max(churns, key=lambda churn: churn.weight)

    def _churn_since(self, commit_id: str, anchor: str) -> Churn:
        reviewed = self._history.graph.by_id[commit_id]
        files = self._context.snapshot.files_named(anchor)
        later = {path: commits_after(reviewed, path, self._context) for path in files}
        commits = {commit.id: commit for found in later.values() for commit in found}
        if not commits:
            return Churn()
        sample = list(later)[:: ceil(len(later) / _MOST_FILES_COMPARED)]
        counts = [self._difference(self._history.blob(reviewed, path), path) for path in sample]
        differing, lines = map(sum, zip(*counts, strict=True))
        newest_first = sorted(commits, key=self._history.graph.rank.__getitem__)
        latest = tuple(commits[id] for id in newest_first[:_MOST_COMMITS_NAMED])
        return Churn(anchor, len(commits), differing / lines if lines else 0, latest)

    def _lines_that_differ(self, old_blob: str, path: str) -> tuple[int, int]:
        """How many, and of how many. Order, indentation and blank lines don't count."""
        old, new = self._lines(old_blob), self._lines(self._history.current_blob(path))
        lines = max(old.total(), new.total())
        return lines - (old & new).total(), lines

    def _lines(self, blob: str) -> Counter[bytes]:
        content = (self._history.read(blob) or b"")[:_LARGEST_COMPARED]
        return Counter(filter(None, map(bytes.strip, content.splitlines())))
