"""Instruction files: `AGENTS.md` and its kin, each tool's rules and skills, and hAIve's context files."""

from datetime import datetime

from haive_lint.formats.api import Format
from haive_lint.formats.instructions.layout import NAME, is_instruction_path, outline
from haive_lint.model.note import Document

_STARTER = """\
# Instructions for coding agents

## Commands

Say how to build, test and lint this project.

## Layout

Name the folders and files that matter, in backticks. When one moves, the commit that moves it is told.

## Conventions

List only what the code does not make plain.
"""


def _read(path: str, text: str) -> Document:
    from haive_lint.formats.instructions.reader import read_instructions

    return read_instructions(path, text)


def _starter(now: datetime) -> dict[str, str]:
    return {"AGENTS.md": _STARTER}


FORMAT = Format(
    name=NAME,
    endings=(".md", ".mdc", "rules", ".txt"),
    claims=is_instruction_path,
    read=_read,
    outline=outline,
    starter=_starter,
    catch_all=True,
)
