"""Where a lost path went."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from haive_lint.model.patterns import is_glob, last_name
from haive_lint.references.context import Context
from haive_lint.references.dating.anchors import anchored_at
from haive_lint.references.kind import Loss
from haive_lint.references.paths.places import path_in
from haive_lint.tracking.misspellings import drops_something, tidied
from haive_lint.tracking.trail import Candidate, Place, Trail, ranked


def follow_lost_path(loss: Loss[Any], context: Context) -> Trail:
    if not loss.missing.paths:
        return _inside_the_root(loss.value.text, context)
    history, tracker, path = context.history, context.tracker, loss.missing.paths[0]
    if loss.origin and context.snapshot.exists(path):
        return Trail((Candidate(Place(path), (f"{path} is still there, but this no longer leads to it",)),))
    if loss.origin:
        return tracker.follow_path(path, loss.origin.commit, exact=True)
    is_anchor = loss.reference.form in ("anchor", "sensor")
    origin = anchored_at(loss.note, loss.value, context) if is_anchor and history.available else None
    follow = partial(tracker.follow_path, since=origin.commit, exact=origin.exact) if origin else tracker.follow_path
    trail = follow(path)
    written, slip = tidied(loss.value.text) if is_anchor else (path_in(loss.reference), "")
    if not written:
        return Trail()
    if slip and not trail.broken_by:
        path = loss.note.from_root(written)
        mended = Candidate(Place(path), (slip,), certain=not drops_something(loss.value.text))
        if context.tree.exists(path):
            return Trail((mended,))
        trail = follow(path)
        trail = replace(trail, candidates=tuple(map(mended.then, trail.candidates)))
    if trail.certain:
        return trail
    if twins := _twins(path, trail, context):
        return Trail(ranked(replace(twin, certain=twin.certain and not slip) for twin in twins), trail.broken_by)
    if trail.broken_by or is_glob(path) or (history.is_shallow and "/" in written):
        return trail
    return Trail(ranked(tracker.spellings.guesses(path if "/" in written else last_name(path))))


def _twins(path: str, trail: Trail, context: Context) -> list[Candidate]:
    """The paths that differ only in letter case or Unicode form. One that was there all along is another file."""
    twins, history = context.tracker.spellings.same_but_for_case(path), context.history
    if trail.broken_by is None:
        return twins
    before = history.graph.by_id[trail.broken_by.parents[0]]
    return [twin for twin in twins if not history.existed(before, twin.place.path)]


def _inside_the_root(outside: str, context: Context) -> Trail:
    """For a path on its author's machine: the longest path here that it ends in."""
    written = tidied(outside)[0]
    endings = [each for each in context.tracker.spellings.guesses(written) if written.endswith(f"/{each.place.path}")]
    return Trail(tuple(sorted(endings, key=lambda each: -len(each.place.path))[:1]))
