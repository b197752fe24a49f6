"""The shipped hook manifest, through the real pre-commit and real commits."""

import json

import pytest
from ruamel.yaml import YAML
from stores import NOTE, TAX, anchored, healthy
from support import PROJECT, Repo

from haive_lint.formats.haive.samples import OTHER_ID, memory

MANIFEST = {hook["id"]: hook for hook in YAML(typ="safe").load(PROJECT / ".pre-commit-hooks.yaml")}


@pytest.fixture(autouse=True)
def _own_homes(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "prek"))


def use_hook(repo, hook_id="haive-lint", files=None, runner="pre-commit"):
    """The manifest's own entry, run from this environment so that no network is needed."""
    hooks = [{**MANIFEST[hook_id], "language": "system"}]
    repo.write({".pre-commit-config.yaml": json.dumps({"repos": [{"repo": "local", "hooks": hooks}]})})
    if files != {}:
        repo.commit(files or healthy())
    stages = [stage for stage in MANIFEST[hook_id]["stages"] if stage != "manual"]
    installed = repo.spawn(runner, "install", *(f"--hook-type={stage}" for stage in stages))
    assert installed.code == 0, installed.text


def commit(repo, *arguments):
    return repo.spawn("git", "commit", "-m", "Change", *arguments)


def assert_stopped(run):
    assert run.code != 0
    assert "error[anchor-path]" in run.text
    assert NOTE in run.text


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_a_move_is_stopped(repo, runner):
    use_hook(repo, runner=runner)
    repo.move("src/tax.py", "src/vat.py")
    assert_stopped(commit(repo))


def test_a_commit_that_only_deletes_is_stopped(repo):
    use_hook(repo)
    repo.git("rm", "-q", "src/tax.py")
    assert_stopped(commit(repo))


def test_commit_all_is_judged_by_what_it_will_hold(repo):
    use_hook(repo)
    repo.write({"src/tax.py": None})
    assert_stopped(commit(repo, "-a"))


def test_commit_of_a_path_leaves_the_rest_of_the_index_out(repo):
    use_hook(repo)
    repo.write({"src/tax.py": None, "README.md": "# Store\n"})
    assert commit(repo, "README.md").code == 0
    assert_stopped(commit(repo, "src/tax.py"))


def test_a_target_that_was_never_added_does_not_count(repo):
    use_hook(repo)
    repo.write({"src/new.py": "X = 1\n", **anchored("src/new.py")})
    repo.git("add", NOTE)
    assert_stopped(commit(repo))


def test_a_partly_staged_note_is_judged_as_staged(repo):
    use_hook(repo)
    repo.write(anchored("src/gone.py"))
    repo.git("add", NOTE)
    repo.write(anchored("src/tax.py", body="Mended, but not staged."))
    assert_stopped(commit(repo))
    assert "not staged" in repo.read(NOTE)


def test_the_first_commit_is_checked(repo):
    use_hook(repo, files={})
    repo.write(anchored("src/tax.py"))
    repo.git("add", "-A")
    assert_stopped(commit(repo))
    repo.write({"src/tax.py": TAX})
    repo.git("add", "-A")
    assert commit(repo).code == 0


def test_old_findings_stop_no_commit_but_show_under_all_files(repo):
    use_hook(repo, files=anchored("src/gone.py"))
    repo.write({"README.md": "# Store\n"})
    repo.git("add", "-A")
    assert commit(repo).code == 0
    assert_stopped(repo.spawn("pre-commit", "run", "--all-files"))


def test_a_new_warning_is_shown_though_the_commit_passes(repo):
    use_hook(repo)
    repo.write(memory(body="See [[2026-01-01-gotcha-nothing]].", memory_id=OTHER_ID))
    repo.git("add", "-A")
    run = commit(repo)
    assert run.code == 0
    assert "warning[broken-link]" in run.text


def test_a_merge_is_blamed_only_for_what_no_parent_had(repo):
    use_hook(repo, files={"src/tax.py": TAX, "README.md": "# Shop\n"})
    for branch, files in {"already-broken": anchored("src/gone.py", memory_id=OTHER_ID), "fine": healthy()}.items():
        repo.git("switch", "-q", "-c", branch, "main")
        repo.commit(files)
    repo.git("switch", "-q", "main")
    repo.commit({"src/tax.py": None})
    assert repo.spawn("git", "merge", "--no-edit", "already-broken").code == 0
    stopped = repo.spawn("git", "merge", "--no-edit", "fine")
    assert_stopped(stopped)
    assert OTHER_ID not in stopped.text
    assert_stopped(commit(repo))


def test_a_merge_passes_where_the_names_of_variables_are_in_capitals(repo, monkeypatch):
    repo.commit({"src/tax.py": TAX})
    repo.git("switch", "-qc", "other")
    repo.commit({"src/cart.py": "items = ()\n", "AGENTS.md": "The basket is in `src/cart.py`.\n"})
    other = repo.commit({"src/cart.py": None})
    repo.git("switch", "-q", "main")
    repo.commit({"README.md": "# Shop\n"})
    repo.git("merge", "--no-commit", "other")
    (repo.root / ".git/MERGE_HEAD").unlink()
    monkeypatch.setenv(f"GITHEAD_{other}".upper(), "other")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert repo.lint("hook").code == 0


def test_a_linked_worktree_is_checked_by_its_own_index(repo, tmp_path):
    use_hook(repo)
    repo.git("worktree", "add", "-q", str(tmp_path / "linked"))
    linked = Repo(tmp_path / "linked")
    linked.write({"src/tax.py": None})
    assert_stopped(commit(linked, "-a"))


def test_the_fix_hook_mends_the_working_tree_and_stages_nothing(repo):
    use_hook(repo, "haive-lint-fix")
    repo.move("src/tax.py", "src/vat.py")
    assert commit(repo).code != 0
    assert "src/vat.py" in repo.read(NOTE)
    assert repo.git("diff", "--name-only") == NOTE
    assert commit(repo, "-a").code == 0


def test_the_fix_hook_keeps_unstaged_work(repo):
    use_hook(repo, "haive-lint-fix")
    repo.move("src/tax.py", "src/vat.py")
    repo.write(anchored("src/tax.py", body="Round once, at the end.\n\nWork in progress."))
    assert commit(repo).code != 0
    assert "Work in progress." in repo.read(NOTE)
    assert "Work in progress." not in repo.git("show", f":{NOTE}")


def test_a_push_is_read_from_its_commits(repo, tmp_path):
    repo.git("init", "-q", "--bare", str(tmp_path / "remote"))
    repo.git("remote", "add", "origin", str(tmp_path / "remote"))
    use_hook(repo, "haive-lint-push", files=anchored("src/tax.py"))
    repo.write({"src/tax.py": TAX})
    assert_stopped(repo.spawn("git", "push", "origin", "main"))
    repo.commit()
    assert repo.spawn("git", "push", "origin", "main").code == 0
    repo.git("switch", "-q", "-c", "topic")
    repo.commit({"src/tax.py": None})
    repo.git("switch", "-q", "main")
    assert_stopped(repo.spawn("git", "push", "origin", "topic"))


def test_the_brief_hook_prints_and_never_blocks(repo):
    use_hook(repo, "haive-lint-brief")
    repo.git("rm", "-q", "src/tax.py")
    run = commit(repo)
    assert run.code == 0
    assert "Round once" in run.text
