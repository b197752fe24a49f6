"""Where one commit put a file that it removed."""

from haive_lint.code.file_comparison import FileComparison
from haive_lint.code.likeness import (
    as_percent,
    has_substance,
    likeness,
    share_within,
    take_print,
)
from haive_lint.code.shuffle import Shuffle, nearest_first, stem_of
from haive_lint.code.sources import Sources
from haive_lint.code.trail import Lead, Place, Quarry, remembered
from haive_lint.repo.commits import Commit
from haive_lint.repo.graph import Edge
from haive_lint.repo.history import History

_SHORTLIST = 6
_MOST_LOOKALIKES = 40
_PLAUSIBLE = 0.45
_PLAUSIBLE_NAMESAKE = 0.25
_CONVINCING = 0.6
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
        self.compare = FileComparison(history)

    def is_in(self, place: Place, blob: str) -> bool:
        return bool(blob)

    def seems_still_in(self, place: Place, known: str, blob: str) -> bool:
        return bool(blob)

    def shuffle(self, edge: Edge) -> Shuffle:
        key = edge[0].id, edge[1].id
        if key not in self._shuffles:
            self._shuffles[key] = Shuffle(self.history.changes(*edge), self.history.fingerprint)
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
        for path in found[:_MOST_LOOKALIKES]:
            score = likeness(
                self.compare.print(place.path, blob), self.compare.print(path, self.history.current_blob(path))
            )
            if score >= _CONVINCING:
                leads.append(Lead(Place(path), (f"{path} is like the deleted file ({_how(score)})",), False, score))
        return leads

    def _copies(self, old: str, edge: Edge) -> list[Lead]:
        """The added files with the very same bytes. An empty file, or one with twins, goes by its folder."""
        shuffle = self.shuffle(edge)
        blob = shuffle.removed[old]
        copies = shuffle.added_by_blob.get(blob, [])
        if not copies:
            return []
        text = self.sources.text(blob)
        telling = text is None or has_substance(text)
        twins = shuffle.removed_by_blob[blob]
        along = [new for new in copies if shuffle.moved_along(old, new)]
        if len(along) == 1 and (len(twins) > 1 or len(copies) == 1):
            return [_moved(along[0], edge, "same content, and its folder moved too", True, 1)]
        namesakes = [new for new in copies if stem_of(new) == stem_of(old)]
        if len(twins) > 1:
            alone = len(namesakes) == 1 == len(shuffle.removed_by_stem[stem_of(old)])
            best = nearest_first(namesakes or copies, old)
            return [_moved(new, edge, "same content", alone and telling, 1) for new in best[:_SHORTLIST]]
        # A licence or a config that other folders hold too is deleted with one folder and added with another.
        is_boilerplate = blob in self.compare.namesakes(old, edge, shuffle).values()
        is_its_own = bool(telling or take_print(text or "").words) and not (is_boilerplate and len(shuffle.removed) > 1)
        certain = len(copies) == 1 and (is_its_own or (shuffle.is_one_for_one and bool(text and text.strip())))
        certain = certain and bool(namesakes or not self._has_edited_namesake(old, shuffle))
        best = sorted(nearest_first(copies, old), key=lambda new: new not in namesakes)
        return [_moved(new, edge, "same content", certain, 1) for new in best[:_SHORTLIST]]

    def _has_edited_namesake(self, old: str, shuffle: Shuffle) -> bool:
        """The file may have moved on with edits, and left a copy as a backup or a fixture."""
        before = self.compare.print(old, shuffle.removed[old])
        namesakes = shuffle.added_by_stem.get(stem_of(old), [])[:_SHORTLIST]
        return any(likeness(before, self.compare.print(new, shuffle.added[new])) >= _CONVINCING for new in namesakes)

    def _alike(self, old: str, edge: Edge) -> list[Lead]:
        shuffle = self.shuffle(edge)
        before = self.compare.print(old, shuffle.removed[old])
        namesakes = nearest_first(shuffle.added_by_stem.get(stem_of(old), []), old)
        scores = {new: likeness(before, self.compare.print(new, shuffle.added[new])) for new in namesakes[:_SHORTLIST]}
        if max(scores.values(), default=0) < 1 - _CLOSE:
            others = self.compare.shortlist(shuffle.removed[old], shuffle.added, old)
            scores |= {new: likeness(before, self.compare.print(new, shuffle.added[new])) for new in others}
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
        if clear and self.compare.is_same_file(old, best, scores[best], edge, shuffle):
            return [_moved(best, edge, _how(scores[best]), True, scores[best])]
        close = [new for new in order if ranks[new] >= ranks[best] - _CLEAR_LEAD]
        return [
            _moved(new, edge, _how(scores[new]), False, min(ranks[new] / ranks[best], 1) * scores[best])
            for new in close
        ]

    def _best_other_origin(self, old: str, new: str, shuffle: Shuffle) -> float:
        """How well another removed file explains the new one."""
        namesakes = nearest_first(shuffle.removed_by_stem.get(stem_of(new), []), new)
        rivals = namesakes[:_SHORTLIST]
        if old not in namesakes:
            rivals += self.compare.shortlist(shuffle.added[new], shuffle.removed, new)[:3]
        after = self.compare.print(new, shuffle.added[new])
        return max(
            (
                likeness(self.compare.print(rival, shuffle.removed[rival]), after)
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
        before, leads = self.compare.print(old, blob), []
        for path in self.compare.shortlist(blob, grown, old):
            if not self.compare.could_hold(grown[path], blob):
                continue
            share = share_within(before, self.compare.print(path, grown[path]))
            had = (
                share_within(before, self.compare.print(path, shuffle.edited[path][0])) if path in shuffle.edited else 0
            )
            if share >= _ABSORBED and share - had >= _PLAUSIBLE_NAMESAKE:
                step = f"merged into {path} in {edge[1].label} (it holds {as_percent(share)} of the code)"
                leads.append(Lead(Place(path), (step,), False, share * _ABSORBED))
        return sorted(leads, key=lambda lead: -lead.score)


def _how(score: float) -> str:
    return "same code" if score == 1 else f"{as_percent(score)} alike"


def _moved(new: str, edge: Edge, how: str, certain: bool, score: float) -> Lead:
    return Lead(Place(new), (f"moved to {new} in {edge[1].label} ({how})",), certain, score)
