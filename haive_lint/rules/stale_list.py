from functools import partial

from haive_lint.model.note import is_current
from haive_lint.references.verdict.levels import has_suspects, problems_in
from haive_lint.references.verdict.repairs import advise
from haive_lint.rules import Example, Rule

_CRATES = {f"crates/{name}/Cargo.toml": "" for name in ("api", "db", "mail")}

RULE = Rule(
    name="stale-list",
    severity="warning",
    summary="A list, a table or a tree that named all of a set and now lacks a member",
    manual="""
        The set may be a folder's entries, a type's members or a file's exports. A list is reported only if it was
        whole, but for one member in nine, in the commit that gave it its present members. One that says it is a sample
        ("etc.") is left alone. Tests, hidden files and files such as `index.ts` are not members.

        A list in running text that lacks one member has an unsafe fix.
    """,
    examples=(
        Example(
            good={"AGENTS.md": "The crates are `api`, `db` and `mail`.\n", **_CRATES},
            bad={"crates/tax/Cargo.toml": ""},
            fixed={"AGENTS.md": "The crates are `tax`, `api`, `db` and `mail`.\n"},
        ),
    ),
    check=partial(problems_in, rule="stale-list"),
    advise=advise,
    applies=lambda note: bool(note.mentions) and is_current(note),
    affected=has_suspects,
)
