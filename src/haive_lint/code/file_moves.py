"""Where one commit put a file that it removed."""

import posixpath
from functools import cache, lru_cache

from haive_lint.code.likeness import (
    Print,
    as_percent,
    has_substance,
    likeness,
    overlap,
    share_within,
    take_print,
    words_in,
)
from haive_lint.code.shuffle import Shuffle, nearest_first, stem_of, worth_reading
from haive_lint.code.sources import Sources
from haive_lint.code.trail import Lead, Place, Quarry, remembered
from haive_lint.repo.commits import Commit
from haive_lint.repo.graph import Edge
from haive_lint.repo.history import History

_SHORTLIST = 6
_MOST_SIBLINGS = 40
_PLAUSIBLE = 0.45
_PLAUSIBLE_NAMESAKE = 0.25
_SURE = 0.7
_SURE_NAMESAKE = 0.55
_CLEAR_LEAD = 0.2
_CLOSE = 0.1
_NAME_BONUS = 0.25
_ABSORBED = 0.7


class FileMoves(Quarry):
    """Files as a quarry. Use the one that `history.shared(FileMoves)` gives."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.sources = history.shared(Sources)
        self._shuffles: dict[tuple[str, str], Shuffle] = {}
        self._words = cache(lambda blob: words_in(self.sources.text(blob) or ""))
        self._print = lru_cache(256)(self._take_print)

    def is_in(self, place: Place, blob: str) -> bool:
        return bool(blob)

    def seems_still_in(self, place: Place, known: str, blob: str) -> bool:
        return bool(blob)

    def shuffle(self, edge: Edge) -> Shuffle:
        key = edge[0].id, edge[1].id
        if key not in self._shuffles:
            self._shuffles[key] = Shuffle(self.history.changes(*edge))
        return self._shuffles[key]

    def successors(self, place: Place, edge: Edge) -> list[Lead]:
        old = place.path
        return remembered(
            self.history,
            place,
            edge,
            lambda: self._copies(old, edge) or self._alike(old, edge) or self._absorbers(old, edge),
        )

    def lookalikes(self, place: Place, last_seen: Commit) -> list[Lead]:
        blob, stem = self.history.blob(last_seen, place.path), stem_of(place.path)
        if not has_substance(self.sources.text(blob) or ""):
            return []
        files = self.history.snapshot.files
        found = [
            path for path, its_blob in files.items() if its_blob == blob or (stem in path and stem_of(path) == stem)
        ]
        leads = []
        for path in found[:_MOST_SIBLINGS]:
            score = likeness(self._print(place.path, blob), self._print(path, self.history.current_blob(path)))
            if score >= _SURE_NAMESAKE:
                leads.append(Lead(Place(path), (f"{path} is like the deleted file ({_how(score)})",), False, score))
        return leads

    def _copies(self, old: str, edge: Edge) -> list[Lead]:
        """The added files with the very same bytes. An empty file, or one with twins, goes by its folder."""
        shuffle = self.shuffle(edge)
        blob = shuffle.removed[old]
        copies = shuffle.added_by_blob.get(blob, [])
        if not copies:
            return []
        telling = has_substance(self.sources.text(blob) or "")
        twins = shuffle.removed_by_blob[blob]
        along = [new for new in copies if shuffle.moved_along(old, new)]
        if len(along) == 1 and (len(twins) > 1 or len(copies) == 1):
            return [_moved(along[0], edge, "same content, and its folder moved too", True, 1)]
        namesakes = [new for new in copies if stem_of(new) == stem_of(old)]
        if len(twins) > 1:
            alone = len(namesakes) == 1 == len(shuffle.removed_by_stem[stem_of(old)])
            best = nearest_first(namesakes or copies, old)
            return [_moved(new, edge, "same content", alone and telling, 1) for new in best[:_SHORTLIST]]
        lone_move = shuffle.is_one_for_one and bool((self.sources.text(blob) or "").strip())
        certain = len(copies) == 1 and (telling or lone_move)
        if certain and not namesakes and self._has_edited_namesake(old, shuffle):
            certain = False
        best = sorted(nearest_first(copies, old), key=lambda new: new not in namesakes)
        return [_moved(new, edge, "same content", certain, 1) for new in best[:_SHORTLIST]]

    def _has_edited_namesake(self, old: str, shuffle: Shuffle) -> bool:
        """The file may have moved on with edits, and left a copy as a backup or a fixture."""
        before = self._print(old, shuffle.removed[old])
        namesakes = shuffle.added_by_stem.get(stem_of(old), [])[:_SHORTLIST]
        return any(likeness(before, self._print(new, shuffle.added[new])) >= _SURE for new in namesakes)

    def _alike(self, old: str, edge: Edge) -> list[Lead]:
        shuffle = self.shuffle(edge)
        before = self._print(old, shuffle.removed[old])
        namesakes = nearest_first(shuffle.added_by_stem.get(stem_of(old), []), old)
        scores = {new: likeness(before, self._print(new, shuffle.added[new])) for new in namesakes[:_SHORTLIST]}
        if max(scores.values(), default=0) < 1 - _CLOSE:
            others = self._most_alike(shuffle.removed[old], shuffle.added, old)
            scores |= {new: likeness(before, self._print(new, shuffle.added[new])) for new in others}
        ranks = {
            new: score + _NAME_BONUS * ((new in namesakes) + shuffle.moved_along(old, new))
            for new, score in scores.items()
            if score >= (_PLAUSIBLE_NAMESAKE if new in namesakes else _PLAUSIBLE) or shuffle.moved_along(old, new)
        }
        origins = {new: self._best_other_origin(old, new, shuffle) for new in ranks}
        order = sorted((new for new in ranks if origins[new] <= ranks[new] + _CLOSE), key=lambda new: -ranks[new])
        if not order:
            return []
        best = order[0]
        runner_up = max((ranks[new] for new in order[1:]), default=0)
        clear = ranks[best] - max(runner_up, origins[best]) >= _CLEAR_LEAD or (
            scores[best] == 1 and len(order) == 1 and origins[best] < 1
        )
        if clear and self._is_sure(old, best, scores[best], edge):
            return [_moved(best, edge, _how(scores[best]), True, scores[best])]
        close = [new for new in order if ranks[new] >= ranks[best] - _CLEAR_LEAD]
        return [
            _moved(new, edge, _how(scores[new]), False, min(ranks[new] / ranks[best], 1) * scores[best])
            for new in close
        ]

    def _is_sure(self, old: str, new: str, score: float, edge: Edge) -> bool:
        shuffle = self.shuffle(edge)
        if not has_substance(self.sources.text(shuffle.removed[old]) or ""):
            return score == 1 and (shuffle.is_one_for_one or shuffle.moved_along(old, new))
        if score == 1 or (score >= _SURE_NAMESAKE and shuffle.moved_along(old, new)):
            return True
        if score < (_SURE_NAMESAKE if stem_of(old) == stem_of(new) else _SURE):
            return False
        return self._keeps_its_names(old, new, shuffle) and not self._is_boilerplate(old, new, score, edge)

    def _keeps_its_names(self, old: str, new: str, shuffle: Shuffle) -> bool:
        """Two files from one template are alike too, but define different things."""
        before, after = self.sources.outline(old, shuffle.removed[old]), self.sources.outline(new, shuffle.added[new])
        if not before or not after or not before.definitions:
            return True
        names = {each.name for each in before.definitions if not each.containers}
        if stem_of(old) == stem_of(new):
            names = {each.name for each in before.definitions}
        return 2 * len(names & {each.name for each in after.definitions}) >= len(names)

    def _is_boilerplate(self, old: str, new: str, score: float, edge: Edge) -> bool:
        """Whether the new file is about as like a neighbour that stayed."""
        shuffle, folder = self.shuffle(edge), posixpath.dirname(new)
        beside = (path for path in self.history.ever_named(posixpath.join(folder, "*")) if path not in shuffle.removed)
        blobs = {path: blob for path in beside if (blob := self.history.blob(edge[0], path))}
        after = self._print(new, shuffle.added[new])
        closest = self._most_alike(shuffle.added[new], dict(list(blobs.items())[:_MOST_SIBLINGS]), new)[:2]
        return any(likeness(self._print(path, blobs[path]), after) >= score - _CLOSE / 2 for path in closest)

    def _best_other_origin(self, old: str, new: str, shuffle: Shuffle) -> float:
        """How well another removed file explains the new one."""
        namesakes = nearest_first(shuffle.removed_by_stem.get(stem_of(new), []), new)
        rivals = namesakes[:_SHORTLIST]
        if old not in namesakes:
            rivals += self._most_alike(shuffle.added[new], shuffle.removed, new)[:3]
        after = self._print(new, shuffle.added[new])
        return max(
            (
                likeness(self._print(rival, shuffle.removed[rival]), after)
                + _NAME_BONUS * ((rival in namesakes) + shuffle.moved_along(rival, new))
                for rival in rivals
                if rival != old
            ),
            default=0,
        )

    def _absorbers(self, old: str, edge: Edge) -> list[Lead]:
        """The files that gained most of what this one held."""
        shuffle = self.shuffle(edge)
        blob = shuffle.removed[old]
        if not has_substance(self.sources.text(blob) or ""):
            return []
        grown = shuffle.added | {path: after for path, (_, after) in shuffle.edited.items()}
        before, leads = self._print(old, blob), []
        for path in self._most_alike(blob, grown, old):
            share = share_within(before, self._print(path, grown[path]))
            had = share_within(before, self._print(path, shuffle.edited[path][0])) if path in shuffle.edited else 0
            if share >= _ABSORBED and share - had >= _PLAUSIBLE_NAMESAKE:
                step = f"merged into {path} in {edge[1].label} (it holds {as_percent(share)} of the code)"
                leads.append(Lead(Place(path), (step,), False, share * _ABSORBED))
        return sorted(leads, key=lambda lead: -lead.score)

    def _most_alike(self, blob: str, files: dict[str, str], like: str) -> list[str]:
        """A shortlist by the words that they share."""
        words = self._words(blob)
        return sorted(worth_reading(files, like), key=lambda path: -overlap(words, self._words(files[path])))[
            :_SHORTLIST
        ]

    def _take_print(self, path: str, blob: str) -> Print:
        """Without comments, since a licence header makes any two small files alike."""
        outline = self.sources.outline(path, blob)
        return take_print(outline.code if outline and outline.code.strip() else self.sources.text(blob) or blob)


def _how(score: float) -> str:
    return "same code" if score == 1 else f"{as_percent(score)} alike"


def _moved(new: str, edge: Edge, how: str, certain: bool, score: float) -> Lead:
    return Lead(Place(new), (f"moved to {new} in {edge[1].label} ({how})",), certain, score)
