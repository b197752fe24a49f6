import json

import pytest
from pre_commit.clientlib import load_config
from ruamel.yaml import YAML
from support import PROJECT, Repo, write_files

from haive_lint.workspace.plugins import load_registry

HOOKS = ".pre-commit-config.yaml"
WORKFLOWS = (".github/workflows/haive-lint.yml", ".github/workflows/haive-lint-nightly.yml")
URL = "https://github.com/OWNER/NAME"
INIT = ("init", "--from", f"{URL}@COMMIT")
OURS = {"repo": URL, "rev": "COMMIT", "hooks": [{"id": "haive-lint"}]}
META = "repos:\n- repo: meta\n  hooks:\n  - id: identity\n"


def parsed(text):
    return YAML(typ="safe", pure=True).load(text)


def contents(repo):
    return {path: repo.read(path) for path in repo.git("ls-files", "--cached", "--others").splitlines()}


def test_it_writes_a_working_setup_once(repo):
    assert repo.lint(*INIT).code == 0
    written = contents(repo)
    assert set(written) == {".haive-lint.toml", HOOKS, *WORKFLOWS}
    assert load_config(str(repo.root / HOOKS))["repos"][0]["hooks"] == [{"id": "haive-lint"}]
    assert repo.check().code == 0
    assert [line.split()[0] for line in repo.lint(*INIT).out.splitlines()] == [
        *["kept"] * 3,
        "if",
        "kept",
        "found",
        "next:",
    ]
    assert contents(repo) == written


def test_the_examples_are_what_it_writes(repo):
    repo.lint(*INIT)
    for path in WORKFLOWS:
        assert repo.read(path) == (PROJECT / path.replace(".github", "examples")).read_text()


def test_the_settings_that_the_config_suggests_are_valid(repo):
    repo.lint(*INIT)
    lines = repo.read(".haive-lint.toml").splitlines()
    settings = [line.removeprefix("# ") for line in lines if " = " in line or line.startswith("# [")]
    repo.write({".haive-lint.toml": "\n".join(settings)})
    assert (len(settings), repo.check().code) == (9, 0)


def test_nothing_is_overwritten_or_shadowed(repo):
    mine = {
        "pyproject.toml": '[tool.haive-lint]\nfail-on = "never"\n',
        WORKFLOWS[0]: "mine",
        WORKFLOWS[1].replace(".yml", ".yaml"): "mine too",
        HOOKS: "repos:\n- repo: local\n  hooks:\n  - id: haive-lint-fix\n",
    }
    repo.write(mine)
    assert repo.lint(*INIT).code == 0
    assert contents(repo) == mine


@pytest.mark.parametrize(
    ("pyproject", "holds_config"),
    [
        ('[tool."haive-lint"]\n', True),
        ('[tool]\nhaive-lint.fail-on = "never"\n', True),
        ("[tool.haive-lint\n", True),
        ("# One day: [tool.haive-lint]\n", False),
    ],
)
def test_a_config_in_pyproject_is_not_hidden_by_a_new_one(repo, pyproject, holds_config):
    repo.write({"pyproject.toml": pyproject})
    repo.lint(*INIT)
    assert (repo.root / ".haive-lint.toml").exists() != holds_config


def test_a_root_below_the_top_is_named_to_the_hook_and_the_action(repo):
    repo.write({"apps/shop: é/README.md": ""})
    repo.lint(*INIT)
    for _ in range(2):
        repo.lint(*INIT, "--root", "apps/shop: é")
    assert (repo.root / "apps/shop: é/.haive-lint.toml").exists()
    hooks = [each["hooks"][0].get("args") for each in parsed(repo.read(HOOKS))["repos"]]
    assert hooks == [None, ["--root", "apps/shop: é"]]
    for path in WORKFLOWS:
        (job,) = parsed(repo.read(path.replace(".yml", "-apps-shop-é.yml")))["jobs"].values()
        assert job["steps"][-1]["with"]["root"] == "apps/shop: é"


@pytest.mark.parametrize(
    "before",
    [
        META,
        META.rstrip(),
        META.replace("\n", "\r\n"),
        f"\ufeff{META}",
        f"---\n# Café 钩子 🙂\n{META}\n# Settings\nci:\n  skip: [identity]\n...\n",
        "repos:\n    -   repo: meta\n        hooks: [{id: identity}]  # why\n        # - id: later\nfail_fast: true\n",
        f"{META}    exclude: |\n      (?x)^(\n        a\n      )$\n\n",
        "repos: # all of them\nfail_fast: true\n",
        "fail_fast: true",
        "# Nothing yet\n",
        "",
    ],
)
def test_the_hook_is_inserted_and_every_other_byte_stays(repo, before):
    repo.write({HOOKS: before})
    repo.lint(*INIT)
    after, old = repo.read(HOOKS), parsed(before) or {}
    assert parsed(after) == {**old, "repos": [*(old.get("repos") or []), OURS]}
    start = next((index for index, character in enumerate(before) if after[index] != character), len(before))
    assert after.endswith(before[start:])
    assert after.count("\r") in (0, after.count("\n"))


@pytest.mark.parametrize("empty", ["[]", "null", "[ ] # none"])
def test_an_empty_list_makes_way(repo, empty):
    repo.write({HOOKS: f"repos: {empty}\nfail_fast: true\n"})
    repo.lint(*INIT)
    assert parsed(repo.read(HOOKS)) == {"repos": [OURS], "fail_fast": True}


