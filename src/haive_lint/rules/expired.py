from collections.abc import Iterator

from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.rules.api import Context, Example, Rule
from haive_lint.rules.support.samples import memory


def check(note: Note, context: Context) -> Iterator[Problem]:
    if note.expires and note.expires < context.now:
        advice = "set `status: deprecated`, or move the date"
        yield Problem(
            note.span_of("expires_when"), note.written("expires_when"), f"it expired on {note.expires.date()}", advice
        )


RULE = Rule(
    name="expired",
    severity="warning",
    summary="A note that is past its expiry date",
    manual="""
        `expires_when` may be a date or a condition in words; only a date is checked, and it lasts to the end of its
        day in UTC. No commit or pull request is blamed for the calendar.
    """,
    examples=(Example(good=memory("expires_when: '2026-03-31'"), bad={}, now="2026-04-01"),),
    check=check,
    calendar=True,
)
