"""Everything that an agent loads is checked: imports, skills, commands, subagents, memories and generators' sources."""

import json

import pytest

TAX = "def calc_tax(order):\n    return round(order.amount * order.rate, 2)\n"
SAYS = "Tax is worked out in `src/tax.py`.\n"
PLUGIN = '{"name": "shop"}'


def skill(name, body="Tag the commit, then push the tag.\n"):
    return f"---\nname: {name}\ndescription: Does {name}\n---\n{body}"


def found(run):
    return [(each["path"], each["subject"], each["fix"]) for each in run.findings]


def link(repo, path, target):
    (repo.root / path).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / path).symlink_to(target)


def test_a_move_is_found_and_mended_in_every_place(repo):
    plain = [
        *(".claude/commands/a/b.md", ".claude/agents/a.md", ".claude/agent-memory/a/MEMORY.md", "docs/imported.md"),
        *(".claude/skills/a/references/b.md", ".skills/a/guide.md", ".github/prompts/a.prompt.md", ".roorules-code"),
        *(".kiro/steering/tech.md", ".serena/memories/when_task_completed.md", ".specify/memory/constitution.md"),
        *(".roo/rules/a.md", ".junie/guidelines.md", ".opencode/command/a.md", "AGENT.md", "docs/opencode.md"),
        *(".clinerules/workflows/a.md", ".devin/rules/a.md", "ai/commands/linked.md"),
    ]
    files = {path: f"# Number {number}\n\n{SAYS}" for number, path in enumerate(plain)}
    files |= {
        path: skill("a", f"# {path[:6]}\n\n{SAYS}") for path in (".claude/skills/a/SKILL.md", ".skills/a/SKILL.md")
    }
    files[".gemini/commands/a.toml"] = f'# "A" command\nprompt = """\n{SAYS}"""\n'
    files[".codex/agents/a.toml"] = f"name = 'a'\ndescription = 'A'\ndeveloper_instructions = 'So: {SAYS.strip()}'\n"
    link(repo, ".cursor/commands", "../ai/commands")
    loaders = {"CLAUDE.md": "@docs/imported.md\n", "opencode.json": '{"instructions": ["docs/open*.md"]}'}
    repo.commit({**files, **loaders, "src/tax.py": TAX})
    assert repo.check().findings == []
    repo.move("src/tax.py", "src/vat.py")
    assert len(repo.check("--staged").findings) == len(files)
    assert repo.check("--fix").findings == []
    assert {path: repo.read(path) for path in files} == {
        path: text.replace("src/tax.py", "src/vat.py") for path, text in files.items()
    }


def test_files_that_speak_of_another_time_or_project(repo):
    says = f"{SAYS}See [the code](/src/tax.py).\n"
    lock = {"skills": {"theirs": {"source": "acme/skills", "sourceType": "github"}}}
    others = [
        *(".kiro/specs/a/design.md", "specs/001-a/plan.md", ".serena/memories/session_2026_01_05.md"),
        *(".claude/agent-memory/a/tax-review.md", ".claude/commands/speckit.plan.md", ".claude/commands/opsx/apply.md"),
        *(".agents/skills/theirs/SKILL.md", "vendor/a/skills/b/SKILL.md", "tests/fixtures/a/SKILL.md"),
        ".claude/skills/_archived/a/SKILL.md",
    ]
    repo.commit(
        {
            **{path: f"# {number}\n\n{says}" for number, path in enumerate(others)},
            "skills/site/SKILL.md": skill("site"),
            "skills/site/references/start.md": "Then read [the next page](./install).\n",
            "plugin/.claude-plugin/plugin.json": PLUGIN,
            "plugin/commands/a.md": f"{SAYS}Run `make lint`.\n",
            ".claude/agents/any.md": "Look in `lib/`, `pkg/`, `app/` and `src/`.\n",
            ".specify/memory/constitution.md": "Be brief.\n",
            "skills-lock.json": json.dumps(lock),
            "src/tax.py": TAX,
            "Makefile": "lint:\n\truff check\n",
        }
    )
    repo.commit({"src/tax.py": None, "Makefile": "test:\n\tpytest\n"})
    assert repo.check().alarms == []
    repo.write({".haive-lint.toml": 'include = [".agents/skills/theirs"]'})
    assert ".agents/skills/theirs/SKILL.md" in [each["path"] for each in repo.check("--select=broken-link").alarms]


