"""One cause is one item where a person or an agent reads, and one finding for each place elsewhere."""

import json
import re

import pytest

from haive_lint.agents.telling import fits, told
from haive_lint.engine.check import Request, run_check
from haive_lint.formats.haive.samples import memory, memory_path
from haive_lint.output import markdown
from haive_lint.workspace.project import open_project

CODE = (
    "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n\n\ndef net_total(lines):\n    return sum(lines) - 1\n"
)
NOTES = [f"{folder}CLAUDE.md" for folder in ("", "api/", "web/", "jobs/", "cli/")]


def headings(repo):
    return re.findall(r"(?m)^(?:error|warning|notice)\[.*", repo.lint("check").out)


def result_of(repo):
    with open_project(repo.root) as project:
        return run_check(project, Request(ignore=["decay"]))


@pytest.fixture
def renamed(repo):
    notes = {path: f"Notes of {path[:3]}.\n\nCall `calc_tax()` in step {len(path)}{path[0]}.\n" for path in NOTES}
    repo.commit({"src/tax.py": CODE, **notes, **memory("anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]")})
    repo.commit({"src/tax.py": CODE.replace("calc_tax", "compute_tax")}, "Rename it")
    return repo


def test_a_function_in_six_notes_is_one_item_with_six_places(renamed):
    (heading,) = headings(renamed)
    assert heading.startswith("error[anchor-symbol, dead-reference]: `calc_tax`") and heading.endswith("(6 places)")
    out = renamed.lint("check").out
    assert sorted(re.findall(r"--> (\S+?):", out)) == sorted([*NOTES, memory_path()])
    assert (out.count("Rename it"), out.count("= fix: haive-lint check --fix")) == (1, 1)


def test_the_table_has_one_row_that_tells_namesakes_apart(renamed):
    (row,) = re.findall(r"(?m)^\| error.*", markdown.render(result_of(renamed), files_url="https://x.example/"))
    assert sorted(re.findall(r"\[`(\S+?):\d+`\]", row)) == sorted([*NOTES, memory_path()])


def test_an_agent_is_told_the_cause_once(renamed):
    text = told("", result_of(renamed).findings)
    assert (text.count("compute_tax"), text.count("CLAUDE.md:3:")) == (1, 5)


def test_formats_for_programs_keep_each_place(renamed):
    def out(format):
        return renamed.lint("check", "--format", format).out

    assert len(renamed.check().findings) == len(json.loads(out("gitlab"))) == out("sarif").count('"ruleId"') == 6
    assert len(re.findall(r"(?m)^\S+:\d+:\d+: ", out("concise"))) == out("github").count("title=haive-lint (") == 6


def test_two_renames_in_one_commit_are_two_items(repo):
    repo.commit({"src/tax.py": CODE, "AGENTS.md": "Call `calc_tax()`, then `net_total()`, then `calc_tax()`.\n"})
    repo.commit({"src/tax.py": CODE.replace("calc_tax", "compute_tax").replace("net_total", "net_sum")})
    assert [each.endswith("(2 places)") for each in headings(repo)] == [True, False]


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_moved_folder_is_one_item_however_its_files_are_spelt(repo, is_committed):
    files = {"src/pay/tax.py": CODE, "src/pay/fee.py": "FEE = 3\nLATE_FEE = 12\n", "src/main.py": "run()\n"}
    notes = {"AGENTS.md": "See `src/pay/tax.py` and `src/pay/`.\n", "api/AGENTS.md": "[Fees](../src/pay/fee.py)\n"}
    repo.commit(files | notes)
    repo.move("src/pay", "src/billing")
    if is_committed:
        repo.commit()
    assert headings(repo) == ["error[dead-reference, broken-link]: `src/pay` no longer exists (3 places)"]
    assert "(warning; `../src/pay/fee.py`; now `../src/billing/fee.py`)" in repo.lint("check").out


@pytest.mark.parametrize("last_path", ["src/tax.py", "src/old/tax.py"])
def test_a_deleted_file_takes_its_functions_along_but_not_its_neighbour(repo, last_path):
    files = {"src/tax.py": CODE, "src/fee.py": "FEE = 3\n", "src/main.py": "run()\n"}
    repo.commit({**files, "AGENTS.md": "See `src/tax.py`.\n\nCall `net_total()`.\n\nSee `src/fee.py`.\n"})
    repo.commit({"src/tax.py": None} | {last_path: CODE})
    repo.commit({last_path: None, "src/fee.py": None})
    assert [each.partition(": ")[2] for each in headings(repo)] == [
        "`src/tax.py` no longer exists (2 places)",
        "`src/fee.py` no longer exists",
    ]


def test_a_fault_that_many_files_share_is_one_item(repo):
    repo.commit(
        {f".claude/skills/s{number}/SKILL.md": f"\n---\nname: s{number}\n---\nDo it.\n" for number in range(11)}
    )
    (heading,) = headings(repo)
    assert "not-loaded" in heading and heading.endswith("(11 places)")


def test_a_cause_with_very_many_places_does_not_crowd_out_the_next(repo):
    lines = "".join(f"- Step {number} is in `src/tax.py`.\n" for number in range(600))
    repo.commit({"src/tax.py": CODE, "fee/a.py": "FEE = 3\n", "AGENTS.md": f"{lines}\nSee `fee/a.py`.\n"})
    repo.commit({"src/tax.py": None, "fee/a.py": None})
    result = result_of(repo)
    text, table = told("", result.findings), markdown.render(result, limit=10_000)
    assert fits(text) and len(table.encode()) <= 10_000
    assert f"and {len(result.findings) - len(re.findall(r'AGENTS.md:[0-9]', text))} more" in text
    assert "fee/a.py" in text and "fee/a.py" in table and re.search(r"<br>and \d+ more", table)


def test_a_table_folds_all_but_the_first_of_many_places(repo):
    repo.commit(
        {"AGENTS.md": "".join(f"Step {number} is in `src/a.py`.\n\n" for number in range(12)), "src/a.py": "a\n"}
    )
    repo.commit({"src/a.py": None})
    shown, folded = repo.lint("check", "--format", "markdown").out.split("<details><summary>7 more</summary>")
    assert (shown.count("AGENTS.md:"), folded.count("AGENTS.md:")) == (5, 7)
