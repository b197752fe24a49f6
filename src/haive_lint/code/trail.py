"""Walking forward through history, from where a file or a symbol was to where it is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.cache import Cache
from haive_lint.repo.commits import Commit
from haive_lint.repo.graph import Edge
from haive_lint.repo.history import History

_MOST_LEADS = 4
_MOST_FORKS = 3
_MOST_STEPS_TOLD = 3
_DEEPEST_MERGE = 20
_SHELL_SCORE = 0.5


class Place(Struct, frozen=True, order=True):
    path: str
    symbol: str = ""


class Lead(Struct, frozen=True):
    """Where something may have gone."""

    place: Place
    steps: tuple[str, ...] = ()
    """What happened on the way, each with its commit and with what matched."""
    certain: bool = True
    score: float = 1.0
    deleted_by: Commit | None = None
    """Set where the way ends before the snapshot."""

    @property
    def evidence(self) -> str:
        steps = self.steps
        if len(steps) > _MOST_STEPS_TOLD:
            steps = (steps[0], f"{len(steps) - 2} more moves", steps[-1])
        return ", then ".join(steps)

    def then(self, later: "Lead") -> "Lead":
        steps, certain = self.steps + later.steps, self.certain and later.certain
        return Lead(later.place, steps, certain, self.score * later.score, later.deleted_by)


class Trail(Struct, frozen=True):
    leads: tuple[Lead, ...] = ()
    """Places in the snapshot, best first. A certain one is the only one."""
    broken_by: Commit | None = None
    """After this commit, the old name no longer resolved. None if history never shows it resolving."""
    deletion: Lead | None = None
    """How it came to be deleted, if the likeliest way ends so."""

    @property
    def certain(self) -> bool:
        return bool(self.leads) and self.leads[0].certain


class Quarry(Protocol):
    """The kind of thing that is followed."""

    def is_in(self, place: Place, blob: str) -> bool: ...

    def seems_still_in(self, place: Place, known: str, blob: str) -> bool:
        """A quick test for a later version of a file that is known to hold it. It may err only by saying yes."""

    def successors(self, place: Place, edge: Edge) -> list[Lead]:
        """Where it went, best first, given that the parent has it and the child does not."""

    def is_shell(self, place: Place, blob: str) -> bool:
        """Whether it has a name but no content to speak of, as an abstract method has."""
        return False

    def heir(self, place: Place, edges: Sequence[Edge]) -> tuple[Edge, Lead] | None:
        """Where its content went on one of these edges, all of which kept its name in place."""
        return None

    def lookalikes(self, place: Place, last_seen: Commit) -> list[Lead]:
        """What in the snapshot could be the same thing, though no one commit moved it there."""
        return []


def follow(history: History, quarry: Quarry, place: Place, since: Commit | None, *, exact: bool = False) -> Trail:
    """`since` is when the name was written down. Unless that is `exact`, the name's last holder has to agree."""
    walk = _Walk(history, quarry)
    last = walk.last_holder(place)
    if since is None or not quarry.is_in(place, history.blob(since, place.path)):
        return walk.trail(place, last) if last else Trail()
    trail = walk.trail(place, since)
    if exact or last is None or not trail.broken_by or last.id in trail.broken_by.parents:
        return trail
    later = walk.trail(place, last)
    if [lead.place for lead in later.leads[:1]] == [lead.place for lead in trail.leads[:1]]:
        return trail if trail.certain or not later.certain else later
    return replace(trail, leads=ranked(replace(lead, certain=False) for lead in (*trail.leads, *later.leads)))


def ranked(leads: Iterable[Lead]) -> tuple[Lead, ...]:
    """The best few, one for each place. None is certain beside another."""
    by_place: dict[Place, Lead] = {}
    for lead in sorted(leads, key=lambda lead: -lead.score):
        by_place.setdefault(lead.place, lead)
    best = tuple(by_place.values())[:_MOST_LEADS]
    return best if len(best) == 1 else tuple(replace(lead, certain=False) for lead in best)


def remembered(history: History, place: Place, edge: Edge, find: Callable[[], list[Lead]]) -> list[Lead]:
    """What a commit did never changes, so it is cached. What is not committed is kept for this snapshot only."""
    cache = history.cache if edge[1].id and history.is_complete else history.shared(_passing_cache)
    key = "\0".join((history.prefix, edge[0].id, edge[1].id, place.path, place.symbol))
    leads: list[Lead] = cache.table("moves", list[Lead]).get(key, find)
    return leads


def _passing_cache(history: History) -> Cache:
    return Cache()


