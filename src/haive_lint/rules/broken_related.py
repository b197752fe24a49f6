from collections.abc import Iterator

from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.rules.api import Context, Example, Rule, when_any_note_changes
from haive_lint.rules.support.ids import advise_on_id
from haive_lint.rules.support.samples import OTHER_ID, memory, memory_path


def check(note: Note, context: Context) -> Iterator[Problem]:
    for link in note.links:
        if link.kind == "related" and not context.store.named(link.target.text, note):
            yield Problem(link.target.span, link.target.text, f"no note has the id `{link.target.text}`")


_RELATED = {**memory(f"related_ids: [{OTHER_ID}]"), **memory(memory_id=OTHER_ID)}

RULE = Rule(
    name="broken-related",
    severity="error",
    summary="A `related_ids` entry or a graph edge that names nothing",
    manual="""
        Briefings follow these links, and pass over a broken one in silence. A team note can't name a personal one,
        which exists on one machine only. A note that fails its schema is still a valid target.

        If one id has the same slug or nearly the same spelling, an unsafe fix links to it.
    """,
    examples=(
        Example(good=_RELATED, bad={memory_path(OTHER_ID): None}),
        Example(
            good=_RELATED,
            bad=memory(f"related_ids: [{OTHER_ID.replace('gotcha', 'decision')}]"),
            fixed=memory(f"related_ids: [{OTHER_ID}]"),
        ),
    ),
    check=check,
    advise=advise_on_id,
    affected=when_any_note_changes,
)
