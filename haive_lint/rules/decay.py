from collections.abc import Iterator

from haive_lint.formats.haive.samples import memory
from haive_lint.model.note import Note, is_current
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.references.reviews.age import is_decayed, last_attended
from haive_lint.rules import Example, Rule


def check(note: Note, context: Context) -> Iterator[Problem]:
    if not is_decayed(note, context) or (moment := last_attended(note, context)) is None:
        return
    key = "verified_at" if moment == note.verified else "last_read_at" if moment == note.last_read else "created_at"
    message = f"not read, verified or written for {(context.now - moment).days:,} days"
    advice = f"if it is still true, run `haive-lint verify {note.id}`" if note.written(key) else ""
    yield Problem(note.span_of(key), note.written(key) or note.id, message, advice)


RULE = Rule(
    name="decay",
    severity="warning",
    summary="A note that nobody has read or verified for more than 90 days",
    manual="""
        Age alone proves nothing, so no change is blamed for it. Text output folds these findings into one line unless
        you select the rule.

        The age counts from the latest of `created_at`, `verified_at`, `last_read_at` and the last read in hAIve's usage
        file. That file is git-ignored, so CI counts no reads. Set the days with `decay-days`.

        If `haive-lint review` has read every passage, that counts too, and the note does not age while its recorded
        evidence holds.
    """,
    examples=(Example(good=memory(), bad={}, now="2026-07-01"),),
    check=check,
    applies=is_current,
    calendar=True,
)
