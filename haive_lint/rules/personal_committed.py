from collections.abc import Iterator

from haive_lint.formats.haive.layout import NAME
from haive_lint.formats.haive.samples import MEMORY_ID, memory, memory_text
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule


def check(note: Note, context: Context) -> Iterator[Problem]:
    if context.snapshot.is_tracked(note.path):
        advice = f"untrack it with `git rm --cached` and add {note.store}personal/ to .gitignore, or make it the team's"
        yield Problem(note.span_of("scope"), "personal", "git tracks this personal memory", advice)


RULE = Rule(
    name="personal-committed",
    severity="error",
    summary="A personal memory that git tracks",
    manual="""
        A memory in `personal/`, or with `scope: personal`, is meant for one machine. Once pushed, it is in everyone's
        history.
    """,
    examples=(
        Example(
            good=memory(), bad={f".ai/memories/personal/{MEMORY_ID}.md": memory_text().replace("team", "personal")}
        ),
    ),
    check=check,
    applies=lambda note: note.personal and note.format == NAME,
)
