"""Config, suppressions, the baseline and PATHs."""

import pytest
from stores import NOTE, anchored, healthy
from support import Repo

from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory, memory_path

BASELINE = ".haive-lint-baseline.json"


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ("decay_days = 3", "unknown key `decay_days`; did you mean `decay-days`?"),
        ('ignore = ["anchor-paths"]', "unknown rule `anchor-paths`; did you mean `anchor-path`?"),
        ('[per-path-ignores]\n"a" = ["decai"]', "did you mean `decay`?"),
        ('decay-days = "3"', "Expected `int`, got `str` - at `decay-days`"),
        ('fail-on = "warn"', "choose from error, warning, notice, never"),
        ("colour = 1\n[tool.other]", "unknown key `colour`"),
        ("[tool.haive_lint]", "did you mean `tool.haive-lint`?"),
        ("select = [", "is not valid TOML"),
    ],
)
def test_a_bad_config_is_exit_2_with_the_cause(repo, config, complaint):
    repo.write({".haive-lint.toml": config})
    run = repo.check()
    assert (run.code, run.out, complaint in run.err) == (2, "", True), run.err


def test_the_config_is_its_own_file_else_pyproject_unless_one_is_named(repo):
    repo.write({**anchored("gone.py"), "pyproject.toml": '[tool.haive-lint]\nfail-on = "never"'})
    assert (repo.check().code, repo.check("--fail-on", "error").code) == (0, 1)
    repo.write({".haive-lint.toml": '\ufeff[severity]\r\nanchor-path = "notice"', "other.toml": "select = []"})
    assert [each["severity"] for each in repo.check().findings] == ["notice"]
    assert repo.check("--config", "other.toml").findings == []
    assert repo.check("--config", "missing.toml").code == 2


def test_the_command_line_picks_rules_over_the_config(repo):
    repo.write({".haive-lint.toml": 'ignore = ["broken-link"]', **anchored("gone.py", body="[[x]]")})
    assert repo.check().rules == ["anchor-path"]
    assert repo.check("--select", "broken-link,schema").rules == ["broken-link"]
    assert repo.check("--ignore", "anchor-path").rules == []
    assert repo.check("--select", "anchor").code == 2


def test_an_excluded_note_is_not_checked_but_can_be_linked_to(repo):
    notes = {**anchored("gone.py", memory_id=OTHER_ID), **memory(f"related_ids: [{OTHER_ID}]")}
    repo.write({".haive-lint.toml": 'exclude = ["*-invoice-totals.md"]', **notes})
    run = repo.check()
    assert (run.findings, run.json["summary"]["files"]) == ([], 1)


def test_per_path_ignores(repo):
    config = '[per-path-ignores]\n".ai/memories/team" = ["anchor-path"]'
    repo.write({".haive-lint.toml": config, **anchored("gone.py", body="[[x]]")})
    assert repo.check().rules == ["broken-link"]


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("[[a]] <!-- haive-lint: ignore[broken-link] -->\n[[b]]", ["one.py", "two.py", "b"]),
        ("<!-- haive-lint: ignore[broken-link] -->\n\n[[a]]\n[[b]]", ["one.py", "two.py", "b"]),
        ("[[a]]\n\n<!-- haive-lint: ignore-file[broken-link, anchor-path] -->", []),
        ("<!-- haive-lint: ignore-file[anchor-path: two.py] see [PR 12] -->", ["one.py"]),
        ("[[a]] `<!-- haive-lint: ignore[broken-link] -->`", ["one.py", "two.py", "a"]),
        ("<!-- haive-lint: ignore-file[anchor-path] --> <!-- haive-lint: ignore[schema, nope] -->", ["schema", "nope"]),
        ("<!-- haive-lint: ignore-file[anchor-path, decay] -->", []),
    ],
)
def test_suppressions(repo, body, left):
    repo.write(anchored("one.py", "two.py", body=body))
    assert [each["subject"] for each in repo.check().findings] == left


def test_a_suppression_of_a_rule_that_did_not_run_is_not_called_unused(repo):
    repo.write(memory(body="[[a]] <!-- haive-lint: ignore[broken-link] -->"))
    assert repo.check("--ignore", "broken-link").findings == []


def test_the_baseline_accepts_old_findings_wherever_they_move(repo):
    repo.write(anchored("one.py", body="[[x]]"))
    assert repo.check("--write-baseline").code == 0
    repo.write({NOTE: None, **anchored("two.py", "one.py", body="[[x]]", memory_id=OTHER_ID)})
    assert [each["subject"] for each in repo.check().findings] == ["two.py"]
    assert "(2 in the baseline)" in repo.lint("check").out
    repo.check("--write-baseline", "--select", "anchor-path")
    assert repo.check().findings == []


def test_a_baseline_of_version_1_opens(repo):
    entry = f'"path": "{NOTE}", "rule": "anchor-path", "subject": "one.py", "note": "{MEMORY_ID}", "key": ""'
    repo.write({BASELINE: '{"version": 1, "findings": [{' + entry + "}]}", **anchored("one.py")})
    assert repo.check().findings == []


@pytest.mark.parametrize(("text", "complaint"), [("<<<<<<<", "is not a baseline"), ('{"version": 2}', "upgrade")])
def test_an_unreadable_baseline_is_exit_2(repo, text, complaint):
    repo.write({BASELINE: text})
    run = repo.check()
    assert (run.code, complaint in run.err) == (2, True)


def test_the_baseline_names_no_untracked_personal_note(repo):
    repo.write({f".ai/memories/personal/{OTHER_ID}.md": "secret"})
    repo.check("--write-baseline")
    assert OTHER_ID not in repo.read(BASELINE)


def test_paths_narrow_what_is_reported_not_what_is_known(repo):
    linking = memory(f"related_ids: [{MEMORY_ID}]\nanchor: {{paths: [lib/gone.py]}}", "Totals are net.", OTHER_ID)
    repo.commit({**healthy(), **linking})
    repo.move("src/tax.py", "src/vat.py")
    assert [each["subject"] for each in repo.check(memory_path(OTHER_ID)).findings] == ["lib/gone.py"]
    assert [each["subject"] for each in Repo(repo.root / "src").check("tax.py").findings] == ["src/tax.py"]
    assert repo.check("README.md").json["summary"]["files"] == 0
    assert (repo.check("typo.py").code, repo.check("../elsewhere").code) == (2, 2)
    assert repo.check("--fix", "src/tax.py").json["summary"]["fixed"] == 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "said",
    [
        "IGNORE\n```sh\nls\ncat src/old.py\n```",
        "IGNORE\n\n~~~sh\ncat src/old.py\n~~~",
        "1. Look:\n\n   IGNORE\n   ```sh\n   cat src/old.py\n   ```",
        "> IGNORE\n>\n> ```sh\n> ls\n> cat src/old.py\n> ```",
        "IGNORE\n\n| File |\n|---|\n| `src/old.py` |\n",
    ],
)
def test_a_comment_above_a_block_covers_it_and_no_more(repo, said, line_end):
    note = said.replace("IGNORE", "<!-- haive-lint: ignore[dead-reference] -->") + "\nSee `src/other.py`.\n"
    repo.commit({"AGENTS.md": note.replace("\n", line_end), "src/old.py": "", "src/other.py": "", "src/kept.py": ""})
    repo.commit({"src/old.py": None, "src/other.py": None})
    assert [each["subject"] for each in repo.check().findings] == ["src/other.py"]
