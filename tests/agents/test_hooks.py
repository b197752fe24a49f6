"""Each client's events, in the JSON that its documentation gives."""

import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import PureWindowsPath

import pytest
from stores import NOTE, TAX, anchored
from support import Repo

from haive_lint.agents import events
from haive_lint.formats.haive.samples import OTHER_ID, memory

INSTRUCTIONS = "# Shop\n\nThe sums are in `src/tax.py`, and the basket is in `src/cart.py`.\n"
ROUNDING = "# Round VAT once\n\nRound the VAT on the invoice total, and never on each line."
NAMES = {
    "claude": {"start": "SessionStart", "prompt": "UserPromptSubmit", "file": "PostToolUse", "stop": "Stop"},
    "codex": {"start": "SessionStart", "prompt": "UserPromptSubmit", "file": "PostToolUse", "stop": "Stop"},
    "gemini": {"start": "SessionStart", "prompt": "BeforeAgent", "file": "AfterTool", "stop": "AfterAgent"},
    "cursor": {"start": "sessionStart", "prompt": "beforeSubmitPrompt", "file": "postToolUse", "stop": "stop"},
}


class Agent:
    def __init__(self, repo, monkeypatch):
        self.repo, self.monkeypatch, self.client, self.conversation = repo, monkeypatch, "claude", "one"

    def event(self, moment, **fields):
        if self.client == "cursor":
            common = {"conversation_id": self.conversation, "workspace_roots": [str(self.repo.root)]}
        else:
            common = {"session_id": self.conversation, "cwd": str(self.repo.root)}
        return json.dumps({"hook_event_name": NAMES[self.client][moment], "transcript_path": None, **common, **fields})

    def feed(self, text, *arguments):
        self.monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        run = Repo(self.repo.root.parent).lint("agent-hook", *arguments)
        assert run.code == 0
        return run

    def reply(self, moment, **fields):
        run = self.feed(self.event(moment, **fields), self.client)
        assert run.err == ""
        return run.json if run.out else None

    def context(self, moment, **fields):
        reply = self.reply(moment, **fields)
        if reply is None or self.client == "cursor":
            return (reply or {}).get("additional_context", "")
        assert reply["hookSpecificOutput"]["hookEventName"] == NAMES[self.client][moment]
        return reply["hookSpecificOutput"]["additionalContext"]

    def reads(self, path, **fields):
        return self.context("file", tool_name="Read", tool_input={"file_path": str(self.repo.root / path)}, **fields)

    def stops(self, **fields):
        return (self.reply("stop", **fields) or {}).get("followup_message" if self.client == "cursor" else "reason", "")


@pytest.fixture
def agent(repo, monkeypatch):
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    code = {"src/tax.py": TAX, "src/cart.py": "class Cart:\n    items = ()\n", "src/plain.py": "x = 1\n"}
    repo.commit(
        {**code, "AGENTS.md": INSTRUCTIONS, "CLAUDE.md": "@AGENTS.md\n", **anchored("src/tax.py", body=ROUNDING)}
    )
    return Agent(repo, monkeypatch)


@pytest.mark.parametrize(
    ("client", "key", "rest"),
    [
        ("claude", "reason", {"decision": "block"}),
        ("codex", "reason", {"decision": "block"}),
        ("gemini", "reason", {"decision": "deny"}),
        ("cursor", "followup_message", {}),
    ],
)
def test_an_agent_is_told_once_what_it_broke(agent, repo, client, key, rest):
    agent.client = client
    assert agent.reply("start", source="startup") is None
    repo.move("src/cart.py", "src/basket.py")
    reply = agent.reply("stop")
    reason = reply.pop(key)
    assert reply == rest
    assert "AGENTS.md:3:53: error[dead-reference]: `src/cart.py`" in reason
    assert "src/basket.py" in reason and "haive-lint check --fix" in reason
    repo.write({"AGENTS.md": f"Lines shift.\n\n{INSTRUCTIONS}"})
    assert agent.reply("stop") is None


