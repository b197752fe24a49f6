import pytest
from losses import Loss, expect, expect_clean, rows

FILE = "roles/pilot/memory/consolidated.md"
LONG = "always run the whole test suite and the linter before you push a change"
TIER = "# Learnings (New)\n- [0x] Pin it\n"


def new(lines):
    return f"# Learnings (New)\n{lines}\n"


def headed(lines):
    return f"---\n{lines}\n---\n{TIER}"


@rows(
    {
        "sub-heading": Loss("## Build\n- [0x] Pin it", "misread", 2, "into events", unsafe="- [0x] Pin it"),
        "bare tier": Loss("# Learnings\n- Pin it", "misread", 2, "events", unsafe="# Learnings (Normal)\n- Pin it"),
        "singular tier": Loss(
            "# Learning (normal)\n- Pin it", "misread", 2, "events", "# Learnings (Normal)\n- Pin it"
        ),
        "typo": Loss("# Preference: Code\n- Tabs", "misread", 2, "events", safe="# Preferences: Code\n- Tabs"),
        "wide colon": Loss(
            "# Preferences：代码\n- 用空格", "misread", 2, "events", safe="# Preferences: 代码\n- 用空格"
        ),
        "category below": Loss(
            "# Preferences\n## Code\n- Tabs",
            "misread",
            3,
            "events",
            unsafe="# Preferences\n## Preferences: Code\n- Tabs",
        ),
        "unknown section": Loss("# Notes\n- Pin it", "misread", 2, "into events"),
        "a word of its own": Loss("# References\n- The manual", "misread", 2, "into events"),
        "no space": Loss("#Events", "misread", 2, "no heading", safe="# Events"),
        "comment in a fence": Loss("```sh\n# build\nmake\n```\n- [0x] Pin it", "misread", 3, "line of code"),
        "fence": Loss("- [0x] Run this\n```sh\nmake\n```", "misread", 3, "each line of this code"),
        "open fence": Loss("```\n# Events\n- We met", "misread", 2, "each line of this code"),
        "line separator": Loss("- Pin\u2028it", "syntax", 2, "U+2028", safe="- Pin it"),
        "event title": Loss(
            "# Events\n## [2026-03-01] New learnings\nWe met.",
            "misread",
            3,
            "drops the title",
            unsafe="# Events\n## [2026-03-01] New lessons\nWe met.",
        ),
        "event as metadata": Loss("# Events\n## Memory: a leak\nFixed.", "misread", 3, "drops it"),
        "shorthand": Loss("# Preferences: Code | Tools\n- Tabs", "misread", 2, "one category"),
        "closing number": Loss("- [0x] Retry on errors (502)", "misread", 2, "count", "- [0x] Retry on errors (502)."),
        "number alone": Loss("- Retry on errors (502)", "misread", 2, "count", unsafe="- Retry on errors (502)."),
        "two counts": Loss("- [2x] Pin it (used: 0)", "misread", 2, "overrides"),
        "x first": Loss("- [x0] Pin it", "misread", 2, "keeps it as text", safe="- [0x] Pin it"),
        "times sign": Loss("- [0×] Pin it", "misread", 2, "not a counter", safe="- [0x] Pin it"),
        "wide counter": Loss("- 【０次】固定版本", "misread", 2, "not a counter", safe="- [0x]固定版本"),
        "negative": Loss("- [-1x] Pin it", "misread", 2, "not a counter", unsafe="- [0x] Pin it"),
        "no text": Loss("- [3x]\n- Pin it", "misread", 2, "no text", unsafe="- Pin it"),
        "wrapped": Loss(
            "- [0x] Pin the\n  compiler\n  version", "misread", 3, "wrapped", "- [0x] Pin the compiler version"
        ),
        "wrapped Chinese": Loss("- [0x] 固定编译器\n  的版本", "misread", 3, "wrapped", safe="- [0x] 固定编译器的版本"),
        "lazily wrapped": Loss("- [0x] Pin the\ncompiler", "misread", 3, "wrapped", unsafe="- [0x] Pin the compiler"),
        "prose": Loss("Pin it", "misread", 2, "not an item", unsafe="- Pin it"),
        "plus": Loss("+ [0x] Pin it", "misread", 2, "keeps `+`", safe="- [0x] Pin it"),
        "numbered": Loss("1. Pin it", "misread", 2, "keeps `1.`", safe="- Pin it"),
        "nested": Loss("- [0x] Pin it\n  - gcc\n  - clang", "misread", 3, "does not nest"),
        "lone marker": Loss("- [0x] Pin it\n=======", "misread", 3, "conflict marker"),
        "conflict": Loss("<<<<<<< HEAD\n- One\n=======\n- Two\n>>>>>>> b", "syntax", 2, "conflict"),
        "twice": Loss(
            "- [0x] pin  IT\n# Learnings (Normal)\n- [2x] Pin it",
            "duplicate",
            2,
            "line 4",
            safe="# Learnings (Normal)\n- [2x] Pin it",
        ),
        "nearly the same": Loss(f"- {LONG}\n- {LONG} today", "duplicate", 2, "deletes this learning"),
        "word order": Loss("- tabs over spaces\n- spaces over tabs", "misread", 3, "word order"),
        "lone digits": Loss("- Retry 3 times\n- Retry 5 times", "misread", 3, "deletes this learning"),
        "no tokens": Loss("- Пиши тесты заранее\n- 테스트 먼저", "misread", 3, "only Latin"),
        "Chinese twice": Loss("- 提交前先跑测试。\n- 提交前，先跑测试", "duplicate", 3, "deletes this learning"),
        "preference twice": Loss(
            "# Preferences\n- Tabs\n- tabs", "duplicate", 4, "drops", safe="# Preferences\n- Tabs"
        ),
        "learning and preference": Loss("- Use tabs\n# Preferences\n- Use tabs", "duplicate", 4, "conflict"),
        "same start": Loss(f"# Preferences\n- {LONG}\n- {LONG[:55]}ull anything", "duplicate", 4, "starts like"),
    }
)
def test_what_the_owner_loses_or_misreads(folder, row):
    expect(folder, FILE, row, new)


