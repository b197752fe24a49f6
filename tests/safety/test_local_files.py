"""What git ignores on one machine is no part of the project."""

import pytest

from haive_lint.formats.haive.samples import MEMORY_ID, memory
from haive_lint.repo.git import open_git
from haive_lint.repo.listing import worktree_snapshot

CODE = "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n"


@pytest.fixture(params=["info", "global"])
def exclude(request, repo, tmp_path):
    file = repo.root / ".git/info/exclude" if request.param == "info" else tmp_path / "ignore"
    repo.git("config", "core.excludesFile", tmp_path / "ignore")
    return file.write_text


def test_an_ignored_copy_is_not_where_a_file_went(repo, exclude):
    repo.commit({"AGENTS.md": "Tax is in `src/a.py`.\n", "src/a.py": CODE})
    exclude(".history/\n")
    repo.write({"src/a.py": None, ".history/src/a.py": CODE})
    (finding,) = repo.check().findings
    assert (finding["fix"], finding["suggestions"]) == (None, [])


def test_an_ignored_note_reaches_no_baseline_or_report(repo, exclude):
    repo.commit({"AGENTS.md": "Be brief.\n"})
    exclude("CLAUDE.local.md\n.ai/\n")
    repo.write({"CLAUDE.local.md": "# salary\n\nSee [it](salary.md).\n", **memory("anchor:\n  paths: [salary.py]")})
    assert repo.check().rules == ["anchor-path"]
    shown = [repo.lint(*each.split()).text for each in ("report", "report --format json", "check --format junit")]
    repo.check("--write-baseline")
    shown.append(repo.read(".haive-lint-baseline.json"))
    assert [word for word in ("salary", "CLAUDE.local.md", MEMORY_ID) if word in "".join(shown)] == []


def test_a_tracked_note_has_the_verdict_that_it_has_in_a_clone(repo, exclude):
    repo.commit({"AGENTS.md": "See [mine](mine.md) and [ours](ours.md).\n", "ours.md": "Ours.\n"})
    in_a_clone = repo.check().findings
    exclude("*.md\n")
    repo.write({"mine.md": "Mine.\n"})
    assert repo.check().findings == in_a_clone != []


def test_opening_an_ignored_file_in_an_editor_does_not_add_it(repo, exclude):
    exclude("mine.md\n")
    repo.write({"mine.md": "Mine.\n"})
    snapshot = worktree_snapshot(repo.root, open_git(repo.root))
    assert snapshot.with_buffers({"mine.md": b"", "new.md": b""}).paths == ["new.md"]
