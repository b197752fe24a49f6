"""No finding quotes private text, and no fix uncovers any."""

import pytest

SECRET = "<private>hunter2</private>"


@pytest.mark.parametrize(
    "files",
    [
        {"memory/consolidated.md": f"# Learnings (New)\n- (none)\n# Preference: {SECRET}\n- Tabs\n"},
        {"memory/consolidated.md": f"# Preferences: Code | {SECRET}\n- Tabs\n"},
        {"PROJECT.memory.md": f"---\nbehavioral_rules: Be brief {SECRET}\n---\n"},
    ],
)
def test_a_finding_quotes_none(repo, files):
    repo.write(files)
    for format in ("text", "json"):
        run = repo.lint("check", "--format", format)
        assert "misread" in run.out and "hunter2" not in run.text


def test_a_repeated_line_that_opens_a_block_stays(repo):
    text = "# Preferences: Code\n- Tabs <private>\n- One</private>\n- Tabs <private>\n- hunter2</private>\n"
    repo.write({"memory/consolidated.md": text})
    assert "duplicate" in repo.check("--fix").rules
    assert repo.read("memory/consolidated.md") == text
