from collections.abc import Iterator

from haive_lint.formats.haive.samples import memory
from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule


def check(note: Note, context: Context) -> Iterator[Problem]:
    if note.expires is None or note.expires >= context.now:
        return
    if note.kind == "pending" and note.created and "mark" in note.fields:
        fix = Fix("mark it discarded", (Edit(note.path, note.span_of("mark"), "✗"),), safe=True)
        message = f"this entry has been pending since {note.created.date()}, which is more than 7 days"
        advice = "role memory discards it when the role is next activated; make it a learning to keep it"
        yield Problem(note.span, note.body or note.id, message, advice, fix)
    else:
        advice = "set `status: deprecated`, or move the date"
        yield Problem(
            note.span_of("expires_when"), note.written("expires_when"), f"it expired on {note.expires.date()}", advice
        )


def _pending(mark: str) -> dict[str, str]:
    entry = f"- [{mark}] [auto] Staging resets every Monday\n  id: 0a1b2c3d4e\n  created: 2026-03-01\n"
    return {"memory/pending.md": f"# Pending Memories\n\n{entry}"}


RULE = Rule(
    name="expired",
    severity="warning",
    summary="A note that is past its expiry date, or a pending entry past its 7 days",
    manual="""
        `expires_when` is checked only if it is a date, which lasts to the end of its day in UTC. No change is blamed
        for the calendar.

        A pending entry of role memory expires on day 8 after `created`, and a safe fix marks it `✗`.
    """,
    examples=(
        Example(good=memory("expires_when: '2026-03-31'"), bad={}, now="2026-04-01"),
        Example(good=_pending("○"), bad={}, fixed=_pending("✗"), now="2026-03-09"),
    ),
    check=check,
    calendar=True,
)
