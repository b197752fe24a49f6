"""The same verdict in any repository, under any git config."""

import os
import shutil
import sys

import pytest
from stores import NOTE, TAX, anchored, healthy
from support import Repo

from haive_lint.formats.haive.samples import memory
from haive_lint.repo.listing import index_snapshot
from haive_lint.workspace.project import open_project

HOSTILE = {
    "color.ui": "always",
    "color.diff": "always",
    "core.abbrev": "4",
    "core.quotePath": "true",
    "diff.external": "false",
    "diff.noprefix": "true",
    "diff.relative": "true",
    "diff.renames": "false",
    "diff.renameLimit": "1",
    "format.pretty": "oneline",
    "i18n.logOutputEncoding": "UTF-16",
    "log.decorate": "full",
    "log.showRoot": "false",
    "log.showSignature": "true",
    "status.showUntrackedFiles": "no",
}


def assert_follows_a_move(repo, old="src/tax.py", new="src/vat.py"):
    repo.move(old, new)
    assert [(each["rule"], each["fix"]) for each in repo.check("--staged").findings] == [("anchor-path", "safe")]
    repo.commit()
    assert repo.check("--fix").findings == []


@pytest.mark.parametrize("name", ["a b.py", "税/é.py", "-x.py", "a\\nb.py", ":(top)x.py", "app/[id]/x.py"])
def test_odd_names(repo, name):
    path = name.replace("\\n", "\n")
    repo.commit({path: TAX, **anchored(f'"{name}"')})
    assert repo.check().findings == []
    repo.write({path: None, f"moved {path}": TAX})
    repo.commit()
    assert repo.check("--fix").findings == []


def test_a_name_that_is_not_utf8_breaks_no_output(repo):
    repo.commit({**healthy(), os.fsdecode(b".ai/memories/team/caf\xe9.md"): "no header"})
    assert [repo.check().rules for _ in range(2)] == [["syntax"]] * 2
    assert repo.spawn("haive-lint", "check", env={"LC_ALL": "C"}).code == 1


def test_an_ascii_locale_gives_the_same_verdict(repo):
    repo.write({"税.py": TAX, **anchored("税.py", "é.py")})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = repo.spawn("haive-lint", "check", "--format=json", "--select=anchor-path", env=ascii_only)
    assert [each["subject"] for each in run.findings] == ["é.py"]


def test_sha256(tmp_path):
    repo = Repo.create(tmp_path / "repo", "--object-format=sha256")
    repo.commit(healthy())
    assert_follows_a_move(repo)


def test_index_version_4_and_hostile_settings(repo):
    repo.commit(healthy())
    repo.git("update-index", "--index-version=4")
    for key, value in HOSTILE.items():
        repo.git("config", key, value)
    assert_follows_a_move(repo)


def test_a_file_that_was_only_touched_is_no_change(repo):
    repo.commit({**healthy(), "src/vat.py": TAX})
    os.utime(repo.root / "src/tax.py", (1, 1))
    repo.write({"src/vat.py": ""})
    with open_project(repo.root) as project:
        assert project.working_tree().changed_from(index_snapshot(project.git)) == {"src/vat.py"}


def test_no_command_from_the_git_config_is_run(repo):
    repo.commit({**healthy(), ".gitattributes": "* diff=own filter=own\n.ai/** -filter\n"})
    repo.write({"src/tax.py": None, "src/vat.py": TAX})
    os.utime(repo.root / "README.md", (2**32, 2**32))
    for key in ("core.fsmonitor", "diff.external", "diff.own.textconv", "core.pager"):
        repo.git("config", key, "touch ran; false")
    assert repo.check().rules == ["anchor-path"]
    assert not (repo.root / "ran").exists()


def test_only_a_tracked_gitignore_excuses_a_missing_path(repo, tmp_path):
    repo.commit({"lib/.gitignore": "*.gen\n!kept.gen\n", **anchored("a.gen", "lib/b.gen", "lib/kept.gen")})
    repo.write({".gitignore": "*.gen\n", ".git/info/exclude": "*.gen\n"})
    run = repo.check()
    assert [each["subject"] for each in run.findings] == ["a.gen", "lib/kept.gen"]
    assert [each["subject"] for each in run.json["skipped"]] == ["lib/b.gen"]


def test_a_submodule_exists_and_what_is_inside_is_skipped(repo):
    commit = repo.commit(anchored("vendor/lib", "vendor/lib/x.py", "vendor"))
    (repo.root / "vendor/lib").mkdir(parents=True)
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{commit},vendor/lib")
    run = repo.check()
    assert (run.findings, [each["subject"] for each in run.json["skipped"]]) == ([], ["vendor/lib/x.py"])


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_still_has_every_file(repo, index):
    repo.commit({"src/tax.py": TAX, "web/app.js": "", **memory("anchor: {paths: [src/tax.py], symbols: [calc_tax]}")})
    repo.git("sparse-checkout", "set", "--cone", index, "web")
    run = repo.check()
    assert not (repo.root / "src").exists()
    assert (run.findings, run.json["summary"]["files"]) == ([], 1)


def test_a_store_below_the_top_is_found_from_both_sides(repo):
    repo.commit({".gitignore": "dist/\n"} | {f"app/{path}": text for path, text in healthy().items()})
    app = Repo(repo.root / "app")
    app.write(anchored("src/tax.py", "dist/x.js"))
    assert [each.check().json["summary"]["files"] for each in (repo, app)] == [1, 1]
    assert repo.check().findings == []
    assert_follows_a_move(app)
    app.move("src/vat.py", "src/duty.py")
    repo.check("--fix")
    assert "- src/duty.py" in app.read(NOTE)


def test_a_store_behind_a_symlink_inside_the_root_is_checked_and_fixed(repo):
    (repo.root / ".ai").symlink_to("docs/ai")
    repo.commit({path.replace(".ai/", "docs/ai/"): text for path, text in healthy().items()})
    assert_follows_a_move(repo)
    assert ((repo.root / ".ai").is_symlink(), "src/vat.py" in repo.read(NOTE)) == (True, True)


def test_a_folder_with_no_git(repo):
    repo.write({".gitignore": "dist/\n", **healthy(), **anchored("src/tax.py", "gone.py", "dist/x.js")})
    shutil.rmtree(repo.root / ".git")
    run = repo.check()
    assert ([each["subject"] for each in run.findings], "not a git repository" in run.err) == (["gone.py"], True)
    assert repo.check("--staged").code == 2


def test_no_git_on_the_path(repo):
    repo.commit({**healthy(), **anchored("src/tax.py", "gone.py")})
    run = repo.spawn(sys.executable, "-m", "haive_lint", "check", "--format=json", "--now=2026-03-10", env={"PATH": ""})
    assert (run.rules, "git is not on the PATH" in run.err) == (["anchor-path"], True)


def test_the_number_of_git_processes_does_not_grow_with_healthy_notes(repo, tmp_path):
    def processes(notes):
        for number in notes:
            anchor = f"anchor: {{paths: [m{number}.py], symbols: [f{number}]}}"
            body = f"See `m{number}.py` for case {number}."
            repo.write(
                {f"m{number}.py": f"def f{number}(): pass\n", **memory(anchor, body, f"2026-03-02-gotcha-n{number}")}
            )
        repo.commit()
        trace = tmp_path / f"trace{notes.stop}"
        run = repo.spawn("haive-lint", "check", "--no-cache", "--now=2026-03-10", env={"GIT_TRACE": str(trace)})
        assert run.code == 0
        return trace.read_text().count("built-in: git")

    assert processes(range(2)) >= processes(range(2, 30))
