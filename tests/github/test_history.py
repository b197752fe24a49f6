"""Pushes, and getting the history that a checkout lacks."""

import base64
from dataclasses import replace

import pytest
from github_stand_in import NO_COMMIT, TOKEN, event

from haive_lint.formats.haive.samples import memory
from haive_lint.repo.git import GitError, open_git
from haive_lint.repo.remote import Remote

BREAK = {"src/tax.py": None}
HARMLESS = {"README.md": "A big shop.\n"}


def test_a_push_is_checked_as_a_whole(hosted, step, api):
    before = hosted.repo.git("rev-parse", "main")
    hosted.repo.commit(BREAK)
    hosted.repo.commit(HARMLESS)
    done = step(hosted.push("main", before))
    assert (done.code, done.subjects, api.requests) == (1, ["src/tax.py"], [])


def test_a_new_branch_is_compared_with_the_default_one(hosted, step):
    hosted.on_branch("topic", BREAK)
    hosted.on_branch("topic", HARMLESS)
    assert step(hosted.push("topic", NO_COMMIT)).subjects == ["src/tax.py"]


def test_a_new_ref_is_not_blamed_for_the_branch_that_it_starts_on(hosted, step):
    develop = hosted.on_branch("develop", BREAK)
    assert step(hosted.push("develop", NO_COMMIT, base_ref="refs/heads/other")).subjects == []
    own = hosted.on_branch("develop", memory("anchor:\n  paths: [src/never.py]", "Say so.", "2026-03-02-gotcha-never"))
    commits = [{"id": develop, "distinct": False}, {"id": own, "distinct": True}]
    assert step(hosted.push("develop", NO_COMMIT, commits=commits)).subjects == ["src/never.py"]


def test_rewriting_the_whole_history_is_blamed_only_for_what_it_breaks(hosted, step):
    before = hosted.repo.git("rev-parse", "main")
    hosted.repo.git("tag", "still-on-the-server")
    hosted.repo.write(BREAK)
    hosted.repo.git("commit", "-qa", "--amend", "--no-edit")
    assert step(hosted.push("main", before)).subjects == ["src/tax.py"]


def test_in_a_repositorys_first_push_everything_is_new(hosted, step):
    assert step(hosted.push("main", NO_COMMIT)).subjects == ["src/old.py"]


def test_a_rebased_branch_is_not_blamed_for_what_the_default_one_broke(hosted, step):
    before = hosted.on_branch("topic", BREAK)
    hosted.repo.commit(memory("anchor:\n  paths: [src/never.py]", "Say so.", "2026-03-02-gotcha-never"))
    hosted.repo.git("rebase", "-q", "main", "topic")
    assert step(hosted.push("topic", before)).subjects == ["src/tax.py"]


def test_a_force_push_whose_old_tip_is_gone(hosted, step):
    commits = [{"id": hosted.repo.commit(files)} for files in (BREAK, HARMLESS)]
    assert step(hosted.push("main", "1" * 40, commits=commits)).subjects == ["src/tax.py"]


def test_a_pull_request_is_not_blamed_for_what_it_merged_from_a_newer_base(hosted, step):
    base = {"sha": hosted.repo.git("rev-parse", "main"), "ref": "main"}
    hosted.repo.commit(BREAK)
    pull = {"number": 7, "head": {"sha": hosted.on_branch("topic", HARMLESS)}, "base": base}
    assert step(event("pull_request_target", pull_request=pull)).subjects == []


def test_deleting_a_branch_checks_nothing(step):
    done = step(event("push", before="1" * 40, after=NO_COMMIT))
    assert (done.code, done.outputs["errors"]) == (0, "0")


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none"])
def test_what_the_checkout_lacks_is_fetched(hosted, step, option):
    hosted.repo.git("config", "uploadpack.allowFilter", "true")
    hosted.repo.commit(HARMLESS)
    hosted.on_branch("topic", BREAK)
    pull = hosted.pull_request()
    checkout = hosted.checkout(pull.ref, option)
    assert step(pull, checkout=checkout).subjects == ["src/tax.py"]
    assert checkout.git("rev-list", "--count", "HEAD") == "4"
    assert "?" not in checkout.git("rev-list", "--objects", "--missing=print", "HEAD")
    assert checkout.git("status", "--short") == ""


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("pull_request", ["--depth=1"]),
        ("pull_request_target", ["--depth=1"]),
        ("pull_request_target", ["+refs/heads/*:refs/remotes/origin/*"]),
    ],
    ids=["the test merge", "the base", "every branch"],
)
def test_a_sparse_checkout_gets_the_findings_and_fixes_of_a_whole_one(hosted, step, name, options):
    hosted.repo.commit({"AGENTS.md": "Call `add_tax()`.\n", "src/net.py": "def add_tax(net):\n    return net * 1.2\n"})
    hosted.on_branch("topic", {"src/net.py": "def with_tax(net):\n    return net * 1.2\n"})
    hosted.on_branch("topic", {"AGENTS.md": "# Shop\n\nCall `add_tax()`.\n"})
    pull = replace(hosted.pull_request(), name=name)
    done = step(pull, checkout=hosted.sparse_checkout(pull.ref if name == "pull_request" else "main", *options))
    assert done.subjects == ["add_tax"]
    assert "+Call `with_tax()`." in done.summary
    assert "lacks the content" not in done.log


def test_a_sparse_checkout_that_cannot_be_completed_does_not_pass(hosted, step):
    hosted.on_branch("topic", {"src/tax.py": "def vat(): ...\n"})
    pull = hosted.pull_request()
    checkout = hosted.sparse_checkout(pull.ref, "--depth=2")
    checkout.git("remote", "set-url", "origin", str(checkout.root.parent / "nowhere"))
    done = step(pull, checkout=checkout)
    assert done.code == 2
    assert "drop `sparse-checkout`" in done.log


@pytest.mark.parametrize(("depth", "code"), [(1, 2), (2, 1)])
def test_when_nothing_can_be_fetched_it_says_what_to_set(hosted, step, depth, code):
    hosted.repo.commit(HARMLESS)
    hosted.on_branch("topic", BREAK)
    pull = hosted.pull_request()
    checkout = hosted.checkout(pull.ref, f"--depth={depth}")
    checkout.git("remote", "remove", "origin")
    done = step(pull, checkout=checkout)
    assert done.code == code
    assert "set `fetch-depth: 0` on actions/checkout" in done.log


@pytest.mark.parametrize("is_the_server", [True, False])
def test_the_token_replaces_the_checkouts_and_goes_to_its_server_alone(repo, api, is_the_server):
    server = api.url.removesuffix("/api/v3")
    repo.git("remote", "add", "origin", f"{server}/example/shop")
    if is_the_server:
        repo.git("config", f"http.{server}/.extraheader", "AUTHORIZATION: basic old")
    with pytest.raises(GitError):
        Remote(open_git(repo.root), server if is_the_server else "https://github.example", TOKEN).branch("main")
    basic = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()
    assert api.credentials[0] == ([f"Basic {basic}"] if is_the_server else None)
    assert basic not in repo.read(".git/config")
