"""What differs between the coding agents: one row each."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

Moment = Literal["start", "prompt", "turn", "file", "compaction", "stop"]
Reply = dict[str, object]

OPENING = "haive-lint:"
"""How every text for an agent starts."""


class Client(Struct, frozen=True, kw_only=True):
    name: str
    events: Mapping[str, Moment]
    """By the client's own name for each."""
    matchers: Mapping[Moment, str]
    """Which events of a moment are hooked, if not all. For `file`, these are its tools that read or write one."""
    add_context: Callable[[str, str], Reply]
    """From the event's name and a text for the model."""
    go_on: Callable[[str], Reply]
    """From the reason why the agent should not stop yet."""
    loads_subfolders: bool = True
    """Whether it loads a folder's instructions on using a file there, and not only those above its working folder."""
    falls_back_on_agents_md: bool = False
    """Whether it reads `AGENTS.md` in a project that has no instructions in a file of its own."""
    hooks_file: str
    nests_hooks: bool = True
    """Whether a hook's command stands in a group with its matcher, and not beside the matcher."""
    mcp_file: str
    trusting: str
    """What the user must do before the client runs a project's hooks."""
    approving: str = ""
    """What else the user must do before it starts a project's MCP server."""


def _hook_specific_output(event: str, text: str) -> Reply:
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


CLAUDE = Client(
    name="claude",
    events={"SessionStart": "start", "UserPromptSubmit": "prompt", "PostToolUse": "file", "Stop": "stop"},
    matchers={"file": "Read|Edit|MultiEdit|Write|NotebookEdit"},
    add_context=_hook_specific_output,
    go_on=lambda reason: {"decision": "block", "reason": reason},
    falls_back_on_agents_md=True,
    hooks_file=".claude/settings.json",
    mcp_file=".mcp.json",
    trusting="start Claude Code here and trust the folder",
    approving="approve the haive-lint MCP server when it asks",
)
CODEX = Client(
    name="codex",
    events=CLAUDE.events,
    matchers={"file": "apply_patch|Bash"},
    add_context=_hook_specific_output,
    go_on=CLAUDE.go_on,
    loads_subfolders=False,
    hooks_file=".codex/hooks.json",
    mcp_file=".codex/config.toml",
    trusting="start Codex here, and trust the project and each hook (`/hooks`); until then it skips them silently",
)
GEMINI = Client(
    name="gemini",
    events={
        "SessionStart": "start",
        "BeforeAgent": "prompt",
        "AfterTool": "file",
        "PreCompress": "compaction",
        "AfterAgent": "stop",
    },
    # It sends `PreCompress` with the trigger `auto` before every request, whether or not it then compresses.
    matchers={"file": "read_file|write_file|replace", "compaction": "manual"},
    add_context=_hook_specific_output,
    go_on=lambda reason: {"decision": "deny", "reason": reason},
    hooks_file=".gemini/settings.json",
    mcp_file=".gemini/settings.json",
    trusting="start Gemini CLI here and trust the folder; `--skip-trust` leaves out the project's settings",
)
CURSOR = Client(
    name="cursor",
    # Its hook on a prompt can't add to the context, and only shows where a turn begins.
    events={
        "sessionStart": "start",
        "beforeSubmitPrompt": "turn",
        "postToolUse": "file",
        "preCompact": "compaction",
        "stop": "stop",
    },
    matchers={"file": "Read|Write|Delete"},
    add_context=lambda event, text: {"additional_context": text},
    go_on=lambda reason: {"followup_message": reason},
    hooks_file=".cursor/hooks.json",
    nests_hooks=False,
    mcp_file=".cursor/mcp.json",
    trusting="open this folder in Cursor and trust the workspace",
    approving="turn on the haive-lint MCP server in its settings",
)
CLIENTS = {client.name: client for client in (CLAUDE, CODEX, GEMINI, CURSOR)}
