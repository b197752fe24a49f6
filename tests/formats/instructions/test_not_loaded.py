"""What a tool skips or cuts, and the list of what it loads."""

import pytest
from losses import Loss, expect, expect_clean, folder  # noqa: F401

SKILL, SHARED, AGENT = ".claude/skills/ship/SKILL.md", ".agents/skills/ship/SKILL.md", ".claude/agents/ship.md"


def headed(header):
    return f"---\n{header}\n---\nTag the commit.\n"


def row(path, text, line, says, **fixed):
    return pytest.param(path, Loss(text, "not-loaded", line, says, **fixed), id=f"{path}: {says}")


SOUND = headed("name: ship\ndescription: Ships")
ROWS = [
    row(
        SKILL,
        headed("name: ship\ndescription: Use when: it's due"),
        3,
        "Claude Code drops its header and Copilot skips it",
        safe=headed("name: ship\ndescription: 'Use when: it''s due'"),
    ),
    row(
        AGENT,
        headed("name: ship\ndescription: Ships\n  when: due").replace("\n", "\r\n"),
        3,
        "Claude Code skips it",
        safe=headed("name: ship\ndescription: 'Ships\n  when: due'").replace("\n", "\r\n"),
    ),
    row(SKILL, headed('name: ship\ndescription: "Ships'), 3, "not valid YAML"),
    row(SKILL, f"\n{SOUND}", 2, "Claude Code sees no header", safe=SOUND),
    row(SKILL, "---\nname: ship\n\nText\n", 1, "never closed"),
    row(SKILL, headed(f"description: {'long ' * 400}"), 2, "1,536"),
    row(SKILL, headed("name: ship"), 1, "Cursor, Copilot and OpenCode skip it"),
    row(SHARED, "Tag the commit.\n", 1, "no `description`, so Codex, Gemini CLI"),
    row(SHARED, headed("description: Ships"), 1, "no `name`, so Gemini CLI", safe=SOUND),
    row(SHARED, headed("name: Ship It\ndescription: Ships"), 2, "lower-case", unsafe=SOUND),
    row(SHARED, headed("name: send\ndescription: Ships"), 2, "that of its folder", unsafe=SOUND),
    row(AGENT, headed("description: Ships"), 1, "Claude Code skips it", safe=SOUND),
    row(AGENT, headed("name: a:b\ndescription: Ships"), 2, "free of `:`", unsafe=SOUND),
    row(".codex/agents/a.toml", 'name = "a"\ndescription = "A"\n', 1, "no `developer_instructions`"),
    row(".claude/rules/a.md", headed("globs: '**/*.md'"), 2, "loads in every", safe=headed("paths: '**/*.md'")),
    row(".kiro/steering/a.md", headed("inclusion: fileMatch"), 2, "needs a `fileMatchPattern`"),
    row("AGENTS.md", ("x" * 1023 + "\r\n") * 34, 33, "32 KiB of instructions in all, which leaves out the 2 lines"),
    row(".windsurf/rules/a.md", ("x" * 999 + "\n") * 13, 13, "12,000 characters"),
    row(".claude/agent-memory/a/MEMORY.md", "- A fact\n" * 201, 201, "first 200 lines"),
    row(".claude/skills/team/ship/SKILL.md", SOUND, 1, f"it looks for {SKILL}"),
]


@pytest.mark.parametrize("path, loss", ROWS)
def test_what_a_tool_skips_or_cuts(folder, path, loss):  # noqa: F811
    expect(folder, path, loss)


def test_what_its_tools_accept_is_left_alone(folder):  # noqa: F811
    files = {
        SKILL: headed("name: Any Label\ndescription: Ships"),
        ".claude/skills/plain/SKILL.md": "Claude Code needs no header.\n",
        ".claude/skills/README.md": "About our skills.\n",
        ".claude/skills/shared.md": "Read on purpose.\n",
        ".claude/agents/a.md": headed("name: a\ndescription: Use when: due"),
        ".claude/agents/README.md": "About our subagents.\n",
        ".claude/commands/a.md": headed("argument-hint: [from] [to]") + "Read `.claude/skills/shared.md`.\n",
        ".gemini/skills/a/SKILL.md": headed("name: b\ndescription: Use when: due"),
        "skills/loose/SKILL.md": "No tool reads it here.\n",
        "AGENTS.md": ("é" * 511 + "x\n") * 32,
    }
    assert expect_clean(folder, files) == len(files)


