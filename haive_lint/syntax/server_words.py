"""The MCP servers that a text names through their tools, as `mcp__stock__list` does `stock`."""

from collections.abc import Iterator

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, matched

# A plugin's server has the plugin's name before its own.
_TOOL = regex(r"(?<![\w-])mcp__(?:plugin_[a-z0-9-]++_)?((?:[A-Za-z0-9-]|_(?!_))++)(?=__|(?!\.?[*{<$]))")


def servers_in(text: str, span: Span) -> Iterator[Reference]:
    for tool in _TOOL.finditer(text, span.start, span.end):
        yield Reference("server", matched(tool, 1))
