from collections.abc import Iterator

from haive_lint.formats.haive.samples import OTHER_ID, memory, memory_path, memory_text
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule, when_any_note_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    holder = context.shared(_holders)[note.store, note.id]
    if holder is not note:
        where = "an earlier entry in this file" if holder.path == note.path else holder.path
        yield Problem(note.span, note.id, f"the id `{note.id}` is also that of {where}", "give one of them a new id")


def has_id(note: Note) -> bool:
    return note.readable and bool(note.store) and not note.container


def _holders(context: Context) -> dict[tuple[str, str], Note]:
    """The note with the best claim to each id: a team's before a personal one, then the one named for it."""
    holders: dict[tuple[str, str], Note] = {}
    claimants = filter(has_id, context.store.notes)
    for note in sorted(claimants, key=lambda note: (note.personal, not note.path.endswith(f"/{note.id}.md"))):
        holders.setdefault((note.store, note.id), note)
    return holders


RULE = Rule(
    name="id-duplicate",
    severity="error",
    summary="Two notes with one id",
    manual="""
        A link, a lookup or an update by that id reaches only one of them. The finding is on the copy.
    """,
    examples=(Example(good=memory(), bad={memory_path(OTHER_ID): memory_text(body="Totals are net of tax.")}),),
    check=check,
    applies=has_id,
    affected=when_any_note_changes,
)
