"""Sentences that do not claim that a thing is here now, and references that never resolved."""

import pytest
from stories import TAX

CODE = {"src/tax.py": TAX, "src/events.ts": "export class LoginCompleted {}\nexport function handleClose() {}\n"}


@pytest.mark.parametrize(
    "said",
    [
        "Earlier versions named `LoginCompleted` differently.",
        "Name a module for its job (e.g. `tax.py`).",
        "A dialog has no `handleClose`.",
        "Do not create `src/vat.py`, `src/duty.py` or\n`src/tax.py` for this.",
        "Use a hook instead of `handleClose`.",
        "See whether `src/tax.py` exists. If not, create `src/tax.py`.",
        "```sh\ncat > src/tax.py <<EOF\nEOF\npython src/tax.py\n```",
        "```ts\n// Bad\nhandleClose()\n```",
        "| Before | After |\n|---|---|\n| `src/tax.py` | `src/main.py` |",
        "```sh\ncat src/tax.py 2>/dev/null\n```",
        "The glob `src/t*.py` matches nothing.",
        "Remove `LoginCompleted` and `handleClose` from your copy.",
    ],
)
def test_no_claim(repo, said):
    repo.commit({"AGENTS.md": f"# Shop\n\n{said}\n", **CODE})
    repo.commit({"src/tax.py": None, "src/events.ts": None, "src/main.py": ""})
    assert repo.check().alarms == []


@pytest.mark.parametrize(
    "said",
    [
        "For an example, see `src/tax.py`.",
        "Never edit `src/tax.py` by hand.",
        "Name events in the past tense (e.g. `LoginCompleted`).",
        "If `src/tax.py` fails, read its log.",
        "Before pushing:\n\n```sh\npython src/tax.py\n```",
        "## Updating the changelog\n\nRun `src/tax.py`.",
        "## How to mark an API as deprecated\n\nCall `handleClose()`.",
        "Run `git merge upstream/dev` each week.\n\nSums are in `src/tax.py`.",
        "```ts\n// Good\nhandleClose()\n```",
        "Before you push, run:\n\n```sh\npython src/tax.py\n```",
    ],
)
def test_a_claim_all_the_same(repo, said):
    repo.commit({"AGENTS.md": f"{said}\n", **CODE})
    repo.commit(dict.fromkeys(CODE))
    assert [each["rule"] for each in repo.check().alarms] == ["dead-reference"]


@pytest.mark.parametrize(
    ("written", "twin", "fix"),
    [
        ("src/Tax.py", "src/tax.py", "safe"),
        ("src/events.py", "src/events.ts", "unsafe"),
        ("src/sums/tax.py", "src/tax.py", "unsafe"),
        ("handle_close()", "handleClose()", "unsafe"),
    ],
)
def test_a_near_twin(repo, written, twin, fix):
    repo.commit({"AGENTS.md": f"It is in `{written}`.\n", **CODE})
    assert [(each["rule"], each["fix"]) for each in repo.check().findings] == [("unknown-reference", fix)]
    repo.check("--fix", "--unsafe-fixes")
    assert repo.read("AGENTS.md") == f"It is in `{twin}`.\n"


@pytest.mark.parametrize("said", ["Routes are in `src/router.py`.", "Run `make bless` last."])
def test_what_is_made_up_is_reported_only_by_the_change_that_adds_it(repo, said):
    repo.commit({"AGENTS.md": "# Shop\n", "Makefile": "lint:\n\ttrue\n", **CODE})
    repo.write({"AGENTS.md": f"# Shop\n\n{said}\n"})
    repo.git("add", "-A")
    assert repo.check("--staged").rules == ["unknown-reference"]
    repo.commit()
    assert repo.check("--since", "HEAD~").rules == ["unknown-reference"]
    repo.commit({"AGENTS.md": f"# Shop\n\nBe brief.\n\n{said}\n"})
    assert repo.check("--since", "HEAD~").findings == repo.check().findings == []


@pytest.mark.parametrize(
    "said",
    ["Put routes in `src/router.py`.", "See `src/my_feature.py`.", "It is `lib/router.py`.", "Import `src/events.js`."],
)
def test_what_need_not_be_there(repo, said):
    repo.commit(CODE)
    repo.commit({"AGENTS.md": f"{said}\n"})
    assert "error" not in [each["severity"] for each in repo.check("--since", "HEAD~").findings]
    assert repo.check().findings == []


