"""The manifest that makes this repository a Claude Code plugin. `make generated` writes it to `.claude-plugin/`."""

import json

from haive_lint.agents.clients import CLAUDE
from haive_lint.agents.settings import MCP_SERVER, hook_entries
from haive_lint.commands.source import NAME


def plugin_manifest() -> str:
    # With a `version`, its users would get no later commit until that changed.
    manifest = {
        "name": NAME,
        "description": "Briefs Claude from the project's notes, and has it mend the notes that its work breaks",
        "hooks": {event: [entry] for event, entry in hook_entries(CLAUDE).items()},
        "mcpServers": {NAME: MCP_SERVER},
    }
    return json.dumps(manifest, indent=2)