@rows(
    {
        "unknown key": Loss("owner: me", "unknown-key", 2, "drops it"),
        "respelt key": Loss("auto_consolidate: no", "unknown-key", 2, "mean", safe="autoConsolidate: no"),
        "block list": Loss("tags:\n  - a\n  - 工具", "misread", 2, "lost", safe="tags: [a, 工具]"),
        "quoted switch": Loss('autoConsolidate: "false"', "schema", 2, "reads `true`", safe="autoConsolidate: false"),
        "odd switch": Loss("autoConsolidate: never", "schema", 2, "reads `true`"),
        "indented key": Loss("  name: pilot", "misread", 2, "indented", safe="name: pilot"),
        "repeated key": Loss("name: a\nname: a", "syntax", 3, "twice", safe="name: a"),
    }
)
def test_the_header_is_read_line_by_line(folder, row):
    expect(folder, FILE, row, headed)


@rows(
    {
        "CRLF": Loss(headed("name: a").replace("\n", "\r\n"), "misread", 1, "into events", safe=headed("name: a")),
        "bare CR": Loss(TIER.replace("\n", "\r"), "syntax", 1, "one line", safe=TIER),
        "space after the fence": Loss(f"--- \nname: a\n---\n{TIER}", "syntax", 1, "no header", safe=headed("name: a")),
        "unclosed": Loss(f"---\nname: a\n{TIER}", "syntax", 1, "never closed", unsafe=headed("name: a")),
        "no tier at all": Loss(
            "# Memory: pilot\n# Learnings: misc\n- Ab\n",
            "misread",
            2,
            "events",
            unsafe="# Memory: pilot\n# Learnings (Normal)\n- Ab\n",
        ),
        "stray text": Loss(f"Hello\n{TIER}", "misread", 1, "into an event"),
    }
)
def test_files_as_people_save_them(folder, row):
    expect(folder, FILE, row)


AS_WRITTEN = """\
---
name: "pilot"
version: "1.2.0"
created: "2026-03-01"
updated: "2026-03-02"
autoConsolidate: true
consolidationInterval: "7d"
tags: ["a", "b"]
---
# Memory: pilot
# Last Consolidated: 2026-03-02
# Auto-Extracted: true

---

# Learnings (High Priority) → used >= 3
- [12x] Pin the compiler version
- Has no counter

# Learnings (Normal)
* [2X] 提交前先跑测试
- [1x] 不要修改生成的文件
- Counted the old way (used: 2)

# Learnings (New)
- (none)

# Preferences: Code
- Keep it short

# Preferences: 沟通
- Keep it short
- 用中文回答

# Events
- (none)
## [2026-03-01] Moved to Postgres
It took a day.
### What we did
```sh
# dump it
```
"""


@rows(
    {
        "as the owner writes it": AS_WRITTEN,
        "BOM and blank lines": f"\ufeff\n\n{AS_WRITTEN}",
        "CRLF with no header": TIER.replace("\n", "\r\n"),
        "odd spaces": "#\xa0learnings (new)  \n    -\t[0x]\xa0Pin it \n    - Go on\n",
        "legacy": "# Long-term memory\n## Significant Events\nWe met.\n## Lessons Learned\n- [5x] Pin it\n"
        "## Preferences & Boundaries\n- Tabs\n## Running Notes\nText\n",
        "ignored above": new("<!-- haive-lint: ignore[tier] -->\n- [3x] Pin it"),
        "ignored beside": new("- [3x] Pin it <!-- haive-lint: ignore[tier] -->"),
        "ignored in the file": new("- [3x] Pin it\n\n# Events\n<!-- haive-lint: ignore-file[tier] -->"),
    }
)
def test_what_the_owner_reads_well_is_clean(folder, row):
    assert expect_clean(folder, {FILE: row}) == 1


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_saved_as_utf8(repo, encoding):
    repo.write({FILE: new("- café").encode(encoding)})
    assert repo.check("--fix", "--unsafe-fixes").json["summary"]["fixed"] == 1
    assert repo.read(FILE) == new("- café")


def test_no_finding_shows_private_text(repo):
    repo.write({FILE: new("- [3x] Key <private>hunter2</private>\n+ Log in <private>hunter2</private> now")})
    for output in ("json", "sarif", "text"):
        run = repo.lint("check", "--format", output)
        assert "tier" in run.out and "hunter2" not in run.text
