"""Which passages a briefing holds, in what order, and why."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from haive_lint.briefing.background import standing_picks, wants_background
from haive_lint.briefing.evidence import Evidence, change_evidence, file_evidence
from haive_lint.briefing.focus import Focus
from haive_lint.briefing.order import best_first
from haive_lint.briefing.records import BriefRequest
from haive_lint.briefing.task_matches import task_matches
from haive_lint.briefing.trust import needs_approval
from haive_lint.formats.api import Pick
from haive_lint.model.note import Note
from haive_lint.ranking import weights
from haive_lint.references.context import Context

_USUAL_PASSAGES = 5
"""Weaker evidence only fills a briefing up to this many."""
_ALWAYS_SHOWN = 3
_NEAR_THE_BEST = 0.6
_TELLING = 0.45
"""The evidence from which a note on a file is shown however many others there are."""
_VERBS = {"coverage": "covers"}


class _Candidate(Struct, frozen=True):
    pick: Pick
    score: float
    essential: bool


def choose(
    passages: Sequence[Note], request: BriefRequest, focus: Focus, context: Context
) -> tuple[list[Pick], list[Pick]]:
    """What to show, best first, and what bears on the request too loosely to be more than named."""
    awake = [
        each
        for each in passages
        if not _is_gated(each) or _is_always_on(each) or _activation(each, request.task, focus)
    ]
    candidates = dict(_candidates(awake, request, focus, context))
    ranked = [candidates[at] for at in best_first(awake, {at: each.score for at, each in candidates.items()}, context)]
    direct: list[Pick] = []
    loose: list[Pick] = []
    # A tie to a whole note is met by its best passage.
    needed = {(each.pick.note.path, each.pick.note.id): each for each in reversed(ranked) if each.essential}
    room = _USUAL_PASSAGES - len(needed)
    for rank, each in enumerate(ranked):
        if needed.get((each.pick.note.path, each.pick.note.id)) is each:
            direct.append(each.pick)
        else:
            (direct if room > 0 or rank < _ALWAYS_SHOWN else loose).append(each.pick)
            room -= 1
    neighbours = _first_of_each(*direct, *_neighbours(direct, awake))[len(direct) :]
    room = max(_USUAL_PASSAGES - len(direct), 0)
    standing = [
        *(Pick(note, "a skill that is always on") for note in filter(_is_always_on, awake)),
        *standing_picks(awake, context),
    ]
    shown = _first_of_each(*direct, *neighbours[:room], *(standing if wants_background(request, focus) else ()))
    return shown, _first_of_each(*shown, *loose, *neighbours[room:])[len(shown) :]


def _candidates(
    notes: Sequence[Note], request: BriefRequest, focus: Focus, context: Context
) -> Iterator[tuple[int, _Candidate]]:
    by_file = file_evidence(notes, focus, context)
    by_change = change_evidence(notes, by_file, focus, context)
    by_task = task_matches(notes, request.task, request.semantic, context)
    best_matches = sorted(by_task, key=lambda at: -by_task[at].score)[:_USUAL_PASSAGES]
    matches = {at for at in best_matches if by_task[at].is_relevant and by_task[at].score >= _NEAR_THE_BEST}
    for at, note in enumerate(notes):
        tie, change, text = by_file.get(at), by_change.get(at), by_task.get(at)
        skill = _activation(note, request.task, focus) if _is_gated(note) else None
        why_files = max(filter(None, (tie, change)), key=lambda each: each.weight, default=None)
        if not (reasons := [each.reason for each in (why_files, skill, text if at in matches else None) if each]):
            continue
        score = sum(each.weight for each in (change, skill) if each) + (weights.TASK * text.score if text else 0)
        if tie:
            score += tie.weight * (weights.TIE_BESIDE_A_CHANGE if note.instruction and by_change else 1)
            if by_task and not focus.named.isdisjoint(note.anchored_paths):
                score += weights.ANCHORED_TO_A_NAMED_FILE / math.sqrt(len(note.anchor.paths))
        # Whoever names a file and no task asks for every note on it.
        is_asked_for = tie and not request.task.strip() and not focus.named.isdisjoint(tie.files)
        essential = bool(skill or is_asked_for or (tie and tie.weight >= _TELLING) or needs_approval(note))
        yield at, _Candidate(Pick(note, "; ".join(reasons)), score / 2 if note.stale else score, essential)


def _is_gated(note: Note) -> bool:
    return note.kind == "skill" and "activation" in note.extra


def _is_always_on(note: Note) -> bool:
    return _is_gated(note) and bool(note.extra["activation"]["always"])


def _activation(skill: Note, task: str, focus: Focus) -> Evidence | None:
    activation = skill.extra["activation"]
    keywords = (word for word in activation["keywords"] if word.strip() and word.casefold() in task.casefold())
    globs = (pattern for pattern in activation["globs"] if focus.covered_by(skill.from_root(pattern)))
    trigger = next(keywords, None) or next(globs, None)
    return Evidence(_TELLING, f"a skill that `{trigger}` activates") if trigger else None


def _neighbours(picks: Sequence[Pick], notes: Sequence[Note]) -> Iterator[Pick]:
    """One step: along `related_ids`, and along a graph's edges in either direction."""
    # A note's first passage stands for it.
    by_id = {(note.store, note.id): note for note in reversed(notes) if note.store}
    steps = defaultdict(list)
    for note in reversed(by_id.values()):
        for link in note.links:
            target = by_id.get((note.store, link.target.text)) if link.kind == "related" else None
            if target is None or (target.personal and not note.personal):
                continue
            verb = _VERBS.get(link.relation) or link.relation.replace("_", " ")
            edge = f"`{note.title or note.id}` {verb} `{target.title or target.id}`"
            steps[note.store, note.id].append(Pick(target, edge if link.relation else f"related to `{note.id}`"))
            if link.relation:
                steps[note.store, target.id].append(Pick(note, edge))
    return (step for pick in picks for step in steps[pick.note.store, pick.note.id])


def _first_of_each(*picks: Pick) -> list[Pick]:
    firsts: dict[object, Pick] = {}
    for pick in picks:
        firsts.setdefault((pick.note.path, pick.note.passages[0].span, pick.note.id), pick)
    return list(firsts.values())
