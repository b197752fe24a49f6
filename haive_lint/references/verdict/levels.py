"""The one place where a loss gets its level, from its evidence."""

from collections.abc import Iterator
from typing import Any

from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Skip
from haive_lint.references.context import Change, Context
from haive_lint.references.kind import Loss
from haive_lint.references.verdict.doubts import doubts_about
from haive_lint.references.verdict.losses import losses_in
from haive_lint.syntax.path_words import details_of


def problems_in(note: Note, context: Context, rule: str) -> Iterator[Problem | Skip]:
    return (as_problem(each, context) if isinstance(each, Loss) else each for each in losses_in(note, context, rule))


def has_suspects(note: Note, change: Change, context: Context) -> bool:
    """Tell whether a change writes a reference of a note, or alters what the lookup of one reads."""
    return note.path in change.suspects


def as_problem(loss: Loss[Any], context: Context) -> Problem:
    """A doubt makes it a notice, and a whole path that was true when written an error. Else the rule decides."""
    doubt = next(doubts_about(loss, context), "")
    return Problem(
        loss.value.span,
        loss.missing.subject or loss.value.text,
        loss.missing.complaint,
        severity="error" if not doubt and _misleads_for_certain(loss) else None,
        doubt=doubt,
    )


def _misleads_for_certain(loss: Loss[Any]) -> bool:
    reference, note = loss.reference, loss.note
    if reference.kind != "path" or loss.rule != "dead-reference" or details_of(reference).is_optional:
        return False
    # A skill that no tool loads here is published for other projects.
    instructs = note.instruction and (bool(note.tools) or note.skill_folder is None)
    if reference.declared:
        return note.instruction
    is_whole = loss.missing.start is not None and reference.form != "name"
    return instructs and is_whole and loss.origin is not None and not loss.origin.is_earlier
