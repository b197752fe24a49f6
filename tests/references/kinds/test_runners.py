"""What package managers, runners and version files really do, where a name alone would mislead."""

import pytest
from statements import package


def scripts(*names):
    return package(scripts=dict.fromkeys(names, "true"))


def needs(vue):
    return {"package.json": package(dependencies={"vue": vue})}


def root(*names):
    return {"package.json": scripts(*names)}


def make(text):
    return {"Makefile": text}


LINT = make("lint:\n\truff\n")
RECIPE = "lint:\n  ruff\n"
MISE = {"mise.toml": '[tasks]\n"db:seed" = "psql"\n'}
PYTEST = {"requirements.txt": "pytest\n"}

STILL_TRUE = {
    "Bun's own linter": ("`bun lint`", root("lint"), root()),
    "pnpm's own command": ("`pnpm pipeline`", root("pipeline"), root()),
    "a dated channel": ("Rust 1.80", {"rust-toolchain": "1.80\n"}, {"rust-toolchain": "nightly-2026-03-01\n"}),
    "a commit for pip": (
        "pydantic 2",
        {"requirements.txt": "pydantic>=2\n"},
        {"requirements.txt": "pydantic @ git+https://example.com/p@9f3c1ab\n"},
    ),
    "a URL": ("Vue 3", needs("^3.4"), needs("https://example.com/vue@7a91bc2")),
    "a repository": ("Vue 3", needs("^3.4"), needs("4shop/vue#main")),
    "a named catalog": ("Vue 3", needs("^3.4"), needs("catalog:web2")),
    "Go's toolchain": ("Go 1.24", {"go.mod": "go 1.24\n"}, {"go.mod": "go 1.23\n\ntoolchain go1.24.3\n"}),
    "a rule for any name": ("`make lint`", LINT, make("%: Makefile\n\t@sphinx-build -M $@\n")),
    "a default rule": ("`make lint`", LINT, make(".DEFAULT:\n\t./run $@ || exit 1\n")),
    "an indented rule": ("`make lint`", LINT, make("ifndef CI\n  lint:\n\truff\nendif\n")),
    "an indented include": ("`make lint`", LINT, {**make("ifndef CI\n  include a.mk\nendif\n"), "a.mk": "lint:\n"}),
    "a built-in rule": ("`make lint`", LINT, {**make("all:\n"), "lint.c": ""}),
    "a rule from a source": ("`make lint`", LINT, {**make("%: %.in\n\tcp $< $@\n"), "lint.in": ""}),
    "the root's script": (
        "`cd web && pnpm -w lint`",
        {**root("lint"), "web/package.json": scripts("lint")},
        {"web/package.json": scripts()},
    ),
    "Yarn's global script": ("`yarn db:seed`", root("db:seed"), {**root(), "db/package.json": scripts("db:seed")}),
    "server.js": ("`npm start`", root("start"), {**root(), "server.js": ""}),
    "restart": ("`npm restart`", root("restart"), root("stop", "start")),
    "an optional script": ("`npm run lint --if-present`", root("lint"), root()),
    "a file for Bun": ("`bun run dev`", root("dev"), {**root(), "dev.ts": ""}),
    "package.yaml": ("`pnpm lint`", root("lint"), {"package.json": None, "package.yaml": "scripts: {lint: a}\n"}),
    "just's fallback": (
        "`cd web && just lint`",
        {"justfile": RECIPE, "web/justfile": RECIPE},
        {"web/justfile": "set fallback\n"},
    ),
    "Deno and package.json": (
        "`deno task dev`",
        {"deno.json": '{"tasks": {"dev": "a"}}'},
        {"deno.json": "{}", **root("dev")},
    ),
    "a file for mise": ("`mise run db:seed`", MISE, {"mise.toml": "", "mise-tasks/db/seed.sh": ""}),
    "mise's other config": (
        "`mise run db:seed`",
        MISE,
        {"mise.toml": "", ".config/mise/config.toml": MISE["mise.toml"]},
    ),
    "a remote Taskfile": (
        "`task go:lint`",
        {"Taskfile.yml": "tasks:\n  go:lint: a\n"},
        {"Taskfile.yml": "includes:\n  go: https://example.com/go.yml\n"},
    ),
    "files that pip takes in": (
        "`pytest -q`",
        PYTEST,
        {
            "requirements.txt": "-r deps/a.txt\n",
            "deps/a.txt": "-r a.txt\n--requirement=b.pip\n",
            "deps/b.pip": "pytest\n",
        },
    ),
    "a folder of requirements": ("`pytest -q`", PYTEST, {"requirements.txt": None, "requirements/dev.txt": "pytest\n"}),
    "another folder's lock": (
        "`npm install`",
        {"package-lock.json": ""},
        {"package-lock.json": None, "docs/yarn.lock": ""},
    ),
}
BROKEN = {
    "`bun run` has no linter": ("`bun run lint`", root("lint"), root()),
    "a rule that refuses": ("`make lint`", LINT, make("%:\n\t@echo No $@; exit 1\n")),
    "a rule without its source": ("`make lint`", LINT, make("%: %.in\n\tcp $< $@\n")),
    "an indented call": ("`make lint`", LINT, make("ifdef CI\n  $(info $(CI) lint: off)\nendif\n")),
    "a script that two workspaces have": (
        "`yarn db:seed`",
        {**root("db:seed"), "a/package.json": scripts("db:seed"), "b/package.json": scripts("db:seed")},
        root(),
    ),
    "npm and deno.json": ("`npm run dev`", root("dev"), {**root(), "deno.json": '{"tasks": {"dev": "a"}}'}),
    "no fallback": ("`cd web && just lint`", {"justfile": RECIPE, "web/justfile": RECIPE}, {"web/justfile": ""}),
}


@pytest.mark.parametrize("case", [*STILL_TRUE, *BROKEN])
def test_only_what_no_longer_holds_is_reported(repo, case):
    said, code, change = (STILL_TRUE | BROKEN)[case]
    repo.commit({"AGENTS.md": f"Use {said}.\n", **code})
    repo.commit(change)
    assert repo.check().rules == (["dead-reference"] if case in BROKEN else [])


@pytest.mark.parametrize(
    ("said", "path", "text", "others"),
    [
        ("just db::{}", "db.just", "{}:\n  psql\n", {"justfile": "mod db\n"}),
        ("task db:{}", "db/Taskfile.yml", "tasks:\n  {}: psql\n", {"Taskfile.yml": "includes:\n  db: ./db\n"}),
        ("mise run {}", ".mise.toml", '[tasks.{}]\nrun = "psql"\n', {}),
        ("deno task {}", "deno.json", '{{"tasks": {{"{}": "psql"}}}}', {}),
    ],
)
def test_a_renamed_task_is_followed(repo, said, path, text, others):
    repo.commit({"AGENTS.md": f"Run `{said.format('seed')}`.\n", path: text.format("seed"), **others})
    repo.commit({path: text.format("fill")})
    assert repo.check("--fix").findings == []
    assert repo.read("AGENTS.md") == f"Run `{said.format('fill')}`.\n"
