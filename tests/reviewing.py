"""A small project with statements that only a reader can check, and ways to answer for them."""

import json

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
