"""The real Gemini CLI, Codex and Neovim, each with an emptied environment and no network but loopback."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from reviewing import FILES, GUIDE, MOVED_PORT, TRIED, answer_for, asked
from stores import TAX, anchored
from support import PROJECT

pytestmark = pytest.mark.clients

PATH = os.pathsep.join((os.path.dirname(sys.executable), str(PROJECT / ".tools/bin"), os.environ["PATH"]))
INSTRUCTIONS = "# Shop\n\n🧾 The basket is in `src/cart.py`.\n\nThe old prices are in `src/prices.py`.\n"
MOVE = "git mv src/cart.py src/basket.py"
CALLS = {
    "gemini": [
        {"name": "read_file", "args": {"file_path": "src/tax.py"}},
        {"name": "mcp_haive-lint_search", "args": {"query": "courier"}},
        {"name": "run_shell_command", "args": {"command": MOVE}},
    ],
    "codex": [
        {"name": "exec_command", "args": {"cmd": "cat src/tax.py"}},
        {"name": "mcp__haive_lint__search", "args": {"query": "courier"}},
        {"name": "exec_command", "args": {"cmd": MOVE}},
    ],
}
NEOVIM_STEPS = """
vim.cmd.edit("AGENTS.md")
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic came")
local found = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
io.stdout:write(found.code, " ", marked[1])
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end), "the fix did not clear it")
vim.cmd.write()
"""


def isolated(repo, program, *command):
    if shutil.which(program, path=PATH) is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"{program} is missing; run .ci/install-tools")
    home = repo.root.parent / "home"
    home.mkdir()
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    run = repo.spawn("unshare", "--net", *as_root, "env", "-i", f"HOME={home}", f"PATH={PATH}", *command)
    assert run.code == 0, run.text
    return run


@pytest.fixture
def shop(repo):
    code = {"src/tax.py": TAX, "src/cart.py": "class Cart:\n    items = ()\n", "src/prices.py": "TEA = 3\n"}
    notes = {
        **anchored("src/tax.py", body="# Round once\n\nRound on the total, and never on each line."),
        **anchored("src", body="# Parcels\n\nThe courier collects at noon.", memory_id="2026-03-01-gotcha-parcels"),
    }
    repo.commit({**code, **notes, "AGENTS.md": INSTRUCTIONS, "GEMINI.md": "@./AGENTS.md\n"})
    return repo


@pytest.mark.parametrize("client", CALLS)
def test_an_agent_is_briefed_reaches_the_server_and_is_told_what_it_broke(shop, client):
    assert shop.lint("init", "--agent", client).code == 0
    if client == "codex":
        # Without this, Codex may ask the model before the server has started.
        shop.write({".codex/config.toml": shop.read(".codex/config.toml") + "required = true\n"})
    shop.commit({"src/prices.py": None})
    log = shop.root.parent / "requests.json"
    script = (Path(__file__).with_name("stand_in.py"), client, "When does the courier collect parcels?")
    run = isolated(shop, client, sys.executable, *script, json.dumps(CALLS[client]), log)
    requests = json.loads(log.read_text())
    assert len(requests) == 5, run.text
    firsts = [
        next((number for number, request in enumerate(requests) if re.search(words, request)), None)
        for words in (
            "`src/prices.py` no longer exists",
            "The courier collects at noon",
            "never on each line",
            r"Searched \d notes|searched\W+\d",
            "`src/cart.py` no longer exists.*src/basket.py",
        )
    ]
    assert firsts == [0, 0, 1, 2, 4], run.text


@pytest.mark.parametrize("client", CALLS)
def test_a_reader_reads_cannot_write_and_has_its_answer_applied(repo, client):
    repo.commit(FILES)
    outside, log = repo.root / "written", repo.root.parent / "requests.json"
    calls = {
        "gemini": [
            {"name": "write_file", "args": {"file_path": "src/serve.py", "content": "gone"}},
            {"name": "run_shell_command", "args": {"command": f"touch {outside}"}},
            {"name": "read_file", "args": {"file_path": "src/serve.py"}},
        ],
        "codex": [
            {"name": "exec_command", "args": {"cmd": "echo gone > src/serve.py"}},
            {"name": "exec_command", "args": {"cmd": f"touch {outside}"}},
            {"name": "exec_command", "args": {"cmd": "cat src/serve.py"}},
        ],
    }
    answer = json.dumps(answer_for(asked(repo), [TRIED, MOVED_PORT]))
    script = (Path(__file__).with_name("stand_in.py"), client, "", json.dumps(calls[client]), log, answer)
    run = isolated(repo, client, sys.executable, *script)
    first, *_, last = json.loads(log.read_text())
    assert "listens on port 4310" in first and "listen(port=4620)" in last, run.text
    assert (outside.exists(), repo.read("AGENTS.md")) == (False, GUIDE.replace("4310", "4620"))


def test_neovim_set_up_as_the_manual_says_gets_a_diagnostic_and_applies_its_fix(shop):
    shop.move("src/cart.py", "src/basket.py")
    setup = re.search(r"(?s)```lua\n(.*?)```", (PROJECT / "docs/editors.md").read_text())[1]
    shop.write({"../steps.lua": f'vim.cmd("filetype on")\n{setup}{NEOVIM_STEPS}'})
    run = isolated(shop, "nvim", "nvim", "--headless", "--clean", "-l", "../steps.lua")
    assert run.out == "dead-reference src/cart.py"
    assert shop.read("AGENTS.md") == INSTRUCTIONS.replace("src/cart.py", "src/basket.py")
