"""The MCP server through the official client."""

import asyncio
import json
import os
import shutil
import sys
from datetime import datetime

import pytest
from mcp import Client, StdioServerParameters
from reviewing import FILES, MOVED_PORT, answer_for, true
from stores import NOTE, TAX, anchored
from support import NOW, Repo

from haive_lint.mcp.server import build_server
from haive_lint.mcp.tools import Tools
from haive_lint.workspace.workspace import Workspace

PERSONAL = ".ai/memories/personal/2026-03-01-gotcha-salary.md"
ROLE = {
    "pilot/memory/consolidated.md": "# Learnings (High Priority)\n- [4x] Pin the compiler version\n\n"
    "# Learnings (Normal)\n- [1x] Staging resets every Monday\n\n# Preferences: Code\n- Use short paragraphs\n",
    "pilot/core/constraints.md": "# Constraints\n\nNever deploy on a Friday.\n",
}


@pytest.fixture
def shop(repo, monkeypatch):
    body = "# Round VAT once\n\nRound the invoice total. <private>hunter2 [[2026-01-01-gotcha-hunter2]]</private>"
    repo.commit({".gitignore": ".ai/memories/personal/\n", "src/tax.py": TAX, **anchored("src/tax.py", body=body)})
    [personal] = anchored(
        "src/tax.py", body="# My salary\n\nRound it up.", memory_id="2026-03-01-gotcha-salary"
    ).values()
    repo.write({PERSONAL: personal.replace("scope: team", "scope: personal")})
    monkeypatch.chdir(repo.root)
    return repo


def call(repo, tool, *, personal=False, records=False, **arguments):
    async def run():
        tools = Tools(Workspace(repo.root), datetime.fromisoformat(NOW), personal=personal, records=records)
        async with Client(build_server(tools)) as client:
            return await client.call_tool(tool, arguments)

    return asyncio.run(run())


def test_the_command_serves_its_tools_and_sees_each_change(shop):
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "haive_lint", "mcp", "--root", str(shop.root), "--now", NOW],
        cwd=shop.root / "src",
    )

    async def run():
        async with Client(command) as client:
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools if tool.annotations.read_only_hint] == [
                "brief",
                "search",
                "check",
                "review",
            ]
            assert [tool.name for tool in tools[3:]] == ["fix", "verify", "review", "answer", "new"]
            assert all(tool.output_schema and len(tool.description) < 300 for tool in tools)
            assert (await client.call_tool("check", {})).structured_content["findings"] == []
            shop.move("src/tax.py", "src/vat.py")
            checked = await client.call_tool("check", {"since": "HEAD", "paths": [NOTE]})
            [finding] = checked.structured_content["findings"]
            assert (finding["rule"], finding["fix"]) == ("anchor-path", "safe")
            assert "src/vat.py" in checked.content[0].text
            fixed = (await client.call_tool("fix", {})).structured_content
            assert (fixed["findings"], fixed["summary"]["fixed"], "src/vat.py" in shop.read(NOTE)) == ([], 1, True)

    asyncio.run(run())


def test_a_repository_that_is_made_or_removed_after_the_start_is_noticed(tmp_path):
    folder = Repo(tmp_path)
    folder.write({"src/tax.py": TAX, "AGENTS.md": "Sums are in `src/tax.py`.\n"})
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "haive_lint", "mcp"], cwd=tmp_path, env=dict(os.environ)
    )

    async def run():
        async with Client(command) as client:
            assert "not a git repository" in (await client.call_tool("check", {})).content[0].text
            folder.git("init", "-q")
            folder.commit()
            folder.move("src/tax.py", "src/vat.py")
            assert "src/vat.py" in (await client.call_tool("check", {})).content[0].text
            shutil.rmtree(tmp_path / ".git")
            assert "not a git repository" in (await client.call_tool("check", {})).content[0].text
            assert not (tmp_path / ".git").exists()

    asyncio.run(run())


