"""What a release's manual showed still works, and what users stored with it still opens.

Each folder is named for a release's commit, and holds what that release added. A name leaves it only with an upgrade
step in CHANGELOG.md, and a stored file is never edited.
"""

import json
import os
import sys
from pathlib import Path

import pytest
from released import python_names, sample
from released.surface import surface
from reviewing import EVIDENCE, FILES, GUIDE, PAY, asked, drifts
from support import PROJECT

from haive_lint.formats.haive.samples import memory

HERE = Path(__file__).parent
ASKING = """
from haive_lint.plugin import Problem, Rule

def check(note, context):
    snapshot, store = context.snapshot, context.store
    assert snapshot.exists(note.path) and snapshot.read(note.path) and note.path in snapshot.matching(".ai/**")
    assert context.config and context.now and note in store.notes and note in store.named(note.id, note)
    yield Problem(note.span, subject="all", message="each is there")

RULE = Rule(name="asks", severity="error", summary="Asks", manual="Asks.", examples=(), check=check)
"""


def install(repo, entry_point, *folders):
    """Register a rule beside the repository, and return the environment that finds it."""
    metadata = {"METADATA": "Name: plugin\nVersion: 1\n", "entry_points.txt": f"[haive_lint.rules]\n{entry_point}\n"}
    repo.write({f"../site/plugin-1.dist-info/{name}": text for name, text in metadata.items()})
    return {"PYTHONPATH": os.pathsep.join(map(str, (*folders, repo.root.parent / "site", PROJECT)))}


def releases_with(name):
    folders = sorted(file.parent for file in HERE.glob(f"*/{name}"))
    assert folders
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


@releases_with("python.txt")
def test_its_documented_python_still_works(release):
    lines = filter(None, (release / "python.txt").read_text().splitlines())
    assert [line for line in lines if not python_names.holds(line)] == []


def test_a_rule_can_still_ask_its_context_for_what_the_manual_lists(repo):
    repo.write({**memory(), "../site/asking.py": ASKING})
    env = install(repo, "asks = asking:RULE")
    assert repo.spawn("haive-lint", "check", "--format=json", "--select=asks", env=env).findings[0]["subject"] == "all"


@releases_with("surface.json")
def test_every_documented_name_is_still_there(repo, release):
    sample.play(repo)
    today = surface(PROJECT, repo.root)
    released = json.loads((release / "surface.json").read_text())
    assert {part: sorted(set(names) - set(today[part])) for part, names in released.items()} == {
        part: [] for part in released
    }


@releases_with("baseline.json")
def test_its_config_baseline_and_comments_still_hold(repo, release):
    sample.play(repo)
    stored = {".haive-lint.toml": "config.toml", "accepted.json": "baseline.json", sample.REVIEWED: "reviewed.txt"}
    repo.commit({"memory.schema.json": "{}", **{path: (release / name).read_bytes() for path, name in stored.items()}})
    accepted = len(json.loads(repo.read("accepted.json"))["findings"])
    run = repo.lint("check")
    assert (run.code, f"nothing is broken ({accepted} in the baseline)" in run.out) == (0, True), run.text
    assert repo.lint("verify", sample.REVIEWED, "--now=2026-04-01").code == 0
    assert repo.read(sample.REVIEWED).count("haive-lint: reviewed") == 1


@releases_with("reviewed-passage.txt")
def test_its_review_of_a_passage_still_counts(repo, release):
    stored = (release / "reviewed-passage.txt").read_text()
    repo.commit({"jobs/AGENTS.md": stored, "jobs/nightly.py": "HOUR = 2\n"})
    assert repo.check().findings == asked(repo) == []
    assert repo.lint("verify", "jobs/AGENTS.md:3", "--now=2026-04-01").code == 0
    assert repo.read("jobs/AGENTS.md") == stored


def test_version_1_of_the_evidence_file_still_counts_and_is_watched(repo):
    stored = (HERE / "evidence-version-1.jsonl").read_bytes()
    repo.commit({**FILES, "AGENTS.md": GUIDE.replace("4310", "4620"), EVIDENCE: stored})
    assert repo.check().findings == asked(repo) == []
    repo.write({"src/pay.py": PAY.replace("3", "5")})
    assert drifts(repo) == ["is tried three times"]


@releases_with("haive_lint_untagged.py")
def test_its_example_plugin_still_works(repo, release):
    repo.write(memory())
    env = install(repo, "untagged = haive_lint_untagged:RULE", release)
    assert repo.spawn("haive-lint", "check", "--format=json", "--select=untagged", env=env).rules == ["untagged"]
    harness = "import haive_lint.testing as t, haive_lint_untagged as p; t.check_examples(p.RULE)"
    assert repo.spawn(sys.executable, "-c", harness, env=env).text == ""
