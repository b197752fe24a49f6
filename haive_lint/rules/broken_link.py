from functools import partial

from haive_lint.formats.haive.samples import OTHER_ID, memory, memory_path
from haive_lint.model.note import is_current, is_live
from haive_lint.references.verdict.levels import has_suspects, problems_in
from haive_lint.references.verdict.repairs import advise
from haive_lint.rules import Example, Rule

_GUIDE = "# Releases\n\nTag the commit, then push the tag.\n"

RULE = Rule(
    name="broken-link",
    severity="warning",
    summary="An explicit link in prose that names nothing",
    manual="""
        This rule checks `[[id]]` links, relative Markdown links, links to the repository's own default branch, Dive's
        `@knowns/`, Kiro's `#[[file:PATH]]` and Serena's `mem:NAME`. In a fenced block, only an address that once led to
        a file counts.

        The fix follows a file that moved, and keeps the link's fragment.
    """,
    examples=(
        Example(
            good={**memory(body=f"See [[{OTHER_ID}]]."), **memory(memory_id=OTHER_ID)},
            bad={memory_path(OTHER_ID): None},
        ),
        Example(
            good={"AGENTS.md": "Read [the guide](release.md#tags).\n", "release.md": _GUIDE},
            bad={"release.md": None, "docs/release.md": _GUIDE},
            fixed={"AGENTS.md": "Read [the guide](docs/release.md#tags).\n"},
        ),
    ),
    check=partial(problems_in, rule="broken-link"),
    advise=advise,
    applies=lambda note: (
        bool(note.links or note.mentions) and (is_current(note) if note.instruction else is_live(note))
    ),
    affected=has_suspects,
)
