"""A reference is dead only if it resolved when it was written."""

import pytest
from support import Repo

SENTENCE = "Totals are worked out in `src/a.py` and nowhere else.\n"


@pytest.fixture
def broken(repo):
    repo.commit({"src/a.py": "A = 1\n", "CLAUDE.md": SENTENCE})
    repo.commit({"src/a.py": None}, "Drop totals")
    return repo


def paths(run):
    return [finding["path"] for finding in run.alarms]


@pytest.mark.parametrize(
    "change, where",
    [
        ({"CLAUDE.md": "# Guide\n\nTotals are worked\nout in `src/a.py` and in no\nother place.\n"}, "CLAUDE.md"),
        ({"CLAUDE.md": None, "AGENTS.md": SENTENCE}, "AGENTS.md"),
        ({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "# Guide\n\n" + SENTENCE}, "AGENTS.md"),
        ({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": SENTENCE.replace("Totals", "All totals")}, "AGENTS.md"),
        (
            {"CLAUDE.md": None, ".claude/rules/totals.md": SENTENCE.replace(" out ", "\nout ")},
            ".claude/rules/totals.md",
        ),
    ],
)
def test_reflowing_or_moving_the_words_does_not_make_them_new(broken, change, where):
    broken.write(change)
    assert paths(broken.check()) == [where]
    broken.commit()
    assert paths(broken.check()) == [where]


def test_a_sentence_that_is_turned_round_on_its_way_to_another_file_is_new(broken):
    broken.commit({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": SENTENCE.replace("are worked", "are not worked")})
    assert broken.check().alarms == []


def test_moving_the_file_is_not_blamed_for_what_was_dead(broken):
    before = broken.check().findings[0]["fingerprint"]
    broken.move("CLAUDE.md", "AGENTS.md")
    assert broken.check("--staged").findings == []
    assert broken.check().findings[0]["fingerprint"] == before


def test_moving_the_text_behind_an_import_is_not_blamed_either(broken):
    broken.commit({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": SENTENCE})
    assert broken.check("--since", "HEAD~").findings == []


def test_words_written_after_the_loss_are_history(broken):
    broken.commit({"AGENTS.md": "Never import `src/a.py`.\n"})
    assert paths(broken.check()) == ["CLAUDE.md"]


def test_rewriting_the_sentence_to_tell_of_the_past_clears_it(broken):
    broken.write({"CLAUDE.md": "`src/a.py` was removed; totals come from the server.\n"})
    assert broken.check().alarms == []
    broken.commit()
    assert broken.check().alarms == []


@pytest.mark.parametrize(
    "sentence, found",
    [("Calling it `src/a.py` breaks the loader.\n", 0), ("All totals are worked out in `src/a.py`.\n", 1)],
)
def test_a_sentence_rewritten_with_the_move_means_what_it_says(repo, sentence, found):
    repo.commit({"src/a.py": "A = 1\n", "AGENTS.md": SENTENCE})
    repo.move("src/a.py", "src/b.py")
    repo.commit({"AGENTS.md": sentence})
    assert len(repo.check().alarms) == found


@pytest.mark.parametrize("reworded, found", [(SENTENCE, 0), (SENTENCE.replace("worked out", "kept"), 1)])
def test_a_plan_counts_once_it_is_written_again_as_a_fact(repo, reworded, found):
    repo.commit({"AGENTS.md": SENTENCE})
    repo.commit({"src/a.py": "A = 1\n", "AGENTS.md": reworded})
    repo.commit({"src/a.py": None})
    assert len(repo.check().findings) == found


def test_a_word_of_the_past_that_was_always_there_hides_nothing(repo):
    repo.commit({"purge.sh": "rm x\n", "AGENTS.md": "Old rows are deleted by `purge.sh`.\n"})
    repo.commit({"purge.sh": None})
    assert paths(repo.check()) == ["AGENTS.md"]


def test_only_the_change_that_breaks_it_is_blamed(repo):
    repo.commit({"src/a.py": "A = 1\n", "AGENTS.md": SENTENCE})
    repo.write({"src/a.py": None})
    assert (repo.check().code, repo.check("--staged").code) == (1, 0)
    repo.git("add", "-A")
    assert repo.check("--staged").code == 1
    repo.commit()
    repo.write({"AGENTS.md": SENTENCE + "More.\n"})
    repo.git("add", "-A")
    assert repo.check("--staged").findings == []


def test_an_untracked_note_goes_by_the_last_commit(repo):
    repo.commit({"src/a.py": "A = 1\n"})
    repo.write({"CLAUDE.local.md": SENTENCE, "src/a.py": None})
    assert paths(repo.check()) == ["CLAUDE.local.md"]


def test_words_from_a_branch_go_by_that_branch(repo):
    repo.commit({"src/a.py": "A = 1\n"})
    repo.git("switch", "-qc", "docs")
    repo.commit({"AGENTS.md": SENTENCE})
    repo.git("switch", "-q", "main")
    repo.move("src/a.py", "src/b.py")
    repo.commit()
    repo.git("merge", "-q", "--no-edit", "docs")
    assert [each["suggestions"][0]["value"] for each in repo.check().findings] == ["src/b.py"]


def test_a_shallow_clone_invents_nothing(broken, tmp_path):
    broken.git("clone", "-q", "--depth=1", broken.root.as_uri(), tmp_path / "shallow")
    run = Repo(tmp_path / "shallow").check()
    assert run.findings == []
    assert run.err.count("shallow,") == 1


def test_without_git_only_links_are_checked(tmp_path):
    folder = Repo(tmp_path)
    folder.write({"AGENTS.md": SENTENCE + "See [the guide](docs/guide.md), `calcTax` and `make all`.\n"})
    assert folder.check("--root", tmp_path).rules == ["broken-link"]


@pytest.mark.parametrize(
    "before, after",
    [
        (SENTENCE, SENTENCE + "\n" + SENTENCE),
        (SENTENCE.replace("out in", "out rather than in"), SENTENCE),
        ("<!-- haive-lint: ignore[dead-reference] -->\n" + SENTENCE, SENTENCE),
    ],
)
def test_an_edit_that_makes_a_dead_claim_is_blamed(repo, before, after):
    repo.commit({"src/a.py": "A = 1\n", "AGENTS.md": before})
    repo.commit({"src/a.py": None})
    repo.commit({"AGENTS.md": after})
    assert paths(repo.check("--since", "HEAD~")) == ["AGENTS.md"]


def test_an_edit_that_claims_nothing_new_reads_no_history(broken, tmp_path):
    broken.git("clone", "-q", "--depth=2", broken.root.as_uri(), tmp_path / "shallow")
    clone = Repo(tmp_path / "shallow")
    clone.write({"CLAUDE.md": "Be brief.\n\n" + SENTENCE})
    clone.git("add", "-A")
    assert ("shallow," in clone.check().err, "shallow," in clone.check("--staged").err) == (True, False)


def test_ceasing_to_ignore_a_missing_path_is_blamed(broken):
    broken.commit({".gitignore": "src/\n"})
    broken.commit({".gitignore": "dist/\n"})
    assert paths(broken.check("--since", "HEAD~")) == ["CLAUDE.md"]
