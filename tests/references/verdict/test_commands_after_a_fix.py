"""A fixed command still runs, and what can't be checked is said."""

import json

import pytest
from stories import TAX

from haive_lint.formats.haive.samples import memory

SETTINGS, SCRIPT = ".claude/settings.json", "#!/bin/sh\nruff check --select ALL src tests\n"


def hook(command):
    return {SETTINGS: json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})}


@pytest.mark.parametrize(
    ("command", "script", "moved_to", "fixed"),
    [
        ("scripts/lint.sh", "scripts/lint.sh", "lint.sh", "./lint.sh"),
        ("cd web && bash scripts/a.sh", "web/scripts/a.sh", "ui/scripts/a.sh", "cd ui && bash scripts/a.sh"),
    ],
)
def test_a_path_is_respelt_as_its_command_runs_it(repo, command, script, moved_to, fixed):
    repo.commit({**hook(command), "AGENTS.md": f"```sh\n{command}\n```\n", script: SCRIPT})
    repo.commit({script: None, moved_to: SCRIPT})
    repo.lint("check", "--fix")
    assert repo.read(SETTINGS) == hook(fixed)[SETTINGS]
    assert repo.read("AGENTS.md") == f"```sh\n{fixed}\n```\n"


def test_a_renamed_script_is_always_given_to_run(repo):
    repo.commit({"AGENTS.md": "Run `bun tidy`.\n", "package.json": '{"scripts": {"tidy": "rimraf dist build"}}'})
    repo.commit({"package.json": '{"scripts": {"prune": "rimraf dist build"}}'})
    repo.lint("check", "--fix")
    assert repo.read("AGENTS.md") == "Run `bun run prune`.\n"


def test_a_gemini_command_gets_its_folder_in_its_name(repo):
    prompt = 'prompt = "Tag the release, and then push the tag to the remote."\n'
    repo.commit({"GEMINI.md": "Use `/ship` to release.\n", ".gemini/commands/ship.toml": prompt})
    repo.commit({".gemini/commands/ship.toml": None, ".gemini/commands/git/release.toml": prompt})
    repo.lint("check", "--fix", "--unsafe-fixes")
    assert repo.read("GEMINI.md") == "Use `/git:release` to release.\n"


def test_a_move_does_not_hide_a_stale_line(repo):
    code = "".join(f"def step_{number}():\n    return {number}\n" for number in range(10))
    repo.commit({"AGENTS.md": "See `src/a.py:8`.\n", "src/a.py": code})
    repo.commit({"src/a.py": "import os\n" * 20 + code})
    repo.move("src/a.py", "lib/a.py")
    repo.commit()
    repo.lint("check", "--fix")
    assert "lib/a.py:8`" not in repo.read("AGENTS.md") and repo.check().alarms


def test_a_hook_that_may_be_missing_stops_no_commit(repo):
    repo.commit(hook("bash .claude/mine.sh 2>/dev/null || true"))
    assert repo.check().code == 0


def test_a_servers_own_folder_is_checked(repo):
    server = {"mcpServers": {"shop": {"command": "uv", "args": ["--directory", "./srv", "run", "main.py"]}}}
    repo.commit({".mcp.json": json.dumps(server), "srv/main.py": TAX})
    repo.move("srv", "server")
    assert [each["subject"] for each in repo.check("--staged").alarms] == ["./srv"]


@pytest.mark.parametrize("content", [TAX.encode("utf-16"), TAX + "# padding\n" * 500_000], ids=["utf-16", "huge"])
def test_an_anchored_source_that_cannot_be_read_is_listed(repo, content):
    repo.commit(
        {"src/tax.py": content, **memory("anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]", "It rounds.")}
    )
    run = repo.check()
    assert (run.findings, "calc_tax" in [each["subject"] for each in run.json["skipped"]]) == ([], True)


def test_a_new_path_beside_older_ones_that_never_resolved_is_no_finding(repo):
    repo.commit({"AGENTS.md": "Demos:\n\n- `docs/light/a.gif`\n", "docs/index.md": "Hello.\n"})
    repo.write({"AGENTS.md": "Demos:\n\n- `docs/light/a.gif`\n- `docs/light/b.gif`\n- `docs/dark/c.gif`\n"})
    assert [each["subject"] for each in repo.check("--since", "HEAD").findings] == ["docs/dark/c.gif"]
