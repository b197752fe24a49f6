from functools import partial

from haive_lint.model.note import is_current
from haive_lint.references.verdict.levels import has_suspects, problems_in
from haive_lint.references.verdict.repairs import advise
from haive_lint.rules import Example, Rule

RULE = Rule(
    name="stale-fact",
    severity="warning",
    summary="A version, a count or the value of a constant or a setting that agreed with its source and no longer does",
    manual="""
        A statement such as "Go 1.24", "15 agents" or "`MAX_RETRIES` (3)" is reported only if it agreed with its source
        in the commit that wrote it.

        The fix writes the new value. It is unsafe, since the sentence may mean the old one.
    """,
    examples=(
        Example(
            good={"AGENTS.md": "We build with Go 1.24.\n", "go.mod": "module shop\n\ngo 1.24.1\n"},
            bad={"go.mod": "module shop\n\ngo 1.25.0\n"},
            fixed={"AGENTS.md": "We build with Go 1.25.\n"},
        ),
        Example(
            good={"AGENTS.md": "There are 3 jobs.\n", **{f"jobs/{name}.py": "" for name in ("bill", "mail", "ship")}},
            bad={"jobs/audit.py": ""},
            fixed={"AGENTS.md": "There are 4 jobs.\n"},
        ),
        Example(
            good={"AGENTS.md": "We stop at `MAX_RETRIES` (3).\n", "net.py": "MAX_RETRIES = 3\n"},
            bad={"net.py": "MAX_RETRIES = 5\n"},
            fixed={"AGENTS.md": "We stop at `MAX_RETRIES` (5).\n"},
        ),
    ),
    check=partial(problems_in, rule="stale-fact"),
    advise=advise,
    applies=lambda note: bool(note.mentions) and is_current(note),
    affected=has_suspects,
)
