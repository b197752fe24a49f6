"""`haive-lint files`"""

import argparse
import posixpath
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from haive_lint.cli.options import project_from
from haive_lint.cli.output import BUG, OK, emit, report_bugs
from haive_lint.commands.files import Checked, Inventory, take_inventory
from haive_lint.formats.instructions.tools import TOOLS
from haive_lint.model.wording import counted, shortened
from haive_lint.output.escaping import json_text, printable

_MOST_LISTED = 5
_MOST_TOOLS_NAMED = 3
_WIDEST_LOADS = 30
_NOTHING = """\
No agent's file was found. haive-lint reads AGENTS.md and CLAUDE.md; each tool's rules, skills, commands, subagents and
memory; and hAIve, Dive, graph and role stores. `include` in .haive-lint.toml adds others, and
`haive-lint init --format instructions` writes a first AGENTS.md."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="what to print (default: text)")


def run(arguments: argparse.Namespace) -> int:
    with project_from(arguments) as project:
        inventory = take_inventory(project)
    if arguments.format == "json":
        emit(json_text(msgspec.to_builtins(inventory)))
    else:
        parts = (_table(inventory), _costs(inventory), _linked(inventory), _not_loaded(inventory), _not_read(inventory))
        emit("\n\n".join(filter(None, ("\n".join(map(printable, lines)) for lines in parts))) + "\n")
    report_bugs(project.bugs)
    return BUG if project.bugs else OK


def _table(inventory: Inventory) -> Iterator[str]:
    if not inventory.files:
        yield from _NOTHING.splitlines()
        return
    groups = defaultdict(list)
    for file in sorted(inventory.files, key=lambda file: not file.always_loaded):
        if file.sent_by:
            continue
        is_one_of_many = file.kind == "skill-file" or not (file.tools or file.format == "instructions")
        groups[posixpath.dirname(file.path) if is_one_of_many else file.path].append(file)
    rows = [("Tokens", "Loads", "Read by", "File"), *(_row(files, inventory) for files in groups.values())]
    if not groups:
        return
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    for tokens, loads, tools, path in rows:
        yield f"{tokens:>{widths[0]}}  {loads:<{widths[1]}}  {tools:<{widths[2]}}  {path}"


def _row(files: list[Checked], inventory: Inventory) -> tuple[str, str, str, str]:
    first = files[0]
    tools = [TOOLS[tool].label for tool in first.tools if tool in inventory.every_prompt or tool == first.tools[0]]
    others = len(first.tools) - len(tools[:_MOST_TOOLS_NAMED])
    readers = ", ".join(tools[:_MOST_TOOLS_NAMED]) + (f" +{others}" if others else "")
    return (
        f"{sum(file.tokens for file in files):,}",
        shortened(first.loads, _WIDEST_LOADS),
        readers or ("-" if first.format == "instructions" else first.format),
        first.path if len(files) == 1 else f"{posixpath.dirname(first.path)}/ ({len(files):,} files)",
    )


def _costs(inventory: Inventory) -> Iterator[str]:
    if inventory.every_prompt:
        yield "Tokens in every prompt, with imports and the descriptions of skills and subagents:"
    yield from (f"{tokens:>8,}  {TOOLS[tool].label}" for tool, tokens in inventory.every_prompt.items())


def _linked(inventory: Inventory) -> Iterator[str]:
    linked = [file for file in inventory.files if file.sent_by]
    if linked:
        yield "Loaded by no tool, and checked with warnings only, as agents are sent to read them:"
    for file in linked:
        first, *others = file.sent_by
        yield f"  {file.path} (by {first}{f' +{len(others)}' if others else ''})"


def _not_loaded(inventory: Inventory) -> Iterator[str]:
    lines = [f"  {file.path}: {message}" for file in inventory.files for message in file.not_loaded]
    if lines:
        yield "Skipped or cut by a tool (`haive-lint check --select not-loaded` shows where):"
    yield from lines


def _not_read(inventory: Inventory) -> Iterator[str]:
    by_reason = defaultdict(list)
    for file in inventory.not_read:
        by_reason[file.reason].append(file.path)
    for reason, paths in by_reason.items():
        yield f"Not checked ({reason}):"
        yield from (f"  {path}" for path in paths[:_MOST_LISTED])
        if len(paths) > _MOST_LISTED:
            yield f"  and {counted(len(paths) - _MOST_LISTED, 'other')}, which `--format json` lists"
