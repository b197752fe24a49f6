"""How alike two files are, and whether that makes them the same file."""

import posixpath
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import islice

from haive_lint.code.likeness import (
    Print,
    has_substance,
    likeness,
    overlap,
    take_print,
    words_in,
)
from haive_lint.code.shuffle import Shuffle, grouped, stem_of, worth_reading
from haive_lint.code.sources import Sources
from haive_lint.repo.graph import Edge
from haive_lint.repo.history import History

_SHORTLIST = 6
_MOST_NEIGHBOURS = 40
_SURE_NAMESAKE = 0.55
_SURE = 0.75
_SURE_WITH_NEW_NAMES = 0.88
_AS_ALIKE = 0.05


class FileComparison:
    def __init__(self, history: History) -> None:
        self._history = history
        self._sources = history.shared(Sources)
        self._words = cache(lambda blob: words_in(self._sources.text(blob) or ""))
        self.print = lru_cache(256)(self._take_print)

    def shortlist(self, blob: str, files: dict[str, str], like: str) -> list[str]:
        """Of some paths with their blobs, the few that share most words with a blob."""
        words = self._words(blob)
        shared = {path: overlap(words, self._words(files[path])) for path in worth_reading(files, like)}
        return sorted(shared, key=lambda path: -shared[path])[:_SHORTLIST]

    def could_hold(self, whole: str, part: str) -> bool:
        """Whether one blob has enough of another's words to be worth parsing for its code."""
        words = self._words(part)
        return 2 * len(words & self._words(whole)) >= len(words)

    def is_same_file(self, old: str, new: str, score: float, edge: Edge, shuffle: Shuffle) -> bool:
        """For a removed file and the one added file that is clearly most like it."""
        before, after = shuffle.removed[old], shuffle.added[new]
        if not has_substance(self._sources.text(before) or ""):
            return score == 1 and (shuffle.is_one_for_one or shuffle.moved_along(old, new))
        if score == 1 or (score >= _SURE_NAMESAKE and shuffle.moved_along(old, new)):
            return True
        # Where many files are called `index` or `route`, sharing that name proves nothing.
        namesakes = self.namesakes(new, edge, shuffle)
        keeps_its_name = stem_of(old) == stem_of(new) and not namesakes
        if score < (_SURE_NAMESAKE if keeps_its_name else _SURE):
            return False
        # Two files from one template are alike too, but they define different things.
        with_members = keeps_its_name or score >= _SURE_WITH_NEW_NAMES
        had, has = self._defined(old, before, with_members), self._defined(new, after, True)
        if had and 2 * len(had & has) < len(had):
            return False
        beside = self._history.ever_named(posixpath.join(posixpath.dirname(new), "*"))
        neighbours = namesakes | self._stayed(beside, edge, shuffle)
        closest = self.shortlist(after, neighbours, new)[:2]
        return all(
            likeness(self.print(each, neighbours[each]), self.print(new, after)) < score - _AS_ALIKE for each in closest
        )

    def namesakes(self, path: str, edge: Edge, shuffle: Shuffle) -> dict[str, str]:
        """The files of the same name that a commit left in place, with their blobs."""
        return self._stayed(self._ever_by_stem.get(stem_of(path), ()), edge, shuffle)

    @cached_property
    def _ever_by_stem(self) -> dict[str, list[str]]:
        return grouped((stem_of(path), path) for path in self._history.graph.touching)

    def _stayed(self, paths: Iterable[str], edge: Edge, shuffle: Shuffle) -> dict[str, str]:
        blobs = ((path, self._history.blob(edge[0], path)) for path in paths if path not in shuffle.removed)
        return dict(islice((pair for pair in blobs if pair[1]), _MOST_NEIGHBOURS))

    def _defined(self, path: str, blob: str, with_members: bool) -> set[str]:
        outline = self._sources.outline(path, blob)
        return {each.name for each in outline.definitions if with_members or not each.containers} if outline else set()

    def _take_print(self, path: str, blob: str) -> Print:
        """Without comments, since a licence header makes any two small files alike."""
        outline = self._sources.outline(path, blob)
        return take_print(outline.code if outline and outline.code.strip() else self._sources.text(blob) or blob)
