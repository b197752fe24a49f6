from collections.abc import Iterator

from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.haive.samples import memory
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule, when_it_changes

_KINDS_ABOUT_CODE = ("decision", "gotcha", "architecture")


def check(note: Note, context: Context) -> Iterator[Problem]:
    anchor = note.anchor
    can_go_stale = anchor.paths or anchor.symbols or anchor.sensor_paths or note.expires
    # An anchor that is there but malformed is for `schema` to report.
    is_malformed = any(fault.rule == "schema" for fault in note.faults)
    if note.status == "validated" and note.kind in _KINDS_ABOUT_CODE and not can_go_stale and not is_malformed:
        message = f"this validated {note.kind} note has no anchor, so nothing can show that it went stale"
        yield Problem(note.span_of("status"), note.written("status"), message, "list its files under `anchor.paths`")


RULE = Rule(
    name="unanchored",
    severity="notice",
    summary="A validated decision, gotcha or architecture note that can never go stale",
    manual="""
        With no anchor and no expiry date, nothing will ever put the note in doubt. Anchor it to the files that it is
        about.
    """,
    examples=(
        Example(
            good={"src/tax.py": "RATE = 0.2\n", **memory("anchor:\n  paths: [src/tax.py]", status="validated")},
            bad=memory(status="validated"),
        ),
    ),
    check=check,
    applies=is_memory,
    affected=when_it_changes,
)
