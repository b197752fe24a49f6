import json
import sys
import tomllib

import pytest
from support import PROJECT

from haive_lint.agents.plugin import plugin_manifest

CLAUDE, GEMINI, CODEX = ".claude/settings.json", ".gemini/settings.json", ".codex/config.toml"
THEIRS = {"hooks": [{"type": "command", "command": "./guard.sh"}]}


def holds_in_order(text, characters):
    rest = iter(text)
    return all(character in rest for character in characters)


def test_all_four_clients_are_wired_in_once(repo):
    arguments = [f"--agent={name}" for name in ("claude", "codex", "gemini", "cursor")]
    run = repo.lint("init", *arguments)
    written = {path: repo.read(path) for path in repo.git("ls-files", "--others").split()}
    assert (run.code, len(written), run.out.count("trust the")) == (0, 7, 4)
    for path in (".mcp.json", GEMINI, ".cursor/mcp.json"):
        assert json.loads(written[path])["mcpServers"]["haive-lint"]["args"] == ["mcp"]
    assert tomllib.loads(written[CODEX])["mcp_servers"]["haive-lint"] == {"command": "haive-lint", "args": ["mcp"]}
    cursor = json.loads(written[".cursor/hooks.json"])
    assert (cursor["version"], list(cursor["hooks"])) == (
        1,
        ["sessionStart", "beforeSubmitPrompt", "postToolUse", "preCompact", "stop"],
    )
    assert cursor["hooks"]["stop"][0]["command"] == "haive-lint agent-hook cursor"
    assert json.loads(written[GEMINI])["hooks"]["PreCompress"][0]["matcher"] == "manual"
    assert written[CLAUDE] == json.dumps(json.loads(written[CLAUDE]), indent=2) + "\n"
    assert "added" not in repo.lint("init", *arguments).out
    assert {path: repo.read(path) for path in written} == written


@pytest.mark.parametrize(
    "before",
    [
        json.dumps({"model": "é", "hooks": {"Stop": [THEIRS], "PostToolUse": []}}, indent=4, ensure_ascii=False),
        "\ufeff" + json.dumps({"hooks": {"Stop": [THEIRS]}}, indent="\t").replace("\n", "\r\n") + "\r\n",
        json.dumps({"hooks": {"Stop": [THEIRS]}, "env": {}}),
    ],
)
def test_what_is_there_stays_byte_for_byte(repo, before):
    repo.write({CLAUDE: before})
    repo.lint("init", "--agent", "claude")
    after = repo.read(CLAUDE)
    theirs, ours = json.loads(after.removeprefix("\ufeff"))["hooks"]["Stop"]
    assert (holds_in_order(after, before), theirs) == (True, THEIRS)
    assert "agent-hook claude" in ours["hooks"][0]["command"]
    assert after.count("\r") in (0, after.count("\n"))


@pytest.mark.parametrize(
    ("command", "args", "is_ours"),
    [
        ("haive-lint", ["mcp", "--record"], True),
        ("C:\\tools\\haive-lint.exe", ["mcp"], True),
        ("uvx", ["--from", "haive-lint[mcp]", "haive-lint", "mcp"], True),
        ("python", ["-m", "haive_lint", "mcp"], True),
        ("sh", ["-c", "cd app && haive-lint mcp"], True),
        ("haive", ["mcp"], False),
        ("files", ["/src/haive-lint/docs", "mcp"], False),
    ],
)
def test_our_server_is_known_under_any_name(repo, command, args, is_ours):
    table = f"[mcp_servers.notes]\nargs = {json.dumps(args)}\ncommand = {json.dumps(command)}\n"
    before = {".mcp.json": json.dumps({"mcpServers": {"notes": {"args": args, "command": command}}}), CODEX: table}
    repo.write(before)
    assert repo.lint("init", "--agent=claude", "--agent=codex").code == 0
    assert [repo.read(path) == text for path, text in before.items()] == [is_ours, is_ours]


def test_comments_stay(repo):
    settings = '{\n  // Ours.\n  "mcpServers": { /* none yet */ },\n  "url": "http://x" // Why.\n}\n'
    config = "# Ours.\r\n[mcp_servers.other]\r\ncommand = 'x'"
    repo.write({GEMINI: settings, CODEX: config})
    assert repo.lint("init", "--agent=gemini", "--agent=codex").code == 0
    assert holds_in_order(repo.read(GEMINI), settings) and "AfterAgent" in repo.read(GEMINI)
    assert repo.read(CODEX).startswith(f"{config}\r\n")
    assert list(tomllib.loads(repo.read(CODEX))["mcp_servers"]) == ["other", "haive-lint"]


@pytest.mark.parametrize(
    ("client", "path", "content", "said"),
    [
        ("claude", ".mcp.json", '{\n"mcpServers": [', ".mcp.json:2: the file ends too soon"),
        ("claude", CLAUDE, '{"hooks": []}', "`hooks` is not a map"),
        ("claude", CLAUDE, '{"hooks": {"Stop": {}}}', "`Stop` is not a list"),
        ("claude", CLAUDE, "{}".encode("utf-16"), "UTF-8"),
        ("codex", CODEX, "mcp_servers = {}", "can't take the table"),
    ],
)
def test_settings_that_can_not_be_edited_stop_it_before_any_file_changes(repo, client, path, content, said):
    repo.commit({path: content})
    run = repo.lint("init", "--agent", client)
    assert (run.code, said in run.err, repo.git("status", "--short")) == (2, True, "")


def test_the_plugin_is_up_to_date_and_in_its_marketplace():
    manifest = (PROJECT / ".claude-plugin/plugin.json").read_text()
    assert manifest == plugin_manifest() + "\n", "run `make generated`"
    [listed] = json.loads((PROJECT / ".claude-plugin/marketplace.json").read_text())["plugins"]
    assert (listed["name"], listed["source"]) == (json.loads(manifest)["name"], "./")


@pytest.mark.parametrize(("command", "package"), [("mcp", "mcp"), ("lsp", "pygls")])
def test_without_its_extra_a_server_says_how_to_install_it(repo, monkeypatch, command, package):
    monkeypatch.setitem(sys.modules, package, None)
    run = repo.lint(command)
    assert (run.code, f" '{package}>=" in run.err) == (2, True)


def test_without_its_extra_no_server_is_added_until_the_next_run(repo, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "mcp", None)
        said = repo.lint("init", "--agent=claude", "--agent=gemini").out
    assert "pip install 'mcp>=" in said and "approve" not in said
    assert not (repo.root / ".mcp.json").exists() and "mcpServers" not in repo.read(GEMINI)
    assert "added the MCP server to .gemini" in repo.lint("init", "--agent=gemini").out


def test_the_hooks_of_an_earlier_release_are_mended(repo):
    repo.lint("init", "--agent=gemini")
    today = repo.read(GEMINI)
    repo.write({GEMINI: today.replace("agent-hook gemini", "agent-hook gemini || exit 1")})
    assert "mended the hooks" in repo.lint("init", "--agent=gemini").out
    assert repo.read(GEMINI) == today
