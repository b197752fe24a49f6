"""`check --fix --interactive`"""

import io
import json
import os
import subprocess
import sys

import pytest

from haive_lint.formats.haive.samples import memory, memory_path

CODE = "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n"
BODY = "One is `src/tax.py`.\n\nTwo is `src/tax.py`.\n\nThree is `src/tax.py`."


@pytest.fixture
def answer(repo, monkeypatch):
    def run(answers, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
        return repo.lint("check", "--fix", "--interactive", *arguments)

    return run


@pytest.fixture
def moved(repo):
    """The anchor has a safe fix, and each of three sentences an unsafe one."""
    repo.commit({"src/tax.py": CODE, **memory("anchor:\n  paths: [src/tax.py]", BODY)})
    repo.commit({"src/tax.py": None, "src/vat.py": CODE})
    return repo


def mended(repo):
    text = repo.read(memory_path())
    assert "[src/vat.py]" in text
    return [word for word in ("One", "Two", "Three") if f"{word} is `src/vat.py`" in text]


@pytest.mark.parametrize(
    ("answers", "taken"),
    [
        ("y\nn\ny\n", ["One", "Three"]),
        ("\ufeff\r\nwhat\r\nYes\r\nq\r\ny\r\n", ["Two"]),
        ("y", ["One"]),
        ("n\na\n", ["Two", "Three"]),
        ("", []),
    ],
)
def test_each_unsafe_fix_is_asked_about_and_stopping_keeps_the_rest(moved, answer, answers, taken):
    run = answer(answers, "--format", "json")
    assert mended(moved) == taken
    assert (run.json["summary"]["fixed"], len(run.findings)) == (1 + len(taken), 3 - len(taken))
    assert "+One is `src/vat.py`." in run.err


@pytest.mark.parametrize("note", ["prose", "anchor", "symbol"])
def test_any_candidate_can_be_taken(repo, answer, note):
    notes = {
        "prose": {"AGENTS.md": "Tax is in `src/tax.py`.\n"},
        "anchor": memory("anchor:\n  paths: [src/tax.py]"),
        "symbol": memory("anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]"),
    }[note]
    repo.commit({"src/tax.py": CODE, **notes})
    repo.commit({"src/tax.py": None, "eu/tax.py": CODE, "us/tax.py": CODE})
    run = answer("y\n3\n2\n")
    assert (run.code, run.err.count("Which one? 1 to 2")) == (0, 3)
    assert "us/tax.py" in repo.read(*notes) and "eu/tax.py" not in repo.read(*notes)


def test_with_diff_nothing_is_written(moved, answer):
    assert "+Two is" in (out := answer("n\ny\n", "--diff").out) and "+One is" not in out
    assert moved.git("status", "--short") == ""


def test_a_question_shows_no_line_of_a_config(repo, answer):
    config = {"mcpServers": {"tax": {"command": "python", "args": ["src/tax.py"], "env": {"KEY": "hunter2"}}}}
    repo.commit({"src/tax.py": CODE, ".mcp.json": json.dumps(config)})
    repo.commit({"src/tax.py": None, "eu/tax.py": CODE, "us/tax.py": CODE})
    assert "hunter2" not in answer("1\n").text
    assert "eu/tax.py" in repo.read(".mcp.json")


@pytest.mark.parametrize("options", [(), ("--fix", "--unsafe-fixes")])
def test_options_that_leave_nothing_to_ask_are_refused(repo, options):
    run = repo.lint("check", "--interactive", *options)
    assert (run.code, "needs --fix" in run.err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_on_a_terminal_end_of_input_keeps_what_was_accepted(moved):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"n\ny\n\x04")
    command = [sys.executable, "-m", "haive_lint", "check", "--fix", "--interactive"]
    done = subprocess.run(command, cwd=moved.root, stdin=terminal, capture_output=True, check=False, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (done.stderr.count(b"Apply it?"), mended(moved)) == (3, ["Two"])
