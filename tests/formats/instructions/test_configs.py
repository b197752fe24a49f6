"""The scripts that hooks, MCP servers and plugins run."""

import json

import pytest

GUARD = "#!/bin/sh\n# Refuses a push to main.\ngrep -q 'push.*main' && exit 2\nexit 0\n"
SECRET = "sk-very-secret"


def hook(command):
    return json.dumps({"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": command}]}]}}, indent=2)


def server(**fields):
    return json.dumps({"mcpServers": {"shop": {**fields, "env": {"KEY": SECRET}}}})


CONFIGS = {
    ".claude/settings.json": hook('"$CLAUDE_PROJECT_DIR"/tools/guard.sh --mode "é\\n"'),
    ".claude/settings.local.json": hook('echo "é" && bash "${CLAUDE_PROJECT_DIR}/tools/guard.sh" > out/log.txt'),
    ".codex/hooks.json": hook('sh "$(git rev-parse --show-toplevel)/tools/guard.sh"'),
    ".cursor/hooks.json": hook("sh -c 'cd tools && ./guard.sh'"),
    ".github/hooks/a.json": '{"hooks": {"preToolUse": [{"bash": "./guard.sh", "cwd": "tools"}]}}',
    ".gemini/settings.json": "\ufeff// Ours\r\n" + hook("$GEMINI_PROJECT_DIR/tools/guard.sh").replace("\n", "\r\n"),
    ".mcp.json": server(command="sh", args=["tools/guard.sh", "--out", "new/file.json"]),
    ".vscode/mcp.json": server(command="${workspaceFolder}/tools/guard.sh"),
    "opencode.jsonc": '{"mcp": {"shop": {"command": ["sh", "./tools/guard.sh"],}}}',
    ".codex/config.toml": f"[mcp_servers.\"a\"] # '\ncommand = 'sh'\nargs = [\"tools/guard.sh\"]\nenv.K = '{SECRET}'\n",
    "hooks/hooks.json": hook("${CLAUDE_PLUGIN_ROOT}/tools/guard.sh && ./their/script.sh"),
    ".claude/agents/a.md": "---\nname: a\ndescription: A\nhooks:\n  Stop:\n    - command: './tools/guard.sh'\n---\n",
}


def test_a_moved_script_is_mended_in_place(repo):
    repo.commit({**CONFIGS, ".claude-plugin/plugin.json": '{"name": "shop"}', "tools/guard.sh": GUARD})
    assert repo.check().findings == []
    repo.move("tools/guard.sh", "tools/no-push.sh")
    run = repo.check("--staged")
    assert (run.code, [each["path"] for each in run.findings]) == (1, sorted(CONFIGS))
    assert repo.check("--fix").findings == []
    assert {path: repo.read(path) for path in CONFIGS} == {
        path: text.replace("guard.sh", "no-push.sh") for path, text in CONFIGS.items()
    }


@pytest.mark.parametrize("command", ["'''\r\nsh tools/guard.sh\r\n'''", '"""sh tools/guard.sh \\\r\n  --quiet\r\n"""'])
def test_a_command_of_several_lines_is_mended_in_place(repo, command):
    repo.commit({".codex/config.toml": f"command = {command}", "tools/guard.sh": GUARD})
    repo.move("tools/guard.sh", "tools/no-push.sh")
    assert repo.check("--fix").findings == []
    assert repo.read(".codex/config.toml") == f"command = {command}".replace("guard.sh", "no-push.sh")


def test_only_what_is_run_must_always_have_been_there(repo):
    commands = "npx -y @acme/tool src/new.ts; node dist/a.js; /usr/bin/a.sh; ~/a.sh; $HOME/a.sh; python3 hooks/gone.py"
    repo.commit(
        {
            ".claude/settings.json": hook(commands),
            ".cursor/hooks.json": hook("[ -f mine/a.sh ] && mine/a.sh"),
            ".mcp.json": server(command="uv", args=["--directory", "elsewhere", "run", "server.py"]),
            ".claude-plugin/marketplace.json": '{"plugins": [{"source": "./gone"}, {"source": "./"}]}',
            ".gitignore": "dist/\n",
        }
    )
    assert [each["subject"] for each in repo.check().findings] == ["./gone", "hooks/gone.py"]


@pytest.mark.parametrize(
    "path, text, says",
    [
        (".mcp.json", server(command="./gone.sh"), "does not exist"),
        (".mcp.json", server(command="a")[:-1] + ",}", "a comma follows the last item"),
        (".mcp.json", "// Ours\n" + server(command="a"), "comments are not allowed"),
        (".mcp.json", server(command="./gone.sh", args=["\0./a.sh"]), "does not exist"),
        (".mcp.json", server(command="a").replace(f'"{SECRET}"', SECRET), "not valid JSON"),
        (".mcp.json", server(command="é").replace("\\u00e9", "é").encode("latin-1"), "not valid UTF-8"),
        (".codex/config.toml", f'env = {{ KEY = "{SECRET}", B }}\n', "not valid TOML"),
        (".codex/config.toml", "model =\xa0'a'\n", "found U+00A0"),
        (".gemini/commands/a.toml", 'prompt = "never closed\n', "not valid TOML"),
    ],
)
def test_one_finding_names_the_cause_and_shows_no_secret(repo, path, text, says):
    repo.commit({path: text, ".cursor/mcp.json": "[1, null]", ".roo/mcp.json": ""})
    (finding,) = repo.check().findings
    assert says in finding["message"]
    outputs = [repo.lint("check", "--format", format).text for format in ("text", "json", "sarif", "markdown")]
    assert all(says in each for each in outputs)
    assert SECRET not in "".join((*outputs, repo.lint("files").text, repo.lint("report").text))


def test_a_variable_that_a_config_sets_is_still_in_use(repo):
    config = '{"mcpServers": {"shop": {"env": {"SHOP_URL": "x"}}}}'
    repo.commit({"AGENTS.md": "Set `SHOP_URL`.\n", "a.py": 'os.getenv("SHOP_URL")\n', ".mcp.json": config})
    repo.commit({"a.py": "pass\n"})
    assert repo.check().findings == []


@pytest.mark.parametrize(
    "command",
    [
        "(cd web && node a.js) && bash tools/b.sh",
        "( cd web; node a.js ); bash tools/b.sh",
        "pushd web && node a.js && popd && bash tools/b.sh",
        "cd web && node a.js && cd - && bash tools/b.sh",
        "bash tools/b.sh && cd && node own.js",
        "./tools/b.sh -c strict",
    ],
)
def test_a_hook_is_followed_from_folder_to_folder(repo, command):
    repo.commit({".claude/settings.json": hook(command), "web/a.js": "run()\n", "tools/b.sh": GUARD})
    assert repo.check().findings == []
    repo.commit({"tools/b.sh": None})
    assert [each["subject"].removeprefix("./") for each in repo.check().findings] == ["tools/b.sh"]


def test_an_example_is_not_this_projects_config(repo):
    examples = ["docs/.mcp.json", "examples/.mcp.json", "mcp-samples/basic/.cursor/mcp.json"]
    repo.commit(dict.fromkeys([*examples, "web/.mcp.json"], server(command="python", args=["path/to/server.py"])))
    assert [each["path"] for each in repo.check().findings] == ["web/.mcp.json"]
    assert [each["path"] for each in repo.lint("files", "--format", "json").json["not_read"]] == examples