def test_a_briefing_and_a_search_give_passages(shop):
    briefing = call(shop, "brief", task="Change how VAT is rounded", files=["src/tax.py"])
    [note] = briefing.structured_content["notes"]
    assert note["path"] == NOTE
    assert all("Round the invoice total" in text for text in (note["text"], briefing.content[0].text))
    [hit] = call(shop, "search", query="round").structured_content["notes"]
    assert (hit["path"], hit["line"], hit["end_line"]) == (NOTE, note["line"], note["end_line"])
    assert shop.git("status", "--short", "--ignored") == "!! .ai/memories/personal/"


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("brief", {"files": ["src/tax.py"]}),
        ("search", {"query": "round"}),
        ("check", {}),
        ("fix", {}),
        ("verify", {"notes": ["2026-03-01-gotcha-salar"]}),
    ],
)
def test_what_is_personal_stays_out_unless_it_is_asked_for(shop, tool, arguments):
    shop.move("src/tax.py", "src/vat.py")
    said = call(shop, tool, **arguments).model_dump_json()
    assert "salary" not in said and "hunter2" not in said
    shop.git("checkout", "--", NOTE)
    shop.write({PERSONAL: shop.read(PERSONAL).replace("src/vat.py", "src/tax.py")})
    assert "salary" in call(shop, tool, personal=True, **arguments).model_dump_json()


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("brief", {"files": ["../other"]}, "outside the root"),
        ("fix", {"paths": ["../other"]}, "outside the root"),
        ("new", {"type": "gotcha", "slug": "a", "body": "A", "paths": ["../other"]}, "outside the root"),
        ("new", {"type": "gotcha", "slug": "a", "body": "A", "paths": ["src/none.py"]}, "does not exist"),
        ("new", {"type": "rumour", "slug": "a", "body": "A"}, "not a type of memory"),
        ("check", {"since": "nowhere"}, "not a commit"),
        ("search", {}, "the query is empty"),
    ],
)
def test_bad_arguments_get_their_cause_and_change_nothing(shop, tool, arguments, said):
    result = call(shop, tool, **arguments)
    assert (result.is_error, said in result.content[0].text, shop.git("status", "--short")) == (True, True, ""), result


def test_a_new_memory_can_be_verified_while_its_anchor_holds(shop):
    draft = {
        "type": "decision",
        "slug": "cents",
        "body": "Keep cents.",
        "paths": ["src/tax.py"],
        "symbols": ["calc_tax"],
    }
    path = call(shop, "new", **draft).structured_content["path"]
    assert call(shop, "verify", notes=[path]).structured_content == {"verified": [path], "refused": []}
    assert "verified_at: '2026-03-10" in shop.read(path)
    shop.write({"src/tax.py": ""})
    refused = call(shop, "verify", notes=[path])
    assert refused.is_error and "calc_tax" in refused.content[0].text


def test_a_roles_other_files_and_its_high_priority_learnings(shop):
    shop.commit(ROLE)
    hits = call(shop, "search", query="deploy on Friday").structured_content["notes"]
    assert [hit["path"] for hit in hits] == ["pilot/core/constraints.md"]
    learnings = call(shop, "search", high_priority=True).structured_content["notes"]
    assert [each["text"] for each in learnings] == ["Pin the compiler version"]


def test_reads_are_recorded_on_request(shop):
    shop.commit(ROLE)
    call(shop, "search", records=True, query="staging resets")
    call(shop, "brief", records=True, files=["src/tax.py"])
    assert "[2x] Staging" in shop.read("pilot/memory/consolidated.md")
    [usage] = shop.root.glob(".ai/**/usage.json")
    assert json.loads(usage.read_text())["by_id"][NOTE.rpartition("/")[2][:-3]]["read_count"] == 1


def test_an_agent_reviews_and_answers_and_sees_nothing_private(shop):
    shop.commit(FILES)
    question = call(shop, "review", personal=True)
    assert "tool `answer`" in question.content[0].text and not {"hunter2", "salary"} & {
        *question.content[0].text.split()
    }
    answer = answer_for(question.structured_content["passages"], [MOVED_PORT, true("three times")])
    outcome = call(shop, "answer", **answer)
    assert (outcome.is_error, "no `evidence`" in outcome.content[0].text) == (True, True)
    assert outcome.structured_content["corrected"][0]["evidence"] == [{"path": "src/serve.py", "line": 2}]
    assert "port 4620" in shop.read("AGENTS.md")
