"""Which passages `review` asks about, in what order, and with which facts."""

import pytest
from graph_samples import PATH, text
from reviewing import FILES, GUIDE, PAY, TRIED, answer, asked, reviewed

from haive_lint.formats.haive.samples import memory
from haive_lint.model.tokens import estimate_tokens

LATER = ("--now", "2026-09-01")


def headings(passages):
    return [each["headings"][-1] for each in passages]


def test_a_short_file_is_cut_at_its_headings_and_nothing_is_written(repo):
    repo.commit({**FILES, "AGENTS.md": GUIDE.replace("The server", "`serve_all`")})
    question = repo.lint("review", "--format", "json", "--limit", "1").json
    (first,) = question["passages"]
    assert (question["version"], question["waiting"], repo.git("status", "--porcelain")) == (1, 1, "")
    assert {key: first[key] for key in ("path", "line", "end_line", "headings")} == {
        "path": "AGENTS.md",
        "line": 7,
        "end_line": 9,
        "headings": ["Shop", "Serving"],
    }
    assert "Payments" not in first["text"]


def test_the_markdown_says_how_to_answer_and_no_passage_can_close_its_fence(repo):
    repo.commit({"AGENTS.md": "Run this:\n\n```sh\nmake\n```\n\x1b[2J\n"})
    out = repo.lint("review").out
    assert "review --answer" in out and asked(repo)[0]["id"] in out
    assert "````text\nRun this:" in out and "\x1b" not in out


def test_changed_evidence_comes_first_then_what_is_unread_then_what_is_old(repo):
    reviewed(repo, {**FILES, "AGENTS.md": f"## Manners\n\nBe kind.\n\n{GUIDE}"})
    assert asked(repo) == [] and repo.lint("review").out == "No passage needs a reader.\n"
    unread = {"web/AGENTS.md": "## Web\n\nIt is blue.\n", "CLAUDE.md": "## Root\n\nIt is red.\n"}
    repo.commit({**unread, "src/pay.py": PAY.replace("3", "5")})
    assert headings(asked(repo)) == ["Payments", "Root", "Web"]
    assert headings(asked(repo, *LATER)) == ["Payments", "Root", "Web", "Manners"]


def test_a_passage_that_names_what_is_missing_is_asked_before_a_plain_one(repo):
    repo.commit({**FILES, "AGENTS.md": f"{GUIDE}\n## Tax\n\nAsk `tax_oracle` in `src/oracle.py`.\n"})
    assert headings(asked(repo))[0] == "Tax"


def test_the_facts_are_todays_lookups_and_our_findings(repo):
    said = "`MAX_TRIES` caps it. Handlers are in `src/on/`. See `src/old.py` and `never_there`.\n"
    repo.commit(
        {"AGENTS.md": said + "\nAnd so on.\n" * 3, "src/a.py": "MAX_TRIES = 7\n", "src/on/b.py": "", "src/old.py": PAY}
    )
    repo.commit({"src/old.py": None})
    repo.write({"src/on/secret.py": ""})
    facts = "\n".join(asked(repo)[0]["facts"])
    for fact in (
        "src/a.py:1: MAX_TRIES = 7",
        "src/on has 1 entry: b.py",
        "`src/old.py` no longer exists",
        "`never_there`",
    ):
        assert fact in facts


def test_since_gives_what_a_change_writes_or_bears_on(repo):
    repo.commit({**FILES, "AGENTS.md": f"{GUIDE}\n## Charging\n\nSee `src/pay.py`.\n"})
    assert asked(repo, "--since", "HEAD") == []
    repo.write({"src/pay.py": PAY + "x = 1\n", "AGENTS.md": repo.read("AGENTS.md").replace("4310", "1")})
    assert sorted(headings(asked(repo, "--since", "HEAD"))) == ["Charging", "Serving"]


def test_private_text_personal_notes_copies_and_comments_are_not_shown(repo):
    said = "It is <private>hunter2</private> red. <!-- haive-lint: ignore[duplicate] -->\n"
    repo.commit({"AGENTS.md": said, "CLAUDE.md": said})
    repo.write({"CLAUDE.local.md": "hunter3\n"})
    assert len(asked(repo, "CLAUDE.md")) == 1
    assert [each["text"].split() for each in asked(repo)] == [["It", "is", "red."]]
    assert answer(repo).code == 0
    assert "hunter" not in repo.read(".haive-lint-evidence.jsonl")


def test_every_format_is_asked_about(repo):
    repo.commit({**memory(), PATH: text("a"), ".gemini/commands/go.toml": 'prompt = "Run the tests."\n'})
    assert {each["path"] for each in asked(repo)} == {*memory(), PATH, ".gemini/commands/go.toml"}
    assert answer(repo).code == 0 and asked(repo) == []


@pytest.mark.parametrize(
    "comment",
    ["<!-- haive-lint: reviewed 2026-03-05 -->", "\n\n<!-- haive-lint: reviewed 2026-03-05T10:00:00.000Z -->"],
)
def test_a_reviewed_comment_still_counts_until_it_is_old(repo, comment):
    repo.commit({"AGENTS.md": f"Be kind. {comment}\n"})
    assert (len(asked(repo)), len(asked(repo, *LATER))) == (0, 1)


def test_a_memory_whose_evidence_holds_does_not_decay(repo):
    reviewed(repo, {**FILES, **memory("", "A payment is tried three times.")}, [TRIED])
    assert repo.check(*LATER).rules == []
    repo.commit({"src/pay.py": PAY.replace("3", "5")})
    assert "decay" in repo.check(*LATER).rules


def test_the_question_for_a_long_file_stays_small(repo):
    rows = (f"- `work_{at}` in `src/m{at}/a.py` caps the total; see `src/m{at}/`.\n" for at in range(280))
    code = {f"src/m{at}/a.py": f"def work_{at}({'argument, ' * 20}):\n    pass\n" for at in range(280)}
    repo.commit(
        {"AGENTS.md": "".join(f"## Part {at}\n{row}" if at % 14 == 0 else row for at, row in enumerate(rows)), **code}
    )
    out = repo.lint("review", "--limit", "100").out
    assert "work_279" in out and estimate_tokens(out) < 15_000
