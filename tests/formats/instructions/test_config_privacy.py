"""No output shows more of an agent's config than the value at fault."""

import json

import pytest

from haive_lint.output.registry import FORMATS

SECRET = "swordfish"
SCRIPT = "import shop\n\nshop.serve(port=4310)\n"
AGENT = ".claude/agents/a.md"
SKILL = ".claude/skills/a/SKILL.md"
HOOKS = f"hooks:\n  Stop:\n    - command: python tools/run.py {SECRET}\n"


def server(*arguments, **fields):
    return json.dumps({"mcpServers": {"shop": {"command": "python", "args": arguments, **fields}}})


def with_header(settings):
    return f"---\nname: a\ndescription: Serves\n{settings}---\nServe the shop with `tools/run.py`.\n"


def every_output(repo):
    commands = [f"check --format {format}" for format in FORMATS]
    commands += (f"report --format {format}" for format in ("markdown", "json", "html"))
    commands += ("check --diff --unsafe-fixes", "files", "search shop", "brief --task shop --files tools/run.py")
    commands += ("graph", "check --write-baseline")
    return "".join(repo.lint(*each.split()).text for each in commands) + repo.read(".haive-lint-baseline.json")


@pytest.mark.parametrize(
    "path, text",
    [
        (".mcp.json", server("tools/run.py", f"Authorization: Bearer {SECRET}")),
        (".mcp.json", server("tools/run.py", f"postgresql://app:{SECRET}@db", f"{SECRET}/K7MD")),
        (".mcp.json", server("--key", f"{SECRET}/K7MD", cwd="../elsewhere")),
        (".mcp.json", server("--api-key", SECRET)[:-1] + ",}"),
        (".mcp.json", server(SECRET).encode("utf-16")),
        (".mcp.json", server(SECRET, "é").replace("\\u00e9", "é").encode("latin-1")),
        (".codex/config.toml", f'command = "python"\nargs = ["tools/run.py", "{SECRET}"]\n'),
        (".codex/config.toml", f'args = ["{SECRET}" "b"]\n'),
        (".codex/agents/a.toml", f'name = "a"\n[mcp_servers.a]\nargs = ["{SECRET}" "b"]\n'),
        (".codex/agents/a.toml", f'mcp_servers.a.url = "{SECRET}"\ndeveloper_instructions = "Run `tools/run.py`."\n'),
        (AGENT, with_header(HOOKS)),
        (AGENT, with_header(HOOKS).encode("utf-16")),
        (AGENT, with_header(f"mcpServers:\n  - shop:\n      url: https://{SECRET}@shop\n")),
        (SKILL, with_header(f'hooks:\n  Stop:\n    - command: curl -H "Authorization: Bearer {SECRET}"\n')),
        (SKILL, with_header(f"hooks: {{Stop: [{{command: curl {SECRET}}}\n")),
        (SKILL, with_header(HOOKS).replace("\n", "\r")),
        (SKILL, "# Shop\n" + with_header(HOOKS)),
        (SKILL, "<!-- Ours -->\n" + with_header(HOOKS)),
        (SKILL, with_header(HOOKS).replace("---\nServe", "\nServe")),
    ],
)
def test_no_output_shows_the_rest_of_a_config(repo, path, text):
    repo.commit({path: text, "tools/run.py": SCRIPT}, date="2025-01-01T12:00:00Z")
    repo.move("tools/run.py", "tools/serve.py")
    run = repo.check()
    assert path in [each["path"] for each in (*run.findings, *run.json["skipped"])]
    assert SECRET not in every_output(repo).replace("\0", "")


def test_the_value_at_fault_is_shown_and_mended(repo):
    config = server("tools/run.py", SECRET)
    repo.commit({".mcp.json": config, "AGENTS.md": "Run `tools/run.py`.\n", "tools/run.py": SCRIPT})
    repo.move("tools/run.py", "tools/serve.py")
    assert ["1", "|", "tools/run.py"] in map(str.split, repo.lint("check").out.splitlines())
    assert repo.lint("check", "--format", "sarif", ".mcp.json").out.count('"insertedContent"') == 1
    run = repo.lint("check", "--diff")
    assert ("b/AGENTS.md" in run.out, ".mcp.json" in run.out, ".mcp.json is left out" in run.err) == (True, False, True)
    assert repo.check("--fix").findings == []
    assert repo.read(".mcp.json") == config.replace("run.py", "serve.py")
