"""`passage-drift`, `verify`, and how the evidence file follows the notes, the code and git."""

import json

import pytest
from reviewing import (
    EVIDENCE,
    FILES,
    GUIDE,
    MOVED_PORT,
    PAY,
    SERVE,
    TRIED,
    TRIES,
    answer,
    asked,
    drifts,
    lines,
    reviewed,
    true,
)

QUOTE, FIVE = TRIED["quote"], {"src/pay.py": PAY.replace("3", "5")}
NOTE = GUIDE.replace("4310", "4620")


@pytest.fixture
def shop(repo):
    return reviewed(repo)


def hook(repo):
    repo.git("add", "-A")
    return repo.spawn("haive-lint", "hook", env={"GIT_INDEX_FILE": ".git/index"})


def test_a_changed_result_is_a_warning_with_the_match_before_and_after(shop):
    assert "nothing new" in hook(shop).out
    shop.write(FIVE)
    run = hook(shop)
    assert run.code == 0 and "warning[passage-drift]" in run.out
    assert "had `attempt in range(3)`, and now has `attempt in range(5)`" in run.out
    assert "haive-lint verify AGENTS.md:5" in run.out
    shop.commit(message="Try harder")
    shop.commit({"src/other.py": "x = 1\n"})
    (finding,) = shop.check().findings
    assert (finding["line"], finding["subject"], '"Try harder"' in finding["help"]) == (5, QUOTE, True)
    assert "range(3)" in finding["message"] and drifts(shop, "--since", "HEAD~") == []
    assert shop.check().findings == shop.check("--no-cache").findings


@pytest.mark.parametrize(
    "change",
    [
        {"src/pay.py": f"import os\n\n{PAY}".replace("    ", "\t").replace("\n", "\r\n")},
        {"src/refund.py": PAY},
        {"src/pay.py": None, "src/charge.py": PAY},
        {"src/pay.py": None, "lib/pay.py": PAY},
        {"src/pay.py": "x = 1\n", "lib/retry.py": PAY},
        {"AGENTS.md": NOTE + "\nSee attempt in range(9).\n"},
    ],
    ids=["layout", "one more", "renamed", "moved out", "function moved", "in a note"],
)
def test_what_is_no_drift(shop, change):
    shop.write(change)
    assert "nothing new" in hook(shop).out and shop.check().findings == []


def test_an_untracked_file_is_not_searched(shop):
    shop.write({"src/draft.py": PAY.replace("3", "9")})
    assert drifts(shop) == []


@pytest.mark.parametrize("is_fixed", [False, True])
def test_code_that_moved_is_watched_where_it_went(shop, is_fixed):
    shop.write({"src/pay.py": None, "lib/pay.py": PAY})
    hook(shop)
    if is_fixed:
        shop.lint("check", "--fix")
        assert "lib/pay.py" in shop.read(EVIDENCE)
    shop.commit()
    assert asked(shop) == []
    shop.write({"lib/pay.py": PAY.replace("3", "5")})
    assert "now has `attempt in range(5)`" in hook(shop).out


def test_a_test_that_had_the_same_text_is_not_where_the_code_went(repo):
    reviewed(repo, {**FILES, "tests/test_pay.py": PAY}).commit({"src/pay.py": "x = 1\n"})
    assert "no longer has `attempt in range(3)`" in repo.check().findings[0]["message"]


@pytest.mark.parametrize(
    ("search", "harmless", "harmful", "told"),
    [
        ({"paths": "src/*"}, {"src/pay.py": ""}, {"src/ship/a.py": ""}, "now has `src/ship`"),
        ({**TRIES, "count": 1}, {"src/serve.py": ""}, {"src/again.py": PAY}, "2 and not 1"),
        ({"paths": "src", "pattern": "sleep", "absent": True}, {"a.py": "sleep"}, {"src/a.py": "sleep"}, "`sleep`"),
        ({"paths": "src/pay.py", "pattern": r"range\(3\):\s+\w+"}, {"src/a.py": PAY}, FIVE, "no longer has"),
    ],
    ids=["paths", "count", "absent", "lines"],
)
def test_each_sort_of_search(repo, search, harmless, harmful, told):
    reviewed(repo, statements=[true(QUOTE, search)]).write(harmless)
    assert "nothing new" in hook(repo).out
    repo.commit()
    repo.write(harmful)
    assert told in hook(repo).out


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"AGENTS.md": NOTE.replace("tried three", "tried\n   three")}, "AGENTS.md"),
        ({"AGENTS.md": NOTE[NOTE.index("## Serving") :] + "\n" + NOTE[: NOTE.index("## Serving")]}, "AGENTS.md"),
        ({"AGENTS.md": None, "CLAUDE.md": NOTE}, "CLAUDE.md"),
        (
            {"AGENTS.md": NOTE[NOTE.index("## Serving") :], "src/AGENTS.md": NOTE[: NOTE.index("## Serving")]},
            "src/AGENTS.md",
        ),
    ],
    ids=["rewrapped", "reordered", "renamed", "split"],
)
def test_a_statement_is_followed_and_stays_reviewed(shop, change, path):
    shop.commit(change)
    assert asked(shop) == []
    shop.lint("check", "--fix")
    assert asked(shop) == [] and {each["path"] for each in lines(shop) if each["quote"] == QUOTE} == {path}
    shop.write(FIVE)
    assert [(each["path"], each["subject"]) for each in shop.check().findings] == [(path, QUOTE)]


