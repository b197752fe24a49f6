"""What following finds: places, leads to them, and the evidence for each."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.cache import Cache
from haive_lint.repo.commits import Commit
from haive_lint.repo.graph import Edge
from haive_lint.repo.history import History

_MOST_LEADS = 4
_MOST_STEPS_TOLD = 3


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
    first_stop: str = ""
    """Its path after the first step, if there were more."""

    @property
    def evidence(self) -> str:
        steps = self.steps
        if len(steps) > _MOST_STEPS_TOLD:
            steps = (steps[0], f"{len(steps) - 2} more moves", steps[-1])
        return ", then ".join(steps)

    def then(self, later: "Lead") -> "Lead":
        steps, certain = self.steps + later.steps, self.certain and later.certain
        first_stop = (self.first_stop or self.place.path) if self.steps else later.first_stop
        return Lead(later.place, steps, certain, self.score * later.score, later.deleted_by, first_stop)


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

    def may_be_shell(self, place: Place, first: str, last: str) -> bool:
        """Whether its name could have outlasted its content between two versions of its file."""
        return False

    def heir(self, place: Place, edges: Sequence[Edge]) -> tuple[Edge, Lead] | None:
        """Where its content went on one of these edges, all of which kept its name in place."""
        return None

    def lookalikes(self, place: Place, last_seen: Commit) -> list[Lead]:
        """What in the snapshot could be the same thing, though no one commit moved it there."""
        return []


def deleted_in(place: Place, commit: Commit) -> Lead:
    return Lead(place, (f"deleted in {commit.label}",), deleted_by=commit)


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
