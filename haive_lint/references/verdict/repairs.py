"""From a lost reference to its suggestions and its fix."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.model.text import Value
from haive_lint.references.context import Context
from haive_lint.references.kind import Loss, Respelling
from haive_lint.references.verdict.blame import trail_of
from haive_lint.references.verdict.causes import cause_of
from haive_lint.references.verdict.fix_safety import why_unsafe
from haive_lint.references.verdict.losses import loss_at
from haive_lint.tracking.trail import Candidate, Trail

ONE_OF_SEVERAL = "it is one of several candidates"


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    """Add the suggestions and the fix to a problem at a reference. Words that may claim nothing are never rewritten."""
    loss = None if problem.doubt else loss_at(problem.span, note, context)
    return with_repair(problem, loss, trail_of(loss, context), context) if loss else problem


def with_repair(problem: Problem, loss: Loss[Any], trail: Trail, context: Context) -> Problem:
    spelt: dict[str, tuple[Respelling, Candidate]] = {}
    for candidate in trail.candidates:
        respelling = loss.kind.respell(loss, candidate.place, context)
        if respelling.text != loss.value.text:
            spelt.setdefault(respelling.text, (respelling, candidate))
    suggestions = tuple(Suggestion(text, candidate.evidence) for text, (_, candidate) in spelt.items())
    then = f"{loss.missing.evidence} in {loss.origin.commit.label}" if loss.origin and loss.missing.evidence else ""
    help = "; ".join(filter(None, (then, trail.ending)))
    problem = replace(problem, suggestions=suggestions, help=help, cause=cause_of(loss, trail, context))
    if not spelt:
        return replace(problem, fix=mark_stale(loss, loss.value, trail, context))
    if len(spelt) > 1:
        fixes = (as_fix(each.title, each.edits, ONE_OF_SEVERAL) for each, _ in spelt.values())
        problem = replace(problem, choices=tuple(filter(None, fixes)))
    # An anchor is one of a list, so the likeliest of several does no harm there.
    if len(spelt) > 1 and not (trail.broken_by and loss.reference.form in ("anchor", "sensor")):
        return problem
    best, candidate = next(iter(spelt.values()))
    doubt = why_unsafe(loss, trail, best, candidate.place, context)
    return replace(problem, fix=as_fix(best.title, best.edits, doubt))


def as_fix(title: str, edits: Sequence[Edit | None], doubt: str) -> Fix | None:
    """It is safe if there is no doubt. None if any of the edits can't be made."""
    possible = tuple(edit for edit in edits if edit)
    return Fix(title, possible, safe=not doubt, doubt=doubt) if possible and len(possible) == len(edits) else None


def mark_stale(loss: Loss[Any], deleted: Value, trail: Trail, context: Context) -> Fix | None:
    """For an anchor whose code was deleted, if its format has such a mark."""
    note, commit = loss.note, trail.deletion.deleted_by if trail.deletion else None
    marking = context.formats[note.format].mark_stale
    if marking is None or commit is None or loss.reference.form != "anchor":
        return None
    reason = f"{deleted.text} was deleted in {commit.id[:7]}" if commit.id else f"{deleted.text} was deleted"
    return as_fix(
        "mark the note stale", marking(note, context.text(note.path), reason), "the note may hold without that code"
    )
