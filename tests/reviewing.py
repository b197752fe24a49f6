"""A small project with statements that only a reader can check, and ways to answer for them."""

import json
import shlex
import sys

EVIDENCE = ".haive-lint-evidence.jsonl"
PAY = "def pay(order):\n    for attempt in range(3):\n        charge(order)\n"
SERVE = "def serve():\n    listen(port=4620)\n"
GUIDE = (
    "# Shop\n\n## Payments\n\nA payment is tried three times. Refunds take a week.\n\n"
    "## Serving\n\nThe server listens on port 4310 by default.\n"
)
FILES = {"AGENTS.md": GUIDE, "src/pay.py": PAY, "src/serve.py": SERVE}
TRIES = {"paths": "src/*.py", "pattern": r"attempt in range\(\d+\)"}
PORT = {"paths": "src/*.py", "pattern": r"port=\d+"}


def true(quote, *evidence):
    return {"quote": quote, "verdict": "true", "evidence": list(evidence)}


def false(quote, replacement, *evidence):
    return {"quote": quote, "verdict": "false", "replacement": replacement, "evidence": list(evidence)}


TRIED, MOVED_PORT = true("is tried three times", TRIES), false("port 4310", "port 4620", PORT)


def asked(repo, *options):
    return repo.lint("review", "--format", "json", *options).json["passages"]


def answer_for(passages, statements):
    """Give each statement to the passages that have its quote, and no statement to the others."""

    def has(passage, statement):
        return statement["quote"] in " ".join(passage["text"].split())

    return {
        "passages": [{"id": each["id"], "statements": [s for s in statements if has(each, s)]} for each in passages]
    }


def hand_in(repo, data, *options):
    file = repo.root.parent / "answer.json"
    file.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return repo.lint("review", "--answer", file, *options)


def answer(repo, *statements, only=""):
    passages = [each for each in asked(repo, "--limit", "1000") if only in each["text"]]
    return hand_in(repo, answer_for(passages, statements))


def reviewed(repo, files=FILES, statements=(TRIED, MOVED_PORT)):
    repo.commit(files)
    run = answer(repo, *statements)
    assert run.code == 0, run.text
    repo.commit()
    return repo


def drifts(repo, *options):
    return [each["subject"] for each in repo.check(*options).findings if each["rule"] == "passage-drift"]


def lines(repo):
    return [json.loads(line) for line in repo.read(EVIDENCE).splitlines()]


READER = """
import json, os, pathlib, re, sys, time
question, log = sys.stdin.read(), pathlib.Path({log!r})
calls = [*json.loads(log.read_text()), {{"question": question, "arguments": sys.argv[1:],
"environment": dict(os.environ), "files": {{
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
