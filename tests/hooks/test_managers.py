"""`init` and `install` under each real hook manager, with no address to install from."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from stores import healthy
from support import PROJECT

LEFTHOOK = "# Ours\npre-commit:\n    parallel: true\n    commands:\n        other:\n            run: exit 0\n"


@pytest.fixture(autouse=True)
def _own_homes(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "prek"))
    monkeypatch.setenv("PATH", f"{PROJECT / '.tools/bin'}{os.pathsep}{os.environ['PATH']}")
    # A copy with no record of where it came from.
    (tmp_path / "site/haive_lint-1.dist-info").mkdir(parents=True)
    (tmp_path / "site/haive_lint-1.dist-info/METADATA").write_text("Name: haive-lint\nVersion: 1\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))


def run(repo, *commands):
    for command in commands:
        done = repo.spawn(*command.split())
        assert done.code == 0, done.text


def assert_guards(repo):
    run(repo, "git add -A", "git commit --allow-empty -qm Adopt")
    repo.git("rm", "-q", "src/tax.py")
    stopped = repo.spawn("git", "commit", "-m", "Break")
    assert stopped.code != 0 and "anchor-path" in stopped.text


def last_line(repo, env=None):
    done = repo.spawn(sys.executable, "-m", "haive_lint", "init", env=env)
    assert done.code == 0, done.text
    return done.out.splitlines()[-1]


def follow_advice(repo, env=None):
    """Run the command with which `init` ends, see that it then says "ready", and return the command."""
    command = re.match("next: run `(.*?)`; until then", last_line(repo, env))[1]
    done = repo.spawn("sh", "-c", f"{command} && {sys.executable} -m haive_lint init", env=env)
    assert done.out.splitlines()[-1].startswith("ready:") and "added" not in done.out, done.text
    return command


def bare_path(tmp_path):
    """An environment with git, and with neither haive-lint nor a manager."""
    (tmp_path / "bin").mkdir()
    for program in ("git", "sh"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    return {"PATH": str(tmp_path / "bin")}


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({}, "pre-commit install"),
        ({".pre-commit-config.yaml": "default_install_hook_types: [pre-push]"}, "pre-commit install -t pre-commit"),
        ({"prek.toml": "fail_fast = true"}, "prek install"),
        ({"prek.toml": "repos = []\n"}, "prek install"),
        ({"prek.toml": 'repos = [\r\n  { repo = "meta", hooks = [{ id = "identity" }] },\r\n]\r\n'}, "prek install"),
        ({"lefthook.yml": LEFTHOOK}, "lefthook install"),
        ({"lefthook.yml": "pre-commit:\r\n  jobs:\r\n    - run: exit 0\r\n"}, "lefthook install"),
        ({"lefthook.yml": "pre-commit: {skip: [merge, rebase]}\n"}, "lefthook install"),
        ({".lefthook.yaml": "colors: false"}, "lefthook install"),
        ({"lefthook.toml": "colors = false"}, "lefthook install"),
        ({"lefthook.json": '{"colors": false}'}, "lefthook install"),
    ],
)
def test_init_uses_the_manager_that_is_there(repo, files, command):
    repo.commit({**healthy(), **files})
    assert follow_advice(repo) == command
    for path, text in files.items():
        rest = iter(repo.read(path))
        assert all(character in rest for character in text)
    assert_guards(repo)


@pytest.mark.parametrize(
    ("files", "scope", "folder"),
    [
        ({}, "--local", ".githooks"),
        ({}, "--local", os.devnull),
        ({"prek.toml": ""}, "--local", ".githooks"),
        ({"prek.toml": ""}, "--global", "../shared"),
        ({"lefthook.yml": LEFTHOOK}, "--local", ".githooks"),
        ({"lefthook.yml": LEFTHOOK}, "--global", "../shared"),
    ],
)
def test_the_advice_works_where_git_looks_elsewhere_for_hooks(repo, tmp_path, monkeypatch, files, scope, folder):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    repo.commit({**healthy(), **files})
    repo.git("config", scope, "core.hooksPath", folder)
    follow_advice(repo)
    assert_guards(repo)


def test_a_manager_that_is_not_installed_gives_way_to_the_plain_hooks(repo, tmp_path):
    repo.commit({**healthy(), "prek.toml": ""})
    environment = bare_path(tmp_path)
    environment["PATH"] += os.pathsep + os.defpath
    assert follow_advice(repo, environment).endswith("-m haive_lint install")
    assert_guards(repo)


def test_a_command_that_is_not_on_the_path(repo, tmp_path):
    repo.commit({"lefthook.yml": LEFTHOOK})
    run(repo, "lefthook install")
    assert follow_advice(repo, bare_path(tmp_path)).startswith("export PATH=")
    assert sys.executable not in repo.read("lefthook.yml")


def test_a_copy_in_uvx_s_cache_is_not_on_the_path(repo, tmp_path):
    repo.commit({"lefthook.yml": LEFTHOOK, "../cache/CACHEDIR.TAG": "", "../cache/copy/bin/other": ""})
    (tmp_path / "cache/copy/bin/haive-lint").symlink_to(Path(sys.executable).with_name("haive-lint"))
    path = os.pathsep.join((str(tmp_path / "cache/copy/bin"), bare_path(tmp_path)["PATH"]))
    assert "`haive-lint` is not on the PATH" in last_line(repo, {"PATH": path})


@pytest.mark.parametrize(
    ("files", "env", "said"),
    [
        (
            {"lefthook.yml": "pre-commit: {only: [{ref: main}]}\n"},
            {},
            "take `only` out of `pre-commit` in lefthook.yml;",
        ),
        ({"lefthook-local.yml": "pre-commit:\n  commands:\n    haive-lint: {skip: true}\n"}, {}, "take `skip` out of"),
        ({}, {"LEFTHOOK": "0"}, "run `unset LEFTHOOK`;"),
    ],
)
def test_what_makes_lefthook_pass_the_hook_over_is_named(repo, files, env, said):
    repo.commit({**healthy(), "lefthook.yml": LEFTHOOK})
    run(repo, "lefthook install", "git switch -qc topic")
    repo.write(files)
    assert last_line(repo, env).startswith(f"next: {said}")
    repo.git("rm", "-q", "src/tax.py")
    assert repo.spawn("git", "commit", "-m", "Break", env=env).code == 0


def test_plain_hooks_for_another_root_are_not_ready(repo):
    repo.commit({"app/AGENTS.md": "Be brief.\n"})
    repo.lint("install", "--root", "app")
    assert follow_advice(repo) == "haive-lint install"


def test_a_hook_that_git_passes_over_is_not_ready(repo):
    run(repo, "pre-commit install", "chmod -x .git/hooks/pre-commit")
    assert follow_advice(repo) == "pre-commit install"


@pytest.mark.clients
@pytest.mark.parametrize("folder", [".husky", "web/.husky"])
def test_init_under_husky(repo, folder):
    repo.commit({**healthy(), f"{folder}/pre-commit": "true\n"})
    if folder == ".husky":
        assert last_line(repo).startswith("next: run `npx husky`;")
    run(repo, f"husky {folder}")
    assert last_line(repo).startswith("ready:")
    assert_guards(repo)


def test_install_outlasts_lefthook_s_own(repo):
    repo.commit({**healthy(), "lefthook.yml": LEFTHOOK})
    run(repo, "lefthook install", "haive-lint install", "lefthook install --force")
    assert_guards(repo)


@pytest.mark.clients
@pytest.mark.parametrize("script", [None, "true\nexit 0\n"])
def test_install_outlasts_husky_s_own(repo, script):
    repo.commit({**healthy(), **({".husky/pre-commit": script} if script else {})})
    run(repo, "husky", "haive-lint install", "husky")
    assert_guards(repo)


def test_prek_may_take_our_script_for_its_earlier_hook(repo):
    repo.commit({**healthy(), ".pre-commit-config.yaml": "repos: [{repo: meta, hooks: [{id: identity}]}]\n"})
    run(repo, "prek install", "haive-lint install", "prek install")
    assert_guards(repo)


def test_a_config_that_cannot_be_edited_is_left_with_what_to_paste(repo):
    repo.commit({"lefthook.toml": "pre-commit = { parallel = true }\n"})
    said = repo.spawn("haive-lint", "install").out
    assert 'run = "haive-lint hook"' in said and "next: add the lines above to lefthook.toml, then run" in said
    assert repo.git("status", "--short") == ""


def test_a_full_disk_names_the_hook_and_leaves_no_draft(repo):
    done = repo.spawn("sh", "-c", "trap '' XFSZ; ulimit -f 0; haive-lint install")
    assert (done.code, ".git/hooks/pre-commit: " in done.err) == (2, True)
    assert not list((repo.root / ".git/hooks").glob("*.tmp"))


def test_a_hook_for_another_root_does_not_count(repo):
    repo.commit({".husky/pre-commit": "haive-lint hook --root apps/web || exit\n", "app/AGENTS.md": "Be brief.\n"})
    for _ in range(2):
        repo.lint("install", "--root", "app")
    assert repo.read(".husky/pre-commit").count(" hook --root app ") == 1