@pytest.mark.parametrize(("note", "rules"), [("archive/plan/CLAUDE.md", []), ("archive/CLAUDE.md", ["dead-reference"])])
def test_the_instructions_of_archived_work_tell_of_the_past(repo, note, rules):
    repo.commit({note: "See `src/tax.py`.\n", **CODE})
    repo.commit({"src/tax.py": None})
    assert repo.check().rules == rules


def test_a_name_in_a_go_package_is_no_file(repo):
    repo.commit({"internal/tax/tax.go": "package tax\n\ntype Rate int\n"})
    repo.commit({"AGENTS.md": "Pass an `internal/tax.Rate`.\n"})
    assert repo.check("--since", "HEAD~").findings == []


@pytest.mark.parametrize(("folder", "rules"), [("skills", []), (".claude/skills", ["dead-reference"])])
def test_a_published_skill_speaks_of_its_user_s_dotfiles(repo, folder, rules):
    skill = "---\nname: shop\ndescription: Sets up the shop\n---\nThe settings are in `.shop.yaml`.\n"
    repo.commit({f"{folder}/shop/SKILL.md": skill, ".shop.yaml": "tax: 20\n"})
    repo.commit({".shop.yaml": None})
    assert [each["rule"] for each in repo.check().alarms] == rules


def test_a_path_that_every_package_has(repo):
    repo.commit(
        {"AGENTS.md": "Start at `src/lib.rs`.\n", **{f"{each}src/lib.rs": "" for each in ("", "a/", "b/", "c/")}}
    )
    repo.commit({"src/lib.rs": None})
    assert repo.check().findings == []


def test_a_block_s_commands_run_where_its_lead_in_says(repo):
    repo.commit({"AGENTS.md": "Run from `api/`:\n\n```sh\nmake lint\n```\n", "Makefile": "lint:\n\ttrue\n"})
    repo.commit({"Makefile": "up:\n\ttrue\n", "api/Makefile": "lint:\n\ttrue\n"})
    assert repo.check().findings == []


@pytest.mark.parametrize(
    ("before", "change", "later", "reason"),
    [
        ({}, {"src/tax.py": None}, {"AGENTS.md": "`src/tax.py` の役目はサーバーが引き継いだ。\n"}, "only after"),
        ({}, {"src/events.ts": None}, {"AGENTS.md": "| Good |\n|---|\n| Cutting `handleClose()` |\n"}, "only after"),
        (
            {"till.json": '{"rate": 20, "name": "till"}\n', "AGENTS.md": "```sh\nF=till.json\ncat ./till.json\n```\n"},
            {"till.json": None, "till.template.json": '{"rate": 20, "name": "till"}\n'},
            {"AGENTS.md": '```sh\nF=till.json\ncp till.template.json "$F"\ncat ./till.json\n```\n'},
            "its successor",
        ),
        (
            {"ROADMAP.md": "# Plans\n", "AGENTS.md": "## v2.0\n\nIt was finished in line with ROADMAP.md.\n"},
            {"ROADMAP.md": None},
            {},
            "a release",
        ),
        (
            {"till.config.json": "{}", "a.py": "open('till.config.json')", "AGENTS.md": "Edit `till.config.json`."},
            {"till.config.json": None},
            {},
            "as a string",
        ),
    ],
)
def test_a_sign_that_needs_no_english_makes_a_notice_with_its_reason(repo, before, change, later, reason):
    for step in (CODE | before, change, later):
        repo.commit(step)
    (finding,) = repo.check().findings
    assert (finding["severity"], finding["fix"]) == ("notice", None)
    assert reason in finding["help"]


def test_many_doubts_share_one_line_unless_their_rule_is_selected(repo):
    repo.commit({"AGENTS.md": "Use the server, not `src/tax.py`.\n\n" * 4, **CODE})
    repo.commit({"src/tax.py": None})
    assert "4 statements may be meant as history" in repo.lint("check").out
    assert repo.lint("check", "--select", "dead-reference").out.count("--> AGENTS.md") == 4


def test_a_move_is_followed_though_the_sentence_is_squashed_in_long_after_it(repo):
    repo.commit(CODE, date="2026-01-01T12:00:00Z")
    repo.move("src/tax.py", "lib/tax.py")
    for day in range(1, 16):
        repo.commit({"count.py": f"DAY = {day}\n"}, date=f"2026-01-{day + 1:02}T12:00:00Z")
    repo.commit({"AGENTS.md": "Sums are in `src/tax.py`.\n"}, date="2026-03-08T12:00:00Z")
    assert [(each["severity"], each["fix"]) for each in repo.check().findings] == [("warning", "safe")]
