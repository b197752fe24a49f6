import shlex
from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from haive_lint.formats.evidence.entries import FILE, VERSION, Entry, Search, render_entries
from haive_lint.model.note import Note, is_current
from haive_lint.model.problem import Cause, Problem, Skip
from haive_lint.model.text import Lines
from haive_lint.references.context import Context
from haive_lint.references.evidence.drift import changing_commit
from haive_lint.references.evidence.results import with_result
from haive_lint.references.verdict.levels import has_suspects, problems_in
from haive_lint.references.verdict.losses import false_claims
from haive_lint.rules import Example, Rule


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    """Report each statement once, though several of its searches may have changed."""
    found = problems_in(note, context, "passage-drift")
    return iter({each.span if isinstance(each, Problem) else each: each for each in found}.values())


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    """The statements that rest on one search are one item, with one command for them all."""
    claims, lines = list(false_claims(note, context, "passage-drift")), Lines(context.text(note.path))
    search = next(each.query for each in claims if each.value.span == problem.span)
    numbers = sorted({lines.position(each.value.span.start).line for each in claims if each.query == search})
    places = shlex.join(f"{note.path}:{number}" for number in numbers)
    advice = f"edit the statement, or if it is still true: haive-lint verify {places}"
    if commit := changing_commit(search, context):
        cause = Cause(commit.label, name=f"{search.paths} {search.pattern}")
        return replace(problem, help=f"changed in {commit.label}; {advice}", cause=cause)
    return replace(problem, help=advice)


_SEARCH = with_result(Search("src/*.py", r"attempt in range\(\d+\)"), {"src/pay.py": ["attempt in range(3)"]})
_ENTRY = Entry(
    version=VERSION,
    path="AGENTS.md",
    quote="is tried three times",
    sentence="d0461a14",
    verdict="true",
    date=datetime(2026, 3, 2, tzinfo=UTC),
    evidence=(_SEARCH,),
)
_CODE = "for attempt in range({}):\n    pay()\n"

RULE = Rule(
    name="passage-drift",
    severity="warning",
    summary="A statement whose recorded evidence has changed",
    manual="""
        `haive-lint review` has a reader check each statement that can't be proved, and records the search that settles
        it. This rule runs those searches again, with no model, and shows the match before and after. Layout, one more
        match of the same text, and code that only moves make no difference.

        A changed result is a reason to look, and no proof. Edit the statement, or run `haive-lint verify PATH:LINE` if
        it is still true, which accepts the new result. `haive-lint review` asks about it too.
    """,
    examples=(
        Example(
            good={
                "AGENTS.md": "A payment is tried three times.\n",
                "src/pay.py": _CODE.format(3),
                FILE: render_entries([_ENTRY]).decode(),
            },
            bad={"src/pay.py": _CODE.format(5)},
        ),
    ),
    check=check,
    advise=advise,
    applies=is_current,
    affected=has_suspects,
)
