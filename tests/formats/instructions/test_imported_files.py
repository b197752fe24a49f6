"""An imported file that is a record of the past, or is not prose, is neither checked nor edited."""

import pytest

CODE = "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n"
TEXT = "# Tax is in `src/tax.py`, see [it](/src/tax.py).\n"
RECORDS = ["CHANGELOG.md", "web/History.md", "docs/adr/postgres.md", "docs/0007-postgres.md", ".kiro/specs/a/tasks.md"]


@pytest.mark.parametrize("path", [*RECORDS, "requirements.txt", "CMakeLists.txt"])
@pytest.mark.parametrize("importer, text", [("CLAUDE.md", "@{}\n"), ("opencode.json", '{{"instructions": ["{}"]}}')])
def test_it_stops_no_commit_and_is_never_edited(repo, path, importer, text):
    repo.commit({importer: text.format(path), path: TEXT, "src/tax.py": CODE})
    repo.move("src/tax.py", "src/vat.py")
    assert repo.check("--staged").findings == []
    run = repo.check("--fix", "--unsafe-fixes")
    (skip,) = run.json["skipped"]
    assert (run.findings, skip["path"]) == ([], path)
    assert {"path": path, "reason": skip["reason"]} in repo.lint("files", "--format", "json").json["not_read"]
    for run in (repo.lint("verify", path), repo.lint("verify", f"{path}:1")):
        assert (run.code, skip["reason"] in run.err) == (2, True)
    assert repo.read(path) == TEXT


def test_instructions_about_a_changelog_are_checked(repo):
    paths = [
        ".claude/commands/changelog.md",
        ".claude/rules/changelog.md",
        "docs/adr/AGENTS.md",
        "docs/changelog-style.md",
    ]
    notes = {path: f"{TEXT}Part {number}.\n" for number, path in enumerate(paths)}
    repo.commit({**notes, "CLAUDE.md": "@docs/changelog-style.md\n", "src/tax.py": CODE})
    repo.commit({"src/tax.py": None})
    assert sorted({each["path"] for each in repo.check().findings}) == paths


def test_include_brings_back_a_text_file_but_no_record(repo):
    files = {"docs/rules.txt": TEXT, "docs/decisions/postgres.md": f"{TEXT}So it was.\n"}
    repo.commit({**files, ".haive-lint.toml": 'include = ["docs"]\n', "src/tax.py": CODE})
    assert [repo.lint("verify", path).code for path in files] == [0, 2]
    repo.move("src/tax.py", "src/vat.py")
    run = repo.check()
    assert {each["path"] for each in run.findings} == {"docs/rules.txt"}
    assert [each["path"] for each in run.json["skipped"]] == ["docs/decisions/postgres.md"]
