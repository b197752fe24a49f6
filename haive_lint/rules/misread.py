from collections.abc import Iterator

from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.haive.samples import memory
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule, when_it_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    if note.path in context.snapshot.listing.symlinks and is_memory(note):
        message = "hAIve does not load a memory that is a symlink"
        yield Problem(note.span, "symlink", message, "put the file itself here", severity="warning")


RULE = Rule(
    name="misread",
    severity="error",
    summary="Something that the owning tool accepts, but loses or turns into something else",
    manual="""
        The file loads, but the agent is told something other than what was written. Each finding says what the owner
        would do. In hAIve, that may be a date that it can't read, a value cut short by ` #`, or a `<private>` block
        that it would fail to withhold. A live memory that hAIve leaves out, such as a symlink or one whose body says
        "resolved in" or "obsolete", gets a warning.

        The fix is safe where only one meaning is possible.
    """,
    examples=(
        Example(good=memory(), bad=memory("verified_at: 5 March 2026"), fixed=memory("verified_at: '2026-03-05'")),
        Example(good=memory(), bad=memory("verified_at: yesterday")),
        Example(good=memory(), bad=memory("topic: the outage in #412"), fixed=memory("topic: 'the outage in #412'")),
    ),
    check=check,
    affected=when_it_changes,
)