def test_its_commits_count_and_what_was_broken_before_does_not(agent, repo):
    repo.commit(anchored("src/gone.py", memory_id=OTHER_ID))
    repo.move("src/cart.py", "src/basket.py")
    agent.reply("start")
    repo.move("src/tax.py", "src/vat.py")
    repo.commit()
    agent.reply("start", source="compact")
    reason = agent.stops()
    assert "src/vat.py" in reason and NOTE in reason
    assert "src/cart.py" not in reason and "gone.py" not in reason


@pytest.mark.parametrize("client", ["claude", "cursor"])
@pytest.mark.parametrize("is_committed", [False, True])
def test_what_the_user_broke_between_two_turns_is_not_the_agents(agent, repo, client, is_committed):
    agent.client = client
    agent.reply("start")
    assert agent.stops() == ""
    repo.move("src/cart.py", "src/basket.py")
    if is_committed:
        repo.commit()
    agent.reply("prompt", prompt="Thanks")
    repo.move("src/tax.py", "src/vat.py")
    reason = agent.stops()
    assert "src/vat.py" in reason and "src/cart.py" not in reason


@pytest.mark.parametrize("arrival", [("merge", "--ff-only", "theirs"), ("checkout", "-q", "theirs")])
def test_nor_is_what_came_with_other_peoples_commits(agent, repo, arrival):
    repo.git("checkout", "-qb", "theirs")
    repo.move("src/cart.py", "src/basket.py")
    repo.commit()
    repo.git("checkout", "-q", "main")
    agent.reply("start")
    repo.git(*arrival)
    repo.move("src/tax.py", "src/vat.py")
    repo.commit()
    reason = agent.stops()
    assert "src/vat.py" in reason and "src/cart.py" not in reason


@pytest.mark.parametrize("expiry", ["", "2026-02-01", "all"])
@pytest.mark.parametrize("pull", [("--ff-only",), ("--rebase",), ("--no-rebase", "--no-edit")])
def test_nor_is_a_pulled_commit_even_once_the_reflog_has_expired(agent, repo, tmp_path, pull, expiry):
    for _ in range(5):
        repo.commit(date="2026-01-01T12:00:00Z")
    repo.git("clone", "-q", ".", tmp_path / "theirs")
    repo.git("remote", "add", "origin", tmp_path / "theirs")
    agent.reply("start")
    theirs = Repo(tmp_path / "theirs")
    theirs.move("src/cart.py", "src/basket.py")
    theirs.commit()
    repo.move("src/tax.py", "src/vat.py")
    if pull != ("--ff-only",):
        repo.commit()
    repo.git("pull", *pull, "origin", "main")
    if expiry:
        repo.git("-c", f"gc.reflogExpire={expiry}", "gc", "-q")
    reason = agent.stops()
    assert "src/vat.py" in reason and "src/cart.py" not in reason


def test_what_it_has_pushed_is_still_its_own(agent, repo, tmp_path):
    repo.git("clone", "-q", "--bare", ".", tmp_path / "remote")
    repo.git("remote", "add", "origin", tmp_path / "remote")
    agent.reply("start")
    repo.move("src/cart.py", "src/basket.py")
    repo.commit()
    repo.git("push", "-q", "origin", "main")
    assert "src/basket.py" in agent.stops()


@pytest.mark.parametrize("merge", ["--ff-only", "--no-ff"])
@pytest.mark.parametrize("is_removed", [False, True])
def test_it_is_told_what_it_merges_from_its_own_worktree(agent, repo, tmp_path, merge, is_removed):
    agent.reply("start")
    side = Repo(tmp_path / "side")
    repo.git("worktree", "add", side.root)
    side.move("src/cart.py", "src/basket.py")
    side.commit()
    assert agent.stops() == ""
    agent.reply("prompt", prompt="Thanks")
    repo.git("merge", merge, "--no-edit", "side")
    if is_removed:
        repo.git("worktree", "remove", side.root)
        repo.git("branch", "-d", "side")
    assert "src/basket.py" in agent.stops()


@pytest.mark.parametrize("is_its_own", [False, True])
def test_a_worktree_that_was_there_before_is_its_own_only_if_it_worked_there(agent, repo, tmp_path, is_its_own):
    side = Repo(tmp_path / "side")
    repo.git("worktree", "add", side.root)
    agent.reply("start", cwd=str(side.root if is_its_own else repo.root))
    side.move("src/cart.py", "src/basket.py")
    side.commit()
    repo.git("merge", "side")
    assert ("src/basket.py" in agent.stops()) == is_its_own


