from datetime import UTC, datetime

import jsonschema
import pytest
from losses import Loss, expect, expect_clean, rows

from haive_lint.formats.role import FORMAT
from haive_lint.workspace.project import open_project

TIER = "# Learnings (High Priority)\n- [3x] Pin it\n"
ROLE = {"roles/pilot/memory/consolidated.md": TIER}
ENTRY = "roles/pilot/knowledge/db/cache.md"
LOSSY = "---\ntags:\n  - redis\n---\n"


def headed(lines):
    return f"---\n{lines}\n---\n# Cache\n"


@rows(
    {
        "block list": Loss("tags:\n- redis\n- 缓存", "misread", 2, "lost", safe="tags: [redis, 缓存]"),
        "no brackets": Loss("tags: a, b", "misread", 2, "lost", safe="tags: [a, b]"),
        "wrapped list": Loss("tags: [\n  a,\n  b,\n]", "misread", 2, "lost", safe="tags: [a, b]"),
        "comma in quotes": Loss('tags: ["a, b", c]', "misread", 2, "splits"),
        "Chinese commas": Loss("tags: [甲，乙]", "misread", 2, "only `,`", unsafe="tags: [甲, 乙]"),
        "curly tags": Loss("tags: [“a”]", "misread", 2, "curly", safe="tags: [a]"),
        "curly title": Loss("title: “Cache”", "misread", 2, "curly", safe='title: "Cache"'),
        "folded": Loss("description: >\n  One\n  two", "misread", 2, "`>`", safe='description: "One two"'),
        "wrapped": Loss("description: One\n  two", "misread", 2, "`One`", safe='description: "One two"'),
        "nested keys": Loss("source:\n  title: Book", "misread", 3, "top-level"),
        "comment": Loss("title: Cache # draft", "misread", 2, "keeps this comment", unsafe="title: Cache"),
        "comment behind tags": Loss("tags: [a] # more", "misread", 2, "comment", unsafe="tags: [a]"),
        "fraction": Loss("version: 1.2", "misread", 2, "reads 1", unsafe="version: 1"),
        "whole fraction": Loss("version: 2.0", "misread", 2, "reads 1", safe="version: 2"),
        "digits as title": Loss('title: "404"', "misread", 2, "crashes"),
        "brackets as title": Loss("title: [WIP]", "misread", 2, "a list", safe='title: "[WIP]"'),
        "wide colon": Loss("title：缓存", "misread", 2, "drops", safe="title: 缓存"),
        "no colon": Loss("title Cache", "misread", 2, "drops"),
        "letter case": Loss("Title: Cache", "unknown-key", 2, "ignores", safe="title: Cache"),
        "another category": Loss("category: ops", "location", 2, "folder", unsafe="category: db"),
    }
)
def test_a_knowledge_header_is_not_yaml(folder, row):
    folder.write(ROLE)
    expect(folder, ENTRY, row, headed)


@rows(
    {
        "no header": "# Cache\n",
        "as the owner writes it": headed('title: "The "hot" path: # 1"\ndescription: ""\ntags: []\nversion: 2'),
        "CRLF, BOM and a blank line": "\ufeff\r\n" + headed("tags: [a]\ncategory: DB").replace("\n", "\r\n"),
        "an indented key": headed("tags: [a]\n  version: 2"),
        "a meant hash": headed("# A comment\ntitle: C# and issue #12\ncreated: last week\nsidebar_position: 2"),
    }
)
def test_a_knowledge_entry_that_is_in_order(folder, row):
    assert expect_clean(folder, {**ROLE, ENTRY: row}) == 2


def test_a_comment_hides_the_header(repo):
    repo.write(ROLE)
    header, comment = "---\ntitle: Cache\n---\n", "<!-- Licence -->\n"
    expect(repo, ENTRY, Loss(comment + header, "syntax", 1, "path only", safe=header + comment))


def test_a_deep_entry_is_invisible(repo):
    repo.write({**ROLE, ENTRY.replace("db/", "db/redis/"): "# Cache\n"})
    assert repo.check("--fix").rules == ["location"]
    assert repo.check("--fix", "--unsafe-fixes").rules == []
    assert repo.read(ENTRY) == "# Cache\n"


@pytest.mark.parametrize("path", ["roles/knowledge/a.md", "docs/knowledge/db/a.md", "roles/pilot/knowledge/db/_a.md"])
def test_knowledge_counts_beside_a_role(repo, path):
    repo.write({**ROLE, path: LOSSY})
    assert repo.check().rules == ["misread"]


