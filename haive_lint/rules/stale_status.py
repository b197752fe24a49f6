from collections.abc import Iterator

from haive_lint.formats.haive.samples import memory
from haive_lint.model.note import Note, is_current
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.references.verdict.losses import broken_anchors
from haive_lint.rules import Example, Rule, when_it_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    if_true = f"if it is still true, run `haive-lint verify {note.id}`; if not, set `status: deprecated`"
    if broken := broken_anchors(note, context):
        names = ", ".join(dict.fromkeys(f"`{value.text}`" for value in broken))
        state, advice = f"and its anchors are still broken: {names}", "mend the anchors, or set `status: deprecated`"
    elif note.anchor.paths or note.anchor.sensor_paths:
        state, advice = "but its anchors resolve again", if_true
    else:
        state, advice = "and has no anchored path to check", if_true
    yield Problem(note.span_of("status"), note.written("status"), f"the note is marked stale, {state}", advice)


_ANCHOR = "anchor:\n  paths: [src/tax.py]"

RULE = Rule(
    name="stale-status",
    severity="notice",
    summary="A note that is marked `stale`",
    manual="""
        This notice takes the place of the anchor rules, and says whether the anchors resolve again. If they do,
        `haive-lint verify ID` makes the note valid.
    """,
    examples=(Example(good={"src/tax.py": "RATE = 0.2\n", **memory(_ANCHOR)}, bad=memory(_ANCHOR, status="stale")),),
    check=check,
    applies=lambda note: is_current(note) and note.stale,
    affected=when_it_changes,
)
