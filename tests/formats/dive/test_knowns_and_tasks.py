from datetime import UTC, datetime

import jsonschema
import pytest
from losses import Loss, expect, expect_clean, rows

from haive_lint.formats.dive import FORMAT
from haive_lint.workspace.project import open_project

PROJECT = {"app/PROJECT.memory.md": "---\nproject_goal: Ship it\n---\n"}
KNOWN, TASK = "app/knowns/cache.known.md", "app/tasks/export.md"
TITLED = "---\ntitle: Cache\n---\n"
OPEN = "## Acceptance Criteria\n- [x] One\n- [ ] Two\n"


@pytest.fixture
def repo(repo):
    repo.write(PROJECT)
    return repo


@rows(
    {
        "YAML error": Loss("---\ntitle: A: b\n---\n", "syntax", 2, "Untitled", safe="---\ntitle: 'A: b'\n---\n"),
        "BOM": Loss(f"\ufeff{TITLED}", "syntax", 1, "Untitled", safe=TITLED),
        "comment above": Loss(f"<!-- a -->\n{TITLED}", "syntax", 1, "Untitled", safe=f"{TITLED}<!-- a -->\n"),
        "dashes": Loss("---\ntitle: A --- b\n---\n", "misread", 2, "cut", unsafe="---\ntitle: A -- b\n---\n"),
        "unclosed": Loss("---\ntitle: Cache\n\nSome prose\nand more\n", "syntax", 1, "never closed"),
        "tags": Loss("---\ntags: redis\n---\n", "schema", 2, "list", safe="---\ntags: [redis]\n---\n"),
        "path": Loss("---\npath: src/\n---\n", "misread", 2, "overwrites"),
        "letter case": Loss("---\nTitle: Cache\n---\n", "unknown-key", 2, "no title", safe=TITLED),
        "version as title": Loss("---\ntitle: 3.10\n---\n", "misread", 2, "3.1", safe="---\ntitle: '3.10'\n---\n"),
    }
)
def test_what_dive_loses_of_a_known(repo, row):
    expect(repo, KNOWN, row)


@rows(
    {
        "no header": "# Cache\n",
        "empty header": "---\n---\n",
        "unclosed, but YAML": "---\ntitle: Cache\n",
        "other keys": "---\ntitle: 缓存\nowner: me # why\ncreated: 2026-02-03\ntags: [redis, 404]\n---\n",
    }
)
def test_a_known_needs_little(repo, row):
    assert expect_clean(repo, {KNOWN: row}) == 2


@pytest.mark.parametrize("path", ["app/knowns/db/cache.known.md", "app/knowns/cache.md", "app/knowns/cache.Known.md"])
def test_a_known_that_dive_never_lists_is_moved(repo, path):
    repo.write({path: TITLED})
    assert repo.check("--fix").rules == ["location"]
    assert repo.check("--fix", "--unsafe-fixes").rules == []
    assert repo.read(KNOWN) == TITLED


@rows(
    {
        "header": Loss(f"---\nstatus: done\n---\n{OPEN}", "task-criteria", 2, "1 acceptance criterion is open"),
        "letter case": Loss(f"---\nStatus: Completed\n---\n{OPEN}", "task-criteria", 2, "line 6"),
        "label": Loss("# Export\n**Status**: ✅ Done\n\n1. [ ] One\n2) [ ] Two\n", "task-criteria", 2, "2 acceptance"),
        "with a remark": Loss(f"Status: done on 3 May\n\n{OPEN}", "task-criteria", 1, "open"),
        "section": Loss(f"{OPEN}\n## Status\n\nDone\n", "task-criteria", 7, "open"),
        "progress": Loss(f"{OPEN}\n## Status\n\n- **Progress**: 100%\n", "task-criteria", 7, "open"),
        "Chinese": Loss("# 导出\n状态：已完成\n\n## 验收标准\n- [ ] 离线可用\n", "task-criteria", 2, "open"),
        "CRLF and BOM": Loss(f"\ufeff---\nstatus: done\n---\n{OPEN}".replace("\n", "\r\n"), "task-criteria", 2, "open"),
        "odd status": Loss("---\nstatus: blokced\n---\n", "schema", 2, "usual", unsafe="---\nstatus: blocked\n---\n"),
        "odd priority": Loss("---\npriority: banana\n---\n", "schema", 2, "usual"),
        "bad YAML": Loss("---\nstatus: [\n---\n", "syntax", 2, "in doubt"),
    }
)
def test_a_task_gives_only_warnings(repo, row):
    assert expect(repo, TASK, row)["severity"] == "warning"