class _Walk:
    def __init__(self, history: History, quarry: Quarry) -> None:
        self.history = history
        self.graph = history.graph
        self.quarry = quarry

    def last_holder(self, place: Place) -> Commit | None:
        """The newest commit that has it. What stood on this branch goes before what a merged branch had."""
        touching = self.graph.touching.get(place.path, ())
        for commit in sorted(touching, key=lambda each: not self.graph.leads_to(each, self.history.head)):
            if self.quarry.is_in(place, commit.changes[place.path][0]):
                return self.graph.by_id[commit.parents[0]]
        return next((each for each in touching if self.quarry.is_in(place, each.changes[place.path][1])), None)

    def trail(self, place: Place, start: Commit) -> Trail:
        route = self.graph.route(start, self.history.head)
        ends = sorted(self._ends(Lead(place), route, _MOST_FORKS, 0), key=lambda lead: -lead.score)
        at = self._break(place, route)
        broken_by = None if at is None else self._culprit(place, route[at])
        alive = ranked(lead for lead in ends if not lead.deleted_by)
        deletion = ends[0] if ends[0].deleted_by else None
        if deletion and deletion.deleted_by and not alive:
            last_seen = self._holding_parent(deletion.place, deletion.deleted_by)
            earlier = replace(deletion, steps=deletion.steps[:-1], certain=False)
            alive = ranked(earlier.then(lead) for lead in self.quarry.lookalikes(deletion.place, last_seen))
        return Trail(alive, broken_by, deletion)

    def _ends(self, lead: Lead, route: Sequence[Edge], forks: int, depth: int) -> Iterator[Lead]:
        while route:
            at = self._break(lead.place, route)
            leads = [] if at is None else self._across(lead.place, route[at], depth)
            is_lost = at is not None and not leads
            in_doubt = at is not None and not (leads and leads[0].certain)
            if forks and (heirs := self._heirs(lead, route, at, in_doubt, depth)):
                yield from (heir if is_lost else replace(heir, certain=False) for heir in heirs)
                if is_lost:
                    return
                lead = replace(lead, certain=False, score=lead.score * _SHELL_SCORE)
            if at is None:
                break
            edge, route = route[at], route[at + 1 :]
            back = None if leads and leads[0].certain else self._return(lead.place, edge, route)
            if back and (not leads or back[1].certain):
                route, leads = route[back[0] + 1 :], [back[1]]
            if not leads:
                culprit = self._culprit(lead.place, edge)
                yield lead.then(Lead(lead.place, (f"deleted in {culprit.label}",), deleted_by=culprit))
                return
            for other in leads[1:] if forks else ():
                yield from self._ends(lead.then(other), route, 0, depth)
            forks -= bool(forks and leads[1:])
            lead = lead.then(leads[0])
        yield lead

    def _heirs(self, lead: Lead, route: Sequence[Edge], at: int | None, in_doubt: bool, depth: int) -> list[Lead]:
        """The code may have left before the name did, which stayed on as a wrapper or an interface."""
        place, stay = lead.place, route[:at]
        if not stay or not (in_doubt or self.quarry.is_shell(place, self.history.blob(stay[-1][1], place.path))):
            return []
        found = self.quarry.heir(place, [stay[index] for index, _ in self._versions(place.path, stay)])
        if found is None:
            return []
        rest = route[route.index(found[0]) + 1 :]
        return [end for end in self._ends(lead.then(found[1]), rest, 0, depth) if not end.deleted_by]

    def _break(self, place: Place, route: Sequence[Edge]) -> int | None:
        """The first edge of the route that loses it."""
        versions = list(self._versions(place.path, route))
        if not versions:
            return None
        known = self.history.blob(route[0][0], place.path)
        count = 0
        for _, blob in versions:
            if not self.quarry.seems_still_in(place, known, blob):
                if not self.quarry.is_in(place, blob):
                    break
                known = blob
            count += 1
        while count and not self.quarry.is_in(place, versions[count - 1][1]):
            count -= 1
        return versions[count][0] if count < len(versions) else None

    def _return(self, place: Place, edge: Edge, route: Sequence[Edge]) -> tuple[int, Lead] | None:
        """Where it comes back to the same place. After a revert it is the very same."""
        original = self.history.blob(edge[0], place.path)
        for at, blob in self._versions(place.path, route):
            if self.quarry.is_in(place, blob):
                return at, Lead(place, certain=blob == original)
        return None

    def _versions(self, path: str, route: Sequence[Edge]) -> Iterator[tuple[int, str]]:
        for at, (parent, child) in enumerate(route):
            if child.parents[0] != parent.id:
                if (blob := self.history.blob(child, path)) != self.history.blob(parent, path):
                    yield at, blob
            elif path in child.changes:
                yield at, child.changes[path][1]

    def _across(self, place: Place, edge: Edge, depth: int) -> list[Lead]:
        """A merge shows a branch's work all at once, so the branch's own smaller steps are tried first."""
        for route in self._merged_routes(place, edge) if depth < _DEEPEST_MERGE else ():
            ends = [end for end in self._ends(Lead(place), route, 1, depth + 1) if not end.deleted_by]
            kept = [end for end in ends if self.quarry.is_in(end.place, self.history.blob(edge[1], end.place.path))]
            if kept:
                return list(ranked(kept))
        return self.quarry.successors(place, edge)

    def _merged_routes(self, place: Place, edge: Edge) -> Iterator[list[Edge]]:
        """The other sides of a merge that had it where they forked."""
        parent, child = edge
        for other in (self.graph.by_id[each] for each in child.parents if each != parent.id):
            base = self.graph.merge_base(parent, other)
            if base and self.quarry.is_in(place, self.history.blob(base, place.path)):
                yield self.graph.route(base, other)

    def _culprit(self, place: Place, edge: Edge) -> Commit:
        """The commit that lost it, rather than the merge that brought that commit in."""
        for _ in range(_DEEPEST_MERGE):
            breaks = ((route, self._break(place, route)) for route in self._merged_routes(place, edge))
            inner = next((route[at] for route, at in breaks if at is not None), None)
            if inner is None:
                break
            edge = inner
        return edge[1]

    def _holding_parent(self, place: Place, commit: Commit) -> Commit:
        parents = [self.graph.by_id[each] for each in commit.parents]
        return max(parents, key=lambda parent: self.quarry.is_in(place, self.history.blob(parent, place.path)))
