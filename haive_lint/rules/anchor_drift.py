from collections.abc import Iterator

from msgspec.structs import replace

from haive_lint.formats.haive.samples import memory
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Skip
from haive_lint.references.context import Context
from haive_lint.references.paths.anchors import has_symbols
from haive_lint.references.reviews.anchor_drift import has_drifted, last_change
from haive_lint.references.reviews.last_review import last_review
from haive_lint.references.verdict.levels import has_suspects
from haive_lint.rules import Example, Rule


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:

    if not note.anchor.paths or not context.history.available:
        return
    if not context.snapshot.is_tracked(note.path) and context.snapshot.is_ignored(note.path):
        yield Skip(note.id, "the note is git-ignored, so no commit dates its last review")
        return
    review = last_review(note, context)
    for value in note.anchor.symbols if review.commit.id else ():
        if has_drifted(note, value, review, context):
            message = f"the code of `{value.text}` changed after this note was last reviewed"
            yield Problem(value.span, value.text, message, f"if the note is still true: haive-lint verify {note.id}")


def advise(problem: Problem, note: Note, context: Context) -> Problem:

    commit = last_change(note, next(each for each in note.anchor.symbols if each.span == problem.span), context)
    return replace(problem, help=f"changed in {commit.label}; {problem.help}") if commit else problem


_CODE = "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n"

RULE = Rule(
    name="anchor-drift",
    severity="warning",
    summary="An anchored symbol whose code changed after the note's body last did",
    manual="""
        The note may describe code that is no longer there. Formatting, comments, a rename and a move are not drift.

        Edit the note's body, or run `haive-lint verify ID` if it is still true. Either can share a commit with the code
        change.
    """,
    examples=(
        Example(
            good={"src/tax.py": _CODE, **memory("anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]")},
            bad={"src/tax.py": _CODE.replace("round(amount * 0.2, 2)", "int(amount * 0.2)")},
        ),
    ),
    check=check,
    advise=advise,
    applies=has_symbols,
    affected=has_suspects,
)