def test_an_import_starts_from_its_own_file_only(repo):
    repo.commit({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Be brief.\n"})
    repo.move("CLAUDE.md", ".claude/CLAUDE.md")
    run = repo.check("--staged")
    assert (run.code, found(run)) == (1, [(".claude/CLAUDE.md", "AGENTS.md", "safe")])
    repo.check("--fix")
    assert repo.read(".claude/CLAUDE.md") == "@../AGENTS.md\n"


def test_an_import_behind_a_symlink_may_start_from_the_real_file(repo):
    link(repo, "CLAUDE.md", "docs/agents.md")
    repo.commit({"docs/agents.md": "@style.md\n", "docs/style.md": SAYS, "src/tax.py": TAX})
    repo.commit({"src/tax.py": None})
    assert found(repo.check()) == [("docs/style.md", "src/tax.py", None)]


def test_imports_that_never_loaded(repo):
    chain = {f"docs/{number}.md": f"Step {number}, then @{number + 1}.md\n" for number in range(2, 5)}
    repo.commit(
        {
            "CLAUDE.md": "@docs/1.md and @docs/none.md, not `@docs/code.md`. Ask @ann about @acme/ui or a@b.md.\n",
            "AGENTS.md": "No tool here follows @docs/other.md\n",
            "docs/1.md": "@2.md and @docs/style.md, and back to @../CLAUDE.md\n",
            **chain,
            "docs/5.md": "Too deep.\n",
            "docs/style.md": "Be brief.\n",
        }
    )
    run = repo.check()
    assert set(run.rules) == {"not-loaded"}
    assert found(run) == [
        ("CLAUDE.md", "docs/none.md", None),
        ("docs/1.md", "docs/style.md", "safe"),
        ("docs/4.md", "5.md", None),
    ]


def test_imports_count_towards_the_budget(repo):
    files = {".haive-lint.toml": "token-budget = 100\n", "CLAUDE.md": "@a.md @data.json\n", "data.json": "[]"}
    repo.commit({**files, "a.md": "Be brief. " * 30})
    assert repo.check().findings == []
    repo.commit({"data.json": json.dumps([1] * 60)})
    assert found(repo.check("--since", "HEAD~")) == [("CLAUDE.md", "length", None)]
    repo.commit({"a.md": "Be brief. " * 50})
    assert found(repo.check()) == [("a.md", "length", None)]


def test_a_skill_s_paths_start_at_its_folder(repo):
    body = "Run `${{CLAUDE_SKILL_DIR}}/scripts/{0}.py` or `scripts/{0}.py`, never `${{CLAUDE_SKILL_DIR}}/sample.py`.\n"
    folder = ".claude/skills/a"
    files = {f"{folder}/SKILL.md": skill("a", body), f"{folder}/references/more.md": f"# More\n\n{body}"}
    repo.commit({**{path: text.format("tax") for path, text in files.items()}, f"{folder}/scripts/tax.py": TAX})
    repo.move(f"{folder}/scripts/tax.py", f"{folder}/scripts/vat.py")
    assert repo.check("--fix").findings == []
    assert [repo.read(path) for path in files] == [text.format("vat") for text in files.values()]


def test_skills_commands_and_subagents_by_name(repo):
    text = "Run `/{0}`, or /{1}. Ask the `{2}` subagent. GET /{3} is a route, and `/tmp` a folder.\n"
    header = "---\nname: lead\ndescription: Leads\nskills:\n  - {0}\n---\nLead.\n"
    repo.commit(
        {
            "CLAUDE.md": text.format("ship-notes", "tidy", "checker", "tidy"),
            ".claude/skills/ship-notes/SKILL.md": skill("ship-notes"),
            ".claude/commands/tidy.md": "Sort the imports, and drop those that are not used.\n",
            ".claude/agents/check.md": skill("checker"),
            ".claude/agents/lead.md": header.format("ship-notes"),
        }
    )
    repo.move(".claude/skills/ship-notes", ".claude/skills/release-notes")
    repo.move(".claude/commands/tidy.md", ".claude/commands/sort.md")
    repo.write({".claude/agents/check.md": skill("auditor")})
    repo.git("add", "-A")
    assert len(repo.check("--staged", "--select=dead-reference").findings) == 4
    repo.check("--fix")
    assert repo.read("CLAUDE.md") == text.format("release-notes", "sort", "auditor", "tidy")
    assert repo.read(".claude/agents/lead.md") == header.format("release-notes")
    repo.commit()
    repo.commit({".claude/commands/sort.md": None})
    assert found(repo.check("--since", "HEAD~")) == [("CLAUDE.md", "sort", None)]


def test_the_product_s_own_command_is_no_agent_s(repo):
    files = {"CLAUDE.md": "Test `/status` in the chat.\n", "bot.py": 'HELP = "/status shows the queue"\n'}
    repo.commit({**files, ".claude/commands/status.md": "Sum up the branch.\n"})
    repo.commit({".claude/commands/status.md": None})
    assert repo.check().findings == []


def test_a_command_that_becomes_a_skill_keeps_its_name(repo):
    repo.commit({"CLAUDE.md": "Run `/ship`.\n", ".claude/commands/ship.md": "Ship it.\n"})
    repo.commit({".claude/commands/ship.md": None, ".claude/skills/ship/SKILL.md": skill("ship")})
    assert repo.check().findings == []


def test_a_plugin_s_manifest_may_keep_commands_in_any_folder(repo):
    manifest = "shop/.claude-plugin/plugin.json"
    repo.commit({"CLAUDE.md": "Run `/shop:ship`.\n", manifest: PLUGIN, "shop/commands/ship.md": "Ship it.\n"})
    repo.move("shop/commands/ship.md", "shop/calls/ship.md")
    repo.commit({manifest: '{"name": "shop", "commands": "./calls/"}', "shop/calls/pack.md": "Pack it.\n"})
    assert repo.check().findings == []
    for change in ({"shop/calls/ship.md": None}, {manifest: PLUGIN}):
        repo.commit(change)
        assert [each["subject"] for each in repo.check("--since", "HEAD~").findings] == ["ship"]
        repo.git("reset", "--hard", "HEAD~")


def test_a_command_in_a_group_that_becomes_a_skill_keeps_its_name(repo):
    repo.commit({"CLAUDE.md": "Run `/shop:pr:tidy`.\n", ".claude/commands/shop/pr/tidy.md": "Tidy it.\n"})
    repo.commit({".claude/commands/shop/pr/tidy.md": None, ".claude/skills/pr-tidy/SKILL.md": skill("shop:pr:tidy")})
    assert repo.check("--select=dead-reference").findings == []


def test_a_skill_that_becomes_a_page_of_another_does_not_name_its_old_folder(repo):
    body = "In the new project, put each widget in `widgets/`.\n"
    repo.commit({"starter/widgets/cart.ts": "", "skills/setup/SKILL.md": skill("setup")})
    repo.commit({"skills/widgets/SKILL.md": skill("widgets", body)})
    repo.move("skills/widgets/SKILL.md", "skills/setup/references/widgets.md")
    repo.commit()
    assert repo.check().findings == []


def test_a_flat_skill_loads_in_a_project_that_uses_openhands(repo):
    repo.commit({".agents/skills/tax.md": skill("tax", SAYS), "src/tax.py": TAX})
    assert [each["rule"] for each in repo.check().findings] == ["not-loaded"]
    repo.commit({".openhands/setup.sh": "make\n", ".openhands/microagents/repo.md": "Test `src/tax.py` first.\n"})
    assert repo.check().findings == []
    repo.move("src/tax.py", "src/vat.py")
    assert [each["rule"] for each in repo.check("--staged").findings] == ["dead-reference"] * 2


def test_kiro_s_and_serena_s_own_links(repo):
    steering = "---\ninclusion: fileMatch\nfileMatchPattern: '{0}/**/*.py'\n---\nSee #[[file:{0}/tax.py]].\n"
    memory = "Read `mem:{0}` and `mem:global/style`.\n"
    repo.commit(
        {
            ".kiro/steering/tax.md": steering.format("src"),
            ".serena/memories/core.md": memory.format("tax"),
            ".serena/memories/tax.md": "# Tax\n\nRound once, on the total of the invoice.\n",
            "src/tax.py": TAX,
        }
    )
    repo.move("src", "shop")
    repo.move(".serena/memories/tax.md", ".serena/memories/billing/tax.md")
    assert repo.check("--staged").rules == ["empty-glob", "broken-link", "broken-link"]
    repo.check("--fix")
    assert repo.read(".kiro/steering/tax.md") == steering.format("shop")
    assert repo.read(".serena/memories/core.md") == memory.format("billing/tax")


@pytest.mark.parametrize(
    "source, command", [(".rulesync/rules/overview.md", "rulesync generate"), (".ruler/AGENTS.md", "ruler apply")]
)
def test_the_source_of_generated_files_is_mended(repo, source, command):
    own = "Our own page. Rates and tax live under `src/tax.py` for now.\n"
    repo.commit({source: SAYS, "AGENTS.md": SAYS, "CLAUDE.md": f"# Claude\n\n{SAYS}", "src/tax.py": TAX})
    repo.commit({".cursorrules": own})
    repo.move("src/tax.py", "src/vat.py")
    run = repo.check("--fix")
    assert (repo.read(source), repo.read("AGENTS.md")) == (SAYS.replace("tax.py", "vat.py"), SAYS)
    assert repo.read(".cursorrules") == own.replace("tax.py", "vat.py")
    assert f"run `{command}` to regenerate AGENTS.md, CLAUDE.md" in run.err
    assert [(each["fix"], f"generated from {source}" in each["help"]) for each in run.findings] == [(None, True)]


@pytest.mark.parametrize(
    "text, says",
    [
        (f"<!-- Generated from rules/main.yml. Do not edit. -->\n{SAYS}", "this is generated from rules/main.yml:"),
        (f"# Ours\n\n<!-- BEGIN tools -->\n{SAYS}<!-- END tools -->\n", "this is generated:"),
    ],
)
def test_a_finding_in_generated_text_says_so(repo, text, says):
    repo.commit({"AGENTS.md": text, "src/tax.py": TAX})
    repo.move("src/tax.py", "src/vat.py")
    assert says in repo.lint("check").out
