from collections.abc import Iterator

from haive_lint.formats.graph.samples import graph
from haive_lint.formats.graph.vocabulary import NEVER_IN_A_LOOP
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.references.relations.loops import Loop, loop_problems, loops_by_first_member
from haive_lint.rules import Example, Rule, when_it_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    return loop_problems(note, context.shared(_loops))


def has_edges(note: Note) -> bool:
    return not note.container and any(link.relation for link in note.links)


def _loops(context: Context) -> dict[tuple[str, str], list[Loop]]:
    return loops_by_first_member(context.store, *NEVER_IN_A_LOOP)


RULE = Rule(
    name="dependency-cycle",
    severity="error",
    summary="A loop of `depends_on`, `contains` or `extends` edges",
    manual="""
        An agent that plans by following these edges finds no place to start. Each type is checked on its own, so a
        feature may contain a screen that depends on it. Where many loops are tangled together, the first ten are shown.
    """,
    examples=(
        Example(
            good=graph("cart tax", "cart depends_on tax", "tax uses cart"),
            bad=graph("cart tax", "cart depends_on tax", "tax depends_on cart"),
        ),
    ),
    check=check,
    applies=has_edges,
    affected=when_it_changes,
)
