from collections.abc import Iterator

from haive_lint.formats.haive.samples import OTHER_ID, memory
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule, when_any_note_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    for link in note.links:
        targets = context.store.named(link.target.text, note) if link.kind == "related" else []
        if targets and all(target.retired for target in targets):
            state = targets[0].status if targets[0].status in ("deprecated", "rejected") else "retired by a tag"
            message = f"`{link.target.text}` is {state}"
            yield Problem(link.target.span, link.target.text, message, "link to what replaced it, or drop the link")


RULE = Rule(
    name="retired-related",
    severity="notice",
    summary="A live note that relates to a deprecated or rejected one",
    manual="""
        No briefing shows the retired note. If the link points back on purpose, suppress the finding for that id.
    """,
    examples=(
        Example(
            good={**memory(f"related_ids: [{OTHER_ID}]"), **memory(memory_id=OTHER_ID)},
            bad=memory(memory_id=OTHER_ID, status="deprecated"),
        ),
    ),
    check=check,
    affected=when_any_note_changes,
)
