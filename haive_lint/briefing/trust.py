"""How far to trust a note: what the linter's own rules say of it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.check import Request, choose_rules
from haive_lint.engine.evaluation import CRASH, Hit
from haive_lint.engine.privacy import public_message
from haive_lint.engine.verdict import Scope, judge
from haive_lint.formats.api import REQUEST, SUGGESTIONS
from haive_lint.model.note import Note, is_current
from haive_lint.model.problem import Problem
from haive_lint.model.text import Span
from haive_lint.ranking.passages import mentions_in
from haive_lint.references.context import Context
from haive_lint.references.relations.supersession import successors
from haive_lint.references.reviews.age import is_decayed, last_attended
from haive_lint.workspace.project import Project

_LABELS = {
    "anchor-path": "broken",
    "anchor-symbol": "broken",
    "dead-reference": "broken",
    "unknown-reference": "broken",
    "stale-fact": "broken",
    "stale-list": "broken",
    "anchor-drift": "drifted",
    "passage-drift": "drifted",
    "expired": "expired",
    "decay": "decayed",
}
"""By rule, worst first."""
_MOST_WARNINGS = 3
_FEWEST_FOR_USUAL = 5
_USUAL_SHARE = 0.8


class Trust(Struct, frozen=True):
    label: str
    warnings: tuple[str, ...]
    """Each starts with a label of its own."""


def trust_in(project: Project, context: Context, notes: Sequence[Note], *, advise: bool) -> list[Trust]:
    """Of passages. A baseline does not count: a fault that the team has put off is still one to a reader.

    With `advise`, a warning also says where a missing path or symbol went, which takes a walk through history.
    """
    if not notes:
        return []
    rules = [rule for rule in choose_rules(project, context.config, Request()) if rule.name in _LABELS]
    rules = [rule if _LABELS[rule.name] == "broken" else replace(rule, advise=None) for rule in rules]
    scope = Scope(rules=rules, use_baseline=False, advise=advise)
    hits = [hit for hit in judge(project, _only(notes, context), scope, notes).hits if not hit.problem.doubt]
    by_note = defaultdict(list)
    for hit in sorted(hits, key=lambda hit: (list(_LABELS).index(hit.rule.name), hit.problem.span)):
        by_note[hit.note.path, hit.note.span].append(hit)
    return [_trust(note, _messages(note, by_note[note.path, note.span]), context) for note in notes]


def usual_labels(context: Context) -> tuple[str, ...]:
    """Where nearly every note is past its review date, that tells a reader nothing of any one."""
    ageing = [note for note in context.store.notes if note.decays and is_current(note)]
    decayed = sum(is_decayed(note, context) for note in ageing)
    is_usual = len(ageing) >= _FEWEST_FOR_USUAL and decayed >= _USUAL_SHARE * len(ageing)
    return ("trusted", "decayed") if is_usual else ("trusted",)


def needs_approval(note: Note) -> bool:
    """hAIve rejects a `yes`, but its author still asked for approval."""
    written = note.written("requires_human_approval").lower()
    return bool(note.extra.get("requires_human_approval")) or written in ("true", "yes", "y", "on", "1")


def _only(shown: Sequence[Note], context: Context) -> Context:
    """Dating is slow, and a long file has many passages that are not shown."""
    wanted = {(note.path, each) for note in shown for passage in note.passages for each in mentions_in(passage, note)}
    return context.narrowed(lambda note, reference: reference.declared or (note.path, reference) in wanted)


def _messages(note: Note, hits: Sequence[Hit]) -> dict[tuple[str, str], str]:
    """By label and subject, since a path that is both anchored and named in the prose is one fault to a reader."""
    messages: dict[tuple[str, str], str] = {}
    for hit in hits if note.kind not in (SUGGESTIONS, REQUEST) else ():
        problem = hit.problem
        is_elsewhere = note.prose and note.prose.overlaps(problem.span) and not _overlaps_passage(problem.span, note)
        if problem.subject != CRASH and not is_elsewhere and (message := public_message(hit, _told(problem))):
            messages.setdefault((_LABELS[hit.rule.name], problem.subject), message)
    return messages


def _overlaps_passage(span: Span, note: Note) -> bool:
    return any(passage.span.overlaps(span) for passage in note.passages)


def _told(problem: Problem) -> str:
    is_certain = problem.fix is not None and problem.fix.safe and len(problem.suggestions) == 1
    return f"{problem.message}; it is now `{problem.suggestions[0].value}`" if is_certain else problem.message


def _trust(note: Note, messages: dict[tuple[str, str], str], context: Context) -> Trust:
    faults = [(label, message) for (label, _), message in messages.items()]
    if successor := context.shared(successors).get((note.store, note.id)):
        faults = [("superseded", f"`{successor.id}` supersedes it, or a part of it"), *faults]
    if note.stale:
        faults = [("stale", note.written("stale_reason") or "it is marked stale"), *faults]
    if not faults:
        return Trust(_standing(note, context), ())
    usual = context.shared(usual_labels)
    warnings = dict.fromkeys(f"{label}: {message}" for label, message in faults if label not in usual)
    return Trust(faults[0][0], tuple(warnings)[:_MOST_WARNINGS])


def _standing(note: Note, context: Context) -> str:
    if note.historical:
        return "historical"
    trust, attended = context.formats[note.format].trust, last_attended(note, context)
    return (
        trust(note, context.usage_of(note), context.now - attended if attended else timedelta()) if trust else "trusted"
    )