@rows(
    {
        "in progress": f"---\nstatus: in_progress\npriority: P1\n---\n{OPEN}",
        "no status": f"{OPEN}\n## Status\n\n- **Completed**: 1\n- **Progress**: 50%\n",
        "not done": f"Status: not done\n\n{OPEN}",
        "follow-ups": "Status: done\n\n## Acceptance Criteria\n- [x] One\n\n## Later\n- [ ] Two\n",
        "fenced, struck or hidden": "Status: done\n\n```\n- [ ] One\n```\n- [ ] ~~Two~~\n\n<!--\n- [ ] Three\n-->\n",
        "ignored": f"<!-- haive-lint: ignore[task-criteria] -->\nStatus: done\n\n{OPEN}",
        "ignored beside": f"Status: done <!-- haive-lint: ignore[task-criteria] -->\n\n{OPEN}",
    }
)
def test_a_task_that_is_in_order(repo, row):
    assert expect_clean(repo, {TASK: row}) == 2


def test_knowns_links_start_from_the_project(repo):
    prose = "See @knowns/cache.known.md. 参见@knowns/缓存.known.md和别的。\n"
    prose += "Mail a@knowns/x.md or `@knowns/<file>.known.md`.\n"
    repo.write({KNOWN: TITLED, TASK: f"{prose}```\n@knowns/fenced.known.md\n```\n"})
    with open_project(repo.root) as project:
        (task,) = project.context().store.documents[TASK].notes
    assert [task.from_root(link.target.text) for link in task.links] == [KNOWN, "app/knowns/缓存.known.md"]


def test_look_alikes_are_left_alone(repo):
    done = f"---\nstatus: done\n---\n{OPEN}"
    others = ("tasks/a.md", "app/.knowns/tasks/task-1 - A.md", "app/tasks/old/a.md", "knowns/a.md", "project.memory.md")
    assert expect_clean(repo, dict.fromkeys((*others, "app/knowns/README.md"), done)) == 1


def test_a_memory_file_in_another_letter_case(repo):
    repo.write({"project.memory.md": "---\nproject_goal: Ship it\n---\n"})
    assert repo.check().rules == ["location"]


def test_the_starter_is_clean(repo):
    assert expect_clean(repo, FORMAT.starter(datetime(2020, 1, 1, tzinfo=UTC))) == 4


def test_the_json_schema_knows_both_spellings():
    jsonschema.Draft202012Validator.check_schema(FORMAT.json_schema())
    validator = jsonschema.Draft202012Validator(FORMAT.json_schema())
    assert validator.is_valid(
        {"projectGoal": "a", "persona": None, "skill_triggers": [{"intent": ["a"], "skill": "b"}]}
    )
    assert not any(
        map(validator.is_valid, [{"goal": "a"}, {"behavioralRules": "a"}, {"skillTriggers": [{"skill": 1}]}])
    )


def test_a_commit_that_deletes_a_known_breaks_its_links(repo):
    repo.commit({KNOWN: TITLED, TASK: "See @knowns/cache.known.md.\n"})
    assert repo.check().findings == []
    repo.commit({KNOWN: None})
    assert repo.check("--since", "HEAD~").rules == ["broken-link"]
