from collections.abc import Iterator, Sequence

from haive_lint.formats.graph.detection import NAME
from haive_lint.formats.graph.samples import graph
from haive_lint.formats.graph.vocabulary import OFTEN_ALONE
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule, when_it_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    if (note.store, note.id) in context.shared(_orphans):
        message = f"no edge leads to or from the {note.kind} node `{note.title or note.id}`"
        yield Problem(note.span, note.id, message, "join it to what it belongs to, or remove it")


def may_be_orphan(note: Note) -> bool:
    return note.format == NAME and not (note.container or note.links or note.kind in OFTEN_ALONE)


def orphans_among(notes: Sequence[Note]) -> list[Note]:
    joined = _joined(notes)
    return [note for note in notes if may_be_orphan(note) and (note.store, note.id) not in joined]


def _orphans(context: Context) -> set[tuple[str, str]]:
    return {(note.store, note.id) for note in orphans_among(context.store.notes)}


def _joined(notes: Sequence[Note]) -> set[tuple[str, str]]:
    linking = [note for note in notes if note.format == NAME and note.links]
    sources = {(note.store, note.id) for note in linking if not note.container}
    return sources.union((note.store, link.target.text) for note in linking for link in note.links)


RULE = Rule(
    name="orphan",
    severity="notice",
    summary="A graph node with no edge",
    manual="""
        An agent that walks the graph never reaches it. Decisions and conversations need no edge, and an entry in a
        test's `coverage` counts as one.
    """,
    examples=(Example(good=graph("cart tax", "cart uses tax"), bad=graph("cart tax refunds", "cart uses tax")),),
    check=check,
    applies=may_be_orphan,
    affected=when_it_changes,
)
