"""The part of a skill or a subagent that sets up hooks and MCP servers, and so may hold credentials."""

from haive_lint.formats.instructions.layout import locate
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.syntax.header import find_header

LAUNCH_KEYS = ("hooks", "mcpServers", "mcp-servers")

_LAUNCH_KEY = regex(rf"""(?:^|[\r\n{{,])[^\S\r\n]*+["']?(?:{"|".join(LAUNCH_KEYS)})["']?[ \t]*+:""")
_LEADING_COMMENTS = regex(r"(?s)(?:\ufeff?\s*+(?><!--.*?-->))*+")


def configuration_in(path: str, text: str) -> Span | None:
    """Return the whole of a subagent in TOML, or a header that has hooks or servers, even a misplaced one.

    It is the whole header, because in YAML that is not valid nothing shows where one key's value ends.
    """
    if path.endswith(".toml"):
        return Span(0, len(text)) if locate(path)[0].kind == "subagent" else None
    start = comments.end() if (comments := _LEADING_COMMENTS.match(text)) else 0
    header = find_header(text[start:])
    if header is None or not _LAUNCH_KEY.search(header.content.of(text[start:])):
        return None
    return Span(start + header.content.start, start + header.content.end)
