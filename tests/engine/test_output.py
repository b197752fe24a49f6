"""What the command prints."""

from stores import NOTE, anchored, healthy
from support import PROJECT

from haive_lint.formats.haive.samples import OTHER_ID, memory


def test_text_reads_like_a_compilers(repo):
    repo.write(memory("tags: [税, 2024]"))
    run = repo.lint("check")
    assert (run.code, run.err) == (1, "")
    assert run.out == (
        "error[schema]: each entry of `tags` must be a string, but is read as a number\n"
        f"  --> {NOTE}:7:11\n"
        "   |\n"
        " 7 | tags: [税, 2024]\n"
        "   |            ^^^^\n"
        "   = hAIve drops this memory without a word\n"
        "   = fix: haive-lint check --fix (quote it)\n"
        "\n"
        "Checked 1 file: 1 error. --fix mends 1.\n"
    )


def test_finding_no_notes_is_not_called_health(repo):
    assert repo.lint("check").out.startswith("Checked 0 files: found no notes to check. `haive-lint files` says")


def test_json_has_the_contracts_keys(repo):
    repo.commit({".gitignore": "dist/\n", **anchored("gone.py", "dist/app.js")})
    report = repo.check().json
    assert list(report) == ["version", "findings", "summary", "skipped"]
    assert report["summary"] == {"files": 1, "errors": 1, "warnings": 0, "notices": 0, "fixed": 0}
    assert " ".join(report["findings"][0]) == (
        "rule severity path line end_line column subject message help fix doubt suggestions fingerprint"
    )
    assert [(each["path"], each["subject"]) for each in report["skipped"]] == [(NOTE, "dist/app.js")]


def test_decay_is_one_line_unless_it_is_asked_for(repo):
    repo.write({**memory(), **memory(body="Totals are net.", memory_id=OTHER_ID)})
    assert repo.lint("check", "--now", "2027-01-01").out == (
        "warning[decay]: 2 notes are due for review; see `haive-lint report`\nChecked 2 files: nothing is broken.\n"
    )
    assert repo.lint("check", "--now", "2027-01-01", "--select", "decay").out.count("--> ") == 2
    failing = repo.lint("check", "--now", "2027-01-01", "--fail-on", "warning")
    assert (failing.code, failing.out.endswith("Checked 2 files: 2 warnings.\n")) == (1, True)


def test_a_notes_text_reaches_no_terminal_as_a_command_and_private_text_not_at_all(repo):
    repo.write(memory(body="\x1b[2J ##[error] [[x]] <private>hunter2</private>"))
    out = repo.lint("check").out
    assert "[[x]]" in out
    assert not [part for part in ("\x1b", "##[", "hunter2") if part in out]


def test_diff_writes_nothing_and_git_applies_it(repo):
    repo.commit({**healthy(), **memory("tags: a", "Totals are net.", memory_id="totals")})
    repo.move("src/tax.py", "src/vat.py")
    run = repo.lint("check", "--diff", "--unsafe-fixes")
    assert (run.code, repo.git("diff")) == (1, "")
    assert repo.spawn("git", "apply", stdin=run.out).code == 0
    assert repo.check().findings == []


def test_a_closed_pipe_keeps_the_verdict_and_prints_no_traceback(repo):
    repo.write(memory("related_ids: [x]", "[[x]]\n" * 2000))
    run = repo.spawn("bash", "-c", 'haive-lint check | head -n 1; exit "${PIPESTATUS[0]}"')
    assert (run.code, run.err) == (1, "")


def test_usage_errors_name_the_nearest_thing(repo):
    assert repo.lint("chekc").err == "error: unknown command `chekc`; did you mean `check`?\n"
    assert repo.lint("explain", "decai").err == "error: unknown rule `decai`; did you mean `decay`?\n"
    assert "not an ISO date" in repo.lint("check", "--now", "today").err
    assert repo.lint("check", "--root", "nowhere").code == 2


def test_rules_and_explain_show_what_each_rule_carries(repo):
    assert "anchor-path" in [rule["name"] for rule in repo.lint("rules", "--format", "json").json["rules"]]
    assert "-tag: [tax]\n+tags: [tax]" in repo.lint("explain", "unknown-key").out


def test_the_rule_docs_are_current(repo):
    assert repo.lint("rules", "--format", "markdown").out == (PROJECT / "docs/rules.md").read_text(), (
        "run `make generated`"
    )


def test_briefing_and_search_json_hold_no_workflow_command(repo):
    repo.write(memory(body="# Round ##[error] once\n\nRound at the end."))
    for run in (repo.lint("brief", "--task=round", "--format=json"), repo.lint("search", "round", "--format=json")):
        assert "##[" not in run.out
        assert run.json["notes"][0]["title"] == "Round ##[error] once"
