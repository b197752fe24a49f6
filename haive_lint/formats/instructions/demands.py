"""What each tool demands of a file, and how much of it the tool loads: one row for each tool and kind of file."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.formats.instructions import sources
from haive_lint.formats.instructions.sources import Source


class Demands(Struct, frozen=True):
    source: Source
    required: tuple[str, ...] = ()
    yaml: Literal["quotes-bare-values", "strict", "any"] = "any"
    """Whether it needs valid YAML, at once or after it has put quotes around one-line values."""
    on_bad_yaml: Literal["skips it", "drops its header"] = "skips it"
    without_description: Literal["skips it", "does not offer it to the model"] = "skips it"
    name: str = ".*"
    """A pattern that the name must match, and below it, that rule in words."""
    name_rule: str = ""
    named_as_folder: bool = False
    allowed: tuple[str, ...] = ()
    """If it refuses a header with any other key."""
    tool_name: str = ""
    """If `tools` must be a list of its own tools: a pattern that all their names match."""
    longest_description: int | None = None
    longest_body: int | None = None


REMOTE_SUBAGENT = "remote subagent"
_BOTH = ("name", "description")
_GEMINI_SUBAGENT = Demands(
    sources.GEMINI_CODE, ("name",), "strict", name="[a-z0-9_-]+", name_rule="only lower-case letters, digits, - and _"
)

DEMANDS = {
    ("claude", "skill"): Demands(
        sources.CLAUDE_CHANGELOG, (), "quotes-bare-values", "drops its header", longest_description=1536
    ),
    ("codex", "skill"): Demands(
        sources.CODEX_CODE, ("description",), "quotes-bare-values", name=".{1,64}", name_rule="at most 64 characters"
    ),
    ("gemini", "skill"): Demands(sources.GEMINI_CODE, _BOTH),
    ("cursor", "skill"): Demands(
        sources.CURSOR_MANUAL,
        _BOTH,
        name=r"(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*",
        name_rule="at most 64 lower-case letters, digits and single hyphens",
        named_as_folder=True,
    ),
    ("opencode", "skill"): Demands(sources.OPENCODE_CODE, _BOTH, without_description="does not offer it to the model"),
    ("cline", "skill"): Demands(sources.CLINE_CODE, named_as_folder=True),
    ("claude", "subagent"): Demands(
        sources.CLAUDE_SUBAGENT_RUN,
        _BOTH,
        "quotes-bare-values",
        name="[^:-][^:]*",
        name_rule="free of `:`, and not start with `-`",
    ),
    ("codex", "subagent"): Demands(sources.CODEX_MANUAL, (*_BOTH, "developer_instructions")),
    ("gemini", REMOTE_SUBAGENT): _GEMINI_SUBAGENT,
    ("gemini", "subagent"): replace(
        _GEMINI_SUBAGENT,
        required=_BOTH,
        allowed=(
            *(*_BOTH, "kind", "display_name", "tools", "mcp_servers"),
            *("model", "temperature", "max_turns", "timeout_mins"),
        ),
        tool_name=r"[a-z_]+|\*|(?:mcp|discovered_tool)_.+",
    ),
    ("copilot", "subagent"): Demands(sources.COPILOT_MANUAL, ("description",), longest_body=30_000),
    ("claude", "command"): Demands(sources.CLAUDE_MANUAL, (), "quotes-bare-values", "drops its header"),
    ("gemini", "command"): Demands(sources.GEMINI_CODE, ("prompt",)),
    ("windsurf", "rule"): Demands(sources.WINDSURF_MANUAL, longest_body=12_000),
}

CODEX_CHAIN_BYTES = 32 * 1024
"""For all the `AGENTS.md` files from the root down to the folder where Codex starts. From Codex's code."""
MEMORY_INDEX_LINES, MEMORY_INDEX_BYTES = 200, 25_000
"""Of the `MEMORY.md` of one of Claude Code's subagents. From Claude Code's changelog."""

_LAYOUT_PROOFS = {
    ("claude", "skill"): sources.CLAUDE_SKILL_RUN,
    ("codex", "instructions"): sources.CODEX_CODE,
    ("codex", "skill"): sources.CODEX_CODE,
    ("opencode", "skill"): sources.OPENCODE_CODE,
    ("cline", "skill"): sources.CLINE_CODE,
}
_LAYOUT_SOURCES = {
    "claude": sources.CLAUDE_MANUAL,
    "codex": sources.CODEX_MANUAL,
    "gemini": sources.GEMINI_CODE,
    "cursor": sources.CURSOR_MANUAL,
    "copilot": sources.COPILOT_MANUAL,
    "windsurf": sources.WINDSURF_MANUAL,
    "kiro": sources.KIRO_MANUAL,
    "roo": sources.ROO_MANUAL,
}


def source_of_layout(tool: str, kind: str) -> Source | None:
    """Return the source for where a tool looks for a kind of file, and for the header and the globs in it."""
    return _LAYOUT_PROOFS.get((tool, kind)) or _LAYOUT_SOURCES.get(tool)
