"""What is broken is found however history was put together, and what can't be checked is said."""

import json
import os
import random

import pytest
from stores import NOTE, anchored, healthy
from stories import REFUND, SHIPPING, TAX
from support import Repo

from haive_lint.formats.haive.samples import memory

START = {
    "src/a.py": TAX,
    "src/b.py": SHIPPING,
    "src/c.py": REFUND,
    "Makefile": "lint:\n\truff check\n",
    "AGENTS.md": "# Shop\n",
}
CLAIMS = ["Sums are in `src/a.py`.", "Call `ship()` last.", "Run `make lint` first.", "See [refunds](src/c.py)."]
CHANGES = [
    {"src/a.py": None, "lib/a.py": TAX},
    {"src/b.py": SHIPPING.replace("def ship", "def send")},
    {"Makefile": "check:\n\truff check\n"},
    {"src/c.py": None},
    {"notes.txt": "Nothing.\n"},
]
WAYS = {
    "merge": "git merge -q --no-ff --no-edit topic",
    "rebase": "git rebase -q main topic && git checkout -q main && git merge -q topic",
    "cherry-pick": "git cherry-pick main..topic",
    "squash": "git merge -q --squash topic && git commit -qm Squash",
}


def scripts(*names, **more):
    return json.dumps({"scripts": {name: f"run-{name}" for name in names}, **more})


def subjects(repo, *arguments):
    return [finding["subject"] for finding in repo.check(*arguments).findings]


def play(folder, seed, way):
    chance, repo = random.Random(seed), Repo.create(folder)
    repo.commit(START, date="2026-01-01T12:00:00Z")
    repo.git("branch", "topic")
    changes, text = chance.sample(CHANGES, len(CHANGES)), START["AGENTS.md"]
    on_main = chance.randrange(len(changes) + 1)
    for day, change in enumerate(changes[:on_main], 10):
        repo.commit(change, date=f"2026-02-{day}T12:00:00Z")
    repo.git("checkout", "-q", "topic")
    claims = [{"AGENTS.md": (text := f"{text}\n{claim}\n")} for claim in chance.sample(CLAIMS, 3)]
    for day, change in enumerate([*claims, *changes[on_main:]], 10):
        repo.commit(change, date=f"2026-02-{day}T09:00:00Z")
    repo.git("checkout", "-q", "main")
    dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2026-03-01T12:00:00Z")
    assert repo.spawn("sh", "-c", WAYS[way], env=dates).code == 0
    findings = repo.check().findings
    return [(each["subject"], each["fix"], [lead["value"] for lead in each["suggestions"]]) for each in findings]


@pytest.mark.parametrize("seed", range(6))
def test_the_same_edits_give_the_same_findings_however_they_are_joined(tmp_path, seed):
    merged, *others = (play(tmp_path / way, seed, way) for way in WAYS)
    assert len(merged) == 3
    assert others == [merged] * 3


@pytest.mark.parametrize("undo", ["git revert --no-commit HEAD", "git checkout HEAD~2 -- AGENTS.md"])
def test_an_undone_fix_is_found_and_blamed(repo, undo):
    repo.commit({**START, "AGENTS.md": "Sums are in `src/a.py`, never elsewhere.\n"}, date="2024-01-01T12:00:00Z")
    repo.commit(CHANGES[0], date="2024-02-01T12:00:00Z")
    repo.check("--fix")
    repo.commit()
    repo.git(*undo.split()[1:])
    assert subjects(repo, "--staged") == ["src/a.py"]
    repo.commit()
    assert subjects(repo, "--since", "HEAD~") == subjects(repo) == ["src/a.py"]


def test_a_file_named_through_a_linked_folder(repo):
    repo.write({".agents/tools/run.sh": TAX, ".agents/tools/gone.sh": REFUND, ".claude/x": ""})
    (repo.root / ".claude/tools").symlink_to("../.agents/tools")
    repo.commit({"AGENTS.md": "Use `.claude/tools/run.sh`.\n\nAnd `.claude/tools/gone.sh`.\n"})
    repo.commit({".agents/tools/run.sh": None, ".agents/tools/go.sh": TAX, ".agents/tools/gone.sh": None})
    assert len(subjects(repo, "--since", "HEAD~")) == 2
    assert subjects(repo, "--fix") == [".claude/tools/gone.sh"]
    assert "`.claude/tools/go.sh`" in repo.read("AGENTS.md")


