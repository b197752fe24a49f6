from collections.abc import Iterator

from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.references.relations.loops import SEE_ALSO, Loop, loop_problems, loops_by_first_member
from haive_lint.rules import Example, Rule, when_any_note_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    return loop_problems(note, context.shared(_loops))


def _loops(context: Context) -> dict[tuple[str, str], list[Loop]]:
    return loops_by_first_member(context.store, SEE_ALSO)


_THIRD_ID = "2026-03-02-gotcha-refunds"

RULE = Rule(
    name="related-cycle",
    severity="warning",
    summary="A loop in `related_ids`",
    manual="""
        Each note sends the reader on to the next, and none is the source. Notes that name each other are not a loop: at
        least one link must be unreturned.
    """,
    examples=(
        Example(
            good={
                **memory(f"related_ids: [{OTHER_ID}]"),
                **memory(f"related_ids: [{_THIRD_ID}]", memory_id=OTHER_ID),
                **memory(memory_id=_THIRD_ID),
            },
            bad=memory(f"related_ids: [{MEMORY_ID}]", memory_id=_THIRD_ID),
        ),
    ),
    check=check,
    affected=when_any_note_changes,
)
