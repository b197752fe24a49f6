"""`review --with` and `--with-command`, with small programs for readers."""

import json
import os
import shlex
import sys

import pytest
from reviewing import EVIDENCE, FILES, GUIDE, MOVED_PORT, TRIED, asked, false, lines

READER = """
import json, pathlib, re, sys, time
question, log = sys.stdin.read(), pathlib.Path({log!r})
calls = [*json.loads(log.read_text()), {{"question": question, "arguments": sys.argv[1:], "files": {{
    str(path): path.read_text() for path in pathlib.Path().rglob("*") if path.is_file() and ".git" not in path.parts
}}}}]
log.write_text(json.dumps(calls))
step = {steps!r}[min(len(calls), len({steps!r})) - 1]
if isinstance(step, str):
    exec(step)
    sys.exit()
if question.startswith("{{"):
    passages = [(each["id"], each["text"]) for each in json.loads(question)["passages"]]
else:
    passages = re.findall(r"(?s)## Passage (\\w+)(.*?)(?=## Passage|\\Z)", question)
answers = [{{"id": id, "statements": [s for s in step if s["quote"] in text]}} for id, text in passages]
print(json.dumps({{"passages": answers}}))
"""


def reader(repo, *steps, name="reader"):
    """Each step is the statements to answer with, or Python to run in their place."""
    folder = repo.root.parent
    (folder / "calls.json").write_text("[]")
    (folder / name).write_text(f"#!{sys.executable}" + READER.format(log=str(folder / "calls.json"), steps=steps))
    (folder / name).chmod(0o755)
    return shlex.quote(str(folder / name))


def calls(repo):
    return json.loads((repo.root.parent / "calls.json").read_text())


@pytest.fixture
def shop(repo):
    repo.commit(FILES)
    return repo


def test_a_command_answers_and_a_second_run_has_nothing_to_ask(shop):
    command = reader(shop, [TRIED, MOVED_PORT])
    run = shop.lint("review", "--with-command", command)
    assert (run.code, "1 corrected, 1 confirmed" in run.out, "2 of 2" in run.err) == (0, True, True)
    assert "Lack of evidence" in json.loads(calls(shop)[0]["question"])["instructions"]
    assert shop.lint("review", "--with-command", command).out == "No passage needs a reader.\n"
    assert len(calls(shop)) == 1


def test_a_refusal_is_retried_once_with_its_reason(shop):
    bad = false("port 4310", "port 4620", {"paths": "src", "pattern": "nothing"})
    run = shop.lint("review", "--with-command", reader(shop, [TRIED, bad], [MOVED_PORT]))
    (again,) = json.loads(calls(shop)[1]["question"])["passages"]
    assert (run.code, "finds nothing" in again["facts"][0], "4620" in shop.read("AGENTS.md")) == (0, True, True)


def test_a_reader_that_keeps_failing_to_answer_is_asked_twice_and_no_more(shop):
    run = shop.lint("review", "--with-command", reader(shop, "print('I would rather not.')"))
    assert (run.code, len(calls(shop)), run.out.count("no JSON object")) == (1, 2, 2)


@pytest.mark.parametrize(
    ("step", "cause"), [("sys.exit('Please log in')", "Please log in"), ("time.sleep(60)", "within 3 seconds")]
)
def test_a_run_that_is_cut_short_keeps_its_batches_and_the_next_goes_on(repo, step, cause):
    repo.commit({"AGENTS.md": "".join(f"## Rule {number}\n\nMind rule {number}.\n\n" for number in range(13))})
    run = repo.lint("review", "--timeout", "3", "--with-command", reader(repo, [], step))
    assert (run.code, cause in run.err, len(lines(repo)), len(asked(repo))) == (2, True, 10, 3)
    assert "Reviewed 3 passages" in repo.lint("review", "--with-command", reader(repo, [])).out


@pytest.mark.parametrize(
    ("client", "program", "flags"),
    [("claude", "claude", "--tools Read,Grep,Glob"), ("cursor", "cursor-agent", "--mode ask")],
)
def test_a_client_is_started_read_only_in_a_copy_with_nothing_private(shop, monkeypatch, client, program, flags):
    reader(shop, "pathlib.Path('src/pay.py').write_text('')", [MOVED_PORT], name=program)
    monkeypatch.setenv("PATH", f"{shop.root.parent}{os.pathsep}{os.environ['PATH']}")
    secrets = {".claude/settings.json": '{"env": {"KEY": "hunter2"}}', ".env": "hunter2"}
    shop.commit({"AGENTS.md": f"{GUIDE}<private>hunter2</private>\n", "docs/a.md": "<private>hunter2", **secrets})
    shop.write({"untracked.txt": "hunter2", "CLAUDE.local.md": "hunter2"})
    assert shop.lint("review", "--with", client).code == 0
    first = calls(shop)[0]
    assert flags in " ".join(first["arguments"]) and "hunter2" not in json.dumps(first)
    assert first["files"]["src/pay.py"] == shop.read("src/pay.py") != ""


def test_a_client_that_is_missing_or_not_signed_in_gets_a_clear_error(shop, monkeypatch):
    monkeypatch.setenv("PATH", f"{shop.root.parent}{os.pathsep}{os.defpath}")
    assert "`cursor-agent` is not on the PATH" in shop.lint("review", "--with", "cursor").err
    reader(shop, "sys.exit('Authentication required')", name="cursor-agent")
    run = shop.lint("review", "--with", "cursor")
    assert (run.code, "cursor-agent login" in run.err, (shop.root / EVIDENCE).exists()) == (2, True, False)


def test_no_config_can_name_a_reader(shop):
    shop.write({".haive-lint.toml": 'with-command = "touch ran"\n'})
    assert (shop.lint("review").code, (shop.root / "ran").exists()) == (2, False)