def test_a_moved_submodule_and_a_path_with_spaces(repo):
    repo.write({"My Docs/tax guide.md": "# Tax\n", "AGENTS.md": "See `deps/lib/a.c` and `My Docs/tax guide.md`.\n"})
    (repo.root / "deps/lib").mkdir(parents=True)
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},deps/lib")
    repo.commit()
    assert subjects(repo) == []
    repo.move("deps/lib", "extern/lib")
    assert subjects(repo, "--staged") == ["deps/lib/a.c"]
    repo.git("rm", "-q", "My Docs/tax guide.md")
    assert subjects(repo, "--staged") == ["deps/lib/a.c", "My Docs/tax guide.md"]
    repo.commit()
    assert subjects(repo) == ["deps/lib/a.c", "My Docs/tax guide.md"]


def test_a_checkout_that_git_refuses(repo):
    repo.commit(healthy())
    run = repo.spawn("haive-lint", "check", env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"})
    assert (run.code, "belongs to another user" in run.err, "safe.directory" in run.err) == (2, True, True)


def test_the_action_takes_a_checkout_that_git_refuses(repo, tmp_path):
    repo.commit(healthy())
    (tmp_path / "event.json").write_text("{}")
    event = {
        "GITHUB_EVENT_NAME": "schedule",
        "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
        "GITHUB_REPOSITORY": "a/b",
    }
    env = {**event, "GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "INPUT_ISSUE": "false", "RUNNER_TEMP": str(tmp_path)}
    assert repo.spawn("haive-lint", "github", env=env).code == 0


@pytest.mark.parametrize("output", ["text", "json", "junit", "gitlab", "github", "sarif", "markdown"])
def test_every_format_says_what_was_not_checked(repo, tmp_path, output):
    repo.commit(healthy())
    repo.commit()
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), tmp_path / "shallow")
    assert "this clone is shallow" in Repo(tmp_path / "shallow").lint("check", "--format", output).out
    plain = Repo(tmp_path / "plain")
    plain.write(healthy())
    assert "not a git repository" in plain.lint("check", "--format", output).out


def test_a_baseline_keeps_no_name_alive(repo):
    repo.commit({**START, "AGENTS.md": "Call `calc_tax()`.\n"})
    repo.commit({"src/a.py": None})
    written = []
    for _ in range(2):
        repo.check("--write-baseline")
        repo.commit()
        written.append(repo.read(".haive-lint-baseline.json"))
    assert written[0] == written[1] and "calc_tax" in written[0]


@pytest.mark.parametrize(
    "setting", ["core.ignoreStat=true", "core.ignoreCase=true", "core.attributesFile=../attributes"]
)
def test_git_settings_change_no_verdict(tmp_path, setting):
    (tmp_path / "attributes").write_text("*.py -diff\n")
    results = []
    for name, options in (("plain", ()), ("set", setting.split("="))):
        repo = Repo.create(tmp_path / name)
        if options:
            repo.git("config", *options)
        repo.commit(
            {
                **START,
                "AGENTS.md": "See `src/a.py`.\n",
                **memory("anchor: {paths: [src/b.py], symbols: [ship, refund]}"),
            }
        )
        (repo.root / "src/a.py").rename(repo.root / "src/A.py")
        repo.write({"src/b.py": SHIPPING.replace("def ship", "def send")})
        results += [repo.check().findings, repo.check().findings]
    assert len(results[0]) == 3 and results == [results[0]] * 4


@pytest.mark.parametrize("mode", [(), ("--staged",)])
def test_no_clean_filter_is_run(repo, mode):
    repo.commit({**healthy(), "empty.py": "", ".gitattributes": "* filter=spy\n"})
    repo.git("config", "filter.spy.clean", "touch ../ran; cat")
    os.utime(repo.root / ".git/index", (1, 1))
    assert (repo.check(*mode).findings, (repo.root / "../ran").exists()) == ([], False)


@pytest.mark.parametrize(
    "block", ["<private>a <private>b</private> hunter2</private>", "<private why=x>hunter2</private>"]
)
def test_every_spelling_of_a_private_block_is_withheld(repo, block):
    repo.commit(memory(body=f"Round once. {block} Then stop."))
    for command in ("search round", "brief --task round", "check --format sarif"):
        assert "hunter2" not in repo.lint(*command.split()).text
    assert (repo.check().rules, "Then stop" in repo.lint("search", "round").out) == (["misread"], True)