@pytest.mark.parametrize(
    "path, proper",
    [
        (".cursor/rules/web/a.md", ".cursor/rules/web/a.mdc"),
        (".github/instructions/a.md", ".github/instructions/a.instructions.md"),
        (".claude/skills/ship.md", SKILL),
        (".claude/skills/ship/skill.md", SKILL),
        (".claude/agent/ship.md", AGENT),
    ],
)
def test_a_file_in_the_wrong_place_is_moved(folder, path, proper):  # noqa: F811
    folder.write({path: SOUND})
    assert folder.check().rules == ["not-loaded"]
    assert folder.check("--fix", "--unsafe-fixes").findings == []
    assert folder.read(proper) == SOUND


def test_codex_s_limit_is_for_the_whole_chain(repo):
    line = "x" * 1023 + "\n"
    repo.commit({"AGENTS.md": line * 20, "web/AGENTS.md": f"y{line[1:]}" * 10})
    repo.commit({"AGENTS.md": line * 25})
    assert [(each["path"], each["line"]) for each in repo.check("--since", "HEAD~").findings] == [("web/AGENTS.md", 8)]
    repo.write({".codex/config.toml": "project_doc_max_bytes = 65536\n"})
    assert repo.check().findings == []


def test_a_cursor_glob_with_no_slash_matches_only_at_the_top(repo):
    repo.commit({".cursor/rules/a.mdc": headed("globs: *.ts"), "src/a.ts": "export {}\n"})
    assert repo.check().rules == ["empty-glob"]
    repo.check("--fix")
    assert repo.read(".cursor/rules/a.mdc") == headed("globs: **/*.ts")


def test_a_symlink_that_is_left_dangling(repo):
    repo.write({"CLAUDE.md": "Be brief, and be kind.\n", SHARED: SOUND, ".claude/settings.json": "{}"})
    (repo.root / "AGENTS.md").symlink_to("CLAUDE.md")
    (repo.root / ".claude/skills").symlink_to("../.agents/skills")
    repo.commit()
    repo.move("CLAUDE.md", ".claude/CLAUDE.md")
    repo.move(".agents/skills", "skills")
    findings = repo.check("--staged").findings
    assert [(each["rule"], each["path"], each["suggestions"][0]["value"]) for each in findings] == [
        ("not-loaded", ".claude/skills", "../skills"),
        ("not-loaded", "AGENTS.md", ".claude/CLAUDE.md"),
    ]
    for command in (["files"], ["report"], ["search", "brief"], ["graph"], ["check", "--fix"]):
        assert repo.lint(*command).code == 0


def test_a_symlink_whose_target_ends_in_a_line_break_has_one_finding(repo):
    repo.commit({"CLAUDE.md": "Be brief.\n", "AGENTS.md": "`CLAUDE.md` says the same.\n"})
    (repo.root / "CLAUDE.md").unlink()
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md\n")
    repo.commit()
    (finding,) = repo.check().findings
    assert finding["message"].startswith("this is a link to AGENTS.md with a line break after it, which does not exist")


def test_files_lists_what_loads_and_what_does_not(repo):
    repo.commit(
        {
            "AGENTS.md": "x" * 400,
            "CLAUDE.md": "@AGENTS.md @a.json  ",
            "a.json": "1" * 40,
            ".clinerules/workflows/ship.md": "x" * 4000,
            ".cursor/rules/a.md": "Never loaded.\n",
            ".claude/notes.md": "Nothing reads this.\n",
            ".kiro/specs/a/tasks.md": "- [x] Done\n",
        }
    )
    listed = repo.lint("files", "--format", "json").json
    assert listed["every_prompt"] == {"claude": 115, "codex": 100, "cline": 100}
    assert {each["path"]: each["loads"] for each in listed["files"]} == {
        "AGENTS.md": "always",
        "CLAUDE.md": "always",
        ".clinerules/workflows/ship.md": "when called",
        ".cursor/rules/a.md": "if asked for",
    }
    assert [each["path"] for each in listed["not_read"]] == [".claude/notes.md", ".kiro/specs/a/tasks.md", "a.json"]
    assert ".cursor/rules/a.md: Cursor does not load this file" in repo.lint("files").out


def test_a_file_that_another_names_is_not_moved_safely(repo):
    repo.commit({"agents.md": "# Our monitoring agents\n"})
    assert [each["fix"] for each in repo.check().findings] == ["safe"]
    repo.commit({"README.md": "See [the agents](agents.md).\n"})
    assert [each["fix"] for each in repo.check().findings] == ["unsafe"]


def test_a_key_may_be_quoted(repo):
    repo.commit({".claude/agents/reviewer.md": '---\nname: reviewer\n"description": Reviews code\n---\nReview.\n'})
    assert repo.check().findings == []
