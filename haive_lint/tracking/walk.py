"""Walking forward through history, from where a file or a symbol was to where it is."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from haive_lint.repo.commit_graph import Edge
from haive_lint.repo.commits import Commit
from haive_lint.tracking.thresholds import WEIGHTS
from haive_lint.tracking.trail import Candidate, MoveFinder, Place, Trail, deleted_in, ranked

_MOST_FORKS = 3
_DEEPEST_MERGE = 20


def follow(finder: MoveFinder, place: Place, since: Commit | None, *, exact: bool = False) -> Trail:
    """`since` is when the name was written down. Unless that is `exact`, the name's last holder has to agree."""
    history, walk = finder.history, _Walk(finder)
    last = walk.last_holder(place)
    if since is None or not finder.is_in(place, history.blob(since, place.path)):
        return walk.trail(place, last) if last else Trail()
    trail = walk.trail(place, since)
    if exact or last is None or not trail.broken_by or last.id in trail.broken_by.parents:
        return trail
    later = walk.trail(place, last)
    if [candidate.place for candidate in later.candidates[:1]] == [
        candidate.place for candidate in trail.candidates[:1]
    ]:
        return trail if trail.certain or not later.certain else later
    return replace(
        trail,
        candidates=ranked(replace(candidate, certain=False) for candidate in (*trail.candidates, *later.candidates)),
    )