@pytest.mark.parametrize(
    ("note", "said", "file", "before", "after"),
    [
        ("web/AGENTS.md", "`npm run build`", "web/package.json", scripts("build"), scripts()),
        ("AGENTS.md", "`npm run build`, from `web/`", "web/package.json", scripts("build"), scripts()),
        ("AGENTS.md", "`pnpm run types --filter web`", "package.json", scripts("types"), scripts()),
        ("AGENTS.md", "`just fmt lint`", "justfile", "fmt:\n  a\nlint:\n  b\n", "fmt:\n  a\n"),
        ("AGENTS.md", "`task -d web lint`", "web/Taskfile.yml", "tasks:\n  lint: a\n", "tasks: {}\n"),
    ],
)
def test_a_command_that_loses_its_target(repo, note, said, file, before, after):
    repo.commit({"package.json": scripts("build"), note: f"Run {said}.\n", file: before})
    repo.commit({file: after})
    assert repo.check("--since", "HEAD~").rules == ["dead-reference"]


LINT = "tasks:\n  lint: a\n"


@pytest.mark.parametrize(
    ("said", "before", "change"),
    [
        (
            "`task lint`",
            {"Taskfile.yml": LINT},
            {"Taskfile.yml": "includes:\n  a: {taskfile: ci/a.yml, flatten: true}\n", "ci/a.yml": LINT},
        ),
        (
            "`task go:lint`",
            {"Taskfile.yml": "tasks:\n  go:lint: a\n"},
            {"Taskfile.yml": "includes:\n  golang: {taskfile: ci/a.yml, aliases: [go]}\n", "ci/a.yml": LINT},
        ),
        (
            "`make lint`",
            {"Makefile": "lint:\n\ta\n"},
            {"Makefile": "include make/lint.inc\n", "make/lint.inc": "lint:\n\ta\n"},
        ),
        ("`make web`", {"Makefile": "web:\n\ta\n"}, {"Makefile": "APPS := web api\n$(APPS):\n\ta\n"}),
        ("`make web`", {"Makefile": "web:\n\ta\n"}, {"Makefile": "APPS := $(shell ls)\n$(APPS):\n\ta\n"}),
        (
            "`pnpm vitest`",
            {"package.json": scripts("vitest")},
            {"package.json": scripts(devDependencies={"vitest": "3"})},
        ),
        ("`just serve web`", {"justfile": "serve app:\n  a\nweb:\n  b\n"}, {"justfile": "serve app:\n  a\n"}),
        (
            "`npm run test`, from `web/`",
            {"package.json": scripts("test"), "web/package.json": scripts("test")},
            {"package.json": scripts()},
        ),
    ],
)
def test_a_command_that_still_runs(repo, said, before, change):
    repo.commit({"AGENTS.md": f"Run {said}.\n", **before})
    repo.commit(change)
    assert repo.check().findings == []


@pytest.mark.parametrize("later", ["", "\n```py\nx = 1\n```\n"])
def test_a_fence_that_is_never_closed(repo, later):
    repo.commit({"AGENTS.md": "# Shop\n\n```sh\nmake\n\n" + "See `src/a.py`.\n" * 50 + later})
    assert [(each["rule"], each["severity"], each["line"]) for each in repo.check().findings] == [
        ("syntax", "warning", 3)
    ]


def test_a_tracked_link_to_an_ignored_file_is_skipped(repo):
    repo.write(
        {".gitignore": "/.env\n", "AGENTS.md": "See `apps/web/.env`.\n", "apps/web/a": "", **anchored("apps/web/.env")}
    )
    (repo.root / "apps/web/.env").symlink_to("../../.env")
    repo.commit()
    run = repo.check()
    assert (run.findings, {each["reason"] for each in run.json["skipped"]}) == ([], {"the path is git-ignored"})


@pytest.mark.parametrize("tag", ["superseded", "Obsolete", "archived"])
def test_a_tag_retires_a_memory(repo, tag):
    repo.commit(memory(f"tags: [{tag}]\nanchor: {{paths: [gone.py]}}"))
    assert (repo.check().findings, repo.lint("search", "round", "--format=json").json["notes"]) == ([], [])


def test_a_live_memory_that_haive_drops(repo):
    repo.commit(memory(body="Aliases are resolved in the config."))
    assert [(each["rule"], each["severity"]) for each in repo.check().findings] == [("misread", "warning")]
    repo.write({"docs/round.md": memory()[NOTE], NOTE: None})
    (repo.root / NOTE).symlink_to("../../../docs/round.md")
    assert [(each["rule"], each["severity"]) for each in repo.check().findings] == [("misread", "warning")]
