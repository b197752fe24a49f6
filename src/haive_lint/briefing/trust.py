"""How far to trust a note: what the linter's own rules say of it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.check import Request, choose_rules
from haive_lint.engine.evaluation import CRASH
from haive_lint.engine.project import Project
from haive_lint.engine.verdict import Scope, judge
from haive_lint.formats.haive.confidence import confidence
from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.markdown import within
from haive_lint.formats.withholding import public
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.rules.api import Context
from haive_lint.rules.support.age import last_attended, usage_of

_LABELS = {
    "anchor-path": "broken",
    "anchor-symbol": "broken",
    "dead-reference": "broken",
    "anchor-drift": "drifted",
    "expired": "expired",
    "decay": "decayed",
}
"""By rule, worst first."""
_MOST_WARNINGS = 3


class Trust(Struct, frozen=True):
    label: str
    warnings: tuple[str, ...]
    """Each starts with a label of its own."""


def trust_in(project: Project, context: Context, notes: Sequence[Note], *, advise: bool) -> list[Trust]:
    """A baseline does not count: a fault that the team has put off is still a fault to the note's reader.

    With `advise`, a warning also says where a missing path or symbol went, which takes a walk through history.
    """
    if not notes:
        return []
    rules = [rule for rule in choose_rules(project, context.config, Request()) if rule.name in _LABELS]
    rules = [rule if _LABELS[rule.name] == "broken" else replace(rule, advise=None) for rule in rules]
    hits = judge(project, context, Scope(rules=rules, use_baseline=False, advise=advise), notes).hits
    found: dict[object, dict[tuple[str, str], str]] = defaultdict(dict)
    for hit in sorted(hits, key=lambda hit: (list(_LABELS).index(hit.rule.name), hit.problem.span)):
        note, problem = hit.note, hit.problem
        if problem.subject != CRASH and not within(context.store.documents[note.path].private, problem.span.start):
            # A path that is both anchored and named in the prose is one fault to a reader.
            fault = (_LABELS[hit.rule.name], problem.subject)
            found[note.path, note.id, note.span].setdefault(fault, public(_told(problem)))
    return [_trust(note, found[note.path, note.id, note.span], context) for note in notes]


def needs_approval(note: Note) -> bool:
    """hAIve rejects a `yes`, but its author still asked for approval."""
    written = note.written("requires_human_approval").lower()
    return bool(note.extra.get("requires_human_approval")) or written in ("true", "yes", "y", "on", "1")


def _told(problem: Problem) -> str:
    is_certain = problem.fix is not None and problem.fix.safe and len(problem.suggestions) == 1
    return f"{problem.message}; it is now `{problem.suggestions[0].value}`" if is_certain else problem.message


def _trust(note: Note, messages: dict[tuple[str, str], str], context: Context) -> Trust:
    faults = [(label, message) for (label, _), message in messages.items()]
    if note.stale:
        faults = [("stale", public(note.written("stale_reason")) or "it is marked stale"), *faults]
    if not faults:
        return Trust(_standing(note, context), ())
    warnings = dict.fromkeys(f"{label}: {message}" for label, message in faults)
    return Trust(faults[0][0], tuple(warnings)[:_MOST_WARNINGS])


def _standing(note: Note, context: Context) -> str:
    if note.historical:
        return "historical"
    if not is_memory(note):
        return "unverified" if note.kind == "pending" else "trusted"
    attended = last_attended(note, context)
    return confidence(note.status, usage_of(note, context), context.now - attended if attended else timedelta())
