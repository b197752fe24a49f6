from collections.abc import Iterator

from haive_lint.formats.haive.ids import split_id
from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.haive.samples import memory, memory_path, memory_text
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule, when_it_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    day = split_id(note.written("id")).day
    if day and note.created and abs((note.created.date() - day.date()).days) > 1:
        message = f"the id says {day.date()}, but `created_at` is {note.created.date()}"
        yield Problem(note.span, note.id, message, "correct whichever of the two is wrong")


RULE = Rule(
    name="id-date",
    severity="warning",
    summary="An id whose date is more than a day from `created_at`",
    manual="""
        The header was probably copied from another memory, so the note's age may be wrong too.
    """,
    examples=(Example(good=memory(), bad={memory_path(): memory_text().replace("at: 2026-03", "at: 2026-01")}),),
    check=check,
    applies=is_memory,
    affected=when_it_changes,
)