@pytest.mark.parametrize(
    "before",
    [
        b"repos: [{repo: meta, hooks: [{id: identity}]}]\n",
        b"repos:\n- repo: [\n",
        b"- repo: meta\n",
        b"repos: 3\n",
        b"{fail_fast: true}\n",
        META.encode("utf-16"),
    ],
)
def test_a_config_that_cannot_be_edited_safely_is_left_with_what_to_paste(repo, before):
    repo.write({HOOKS: before})
    run = repo.lint(*INIT)
    assert (run.code, (repo.root / HOOKS).read_bytes()) == (0, before)
    assert parsed(run.out.partition("yourself:\n")[2].partition("found ")[0]) == [OURS]


@pytest.mark.parametrize("name", [name for name, format in load_registry().formats.items() if format.starter])
def test_each_format_starts_a_valid_store_once(repo, name):
    assert repo.lint("init", "--format", name).code == 0
    written, checked = contents(repo), repo.check()
    assert checked.findings == []
    assert checked.json["summary"]["files"] > 0
    assert "wrote" not in repo.lint("init", "--format", name, "--now", "2026-04-01").out
    assert contents(repo) == written


def test_an_unknown_format_gets_the_nearest_name(repo):
    run = repo.lint("init", "--format", "hive")
    assert (run.code, contents(repo)) == (2, {})
    assert "did you mean" in run.err


@pytest.mark.parametrize(
    ("given", "url", "action"),
    [
        ("git+https://token@github.com/team/lint.git@v2", "https://github.com/team/lint.git", "team/lint@v2"),
        ("git@github.com:team/lint.git@v2", "git@github.com:team/lint.git", "team/lint@v2"),
        ("ssh://git@git.example.com/team/lint@v2", "ssh://git@git.example.com/team/lint", None),
    ],
)
def test_the_address_that_is_given(repo, given, url, action):
    run = repo.lint("init", "--from", given)
    assert parsed(repo.read(HOOKS))["repos"] == [{**OURS, "repo": url, "rev": "v2"}]
    assert f"uses: {action} " in repo.read(WORKFLOWS[0]) if action else "no workflows" in run.out


def test_an_address_with_no_revision_is_pinned(repo, tmp_path):
    origin = Repo.create(tmp_path / "origin")
    commit = origin.commit({"README.md": ""})
    repo.lint("init", "--from", origin.root)
    assert parsed(repo.read(HOOKS))["repos"][0]["rev"] == commit
    run = repo.lint("init", "--from", tmp_path / "nowhere")
    assert (run.code, "could not ask" in run.err) == (2, True)


def test_a_shortened_commit_is_expanded_or_refused(repo, tmp_path):
    origin = Repo.create(tmp_path / "origin")
    old, latest = origin.commit({"README.md": ""}), origin.commit()
    origin.git("tag", "20260301")
    repo.git("config", f"url.{origin.root}.insteadOf", URL)
    run = repo.lint("init", "--from", f"{URL}@{old[:7]}")
    assert (run.code, "shortened commit" in run.err, contents(repo)) == (2, True, {})
    for given, written in ((latest[:7], latest), ("20260301", "20260301")):
        assert "if OWNER/NAME is private" in repo.lint("init", "--from", f"{URL}@{given}").out
        assert f"uses: OWNER/NAME@{written} " in repo.read(WORKFLOWS[0])
        repo.write(dict.fromkeys(WORKFLOWS))


def installed_from(record, folder):
    """An environment in which the installer's record of haive-lint is another."""
    files = {"METADATA": "Name: haive-lint\nVersion: 1\n", "direct_url.json": json.dumps(record)}
    write_files(folder / "site/haive_lint-1.dist-info", files)
    return {"PYTHONPATH": str(folder / "site")}


def test_the_installer_s_record_is_the_default(repo, tmp_path):
    record = {"url": "https://github.com/team/lint", "vcs_info": {"vcs": "git", "commit_id": "a" * 40}}
    repo.spawn("haive-lint", "init", env=installed_from(record, tmp_path))
    assert f"uses: team/lint@{'a' * 40} " in repo.read(WORKFLOWS[0])


@pytest.mark.parametrize("is_pushed", [True, False])
def test_a_clone_names_its_remote_only_if_that_has_the_commit(repo, tmp_path, is_pushed):
    clone = Repo.create(tmp_path / "clone")
    commit = clone.commit({"README.md": ""})
    clone.git("remote", "add", "origin", "https://github.com/team/lint")
    if is_pushed:
        clone.git("update-ref", "refs/remotes/origin/main", commit)
    repo.spawn("haive-lint", "init", env=installed_from({"url": clone.root.as_uri(), "dir_info": {}}, tmp_path))
    assert parsed(repo.read(HOOKS))["repos"][0].get("rev") == (commit if is_pushed else None)


def test_the_workflow_runs_on_the_default_branch(repo):
    repo.commit({"README.md": ""})
    repo.git("branch", "--move", "develop")
    repo.lint(*INIT)
    assert parsed(repo.read(WORKFLOWS[0]))["on"]["push"]["branches"] == ["develop"]
