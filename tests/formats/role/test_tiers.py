import pytest
from losses import Loss, expect, rows

from haive_lint.formats.role.page import entry_id
from haive_lint.formats.role.recording import promotion, reinforcement
from haive_lint.model.fix import spliced

FILE, PENDING = "memory/consolidated.md", "memory/pending.md"
HIGH, NORMAL, NEW = "# Learnings (High Priority)\n", "# Learnings (Normal)\n", "# Learnings (New)\n"
NONE = "- (none)\n"
COMMENT = "<!-- haive-lint: ignore[duplicate] -->\n"


@rows(
    {
        "in order": Loss(
            f"{HIGH}- [9x] Ab\n- [3x] Cd\n{NEW}- [4x] 先跑测试\n- Ef\n",
            "tier",
            5,
            "High Priority",
            safe=f"{HIGH}- [9x] Ab\n- [4x] 先跑测试\n- [3x] Cd\n{NEW}- Ef\n",
        ),
        "placeholders": Loss(
            f"{HIGH}- [0x] Ab\n\n{NEW}{NONE}", "tier", 2, "New", safe=f"{HIGH}{NONE}\n{NEW}- [0x] Ab\n"
        ),
        "a closing count": Loss(f"{HIGH}{NEW}- Ab (5)\n", "tier", 3, "of 5", safe=f"{HIGH}- Ab (5)\n{NEW}{NONE}"),
        "no heading above": Loss(f"{NEW}- [1x] Ab\n", "tier", 2, "Normal", safe=f"{NORMAL}- [1x] Ab\n\n{NEW}{NONE}"),
        "no heading below": Loss(f"{HIGH}- [0x] Ab\n", "tier", 2, "New", safe=f"{HIGH}{NONE}\n{NEW}- [0x] Ab\n"),
        "from the last line": Loss(f"{HIGH}{NONE}{NEW}- [3x] Ab", "tier", 4, "High", f"{HIGH}- [3x] Ab\n{NEW}- (none)"),
        "to the last line": Loss(f"{HIGH}- [0x] Cd\n{NEW}- Ab", "tier", 2, "New", f"{HIGH}{NONE}{NEW}- Ab\n- [0x] Cd"),
    }
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_fix_moves_the_line(folder, row, newline):
    expect(folder, FILE, row, lambda text: "\ufeff" + text.replace("\n", newline))


def test_what_belongs_to_a_line_moves_with_it(repo):
    item = f"{COMMENT}- [3x] Pin it\n  - gcc\n"
    repo.write({FILE: f"{HIGH}{NEW}{item}- Ab\n"})
    repo.check("--fix", "--select", "tier")
    assert repo.read(FILE) == f"{HIGH}{item}{NEW}- Ab\n"


def test_hundreds_of_lines_are_moved_in_one_run(repo):
    lines = [f"- [{n % 5}x] Lesson number{n}\n" for n in range(300)]
    repo.write({FILE: f"{HIGH}{''.join(lines[:100])}{NORMAL}{''.join(lines[100:200])}{NEW}{''.join(lines[200:])}"})
    assert repo.check("--fix").findings == []
    assert sorted(repo.read(FILE).splitlines(keepends=True)) == sorted([HIGH, NORMAL, NEW, *lines])


def test_nothing_moves_into_a_private_block_or_out_of_one(repo):
    text = f"{HIGH}{NEW}- Keys <private>\n- [3x] Secret\n- End </private>\n"
    repo.write({FILE: text})
    assert repo.check("--fix", "--unsafe-fixes").rules == ["tier"]
    assert repo.read(FILE) == text


def test_a_commit_is_blamed_only_for_its_own_line(repo):
    repo.commit({FILE: f"{HIGH}{NEW}- [3x] Old one\n"})
    repo.commit({FILE: f"{HIGH}{NEW}- [4x] New one\n- [5x] Old one\n"})
    assert [each["subject"] for each in repo.check("--since", "HEAD~").findings] == ["New one"]


@rows(
    {
        "within its tier": (f"{NORMAL}* [1X] Pin it\n", f"{NORMAL}* [2X] Pin it\n"),
        "up a tier": (f"{HIGH}{NONE}{NORMAL}- [2x] Pin it\n", f"{HIGH}- [3x] Pin it\n{NORMAL}{NONE}"),
        "no counter": (f"{NORMAL}- [2x] Ab\n{NEW}- Pin it\n", f"{NORMAL}- [2x] Ab\n- [1x] Pin it\n{NEW}{NONE}"),
        "a closing count": (f"{HIGH}- Pin it (used: 9)\n", f"{HIGH}- Pin it (used: 10)\n"),
        "a legacy section": ("# Lessons Learned\n- Pin it\n", "# Lessons Learned\n- [2x] Pin it\n"),
        "not there": (f"{NEW}- Ab\n", f"{NEW}- Ab\n"),
    }
)
def test_reinforcing(row):
    before, after = row
    assert spliced(before, reinforcement(FILE, before, entry_id("learning", "pin it"))) == after


@rows(
    {
        "to an empty tier": ("○", "先跑测试", f"{NEW}{NONE}", "✓", f"{NEW}- [0x] 先跑测试\n"),
        "to no file": ("○", "Pin it", "", "✓", f"{NEW}- [0x] Pin it\n"),
        "already there": ("○", "Pin it", f"{HIGH}- pin it\n", "✓", f"{HIGH}- pin it\n"),
        "a closing number": ("○", "Retry (502)", NEW, "✓", f"{NEW}- [0x] Retry (502).\n"),
        "discarded": ("✗", "Pin it", NEW, "✗", NEW),
        "partly private": ("○", "Ab <private>x</private>", NEW, "✓", f"{NEW}- [0x] Ab <private>x</private>\n"),
        "in an open private block": ("○", "Ab <private>x", NEW, "○", NEW),
    }
)
def test_promoting(row):
    mark, words, consolidated, new_mark, new_consolidated = row
    pending = f"- [{mark}] [auto] {words}\n  category: Code\n  id: one\n  created: 2026-03-09\n"
    edits = promotion(PENDING, pending, "one", consolidated)
    assert spliced(pending, [edit for edit in edits if edit.path == PENDING]) == pending.replace(mark, new_mark)
    assert spliced(consolidated, [edit for edit in edits if edit.path == FILE]) == new_consolidated
