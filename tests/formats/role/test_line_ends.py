"""CRLF is a finding only if git stores it."""

import pytest

FILES = {
    "pilot/memory/consolidated.md": "---\nname: pilot\n---\n# Learnings (New)\n- [0x] Pin it\n",
    "pilot/memory/daily/2026-03-09.md": "## [09:05] EVENT\n\nWe met.\n",
}
WITH_CRLF = {path: text.replace("\n", "\r\n") for path, text in FILES.items()}


def subjects(repo, *arguments):
    return [finding["subject"] for finding in repo.check(*arguments).findings]


@pytest.mark.parametrize("root", [".", "pilot"])
def test_a_checkout_with_crlf_changes_no_verdict(repo, root):
    repo.commit(FILES)
    repo.git("config", "core.autocrlf", "true")
    repo.write(dict.fromkeys(FILES))
    repo.git("checkout", ".")
    assert subjects(repo, "--root", root, "--fix") == []
    assert {path: repo.read(path) for path in FILES} == WITH_CRLF
    repo.write({path: f"{text}\r\n" for path, text in WITH_CRLF.items()})
    assert subjects(repo, "--root", root) == []


@pytest.mark.parametrize("autocrlf", ["true", "false"])
def test_crlf_that_git_holds_is_found_everywhere(repo, autocrlf):
    repo.commit(WITH_CRLF)
    repo.git("config", "core.autocrlf", autocrlf)
    assert subjects(repo) == ["CRLF", "CRLF"]


def test_crlf_is_found_before_git_would_store_it(repo):
    repo.commit(FILES)
    repo.write(WITH_CRLF)
    assert subjects(repo) == ["CRLF", "CRLF"]
