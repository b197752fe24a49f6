"""The configs of agents' hooks, MCP servers and plugins. They are read for the files they name, and never run."""

from collections.abc import Container

from msgspec.structs import replace

from haive_lint.formats.api import Format, lazily
from haive_lint.formats.instructions import layout
from haive_lint.formats.instructions.left_out import left_out
from haive_lint.formats.instructions.places import MARKETPLACE
from haive_lint.model.note import Note
from haive_lint.model.text import Span

NAME = "agent-config"


def outline(path: str) -> Note:
    # A plugin's `hooks/hooks.json` was claimed, so it has a manifest beside it.
    note = layout.outline(path, {folder + MARKETPLACE for folder in layout.folders_above(path)})
    is_shipped = path == f"{note.base}hooks/hooks.json" or path.endswith("-plugin/plugin.json")
    return replace(note, format=NAME, key=NAME, container=True, plugin_folder=note.base if is_shipped else None)


def _claims(path: str, files: Container[str]) -> bool:
    return layout.locate(path, files)[0].kind == "config" and "/node_modules/" not in f"/{path}"


FORMAT = Format(
    name=NAME,
    endings=(".json", ".jsonc", ".toml", ".hook"),
    claims=_claims,
    read=lazily(f"{__name__}.reader", "read_config"),
    outline=outline,
    left_out=left_out,
    configuration=lambda path, text: Span(0, len(text)),
)
