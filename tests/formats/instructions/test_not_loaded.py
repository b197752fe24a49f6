"""What a tool skips or cuts, and the list of what it loads."""

import json

import pytest
from losses import Loss, expect, expect_clean, folder  # noqa: F401

SKILL, SHARED, AGENT = ".claude/skills/ship/SKILL.md", ".agents/skills/ship/SKILL.md", ".claude/agents/ship.md"
GEMINI_AGENT = ".gemini/agents/ship.md"


def headed(header):
    return f"---\n{header}\n---\nTag the commit.\n"


def row(path, text, line, says, **fixed):
    return pytest.param(path, Loss(text, "not-loaded", line, says, **fixed), id=f"{path}: {says}")


SOUND = headed("name: ship\ndescription: Ships")
ROWS = [
    row(
        GEMINI_AGENT,
        headed("name: ship\ndescription: Use when: it's due"),
        3,
        "Gemini CLI skips it",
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
    row(".opencode/skills/ship/SKILL.md", headed("name: ship"), 1, "OpenCode does not offer it to the model"),
    row(".cline/skills/ship/SKILL.md", headed("name: send\ndescription: Ships"), 2, "for Cline", unsafe=SOUND),
    row(GEMINI_AGENT, headed("name: Ship It\ndescription: Ships"), 2, "only lower-case", unsafe=SOUND),
    row(GEMINI_AGENT, headed("name: ship\ndescription: Ships\ncolor: red"), 4, "`color` is an unknown key"),
    row(GEMINI_AGENT, headed("name: ship\ndescription: Ships\ntools: read_file, glob"), 4, "is not a list"),
    row(GEMINI_AGENT, headed("name: ship\ndescription: Ships\ntools: [Read]"), 4, "Gemini CLI's own tools"),
    row(SHARED, "Tag the commit.\n", 1, "no `description`, so Codex and Gemini CLI skip it and OpenCode does not"),
    row(SHARED, headed("description: Ships"), 1, "no `name`, so Gemini CLI", safe=SOUND),
    row(SHARED, headed("name: Ship It\ndescription: Ships"), 2, "lower-case", unsafe=SOUND),
    row(SHARED, headed("name: send\ndescription: Ships"), 2, "that of its folder", unsafe=SOUND),
    row(AGENT, headed("description: Ships"), 1, "Claude Code skips it", safe=SOUND),
    row(AGENT, headed("name: a:b\ndescription: Ships"), 2, "free of `:`", unsafe=SOUND),
    row(".codex/agents/a.toml", 'name = "a"\ndescription = "A"\n', 1, "no `developer_instructions`"),
    row(".claude/rules/a.md", headed("globs: '**/*.md'"), 2, "loads in every", safe=headed("paths: '**/*.md'")),
    row(".kiro/steering/a.md", headed("inclusion: fileMatch"), 2, "needs a `fileMatchPattern`"),
    row("AGENTS.md", ("x" * 1023 + "\r\n") * 34, 33, "32 KiB of instructions in all; that leaves out the 2 lines"),
    row(".windsurf/rules/a.md", ("x" * 999 + "\n") * 13, 13, "12,000 characters"),
    row(".claude/agent-memory/a/MEMORY.md", "- A fact\n" * 201, 201, "first 200 lines"),
    row(".claude/skills/team/ship/SKILL.md", SOUND, 1, "it looks for .claude/skills/NAME/SKILL.md"),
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
        ".claude/skills/colon/SKILL.md": headed("description: Use for: a, b\nargument-hint: [file] [format]"),
        ".github/skills/nameless/SKILL.md": headed("description: Ships"),
        ".github/skills/b/SKILL.md": headed("name: Other Name\ndescription: Ships"),
        ".gemini/skills/marked/SKILL.md": "\ufeff" + headed("name: marked\ndescription: Ships"),
        ".gemini/agents/far.md": headed("kind: remote\nname: far\nagent_card_url: https://example.com/card"),
        GEMINI_AGENT: headed("name: ship\ndescription: Ships\ntools:\n  - read_file\n  - mcp_Shop_*"),
        ".claude/agent-memory/a/MEMORY.md": "---\na: b\n---\n<!--\n" + "Old\n" * 30 + "-->\n" + "- A fact\n" * 200,
        ".claude/agent-memory/b/MEMORY.md": "\ufeff<!-- Old -->\r\n" + "- A rule\r\n" * 200,
        ".claude/settings.json": '{"skillListingMaxDescChars": 2048}',
        ".claude/skills/long/SKILL.md": headed(f"description: {'long ' * 340}"),
        "web/.codex/config.toml": "project_doc_max_bytes = 80000\n",
        "web/AGENTS.md": ("y" * 1023 + "\n") * 40,
        "skills/loose/SKILL.md": "No tool reads it here.\n",
        "AGENTS.md": ("é" * 511 + "x\n") * 32,
    }
    assert expect_clean(folder, files | {".gemini/agents/_draft.md": headed("color: red")}) == len(files)


def levels(run):
    return {each["path"]: each["severity"] for each in run.findings}


def test_what_only_a_manual_says_is_a_notice_that_names_it(folder):  # noqa: F811
    notices = [".cursor/rules/api/RULE.md", ".codex/prompts/a.md", AGENT, ".claude/agents/twin.md"]
    warnings = [".gemini/GEMINI.md", ".claude/skills/a.md"]
    folder.write({path: f"{SOUND}Part {number}.\n" for number, path in enumerate(notices + warnings)})
    run = folder.check()
    assert levels(run) == dict.fromkeys(notices, "notice") | dict.fromkeys(warnings, "warning")
    assert all(("only the manual says so" in each["help"]) == (each["path"] in notices) for each in run.findings)


def test_a_fault_that_files_share_has_one_message(folder):  # noqa: F811
    for name in "ab":
        folder.write({f".cursor/rules/{name}.md": name, f".cline/skills/{name}/SKILL.md": SOUND})
        folder.write({f".claude/skills/team/{name}/SKILL.md": SOUND})
    messages = [each["message"] for each in folder.check("--select", "not-loaded").findings]
    assert (len(messages), len(set(messages))) == (6, 3)


def test_a_plugin_is_held_to_the_tools_that_it_has_a_manifest_for(repo):
    files = {
        "p/.codex-plugin/plugin.json": '{"mcpServers": "./gone.json"}',
        "p/skills/a/SKILL.md": headed("name: a\ndescription: Use when: due"),
        "p/skills/b/SKILL.md": headed("name: b"),
    }
    repo.commit(files)
    assert [(each["path"], each["message"]) for each in repo.check().findings] == [
        ("p/.codex-plugin/plugin.json", "`./gone.json` (p/gone.json) does not exist"),
        ("p/skills/b/SKILL.md", "this skill has no `description`, so Codex skips it"),
    ]


def test_claude_code_reads_agents_md_if_it_has_no_file_of_its_own(repo):
    files = {"AGENTS.md": "@docs/style.md @docs/nope.md\n", "docs/style.md": "See `src/tax.py`.\n"}
    repo.commit({**files, ".claude/AGENTS.md": "Be kind.\n", ".claude/rules/a.md": "Be brief.\n", "src/tax.py": "a\n"})
    repo.commit({"src/tax.py": None})
    assert levels(repo.check()) == {"AGENTS.md": "warning", "docs/style.md": "error"}
    listed = repo.lint("files", "--format", "json").json
    assert {each["loads"] for each in listed["files"]} == {"always"}
    assert listed["every_prompt"]["claude"] > listed["every_prompt"]["codex"]
    for client, is_told in (("claude", True), ("codex", False)):
        event = json.dumps({"hook_event_name": "SessionStart", "session_id": client, "cwd": str(repo.root)})
        assert ("src/tax.py" in repo.spawn("haive-lint", "agent-hook", client, stdin=event).out) == is_told
    repo.write({"CLAUDE.md": "Be quick.\n"})
    assert levels(repo.check()) == {"docs/style.md": "warning"}


def test_copilot_follows_imports_but_may_start_them_at_the_root(repo):
    repo.commit({".github/copilot-instructions.md": "@../docs/nope.md and @docs/a.md\n", "docs/a.md": "Be brief.\n"})
    assert [each["message"] for each in repo.check().findings] == [
        "docs/nope.md does not exist, so Copilot can't import it"
    ]


def test_an_import_that_leaves_the_repository(repo):
    repo.commit({"CLAUDE.md": "@../AGENTS.md @../CLAUDE.md @../team.md\n", "AGENTS.md": "Be brief.\n"})
    (finding,) = repo.check().findings
    assert (finding["severity"], finding["suggestions"][0]["value"]) == ("warning", "AGENTS.md")
    assert repo.check("--fix", "--unsafe-fixes").findings == []
    assert repo.read("CLAUDE.md") == "@AGENTS.md @../CLAUDE.md @../team.md\n"


def test_gemini_s_settings(repo):
    settings = '{"context": {"fileName": "CONTEXT.md"} /* ours */}'
    repo.commit({".gemini/settings.json": settings, "web/CONTEXT.md": "See `src/a.py`.\n", "web/src/a.py": "a\n"})
    repo.commit({"web/src/a.py": None})
    assert levels(repo.check()) == {"web/CONTEXT.md": "error"}
    assert repo.lint("files", "--format", "json").json["files"][-1]["loads"] == "in web/"
    repo.write({".gemini/settings.json": '{"ui": {},}'})
    assert repo.check().rules == ["syntax"]


def test_a_cline_glob_with_no_slash_matches_only_at_the_top(repo):
    repo.commit({".clinerules/a.md": headed('paths: ["*.py"]'), "src/a.py": "a\n"})
    assert repo.check().rules == ["empty-glob"]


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