def test_rewording_a_sentence_reviews_no_other_and_is_asked_about(shop):
    shop.commit({"AGENTS.md": NOTE.replace("a week", "a day").replace("A payment", "Each payment")})
    (passage,) = asked(shop)
    assert "is backed already" in "".join(passage["facts"])
    shop.commit(FIVE)
    assert drifts(shop) == [QUOTE]


def test_fix_drops_the_line_of_a_statement_that_is_gone_and_keeps_those_it_cannot_see(shop):
    shop.commit({"AGENTS.md": NOTE.replace("three", "five"), **FIVE})
    assert shop.check().findings == []
    shop.write({".haive-lint.toml": 'exclude = ["AGENTS.md"]\n'})
    shop.lint("check", "--fix")
    assert len(lines(shop)) == 2
    shop.write({".haive-lint.toml": None})
    assert f"-{shop.read(EVIDENCE).splitlines()[0]}" in shop.lint("check", "--diff").out
    shop.lint("check", "--fix")
    assert [each["quote"] for each in lines(shop)] == ["port 4620"]


def test_a_statement_keeps_its_evidence_through_the_fix_of_its_own_path(repo):
    said = true("`src/pay.py` tries three times", {**TRIES, "paths": "src/pay.py"})
    reviewed(repo, {**FILES, "AGENTS.md": "Mind that `src/pay.py` tries three times.\n"}, [said])
    repo.move("src/pay.py", "lib/billing/pay.py")
    repo.lint("check", "--staged", "--fix")
    repo.commit()
    assert asked(repo) == repo.check().findings == []
    repo.write({"lib/billing/pay.py": PAY.replace("3", "5")})
    assert drifts(repo) == ["`lib/billing/pay.py` tries three times"]


def test_verify_accepts_the_new_result_of_its_own_passage_and_leaves_the_note_alone(shop):
    shop.write({**FIVE, "src/serve.py": SERVE.replace("4620", "1")})
    assert shop.lint("verify", "AGENTS.md:5").out == "verified AGENTS.md:1-5\n"
    assert (drifts(shop), shop.read("AGENTS.md"), len(lines(shop))) == (["port 4620"], NOTE, 2)
    shop.commit()
    shop.write({"src/pay.py": PAY})
    assert drifts(shop, "--since", "HEAD") == [QUOTE]


@pytest.mark.parametrize("landing", ["merge", "rebase", "squash"])
def test_two_branches_that_review_neighbouring_passages_land_cleanly(repo, landing):
    repo.commit(FILES)
    repo.git("checkout", "-qb", "topic")
    answer(repo, TRIED, only="payment")
    repo.commit()
    repo.commit({"src/pay.py": None, "lib/pay.py": PAY})
    repo.git("checkout", "-q", "main")
    answer(repo, MOVED_PORT, only="server")
    repo.commit()
    if landing == "rebase":
        repo.git("rebase", "-q", "main", "topic")
    else:
        repo.git("merge", "-q", "--squash" if landing == "squash" else "--no-commit", "topic")
        repo.commit()
    assert asked(repo) == repo.check().findings == []
    repo.write({"lib/pay.py": PAY.replace("3", "5")})
    assert drifts(repo) == [QUOTE]


@pytest.mark.parametrize("line", ['{"version":1,"path"', '{"version":2}', "[]", '{"version":1,"path":7}'])
def test_a_damaged_line_is_one_finding_and_is_kept(shop, line):
    shop.write({EVIDENCE: f"{shop.read(EVIDENCE)}{line}\n", **FIVE})
    damage, drift = shop.check().findings
    assert (damage["path"], damage["line"], drift["rule"]) == (EVIDENCE, 3, "passage-drift")
    shop.lint("verify", "AGENTS.md")
    shop.lint("check", "--fix")
    assert line in shop.read(EVIDENCE).splitlines() and shop.check().rules == ["syntax"]


def test_the_file_may_have_a_bom_and_crlf(shop):
    shop.write({EVIDENCE: "\ufeff" + shop.read(EVIDENCE).replace("\n", "\r\n"), **FIVE})
    assert shop.check().rules == ["passage-drift"]


def test_a_recorded_pattern_that_cannot_run_is_said_and_asked_about(shop):
    shop.write({EVIDENCE: shop.read(EVIDENCE).replace("attempt in", "(?=")})
    assert "can't be run" in shop.check().json["skipped"][0]["reason"] and len(asked(shop)) == 1


def test_an_agents_config_is_evidence_whose_text_is_never_shown(repo):
    config = '{"env": {"KEY": "hunter%d"}}'
    search = {"paths": ".claude/settings.json", "pattern": '"KEY": "[^"]*"'}
    reviewed(repo, {**FILES, ".claude/settings.json": config % 2}, [true(QUOTE, search)])
    repo.write({".claude/settings.json": config % 3})
    run = hook(repo)
    assert "passage-drift" in run.out and "hunter" not in run.text + repo.lint("review").out


def test_an_agent_is_told_before_it_stops(shop):
    def told(name):
        event = {"hook_event_name": name, "session_id": "a", "cwd": str(shop.root)}
        return shop.spawn("haive-lint", "agent-hook", "claude", stdin=json.dumps(event)).out

    told("SessionStart")
    shop.write(FIVE)
    assert "now has `attempt in range(5)`" in told("Stop")
