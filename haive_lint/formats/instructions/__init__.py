"""Instruction files: `AGENTS.md` and its kin, and each tool's rules, skills, commands, subagents and memory."""

from haive_lint.formats.api import Format, lazily
from haive_lint.formats.instructions.configuration import configuration_in
from haive_lint.formats.instructions.layout import NAME, is_instruction_path, outline
from haive_lint.formats.instructions.left_out import left_out
from haive_lint.formats.instructions.places import SITES
from haive_lint.formats.instructions.relations import relate
from haive_lint.model.patterns import last_name

_STARTER = """\
# Instructions for coding agents

## Commands

Say how to build, test and lint this project.

## Layout

Name the folders and files that matter, in backticks. When one moves, the commit that moves it is told.

## Conventions

List only what the code does not make plain.
"""


FORMAT = Format(
    name=NAME,
    endings=(".md", ".mdc", "rules", "-guidelines", ".txt", ".toml"),
    starts=(".roorules-",),
    claims=is_instruction_path,
    read=lazily(f"{__name__}.reader", "read_instructions"),
    outline=outline,
    starter=lambda _: {"AGENTS.md": _STARTER},
    catch_all=True,
    left_out=left_out,
    relate=relate,
    signs=tuple(map(last_name, SITES)),
    configuration=configuration_in,
)
