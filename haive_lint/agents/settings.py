"""`init --agent`: adding the hooks and the MCP server to a client's project settings."""

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from haive_lint.agents.clients import Client
from haive_lint.commands.source import NAME, path_command
from haive_lint.errors import UsageError
from haive_lint.model.regexes import regex
from haive_lint.model.text import BOM, Lines
from haive_lint.repo.writing import FileChange, read_working_file, why_not_writable, write_changes
from haive_lint.syntax.decoding import decode, is_utf8
from haive_lint.syntax.edits import newline_of
from haive_lint.syntax.json_additions import parse_settings, with_item, with_member
from haive_lint.syntax.json_tree import JsonError
from haive_lint.syntax.toml_tree import TomlError, load_toml, parse_toml
from haive_lint.syntax.tree import Mapping, Node, Scalar, find, walk
from haive_lint.workspace.extras import how_to_install, is_installed

MCP_SERVER = {"type": "stdio", "command": NAME, "args": ["mcp"]}

_MCP_TABLE = f'[mcp_servers.{NAME}]\ncommand = "{NAME}"\nargs = ["mcp"]\n'
# The program or module, by any path and with any version or extra, and then the command.
_STARTS_OUR_SERVER = regex(r"""(?<![\w-])haive[-_]lint(?![\w-])[^\s/\\]* mcp(?![^\s"';])""")


def wire_in(root: Path, client: Client) -> Iterator[str]:
    """Says what was done. If either file can't be edited, neither is."""
    additions: list[tuple[str, str, Callable[[str, Client], str]]] = [
        (client.hooks_file, "mended the hooks in", _with_mended_hooks),
        (client.hooks_file, "added the hooks to", _with_hooks),
    ]
    # A server that can't start would be an error at the start of every conversation.
    if can_serve := is_installed("mcp"):
        add_server = _with_toml_server if client.mcp_file.endswith(".toml") else _with_server
        additions.append((client.mcp_file, "added the MCP server to", add_server))
    before = {path: _read(root, path) for path, _, _ in additions}
    texts = {path: decode(data or b"") for path, data in before.items()}
    lines = []
    for path, done, add in additions:
        old = texts[path]
        try:
            texts[path] = add(old, client)
        except JsonError as error:
            line = Lines(old).position(error.offset).line
            raise UsageError(f"{path}:{line}: {error}; no file was changed") from error
        except TomlError as error:
            raise UsageError(
                f"{path} can't take the table `mcp_servers.{NAME}`: {error.reason}; no file was changed"
            ) from error
        if texts[path] != old:
            lines.append(f"{done} {path}")
    changes = [
        FileChange(path, before[path], text.encode()) for path, text in texts.items() if text.encode() != before[path]
    ]
    for change in changes:
        if change.before is not None and (why := why_not_writable(root, change.path)):
            raise UsageError(f"{change.path} can't be written, as {why}; no file was changed")
    write_changes(root, changes)
    yield from lines
    yield from (f"kept {path}, which is already set up" for path in texts if texts[path].encode() == before[path])
    if not can_serve:
        yield f"no MCP server, as it can't start yet: {how_to_install('mcp')}, and then run this command again"
    if command := path_command():
        yield f"next: run `{command}`, since the agent will look for `{NAME}` on the PATH"
    yield f"next: {client.trusting}" + (f", then {client.approving}" if can_serve and client.approving else "")


def hook_entries(client: Client) -> dict[str, dict[str, object]]:
    """By event."""
    hook = {"type": "command", "command": _hook_command(client)}
    entries: dict[str, dict[str, object]] = {}
    for event, moment in client.events.items():
        matcher = {"matcher": client.matchers[moment]} if moment in client.matchers else {}
        entries[event] = {**matcher, "hooks": [hook]} if client.nests_hooks else {**matcher, **hook}
    return entries


def _hook_command(client: Client) -> str:
    """It has no shell syntax, since the shell may be PowerShell."""
    return f"{NAME} agent-hook {client.name}"


def _read(root: Path, path: str) -> bytes | None:
    data = read_working_file(root, path)
    if data is None and os.path.lexists(root / path):
        raise UsageError(f"{path} can't be read, or is a link that leads outside the root; no file was changed")
    if data is not None and not is_utf8(data):
        raise UsageError(f"{path} is not saved as UTF-8; no file was changed")
    return data


def _with_mended_hooks(text: str, client: Client) -> str:
    """An earlier release ended each command with `|| exit 1`, which Windows PowerShell 5.1 can't parse."""
    return text.replace(json.dumps(f"{_hook_command(client)} || exit 1"), json.dumps(_hook_command(client)))


def _with_hooks(text: str, client: Client) -> str:
    text = _as_json(text)
    if not client.nests_hooks:
        text = with_member(text, ("version",), 1)
    for event, entry in hook_entries(client).items():
        if not _has_our_hook(text, event):
            text = with_item(text, ("hooks", event), entry)
    return text


def _has_our_hook(text: str, event: str) -> bool:
    """However the team starts haive-lint."""
    words = _words_in(find(parse_settings(text), "hooks", event))
    return "agent-hook" in words and "haive" in words


def _words_in(node: Node | None) -> str:
    return " ".join(each.text for _, each in walk(node) if isinstance(each, Scalar)) if node else ""


def _has_our_server(servers: Node | None) -> bool:
    """Under our name, or under any other if its command starts haive-lint."""
    entries = servers.entries if isinstance(servers, Mapping) else ()
    lines = (f"{_words_in(find(each.value, 'command'))} {_words_in(find(each.value, 'args'))}" for each in entries)
    return find(servers, NAME) is not None or any(map(_STARTS_OUR_SERVER.search, lines))


def _with_server(text: str, client: Client) -> str:
    text = _as_json(text)
    if _has_our_server(find(parse_settings(text), "mcpServers")):
        return text
    return with_member(text, ("mcpServers", NAME), MCP_SERVER)


def _with_toml_server(text: str, client: Client) -> str:
    if _has_our_server(find(parse_toml(text), "mcp_servers")):
        return text
    gap = "\n" * max(2 - text[len(text.rstrip()) :].count("\n"), 0) if text else ""
    text += (gap + _MCP_TABLE).replace("\n", newline_of(text))
    # If `mcp_servers` is an inline table, nothing can be added to it from below.
    load_toml(text)
    return text


def _as_json(text: str) -> str:
    return text if text.removeprefix(BOM).strip() else f"{text}{{}}\n"
