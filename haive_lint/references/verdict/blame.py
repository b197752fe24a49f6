"""The one search for the commit that made a claim false, and where the thing went."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.kind import Loss
from haive_lint.references.lookups import Lookups
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.tracking.trail import Candidate, Place, Trail


def trail_of(loss: Loss[Any], context: Context) -> Trail:
    trails, key = context.shared(_trails), (loss.note.path, loss.value.span, loss.reference.kind)
    if key not in trails:
        trails[key] = (loss.kind.follow or changed_trail)(loss, context)
    return trails[key]


def changed_trail(loss: Loss[Any], context: Context) -> Trail:
    """Return the commit that made a claim false, with its new value if it has one. That is never certain."""
    assert loss.origin
    kind, lookups = loss.kind, context.shared(Lookups)
    paths = tuple(dict.fromkeys((*loss.missing.paths, *(match.path for match in loss.then if match.proves))))

    def is_false_at(commit: Commit) -> bool:
        matches = lookups.at(commit, kind, loss.query, paths)
        if any(match.agrees for match in matches):
            return False
        return not (commit.id and matches) or kind.describe(loss, loss.then, matches, context) is not None

    commit = breaking_commit(loss.origin.commit, paths, is_false_at, context.history)
    if not (successor := loss.missing.successor):
        return Trail((), commit)
    step = f"changed in {commit.label}" if commit else "so it is now"
    doubt = "only its author knows whether the sentence should follow the code"
    return Trail((Candidate(Place(paths[0], successor), (step,), False, doubt=doubt),), commit)


def breaking_commit(
    start: Commit, paths: Iterable[str], is_false_at: Callable[[Commit], bool], history: History
) -> Commit | None:
    """Return a commit to some files or folders that made something false, which was true at `start`."""
    graph = history.graph
    is_false = cache(lambda commit_id: is_false_at(graph.by_id[commit_id]))
    files = (file for path in paths for file in history.ever_named(path.rstrip("/") or "**"))
    touching = {commit.id for file in files for commit in graph.touching[file]}
    found, route = None, graph.route(start, history.head)
    while edges := [edge for edge in route if edge[1].id in touching or edge[1].parents[0] != edge[0].id]:
        at = bisect_left(edges, True, key=lambda edge: is_false(edge[1].id))
        if at == len(edges):
            break
        parent, found = edges[at]
        # A merge only brings in what a commit on its other side did.
        sides = ((graph.merge_base(parent, other), other) for other in map(graph.by_id.__getitem__, found.parents))
        guilty = (
            graph.route(base, side) for base, side in sides if base and side is not parent and not is_false(base.id)
        )
        route = next(guilty, [])
    return found


def _trails(context: Context) -> dict[tuple[str, Span, str], Trail]:
    return {}
