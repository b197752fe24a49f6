"""The value of a key in a file that the note names, and the project's own version, in each sort of file."""

import pytest


@pytest.mark.parametrize(
    ("said", "path", "text", "old", "new"),
    [
        ('In `tsconfig.json`, `"target": "{}"`.', "tsconfig.json", '{{"a": {{"target": "{}"}}}} // c', "ES6", "ESNext"),
        ("`ci.yml` has `timeout-minutes: {}`.", ".github/ci.yml", "a:\r\n  timeout-minutes: {} # Slow\r\n", "9", "20"),
        ("`report.fail_under` is {} in setup.cfg.", "setup.cfg", "\ufefffail_under = {}\n", "92", "85"),
        ("| `Makefile` | `PORT={}` |\n|---|---|", "Makefile", "PORT ?= {}\n", "80", "8080"),
        ("`vite.config.ts` has `strictPort: {}`.", "vite.config.ts", "f({{ strictPort: {} }})\n", "true", "false"),
        ("`net.py` has `MAX_TRIES = {}`.", "net.py", "MAX_TRIES = {}\n", "3", "5"),
        ("| Version | {} |\n|---|---|", "Cargo.toml", '[workspace.package]\nversion = "{}"\n', "0.3.1", "0.4.0"),
        ("The version is {}.", "shop/_version.py", '__version__ = "{}"\n', "2.0.0", "2.1.0"),
        ("Version: `{}`", "pom.xml", "<project><version>{}</version></project>", "1.2.0", "1.3.0"),
    ],
)
def test_a_value_is_reported_once_and_its_fix_is_unsafe(repo, said, path, text, old, new):
    repo.commit({"AGENTS.md": said.format(old), path: text.format(old)})
    repo.commit({path: text.format(new)})
    assert [(each["rule"], each["fix"]) for each in repo.check().findings] == [("stale-fact", "unsafe")]
    repo.check("--fix", "--unsafe-fixes")
    assert repo.read("AGENTS.md") == said.format(new)


def test_a_value_that_may_be_a_secret_is_not_shown(repo):
    repo.commit({"AGENTS.md": "`.env.ci` sets `KEY=none`.\n", ".env.ci": "KEY=none\n"})
    repo.commit({".env.ci": "KEY=hunter2\n"})
    run = repo.check()
    assert run.rules == ["stale-fact"]
    assert "hunter2" not in run.text
