from collections.abc import Callable, Iterator
from functools import partial

from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.haive.samples import memory
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule, always, when_it_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    if context.config.schema and is_memory(note):
        yield from context.shared(_team_schema)(note, context.text(note.path))


def _team_schema(context: Context) -> Callable[[Note, str], Iterator[Problem]]:
    # jsonschema is slow to import, and few teams have a schema.
    from haive_lint.formats.haive.team_schema import load_validator, team_schema_problems

    name = str(context.config.schema)
    return partial(team_schema_problems, validator=load_validator(name, context.read_setting(name)), name=name)


RULE = Rule(
    name="schema",
    severity="error",
    summary="A value that the owning tool rejects, or that breaks the team's own schema",
    manual="""
        One value of the wrong type can make the owning tool drop the whole file. `haive-lint schema FORMAT` prints each
        format's schema.

        To demand more of hAIve headers, name a JSON Schema with `schema = "FILE"` in the config. Dates reach it as
        strings, and a `$ref` must stay within the file.

        Quoting a value, mending its letter case and making a list of a lone word are safe fixes.
    """,
    examples=(
        Example(good=memory("tags: [tax]"), bad=memory("tags: tax"), fixed=memory("tags: [tax]")),
        Example(good=memory(), bad=memory("verified_at: 2026-03-05"), fixed=memory("verified_at: '2026-03-05'")),
        Example(
            good={
                ".haive-lint.toml": 'schema = "memory.schema.json"\n',
                "memory.schema.json": '{"required": ["domain"]}\n',
                **memory("domain: billing"),
            },
            bad=memory(),
        ),
    ),
    check=check,
    applies=always,
    affected=when_it_changes,
)