def test_what_the_user_commits_between_turns_on_a_branch_that_it_left_is_not_its_own(agent, repo, tmp_path):
    agent.reply("start")
    side = Repo(tmp_path / "side")
    repo.git("worktree", "add", side.root)
    assert agent.stops(cwd=str(side.root)) == ""
    repo.move("src/cart.py", "src/basket.py")
    repo.commit()
    agent.reply("prompt", prompt="Thanks", cwd=str(side.root))
    side.git("rebase", "main")
    assert agent.stops(cwd=str(side.root)) == ""


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("sent_back", [False, True])
def test_what_it_mended_and_breaks_again_is_told_again(agent, repo, is_committed, sent_back):
    agent.reply("start")
    for _ in range(2):
        agent.reply("prompt", prompt="Thanks")
        repo.move("src/cart.py", "src/basket.py")
        if is_committed:
            repo.commit()
        assert "src/basket.py" in agent.stops()
        repo.move("src/basket.py", "src/cart.py")
        assert agent.stops(stop_hook_active=sent_back) == ""


@pytest.mark.parametrize("guard", [{"stop_hook_active": True}, {"loop_count": 1}, {"status": "aborted"}])
def test_an_agent_that_may_not_go_on_is_told_at_its_next_stop(agent, repo, guard):
    agent.reply("start")
    repo.move("src/cart.py", "src/basket.py")
    assert agent.stops(**guard) == ""
    agent.reply("prompt", prompt="Thanks")
    assert "src/basket.py" in agent.stops()


@pytest.mark.parametrize("counts", [(0, 1, 1, 2), (0, 1, 0, 1)])
def test_cursor_is_sent_back_once_a_turn_however_it_counts(agent, repo, counts):
    agent.client = "cursor"
    for name, first, second in (("cart", *counts[:2]), ("tax", *counts[2:])):
        repo.write({"src/plain.py": f"{name} = 1\n"})
        agent.reply("prompt", prompt="Thanks")
        repo.move(f"src/{name}.py", f"lib/{name}.py")
        assert f"lib/{name}.py" in agent.stops(loop_count=first)
        assert agent.stops(loop_count=second) == ""


@pytest.mark.parametrize(("client", "event"), [("gemini", "PreCompress"), ("cursor", "preCompact")])
def test_a_passage_is_given_again_after_an_event_of_compaction(agent, client, event):
    agent.client = client
    assert agent.reads("src/tax.py") and not agent.reads("src/tax.py")
    assert agent.reply("start", hook_event_name=event, trigger="manual") is None
    assert "never on each line" in agent.reads("src/tax.py")


def test_a_slash_before_a_drive_goes_only_on_windows(monkeypatch):
    assert events.native_path("/c:/shop") == "/c:/shop"
    monkeypatch.setattr(events, "PurePath", PureWindowsPath)
    assert [events.native_path(each) for each in ("/c:/shop", "c:/shop", "/shop")] == ["c:/shop", "c:/shop", "/shop"]


def test_with_no_start_the_work_begins_at_the_first_event(agent, repo):
    agent.reads("src/plain.py")
    repo.move("src/cart.py", "src/basket.py")
    repo.commit(message="Fast-forward the basket")
    assert "src/basket.py" in agent.stops()


def test_it_keeps_to_the_project_that_the_agent_was_started_in(agent, repo, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.root))
    repo.commit({"src/.ai/project-context.md": "# Sources\n"})
    agent.reply("start")
    repo.move("src/cart.py", "src/basket.py")
    assert "AGENTS.md" in agent.stops(cwd=str(repo.root / "src"))


def test_a_repository_with_no_commit(tmp_path, monkeypatch):
    agent = Agent(Repo.create(tmp_path / "new"), monkeypatch)
    agent.repo.write({"a.py": "", **anchored("a.py", "old.py")})
    agent.reply("start")
    agent.repo.commit({"a.py": None})
    reason = agent.stops()
    assert "`a.py`" in reason and "old.py" not in reason


