"""Where one commit put a file that it removed."""

from itertools import islice

from haive_lint.model.patterns import last_name
from haive_lint.repo.commit_graph import Edge
from haive_lint.repo.commits import Commit
from haive_lint.symbols.languages import family_of
from haive_lint.symbols.roles import change_of_role
from haive_lint.symbols.sources import Sources
from haive_lint.tracking.boilerplate import why_another_file, why_only_values_differ
from haive_lint.tracking.file_changes import FileChanges, nearest_first, stem_of
from haive_lint.tracking.file_comparison import FileComparison
from haive_lint.tracking.similarity import (
    as_percent,
    has_substance,
    share_within,
    similarity,
    tokenize,
    words_in,
)
from haive_lint.tracking.thresholds import THRESHOLDS
from haive_lint.tracking.trail import Candidate, MoveFinder, Place

_SHORTLIST = 6
_MOST_LOOKALIKES = 40
_FEWEST_WORDS_OF_A_PART = 3


class FileMoves(MoveFinder):
    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        self._changes: dict[tuple[str, str], FileChanges] = {}
        self.compare = FileComparison(sources)

    def is_in(self, place: Place, blob: str) -> bool:
        return bool(blob)

    def changed(self, edge: Edge) -> FileChanges:
        key = edge[0].id, edge[1].id
        if key not in self._changes:
            self._changes[key] = FileChanges(self.history.changes(*edge), self.history.fingerprint)
        return self._changes[key]

    def find_successors(self, place: Place, edge: Edge) -> list[Candidate]:
        old = place.path
        return self._copies(old, edge) or self._alike(old, edge) or self._absorbers(old, edge)

    def lookalikes(self, place: Place, last_seen: Commit) -> list[Candidate]:
        blob, stem = self.history.blob(last_seen, place.path), stem_of(place.path)
        if not has_substance(self.sources.text(blob) or ""):
            return []
        files = self.history.snapshot.files
        found = (
            path for path, its_blob in files.items() if its_blob == blob or (stem in path and stem_of(path) == stem)
        )
        candidates = []
        for path in islice(found, _MOST_LOOKALIKES):
            score = similarity(
                self.compare.tokens(place.path, blob), self.compare.tokens(path, self.history.current_blob(path))
            )
            if score >= THRESHOLDS.lookalike:
                candidates.append(
                    Candidate(Place(path), (f"{path} is like the deleted file ({_how(score)})",), False, score)
                )
        return candidates

    def _copies(self, old: str, edge: Edge) -> list[Candidate]:
        """The added files with the very same bytes. An empty file, or one with twins, goes by its folder."""
        changed = self.changed(edge)
        blob = changed.removed[old]
        copies = changed.added_by_blob.get(blob, [])
        if not copies:
            return []
        text = self.sources.text(blob)
        telling = text is None or has_substance(text)
        twins = changed.removed_by_blob[blob]
        along = [new for new in copies if changed.moved_along(old, new)]
        if len(along) == 1 and (len(twins) > 1 or len(copies) == 1):
            return [_moved(along[0], edge, "same content, and its folder moved too", True, 1)]
        namesakes = [new for new in copies if stem_of(new) == stem_of(old)]
        if len(twins) > 1:
            alone = len(namesakes) == 1 == len(changed.removed_by_stem[stem_of(old)])
            best = nearest_first(namesakes or copies, old)
            return [_moved(new, edge, "same content", alone and telling, 1) for new in best[:_SHORTLIST]]
        # A licence or a config that other folders hold too is deleted with one folder and added with another.
        is_boilerplate = blob in self.compare.namesakes(old, edge, changed).values()
        is_its_own = bool(telling or tokenize(text or "").words) and not (is_boilerplate and len(changed.removed) > 1)
        certain = len(copies) == 1 and (is_its_own or (changed.is_one_for_one and bool(text and text.strip())))
        # The file may have been rewritten under its own name, and a copy of the old one left beside it.
        others = [new for new in changed.namesakes("added", old) if new not in copies]
        rewritten = [new for new in others if not self._has_own_origin(new, old, changed)]
        doubt = f"{rewritten[0]} is new too, and may be the file rewritten" if rewritten else ""
        best = sorted(nearest_first(copies, old), key=lambda new: new not in namesakes)
        return [_moved(new, edge, "same content", certain, 1).doubted(doubt) for new in best[:_SHORTLIST]]

    def _has_own_origin(self, new: str, old: str, changed: FileChanges) -> bool:
        """Whether a new namesake is explained otherwise: by another removed file, or as a test, a header or a page."""
        is_another_sort = family_of(new) != family_of(old) or bool(change_of_role(old, new))
        return is_another_sort or len(changed.removed_by_stem[stem_of(old)]) > 1

    def _alike(self, old: str, edge: Edge) -> list[Candidate]:
        changed = self.changed(edge)
        before = self.compare.tokens(old, changed.removed[old])
        namesakes = changed.namesakes("added", old)
        scores = {
            new: similarity(before, self.compare.tokens(new, changed.added[new])) for new in namesakes[:_SHORTLIST]
        }
        if max(scores.values(), default=0) < 1 - THRESHOLDS.close_files:
            others = self.compare.shortlist(changed.removed[old], changed.near("added", old), old)
            scores |= {new: similarity(before, self.compare.tokens(new, changed.added[new])) for new in others}
        ranks = {
            new: score + _name_bonus(old, new, changed)
            for new, score in scores.items()
            if score
            >= (THRESHOLDS.plausible_file_of_same_name if stem_of(new) == stem_of(old) else THRESHOLDS.plausible_file)
            or changed.moved_along(old, new)
        }
        origins = {new: self._best_other_origin(old, new, changed) for new in ranks}
        order = sorted(
            (new for new in ranks if origins[new] <= ranks[new] + THRESHOLDS.close_files), key=lambda new: -ranks[new]
        )
        if not order:
            return []
        best = order[0]
        runner_up = max((ranks[new] for new in order[1:]), default=0)
        clear = ranks[best] - max(runner_up, origins[best]) >= THRESHOLDS.clear_file_lead or (
            scores[best] == 1 and len(order) == 1 and origins[best] < 1
        )
        if clear and self.compare.is_same_file(old, best, scores[best], edge, changed):
            return [_moved(best, edge, _how(scores[best]), True, scores[best]).doubted(self._doubt(old, best, edge))]
        close = [new for new in order if ranks[new] >= ranks[best] - THRESHOLDS.clear_file_lead]
        return [
            _moved(new, edge, _how(scores[new]), False, min(ranks[new] / ranks[best], 1) * scores[best])
            for new in close
        ]

    def _doubt(self, old: str, new: str, edge: Edge) -> str:
        """Why a file that is clearly the most alike may still not stand for the old one."""
        changed = self.changed(edge)
        before, after = self.compare.code(old, changed.removed[old]), self.compare.code(new, changed.added[new])
        if stem_of(old) != stem_of(new):
            if family_of(old) != family_of(new) and not last_name(new).startswith(last_name(old)):
                return f"{new} is another sort of file"
            lost = words_in(before) - words_in(after)
            for other in self.compare.shortlist(changed.removed[old], changed.near("added", old), old):
                is_part = other != new and not change_of_role(new, other) and len(lost) >= _FEWEST_WORDS_OF_A_PART
                if is_part and self.compare.holds_words(changed.added[other], lost):
                    return f"the file was split, and a part of it went to {other}"
        was, now = (self.sources.text(blob) or "" for blob in (changed.removed[old], changed.added[new]))
        has_namesakes = bool(self.compare.namesakes(new, edge, changed))
        return why_only_values_differ(old, before, after) or why_another_file(old, new, was, now, has_namesakes)

    def _best_other_origin(self, old: str, new: str, changed: FileChanges) -> float:
        """How well another removed file explains the new one."""
        rivals = changed.namesakes("removed", new)[:_SHORTLIST]
        if stem_of(old) != stem_of(new):
            rivals += self.compare.shortlist(changed.added[new], changed.near("removed", new), new)[:3]
        after = self.compare.tokens(new, changed.added[new])
        return max(
            (
                similarity(self.compare.tokens(rival, changed.removed[rival]), after) + _name_bonus(rival, new, changed)
                for rival in rivals
                if rival != old
            ),
            default=0,
        )

    def _absorbers(self, old: str, edge: Edge) -> list[Candidate]:
        """The files that gained most of what this one held."""
        changed = self.changed(edge)
        blob = changed.removed[old]
        if not has_substance(self.sources.text(blob) or ""):
            return []
        grown = changed.near("written", old)
        before, candidates = self.compare.tokens(old, blob), []
        for path in self.compare.shortlist(blob, grown, old):
            if not self.compare.could_hold(grown[path], blob):
                continue
            share = share_within(before, self.compare.tokens(path, grown[path]))
            had = (
                share_within(before, self.compare.tokens(path, changed.edited[path][0]))
                if path in changed.edited
                else 0
            )
            if share >= THRESHOLDS.absorbed and share - had >= THRESHOLDS.plausible_file_of_same_name:
                step = f"merged into {path} in {edge[1].label} (it holds {as_percent(share)} of the code)"
                candidates.append(Candidate(Place(path), (step,), False, share * THRESHOLDS.absorbed))
        return sorted(candidates, key=lambda candidate: -candidate.score)


def _name_bonus(old: str, new: str, changed: FileChanges) -> float:
    if changed.moved_along(old, new):
        return 2 * THRESHOLDS.same_name_bonus
    return THRESHOLDS.same_name_bonus if stem_of(old) == stem_of(new) else 0


def _how(score: float) -> str:
    return "same code" if score == 1 else f"{as_percent(score)} alike"


def _moved(new: str, edge: Edge, how: str, certain: bool, score: float) -> Candidate:
    return Candidate(Place(new), (f"moved to {new} in {edge[1].label} ({how})",), certain, score)
