from functools import partial

from haive_lint.formats.haive.samples import OTHER_ID, memory, memory_path
from haive_lint.model.note import is_live
from haive_lint.references.verdict.levels import has_suspects, problems_in
from haive_lint.references.verdict.repairs import advise
from haive_lint.rules import Example, Rule

_RELATED = {**memory(f"related_ids: [{OTHER_ID}]"), **memory(memory_id=OTHER_ID)}

RULE = Rule(
    name="broken-related",
    severity="error",
    summary="A `related_ids` entry or a graph edge that names nothing",
    manual="""
        Briefings pass over a broken link in silence. A team note can't name a personal one.

        The fix follows a note whose id was changed. A link to a similar id is an unsafe fix.
    """,
    examples=(
        Example(good=_RELATED, bad={memory_path(OTHER_ID): None}),
        Example(
            good=_RELATED,
            bad=memory(f"related_ids: [{OTHER_ID.replace('gotcha', 'decision')}]"),
            fixed=memory(f"related_ids: [{OTHER_ID}]"),
        ),
    ),
    check=partial(problems_in, rule="broken-related"),
    advise=advise,
    applies=lambda note: bool(note.links) and is_live(note),
    affected=has_suspects,
)