class _Walk:
    def __init__(self, finder: MoveFinder) -> None:
        self.history = finder.history
        self.graph = finder.history.graph
        self.finder = finder

    def last_holder(self, place: Place) -> Commit | None:
        """The newest commit that has the thing. What stood on this branch goes before what a merged branch had."""
        touching = self.graph.touching.get(place.path, ())
        for commit in sorted(touching, key=lambda each: not self.graph.leads_to(each, self.history.head)):
            if self.finder.is_in(place, commit.changes[place.path][0]):
                return self.graph.by_id[commit.parents[0]]
        return next((each for each in touching if self.finder.is_in(place, each.changes[place.path][1])), None)

    def trail(self, place: Place, start: Commit) -> Trail:
        route = self.graph.route(start, self.history.head)
        ends = sorted(self._ends(Candidate(place), route, _MOST_FORKS, 0), key=lambda candidate: -candidate.score)
        at = self._break(place, route)
        broken_by = None if at is None else self._culprit(place, route[at])
        alive = ranked(candidate for candidate in ends if not candidate.deleted_by)
        deletion = ends[0] if ends[0].deleted_by else None
        if deletion and deletion.deleted_by and not alive:
            last_seen = self._holding_parent(deletion.place, deletion.deleted_by)
            earlier = replace(deletion, steps=deletion.steps[:-1], certain=False)
            alive = ranked(earlier.then(candidate) for candidate in self.finder.lookalikes(deletion.place, last_seen))
        # What looks like a deletion may be a move between files that this clone lacks.
        return Trail(alive, broken_by, None if self.history.absent else deletion)

    def _ends(self, candidate: Candidate, route: Sequence[Edge], forks: int, depth: int) -> list[Candidate]:
        """Where a candidate stands at the end of a route, and then where the side tracks of its first `forks` do."""
        side_tracks: list[Candidate] = []
        while route:
            at = self._break(candidate.place, route)
            candidates = [] if at is None else self._across(candidate.place, route[at], depth)
            is_settled = at is None or (bool(candidates) and candidates[0].certain)
            if forks and (extractions := self._extractions(candidate, route, at, not is_settled, depth)):
                if not is_settled and not candidates:
                    return [*extractions, *side_tracks]
                side_tracks += (replace(extraction, certain=False) for extraction in extractions)
                candidate = replace(candidate, certain=False, score=candidate.score * WEIGHTS.wrapper)
            if at is None:
                break
            edge, route = route[at], route[at + 1 :]
            back = None if is_settled else self._return(candidate.place, edge, route)
            if back and (not candidates or back[1].certain):
                route, candidates = route[back[0] + 1 :], [back[1]]
            if not candidates:
                return [candidate.then(deleted_in(candidate.place, self._culprit(candidate.place, edge))), *side_tracks]
            if forks and candidates[1:]:
                side_tracks += (
                    end for other in candidates[1:] for end in self._ends(candidate.then(other), route, 0, depth)
                )
                forks -= 1
            candidate = candidate.then(candidates[0])
        return [candidate, *side_tracks]

    def _extractions(
        self, candidate: Candidate, route: Sequence[Edge], at: int | None, in_doubt: bool, depth: int
    ) -> list[Candidate]:
        """The code may have left before the name did, which stayed on as a wrapper or an interface."""
        place, stay = candidate.place, route[:at]
        edges = [stay[index] for index, _ in self._versions(place.path, stay)]
        if not edges:
            return []
        first, last = (self.history.blob(commit, place.path) for commit in (edges[0][0], edges[-1][1]))
        found = (
            self.finder.extraction(place, edges) if in_doubt or self.finder.may_be_wrapper(place, first, last) else None
        )
        if found is None:
            return []
        rest = route[route.index(found[0]) + 1 :]
        return [end for end in self._ends(candidate.then(found[1]), rest, 0, depth) if not end.deleted_by]

    def _break(self, place: Place, route: Sequence[Edge]) -> int | None:
        """The first edge of the route that loses the thing."""
        versions = list(self._versions(place.path, route))
        if not versions:
            return None
        known = self.history.blob(route[0][0], place.path)
        count = 0
        for _, blob in versions:
            if not self.finder.seems_still_in(place, known, blob):
                if not self.finder.is_in(place, blob):
                    break
                known = blob
            count += 1
        while count and not self.finder.is_in(place, versions[count - 1][1]):
            count -= 1
        return versions[count][0] if count < len(versions) else None

    def _return(self, place: Place, edge: Edge, route: Sequence[Edge]) -> tuple[int, Candidate] | None:
        """Where the thing comes back to the same place. After a revert it is the very same."""
        original = self.history.blob(edge[0], place.path)
        for at, blob in self._versions(place.path, route):
            if self.finder.is_in(place, blob):
                return at, Candidate(place, certain=blob == original)
        return None

    def _versions(self, path: str, route: Sequence[Edge]) -> Iterator[tuple[int, str]]:
        for at, (parent, child) in enumerate(route):
            if child.parents[0] != parent.id:
                if (blob := self.history.blob(child, path)) != self.history.blob(parent, path):
                    yield at, blob
            elif path in child.changes:
                yield at, child.changes[path][1]

    def _across(self, place: Place, edge: Edge, depth: int) -> list[Candidate]:
        """A merge shows a branch's work all at once, so the branch's own smaller steps are tried first."""
        for route in self._merged_routes(place, edge) if depth < _DEEPEST_MERGE else ():
            ends = [end for end in self._ends(Candidate(place), route, 1, depth + 1) if not end.deleted_by]
            kept = [end for end in ends if self.finder.is_in(end.place, self.history.blob(edge[1], end.place.path))]
            if kept:
                return list(ranked(kept))
        return self.finder.successors(place, edge)

    def _merged_routes(self, place: Place, edge: Edge) -> Iterator[list[Edge]]:
        """The other sides of a merge that had the thing where they forked."""
        parent, child = edge
        for other in (self.graph.by_id[each] for each in child.parents if each != parent.id):
            base = self.graph.merge_base(parent, other)
            if base and self.finder.is_in(place, self.history.blob(base, place.path)):
                yield self.graph.route(base, other)

    def _culprit(self, place: Place, edge: Edge) -> Commit:
        """The commit that lost the thing, rather than the merge that brought that commit in."""
        for _ in range(_DEEPEST_MERGE):
            breaks = ((route, self._break(place, route)) for route in self._merged_routes(place, edge))
            inner = next((route[at] for route, at in breaks if at is not None), None)
            if inner is None:
                break
            edge = inner
        return edge[1]

    def _holding_parent(self, place: Place, commit: Commit) -> Commit:
        parents = [self.graph.by_id[each] for each in commit.parents]
        return max(parents, key=lambda parent: self.finder.is_in(place, self.history.blob(parent, place.path)))
