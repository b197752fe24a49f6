"""How alike two files are, and whether that makes them the same file."""

import posixpath
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import islice

from haive_lint.repo.commit_graph import Edge
from haive_lint.symbols.sources import Sources
from haive_lint.tracking.file_changes import FileChanges, grouped, stem_of, worth_reading
from haive_lint.tracking.similarity import (
    has_substance,
    overlap,
    similarity,
    tokenize,
    words_in,
)
from haive_lint.tracking.thresholds import THRESHOLDS

_SHORTLIST = 6
_MOST_NEIGHBOURS = 40


class FileComparison:
    def __init__(self, sources: Sources) -> None:
        self._history = sources.history
        self._sources = sources
        self._words = cache(lambda blob: words_in(self._sources.text(blob) or ""))
        self.tokens = lru_cache(256)(lambda path, blob: tokenize(self.code(path, blob)))

    def shortlist(self, blob: str, files: dict[str, str], like: str) -> list[str]:
        """Of some paths with their blobs, the few that share most words with a blob."""
        words = self._words(blob)
        shared = {path: overlap(words, self._words(files[path])) for path in worth_reading(files, like)}
        return sorted(shared, key=lambda path: -shared[path])[:_SHORTLIST]

    def could_hold(self, whole: str, part: str) -> bool:
        """Whether one blob has enough of another's words to be worth parsing for its code."""
        words = self._words(part)
        return 2 * len(words & self._words(whole)) >= len(words)

    def holds_words(self, blob: str, words: frozenset[str]) -> bool:
        return len(words & self._words(blob)) >= THRESHOLDS.absorbed * len(words)

    def is_same_file(self, old: str, new: str, score: float, edge: Edge, changed: FileChanges) -> bool:
        """For a removed file and the one added file that is clearly most like it."""
        before, after = changed.removed[old], changed.added[new]
        if not has_substance(self._sources.text(before) or ""):
            return score == 1 and (changed.is_one_for_one or changed.moved_along(old, new))
        if score == 1 or (score >= THRESHOLDS.sure_file_of_same_name and changed.moved_along(old, new)):
            return True
        # Where many files are called `index` or `route`, sharing that name proves nothing.
        namesakes = self.namesakes(new, edge, changed)
        keeps_its_name = stem_of(old) == stem_of(new) and not namesakes
        if score < (THRESHOLDS.sure_file_of_same_name if keeps_its_name else THRESHOLDS.sure_file):
            return False
        # Two files from one template are alike too, but they define different things.
        had, has = self._defined(old, before), self._defined(new, after)
        if len(had & has) < THRESHOLDS.sure_share_of_names * len(had):
            return False
        beside = self._history.ever_named(posixpath.join(posixpath.dirname(new), "*"))
        neighbours = namesakes | self._stayed(beside, edge, changed)
        closest = self.shortlist(after, neighbours, new)[:2]
        return all(
            similarity(self.tokens(each, neighbours[each]), self.tokens(new, after))
            < score - THRESHOLDS.clear_of_neighbours
            for each in closest
        )

    def namesakes(self, path: str, edge: Edge, changed: FileChanges) -> dict[str, str]:
        """The files of the same name that a commit left in place, with their blobs."""
        return self._stayed(self._ever_by_stem.get(stem_of(path), ()), edge, changed)

    @cached_property
    def _ever_by_stem(self) -> dict[str, list[str]]:
        return grouped((stem_of(path), path) for path in self._history.graph.touching)

    def _stayed(self, paths: Iterable[str], edge: Edge, changed: FileChanges) -> dict[str, str]:
        blobs = ((path, self._history.blob(edge[0], path)) for path in paths if path not in changed.removed)
        return dict(islice((pair for pair in blobs if pair[1]), _MOST_NEIGHBOURS))

    def _defined(self, path: str, blob: str) -> set[str]:
        outline = self._sources.outline(path, blob)
        return {each.name for each in outline.definitions} if outline else set()

    def code(self, path: str, blob: str) -> str:
        """Without comments, since a licence header makes any two small files alike."""
        outline = self._sources.outline(path, blob)
        return outline.code if outline and outline.code.strip() else self._sources.text(blob) or blob
