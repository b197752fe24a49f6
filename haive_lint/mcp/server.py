"""The MCP server: its tools, and what a client may assume of each."""

from mcp.server import MCPServer
from mcp.types import ToolAnnotations

from haive_lint.mcp.tools import Tools
from haive_lint.version import __version__

_INSTRUCTIONS = (
    "The notes that this repository keeps for coding agents, such as AGENTS.md, rules, skills and memories, checked "
    "against the code. Use `brief` before a task and `search` for a question. After moving or renaming code, use "
    "`check` and `fix`. To check what can't be proved, use `review` and `answer`. Paths are from the project's root."
)


def build_server(tools: Tools) -> MCPServer:
    server = MCPServer("haive-lint", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    reading = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    adding = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
    editing = ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=False)
    for tool, annotations in (
        (tools.brief, adding if tools.records else reading),
        (tools.search, adding if tools.records else reading),
        (tools.check, reading),
        (tools.fix, editing),
        (tools.verify, adding),
        (tools.review, reading),
        (tools.answer, editing),
        (tools.new, adding),
    ):
        server.add_tool(tool, description=" ".join(str(tool.__doc__).split()), annotations=annotations)
    return server
