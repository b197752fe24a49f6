"""Merges, reused names, and histories with parts missing."""

import sys

from stories import LATER, REFUND, SHIPPING, TAX, check, fixed, note, only_finding, suggested
from support import Repo

RENAMED = TAX.replace("calc_tax", "compute_tax")


def clone(repo, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", *options, repo.root.as_uri(), repo.root.parent / "clone")
    return Repo(repo.root.parent / "clone")


def test_a_rename_on_one_branch_meets_a_move_on_another(repo):
    repo.commit({"src/tax.py": TAX + SHIPPING + REFUND, **note(["src/tax.py"], ["calc_tax"])})
    repo.git("switch", "-qc", "side")
    repo.commit({"src/tax.py": RENAMED + SHIPPING + REFUND})
    repo.git("switch", "-q", "main")
    repo.move("src/tax.py", "lib/tax.py")
    repo.commit()
    repo.git("merge", "-q", "side")
    assert fixed(repo) == (["lib/tax.py"], ["compute_tax"])


def test_a_merged_branch_is_followed_in_its_own_small_steps(repo):
    repo.commit({"src/tax.py": TAX, **note(["src/tax.py"], ["calc_tax"])})
    repo.git("switch", "-qc", "side")
    rename = repo.commit({"src/tax.py": RENAMED})
    repo.commit({"src/tax.py": REFUND.replace("def refund", "def compute_tax")})
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "side")
    finding = only_finding(repo)
    assert finding["fix"] == "safe"
    assert rename[:7] in finding["suggestions"][0]["evidence"]


def test_a_note_written_on_a_branch_follows_what_main_did_meanwhile(repo):
    repo.commit({"src/tax.py": TAX})
    repo.git("switch", "-qc", "side")
    repo.commit(note(["src/tax.py"], ["calc_tax"]))
    repo.git("switch", "-q", "main")
    repo.commit({"src/tax.py": None, "lib/tax.py": RENAMED})
    repo.git("merge", "-q", "--no-commit", "side")
    assert suggested(only_finding(repo)) == ["lib/tax.py"]
    repo.commit()
    assert fixed(repo) == (["lib/tax.py"], ["compute_tax"])


def test_a_name_with_two_owners_is_settled_only_by_anchor_commit(repo):
    other = REFUND.replace("def refund", "def calc_tax")
    first = repo.commit({"src/tax.py": TAX, **note(["src/tax.py"], ["calc_tax"])})
    repo.commit({"src/tax.py": RENAMED})
    repo.commit({"src/tax.py": RENAMED + other})
    repo.commit({"src/tax.py": RENAMED + REFUND})
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == (["compute_tax", "refund"], "unsafe")
    repo.write(note(["src/tax.py"], ["calc_tax"], commit=first[:10]))
    assert fixed(repo)[1] == ["compute_tax"]


def test_a_reverted_deletion_is_passed_over(repo):
    repo.commit({"src/tax.py": TAX, **note(["src/tax.py"])})
    repo.commit({"src/tax.py": None})
    repo.commit({"src/tax.py": TAX})
    repo.commit({"src/tax.py": None, "lib/tax.py": TAX})
    assert fixed(repo) == (["lib/tax.py"], [])


def test_a_lost_anchor_commit_costs_one_remark(repo):
    repo.commit({"src/tax.py": TAX + SHIPPING, **note(["src/tax.py"], ["calc_tax", "ship"], commit="abc1234")})
    repo.commit({"src/tax.py": None, "lib/tax.py": TAX + SHIPPING})
    run = check(repo)
    assert run.err.count("`anchor.commit` is not in this branch's history") == 1
    assert [each["fix"] for each in run.findings] == ["safe"]


def test_a_shallow_clone_invents_nothing_until_it_is_deepened(repo):
    repo.commit({"src/tax.py": TAX + SHIPPING, **note(["src/tax.py"], ["calc_tax", "ship"])})
    repo.commit({"src/tax.py": RENAMED + SHIPPING.replace("label.code", "label")}, date=LATER)
    shallow = clone(repo, "--depth=1")
    run = check(shallow)
    assert [(each["subject"], each["suggestions"], each["fix"]) for each in run.findings] == [("calc_tax", [], None)]
    assert ["history is missing" in line for line in run.err.splitlines()] == [True]
    shallow.git("fetch", "-q", "--unshallow")
    assert [(each["rule"], each["fix"]) for each in check(shallow).findings] == [
        ("anchor-symbol", "safe"),
        ("anchor-drift", None),
    ]


def test_a_partial_clone_says_what_it_lacks(repo):
    repo.commit({"src/tax.py": TAX, **note(["src/tax.py"], ["calc_tax"])})
    repo.commit({"src/tax.py": RENAMED})
    run = check(clone(repo, "--filter=blob:none"))
    assert [(each["rule"], each["fix"] == "safe") for each in run.findings] == [("anchor-symbol", False)]
    assert "deleted" not in run.out


def test_a_folder_with_no_git_still_checks_symbols(tmp_path):
    folder = Repo(tmp_path)
    folder.write({"src/tax.py": SHIPPING, **note(["src/tax.py"], ["calc_tax", "ship"])})
    assert only_finding(folder)["subject"] == "calc_tax"


def test_a_commit_of_other_code_needs_neither_history_nor_a_parser(repo):
    repo.commit({"src/tax.py": TAX, "src/ship.py": SHIPPING, **note(["src/tax.py"], ["calc_tax"])})
    repo.check("--staged")
    repo.write({"src/ship.py": REFUND})
    repo.git("add", "-A")
    run = repo.spawn(sys.executable, "-X", "importtime", "-m", "haive_lint", "check", "--staged")
    imported = {line.rpartition("|")[2].strip() for line in run.err.splitlines()}
    assert (run.code, imported & {"git", "ast_grep_py", "haive_lint.errors"}) == (0, {"haive_lint.errors"})


def test_anchor_commit_does_not_hide_what_the_notes_own_commit_did(repo):
    before = repo.commit({"src/tax.py": TAX})
    moved = {"src/tax.py": "from rates import calc_tax\n", "src/rates.py": TAX}
    repo.commit({**moved, **note(["src/tax.py"], ["calc_tax"], commit=before)})
    assert check(repo).findings == []


def test_odd_commits_and_a_hooks_environment_do_not_upset_the_reading(repo, monkeypatch):
    repo.commit({"src/tax.py": TAX, **note(["src/tax.py"], ["calc_tax"])})
    repo.git("commit", "-q", "--allow-empty", "--allow-empty-message", "-m", "")
    commit = repo.commit({"src/tax.py": RENAMED, ":odd\nname": "x"}, ":tada: Été")
    monkeypatch.setenv("GIT_GLOB_PATHSPECS", "1")
    assert f'{commit[:7]} ":tada: Été"' in only_finding(repo)["suggestions"][0]["evidence"]