def test_what_the_owner_skips_is_skipped(repo):
    inside = (
        "knowledge/_a.md",
        "knowledge/db/.a.md",
        "memory/daily/Summary/2026-03-01.md",
        ".backup/memory/pending.md",
    )
    outside = ("knowledge/a.md", "site/docs/knowledge/a.md")
    files = dict.fromkeys((*(f"roles/pilot/{path}" for path in inside), *outside), f"{LOSSY}# Pending Memories\n- a\n")
    assert expect_clean(repo, {**ROLE, **files}) == 1


def test_look_alikes_are_left_alone(repo):
    files = {
        "memory/consolidated.md": "# Consolidated memory\n\n## Preferences\n- Tabs\n\n## Learnings\nSome prose\n",
        "memory/pending.md": "# Pending\n- [ ] Call back\n",
        "memory/daily/2026-03-01.md": "# Monday\n## [9:00] Standup\nWe met.\n",
        "memory/2026-03-01.md": "# Memory: 2026-03-01\n## Notes\n",
        "MEMORY.md": "# Memory\n## Lessons Learned\nProse\n## Preferences: Code\n",
        **dict.fromkeys(("knowledge/a.md", "knowledge/a/b/c.md", "docs/knowledge/a.md"), LOSSY),
    }
    assert expect_clean(repo, files) == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("consolidated.md", "## Learnings\n- High latency comes from DNS\n\n## Deploys\n- On Mondays\n"),
        ("consolidated.md", "# Notes\nProse\n## Learnings: new build system\nProse\n## Preferences:\nProse\n"),
        ("pending.md", "- [✓] [Call back](https://example.com)\n- [ ] Write\n"),
    ],
)
def test_a_few_of_the_same_words_make_no_role(repo, name, text):
    assert expect_clean(repo, {f"memory/{name}": text}) == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pending.md", "- [✔] [auto] Staging resets\n  id: a\n  created: 2026-03-09\n"),
        ("pending.md", "- [○] Staging resets\n  id: a\n  created: 2026-03-09\n"),
        ("pending.md", "- [ ] Staging resets\n  id: 0a1b2c3d4e\n  created: 2026-03-09\n"),
        ("daily/2026-03-09.md", "## [09:05] decision\n\nKeep it.\n"),
        ("daily/2026-03-09.md", "## [09:05] NOTE\n\nKeep it.\n"),
        ("consolidated.md", "---\nautoConsolidate: true\n---\n# Preference: Code\n- Tabs\n"),
        ("consolidated.md", "# Learnings\n- [3X] Pin it\n"),
    ],
)
def test_a_lone_file_is_a_role_though_its_only_entry_is_wrong(repo, name, text):
    repo.write({f"memory/{name}": text})
    assert set(repo.check().rules) == {"misread"}


def test_a_legacy_file_threatens_the_current_one_and_never_replaces_it(repo):
    repo.write({**ROLE, "roles/pilot/MEMORY.md": "# Old\nFree text.\n## Lessons learned\nMore.\n"})
    (finding,) = repo.check("--fix", "--unsafe-fixes").findings
    assert "copies this legacy file over" in finding["message"]
    assert repo.read("roles/pilot/memory/consolidated.md") == TIER


def test_each_entry_is_a_note_whose_id_outlives_an_edit(repo):
    def notes():
        with open_project(repo.root) as project:
            return [(each.kind, each.body, each.id) for each in project.context().store.notes if not each.container]

    text = "# Preferences: 代码\n- 用空格 <private>x</private>\n# Events\n## [2026-03-01] Moved\nTo [db](db.md).\n"
    daily = "# Memory: 2026-03-09\n\n" + "## [09:05] EVENT\n\nWe met.\n\n" * 2
    repo.write({"memory/consolidated.md": TIER + text, "memory/daily/2026-03-09.md": daily})
    before = notes()
    bodies = [
        ("learning", "Pin it"),
        ("preference", "用空格"),
        ("event", "To [db](db.md)."),
        *[("daily", "We met.")] * 2,
    ]
    assert [each[:2] for each in before] == bodies and len(set(before)) == 5
    assert [(each["rule"], each["line"]) for each in repo.check().findings] == [("broken-link", 7)]
    repo.write({"memory/consolidated.md": f"{text}# Learnings (Normal)\n- [1x] Pin it\n"})
    assert set(notes()) == set(before)


def test_the_starter_is_clean(repo):
    assert expect_clean(repo, FORMAT.starter(datetime(2020, 1, 1, tzinfo=UTC))) == 2


def test_the_json_schema():
    jsonschema.Draft202012Validator.check_schema(schema := FORMAT.json_schema())
    validator = jsonschema.Draft202012Validator(schema)
    assert validator.is_valid({"name": "pilot", "autoConsolidate": False}) and not validator.is_valid({"owner": "me"})
    assert not jsonschema.Draft202012Validator(schema["$defs"]["Knowledge"]).is_valid({"title": "404"})
