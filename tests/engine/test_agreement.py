"""One answer, however it is asked: by the hook, by `--since`, by a whole check, and with or without the cache."""

import io
import random
from collections import Counter
from contextlib import chdir, redirect_stdout

import pytest
from statements import STALE, package
from stories import TAX

from haive_lint.cli.main import main
from haive_lint.formats.haive.samples import memory

SEEDS, STEPS = 10, 20
HANDLER = "class {}Handler:\n    pass\n"
ANCHORED = {"src/vat.py": TAX.replace("calc_tax", "calc_vat"), "Makefile": "lint:\n\truff check\n"}
NOTE = memory("anchor:\n  paths: [src/vat.py]\n  symbols: [calc_vat]", "Run `make lint`; see [it](/src/vat.py).")


def random_step(chance, repo, cases):
    """Return a change to what one of the statements rests on, or to the note that makes them."""
    said, code, change, _ = chance.choice(cases)
    path = chance.choice([each for each in repo.git("ls-files").splitlines() if not each.endswith(".md")] or ["x.py"])
    text = repo.read(path) if (repo.root / path).exists() else ""
    lines, note = text.splitlines(keepends=True), repo.read("AGENTS.md")
    return chance.choice(
        [
            change,
            change,
            dict.fromkeys(change.keys() - code.keys()) | code,
            dict.fromkeys(change.keys() - code.keys()) | code,
            ANCHORED,
            {path: None},
            {path: None, f"moved/{path}": text},
            {f"copy/{path}": text},
            {path: "".join(line for line in lines if chance.random() < 0.7)},
            {path: f"{text}# {chance.random()}\n"},
            {"AGENTS.md": note.replace(said, "") if said in note else f"{note}\n{said}\n"},
        ]
    )


def alarms(run):
    return Counter((each["path"], each["rule"], each["subject"]) for each in run.alarms)


def plain_hook(repo, *options):
    with chdir(repo.root), redirect_stdout(io.StringIO()) as out:
        return main(["hook", *options]), out.getvalue()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_way_to_ask_agrees_after_each_step(repo, monkeypatch, seed):
    # Between them, the seeds have every kind of statement.
    chance, cases = random.Random(seed), list(STALE.values())[seed::SEEDS]
    for _, code, _, _ in cases:
        repo.write(code)
    repo.commit({"AGENTS.md": "".join(f"# Part\n\n{case[0]}\n\n" for case in cases), **ANCHORED, **NOTE})
    before = alarms(repo.check())
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    for _ in range(STEPS):
        step = random_step(chance, repo, cases)
        repo.write({path: text for path, text in step.items() if text is not None or (repo.root / path).exists()})
        repo.git("add", "-A")
        assert plain_hook(repo) == plain_hook(repo, "--no-cache"), step
        staged = alarms(repo.check("--staged"))
        repo.commit()
        whole = repo.check()
        assert whole == repo.check("--no-cache"), step
        assert staged == alarms(repo.check("--since", "HEAD~")), step
        # Only the change that adds them is told of words that never resolved.
        known = Counter({each: count for each, count in staged.items() if each[1] != "unknown-reference"})
        assert known == alarms(whole) - before, step
        before = alarms(whole)


@pytest.mark.parametrize(
    ("said", "steps"),
    [
        (
            "We fetch with `axios`.",
            [
                {"package.json": package(dependencies={"axios": "1"}), "api.js": 'import axios from "axios"\n'},
                {"package.json": package()},
                {"api.js": "fetch('/')\n"},
            ],
        ),
        (
            "Tests run with `jest`.",
            [
                {"package.json": package(devDependencies={"jest": "29"}), "ci.sh": "jest --ci\n"},
                {"package.json": package()},
                {"ci.sh": "vitest\n"},
            ],
        ),
        (
            "There are 3 handlers in `src/handlers/`.",
            [
                {"src/handlers/all.py": "".join(map(HANDLER.format, ("Get", "Put", "Cut")))},
                {"src/handlers/all.py": "".join(map(HANDLER.format, ("Get", "Put", "Cut", "Post")))},
            ],
        ),
    ],
)
def test_the_last_of_several_steps_is_blamed(repo, said, steps):
    repo.write({"AGENTS.md": f"{said}\n"})
    for step in steps[:-1]:
        repo.commit(step)
        assert repo.check("--staged").findings == repo.check().findings == []
    repo.write(steps[-1])
    repo.git("add", "-A")
    staged = alarms(repo.check("--staged"))
    repo.commit()
    assert staged == alarms(repo.check("--since", "HEAD~")) == alarms(repo.check())
    assert len(staged) == 1