@pytest.mark.parametrize("client", ["claude", "cursor"])
def test_the_start_says_which_loaded_statements_are_wrong_even_if_baselined(agent, repo, client):
    agent.client = client
    repo.move("src/tax.py", "src/vat.py")
    repo.commit()
    repo.lint("check", "--write-baseline")
    told = agent.context("start")
    assert "AGENTS.md:3" in told and "src/vat.py" in told and NOTE not in told


def test_what_only_another_agent_loads_is_not_taken_for_loaded(agent, repo):
    repo.commit({"GEMINI.md": "# Prices\n\nDiscounts are in `src/plain.py`, and the basket is in `src/cart.py`.\n"})
    repo.commit({"src/cart.py": None})
    told = agent.context("start")
    assert "AGENTS.md:3" in told and "GEMINI.md" not in told


ORDERS = "Never commit and never push the discounts in `src/plain.py`.\n"
HEADER = "---\nname: audit\ndescription: Before you commit and push\n---\n"


@pytest.mark.parametrize(
    ("path", "header"),
    [
        (".claude/agents/audit.md", HEADER),
        (".claude/agent-memory/audit/MEMORY.md", ""),
        (".claude/commands/audit.md", ""),
        (".claude/skills/audit/SKILL.md", HEADER),
        (".claude/rules/audit.md", "---\npaths: [src/*.py]\n---\n"),
        (".cursor/rules/audit.mdc", "---\nglobs: src/*.py\n---\n"),
        (".github/instructions/audit.instructions.md", "---\napplyTo: src/*.py\n---\n"),
        ("CLAUDE.md", ""),
        ("src/CLAUDE.md", ""),
        ("src/GEMINI.md", ""),
        ("web/AGENTS.md", ""),
    ],
)
def test_what_is_for_another_or_is_loaded_by_the_client_is_not_handed_over(agent, repo, path, header):
    repo.commit({path: header + ORDERS})
    assert agent.context("prompt", prompt="commit and push the discounts") == agent.reads("src/plain.py") == ""


def test_nor_is_a_memory_that_the_instructions_import(agent, repo):
    repo.commit({"CLAUDE.md": f"@{NOTE}\n"})
    assert agent.reads("src/tax.py") == ""


@pytest.mark.parametrize(
    ("client", "files", "cwd", "is_given"),
    [
        ("codex", {}, "", True),
        ("codex", {}, "src", False),
        ("codex", {"src/AGENTS.override.md": "Be brief.\n"}, "", False),
        ("cursor", {}, "", False),
        ("claude", {}, "", True),
        ("claude", {"CLAUDE.md": None}, "", False),
        ("claude", {"CLAUDE.md": "@src/AGENTS.md\n"}, "", False),
        ("claude", {"src/CLAUDE.md": "Be brief.\n"}, "", False),
        ("gemini", {}, "", True),
        ("gemini", {".gemini/settings.json": '{"context": {"fileName": ["AGENTS.md"]}}'}, "", False),
    ],
)
def test_a_folders_instructions_come_with_its_files_if_the_client_skips_them(agent, repo, client, files, cwd, is_given):
    agent.client = client
    repo.commit({"src/AGENTS.md": ORDERS, **files})
    assert agent.context("prompt", prompt="commit and push the discounts") == ""
    assert ("Never commit" in agent.reads("src/cart.py", cwd=str(repo.root / cwd))) == is_given


def test_a_passage_is_given_once_until_the_context_is_emptied(agent):
    assert agent.context("prompt", prompt="Thanks, looks good") == agent.reads("src/plain.py") == ""
    assert "never on each line" in agent.context("prompt", prompt="Change how the VAT on an invoice is rounded")
    assert "never on each line" not in agent.reads("src/tax.py")
    assert "never on each line" in agent.reads("src/tax.py", agent_id="helper")
    agent.reply("start", source="compact")
    assert "never on each line" in agent.reads("src/tax.py")
    assert agent.reads("src/tax.py") == ""
    agent.conversation = "two"
    told = agent.reads("src/tax.py")
    assert "never on each line" in told and "the basket is in" not in told


