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


def assert_every_way_to_ask_finds(repo, expected):
    """For what is in the working tree. The hook has a watchlist from the commit before."""
    assert alarms(repo.check()) == expected
    repo.git("add", "-A")
    assert plain_hook(repo) == plain_hook(repo, "--no-cache")
    assert alarms(repo.check("--staged")) == expected
    repo.commit(message="Break it")
    assert alarms(repo.check("--since", "HEAD~")) == alarms(repo.check()) == expected
    assert not expected or "Break it" in repo.lint("check").out


HOOK = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "%s"}]}]}}'


@pytest.mark.parametrize(
    ("path", "text", "subject"),
    [
        (".claude/settings.json", HOOK % "$CLAUDE_PROJECT_DIR/bin/lint.sh", "bin/lint.sh"),
        ("AGENTS.md", "Run `./bin/lint.sh` first.\n", "./bin/lint.sh"),
        (".claude/settings.json", HOOK % "bash bin/lint.sh", None),
        ("AGENTS.md", "Run `chmod +x bin/lint.sh && ./bin/lint.sh`.\n", None),
    ],
)
def test_a_script_that_loses_its_executable_bit(repo, monkeypatch, path, text, subject):
    repo.commit({path: text, "bin/lint.sh": "ruff check\n"})
    assert repo.check().findings == []
    (repo.root / "bin/lint.sh").chmod(0o755)
    repo.commit()
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    plain_hook(repo)
    (repo.root / "bin/lint.sh").chmod(0o644)
    assert_every_way_to_ask_finds(repo, Counter([(path, "dead-reference", subject)] if subject else []))


def test_a_disk_that_keeps_no_executable_bit_takes_none_away(repo):
    repo.commit({"AGENTS.md": "Run `./lint.sh`.\n", "lint.sh": "ruff check\n"})
    repo.git("config", "core.fileMode", "false")
    repo.git("update-index", "--chmod=+x", "lint.sh")
    repo.commit()
    repo.write({"lint.sh": "ruff check .\n"})
    assert_every_way_to_ask_finds(repo, Counter())


ADVICE = "Round the tax once, on the total.\n"


@pytest.mark.parametrize(
    ("versions", "new", "is_left_behind"),
    [
        ([ADVICE] * 3, f"{ADVICE}Use cents.\n", True),
        (["Round it.\n", ADVICE], f"{ADVICE}Use cents.\n", True),
        ([ADVICE], f"{ADVICE}Use cents.\n", False),
        ([ADVICE] * 3, "@GEMINI.md\n", False),
        (["Read `AGENTS.md`.\n"] * 3, "Read `AGENTS.md`.\nPlan first.\n", False),
    ],
    ids=["same for a while", "edited together", "copied to start from", "replaced by an import", "two pointers"],
)
def test_a_copy_that_is_left_behind(repo, monkeypatch, versions, new, is_left_behind):
    for text in versions:
        repo.commit({"CLAUDE.md": text, "GEMINI.md": text, "AGENTS.md": "# Shop\n"})
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    plain_hook(repo)
    repo.write({"CLAUDE.md": new})
    assert_every_way_to_ask_finds(repo, Counter([("GEMINI.md", "stale-copy", "CLAUDE.md")] * is_left_behind))
    repo.write({"GEMINI.md": "Keep it short.\n"})
    assert repo.check().findings == []
