"""The MCP servers that a config sets up for the tools that call them as `mcp__SERVER__TOOL`."""

import json
import re
from typing import Any

from haive_lint.repo.snapshot import blob_id
from haive_lint.symbols.manifests import manifest_text

_CONFIGS = ("/.mcp.json", "/.claude-plugin/plugin.json", "/.codex/config.toml")


def lists_servers(path: str) -> bool:
    return f"/{path}".endswith(_CONFIGS) and "node_modules/" not in path


def server_names(path: str, content: bytes) -> dict[str, bool] | None:
    """Return the servers as a tool's name spells them, or None if the file can't be parsed."""
    servers = _servers(path, content)
    return None if servers is None else dict.fromkeys(servers, True)


def server_digests(path: str, content: bytes) -> dict[str, str]:
    """Return a hash of each server's settings. The settings may hold secrets, and so stay out of the cache."""
    servers = _servers(path, content) or {}
    return {name: blob_id(json.dumps(each, sort_keys=True, default=str).encode()) for name, each in servers.items()}


def _servers(path: str, content: bytes) -> dict[str, Any] | None:
    try:
        text = manifest_text(content)
        if path.endswith(".toml"):
            from haive_lint.syntax.toml_tree import load_toml

            servers = load_toml(text).get("mcp_servers", {})
        else:
            data = json.loads(text)
            # A plugin's `.mcp.json` may have its servers at the top.
            servers = data.get("mcpServers", data if path.endswith(".mcp.json") else {})
    except (ValueError, AttributeError, RecursionError):
        return None
    return {re.sub(r"[^\w-]", "_", name): each for name, each in servers.items()} if isinstance(servers, dict) else {}