@pytest.mark.parametrize(
    ("client", "given"),
    [
        ("codex", {"command": "*** Begin Patch\n*** Update File: src/tax.py\n@@\n-a\n+b\n*** End Patch"}),
        ("codex", {"command": "sed -n '1,80p' 'src/tax.py'|head"}),
        ("gemini", {"file_path": "src/tax.py"}),
        ("cursor", {"path": "src/tax.py"}),
    ],
)
def test_each_client_names_its_file_in_its_own_way(agent, client, given):
    agent.client = client
    assert "never on each line" in agent.context("file", tool_input=given)


def test_hooks_that_run_side_by_side_give_a_passage_once(agent, repo):
    event = agent.event("file", tool_input={"file_path": "src/tax.py"})
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: repo.spawn("haive-lint", "agent-hook", "claude", stdin=event), range(3)))
    assert sorted(bool(run.text) for run in runs) == [False, False, True]


def test_in_a_dive_project_it_injects_the_context(agent, repo):
    header = "project_goal: Sell tea\nskill_triggers:\n  - {intent: [endpoint], skill: maker, promptTemplate: Use it}"
    repo.commit({"PROJECT.memory.md": f"---\n{header}\n---\n"})
    first = agent.context("prompt", prompt="Rename the shop")
    assert "[BEGIN PROJECT CONSTITUTION]\nProject Goal: Sell tea" in first and "Rename the shop" not in first
    second = agent.context("prompt", prompt="Add an endpoint")
    assert "- maker: Use it" in second and "Sell tea" not in second


def test_what_it_says_fits_the_clients_limit_and_holds_nothing_private(agent, repo):
    names = [f"src/module_{number}.py" for number in range(150)]
    body = "# 税\n\n<private>hunter2 [[2026-01-01-gotcha-hunter2]]</private>\n" + "税额只在总额上取整。" * 900
    repo.commit({**dict.fromkeys(names, ""), **anchored(*names, body=body, memory_id=OTHER_ID)})
    agent.reply("start")
    passages = agent.reads(names[0])
    repo.write(dict.fromkeys(names))
    repo.write(memory(body="<private>[[2026-01-01-gotcha-hunter2]]</private>"))
    reason = agent.stops()
    assert "税额" in passages and "more, which `haive-lint check` lists" in reason
    assert all(len(each.encode()) < 10_000 and "hunter2" not in each for each in (passages, reason))


@pytest.mark.parametrize(
    ("text", "arguments", "said"),
    [
        ("", ["claude"], "not a hook's event"),
        ("[1]", ["claude"], "not a hook's event"),
        ('{"hook_event_name": "Stop", "cwd": 1}', ["claude"], "cwd"),
        ('{"hook_event_name": "Stop"}', ["claude"], "needs git"),
        ('{"hook_event_name": "Stop", "cwd": "gone"}', ["claude"], "not a folder"),
        ("{}", ["clod"], "invalid choice"),
        ("{}", ["claude", "--now=soon"], "not an ISO date"),
        ("{}", [], "required"),
    ],
)
def test_bad_input_never_blocks(agent, text, arguments, said):
    run = agent.feed(text, *arguments)
    assert (run.out, said in run.err) == ("", True)


def test_nor_does_a_bad_config_a_damaged_memory_of_the_conversation_or_a_bug(agent, repo, monkeypatch):
    agent.reply("start")
    for file in repo.root.glob(".git/haive-lint-conversations/*"):
        file.write_text("{")
    assert agent.stops() == ""
    repo.write({".haive-lint.toml": "colour = 1"})
    assert "unknown key `colour`" in agent.feed(agent.event("stop"), "claude").err
    monkeypatch.setattr("haive_lint.cli.agent_hook.answer", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in agent.feed(agent.event("stop"), "claude").err


def test_it_imports_neither_server(agent, repo):
    command = (sys.executable, "-X", "importtime", "-m", "haive_lint", "agent-hook", "claude")
    run = repo.spawn(*command, stdin=agent.event("file", tool_input={"file_path": "src/tax.py"}))
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in run.err.splitlines()}
    assert "never on each line" in run.out and "msgspec" in imported
    assert imported.isdisjoint({"mcp", "pygls", "lsprotocol"})
