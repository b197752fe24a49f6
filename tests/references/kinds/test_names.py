"""Symbols, package scripts, make targets, recipes and tasks in prose."""

import json

import pytest

FUNCTION = "def {}(order, rate):\n    total = order.amount * rate\n    return round(total, 2)\n"


def package(name="shop", **scripts):
    return json.dumps({"name": name, "scripts": {key.replace("_", ":"): value for key, value in scripts.items()}})


def subjects(run):
    return [finding["subject"] for finding in run.findings]


def test_a_renamed_function_is_followed_past_comments_and_changelogs(repo):
    text = "Call `{0}`, `{0}(order, 0.2)` or `tax.{0}()`; see `src/tax.py:{0}`.\n"
    repo.commit({"src/tax.py": FUNCTION.format("calc_tax"), "AGENTS.md": text.format("calc_tax")})
    repo.write({"src/tax.py": "# once calc_tax\n" + FUNCTION.format("compute_tax"), "CHANGELOG.md": "calc_tax\n"})
    repo.git("add", "-A")
    run = repo.check("--staged")
    assert [(each["severity"], each["fix"]) for each in run.findings] == [("warning", "safe")] * 4
    repo.commit(message="Tidy names")
    assert "Tidy names" in repo.lint("check").out
    repo.check("--fix")
    assert repo.read("AGENTS.md") == text.format("compute_tax")


def test_a_name_that_was_only_used_or_is_still_there_is_not_dead(repo):
    before = "from lib import useThing\n\n" + FUNCTION.format("calc_tax")
    repo.commit({"a.py": before, "AGENTS.md": "`useThing`, `calc_tax`, `neverThere`\n"})
    repo.commit({"a.py": None, "tax.zig": "fn calc_tax() void {}\n"})
    assert repo.check().findings == []


def test_a_lone_capitalised_word_means_a_type(repo):
    code = "package a\n\ntype Invoice struct{}\n\nfunc Explore() {}\n"
    repo.commit({"a.go": code, "AGENTS.md": "Ask the `Explore` agent about `Invoice`.\n"})
    repo.commit({"a.go": None})
    assert subjects(repo.check()) == ["Invoice"]


def test_a_deleted_test_in_a_command_is_noticed(repo):
    test = 'package a\n\nimport "testing"\n\nfunc TestTotals(t *testing.T) {}\n'
    repo.commit({"a_test.go": test, "AGENTS.md": "Run `go test . -run\nTestTotals`.\n"})
    repo.commit({"a_test.go": None})
    assert subjects(repo.check()) == ["TestTotals"]


@pytest.mark.parametrize("command", ["npm run", "pnpm", "yarn run", "CI=1 bun run", "pnpm --filter shop"])
def test_only_the_name_of_a_renamed_script_changes(repo, command):
    text = f"Before rebuilding the build, run `{command} {{}}`.\n"
    repo.commit({"package.json": package(build="vite build"), "AGENTS.md": text.format("build")})
    repo.commit({"package.json": package(build_web="vite build", lint="eslint")})
    repo.check("--fix")
    assert repo.read("AGENTS.md") == text.format("build:web" if command.endswith("run") else "run build:web")


def test_npm_s_shorthand_gains_the_run_that_the_new_name_needs(repo):
    repo.commit({"package.json": package(test="vitest"), "AGENTS.md": "Always run `npm test`.\n"})
    repo.commit({"package.json": package(test_unit="vitest")})
    repo.check("--fix")
    assert repo.read("AGENTS.md") == "Always run `npm run test:unit`.\n"


def test_a_script_that_changed_with_its_name_is_only_a_guess(repo):
    repo.commit({"package.json": package(build="vite build"), "AGENTS.md": "`npm run build`\n"})
    repo.commit({"package.json": package(build_web="rollup")})
    assert [(each["severity"], each["fix"]) for each in repo.check().findings] == [("warning", "unsafe")]


def test_a_script_is_looked_for_where_the_command_runs(repo):
    files = {"package.json": package(build="a"), "web/package.json": package("web", build="b", dev="c")}
    repo.commit({**files, "AGENTS.md": "`npm run build`, `cd web && npm run build`, `npm run dev`\n"})
    repo.commit({"package.json": package()})
    assert [each["column"] for each in repo.check().findings] == [10]


@pytest.mark.parametrize("first, found", [("cd web && npm ci", 1), ("cd web", 0)])
def test_only_a_cd_on_its_own_line_lasts(repo, first, found):
    files = {"package.json": package(build="a"), "web/package.json": package("web", build="b")}
    repo.commit({**files, "AGENTS.md": f"```sh\n{first}\nnpm run build\n```\n"})
    repo.commit({"package.json": package()})
    assert len(repo.check().findings) == found


def test_an_unreadable_manifest_loses_no_script(repo):
    repo.commit({"package.json": package(build="a"), "AGENTS.md": "`npm run build`\n"})
    repo.commit({"package.json": "{"})
    assert repo.check().findings == []


@pytest.mark.parametrize(
    "path, source, command",
    [
        ("Makefile", ".PHONY: {0}\n{0}: deps ## Check\n\truff check .\n", "make -j 4 V=1"),
        ("justfile", "{0} target='.':\n    ruff check\n", "just"),
        ("Taskfile.yml", "tasks:\n  {0}:\n    cmds: [ruff check]\n", "task"),
    ],
)
def test_a_renamed_target_is_followed(repo, path, source, command):
    text = f"Always make lint pass.\n\n```bash\n{command} {{}}\n```\n"
    repo.commit({path: source.format("lint"), "AGENTS.md": text.format("lint")})
    repo.commit({path: source.format("style")})
    repo.commit({path: source.format("check")})
    repo.check("--fix")
    assert repo.read("AGENTS.md") == text.format("check")


@pytest.mark.parametrize(
    "after",
    [
        {"Makefile": "include mk/*.mk\n", "mk/test.mk": "test-unit:\n\tpytest\n"},
        {"Makefile": "test-%:\n\tpytest tests/$*\n"},
    ],
)
def test_a_target_that_still_runs_is_not_dead(repo, after):
    repo.commit({"Makefile": "test-unit:\n\tpytest\n", "AGENTS.md": "`make test-unit`\n"})
    repo.commit(after)
    assert repo.check().findings == []


@pytest.mark.parametrize("name", ["calc_tax", "checkout"])
def test_a_function_is_followed_however_it_is_shown(repo, name):
    text = "Call `{0}`. Never skip {0}() here. Write `total = await {0}(order)`.\n"
    repo.commit({"tax.py": FUNCTION.format(name), "AGENTS.md": text.format(name)})
    repo.commit({"tax.py": FUNCTION.format("pay")})
    repo.check("--fix")
    assert repo.read("AGENTS.md") == text.format("pay")


def test_a_plain_word_must_have_been_what_it_is_written_as(repo):
    code = "export const TIMEOUT = 3;\nconst theme = 1;\nexport function Cart() {}\nexport function Page() {}\n"
    repo.commit({"a.ts": code, "AGENTS.md": "`TIMEOUT`, `theme`, `<Cart />` and `Page`.\n"})
    repo.commit({"a.ts": None})
    assert subjects(repo.check()) == ["TIMEOUT", "Cart"]


@pytest.mark.parametrize("program, new", [("pnpm", "publish"), ("bun", "test"), ("yarn", "check")])
def test_a_fix_never_turns_a_script_into_the_manager_s_own_command(repo, program, new):
    repo.commit({"package.json": package(ship="vite"), "AGENTS.md": f"Run `{program} ship`.\n"})
    repo.commit({"package.json": package(**{new: "vite"})})
    repo.check("--fix")
    assert repo.read("AGENTS.md") == f"Run `{program} run {new}`.\n"


def test_commands_with_no_backticks(repo):
    text = "Use npm run {0}. To check, run make {1}. Then make lint pass.\n"
    repo.commit(
        {"package.json": package(dev="a"), "Makefile": "lint:\n\truff\n", ".cursorrules": text.format("dev", "lint")}
    )
    repo.commit({"package.json": package(serve="a"), "Makefile": "check:\n\truff\n"})
    repo.check("--fix")
    assert repo.read(".cursorrules") == text.format("serve", "check")


def test_a_word_that_may_mean_something_else_has_no_safe_fix(repo):
    repo.commit({"a.py": FUNCTION.format("grep"), "AGENTS.md": "Prefer `rg` to `grep`.\n"})
    repo.commit({"a.py": FUNCTION.format("search")})
    assert [each["fix"] for each in repo.check().findings] == ["unsafe"]


@pytest.mark.parametrize(
    "text, fixes",
    [("In `web/`, run `npm test`.", []), ("## Web\n\nRun `npm test`.", ["unsafe"]), ("Run `npm test`.", ["safe"])],
)
def test_the_words_around_a_command_may_say_where_it_runs(repo, text, fixes):
    repo.commit({"package.json": package(test="a"), "web/package.json": package("web", test="b"), "AGENTS.md": text})
    repo.commit({"package.json": package(unit="a")})
    assert [each["fix"] for each in repo.check().findings] == fixes


def test_the_definition_is_found_among_many_uses(repo):
    def code(name):
        uses = {f"app/use{number}.py": f"from tax import {name}\n\nx = {name}({number})\n" for number in range(25)}
        return {**uses, "tax.py": FUNCTION.format(name)}

    repo.commit({**code("calc_tax"), "AGENTS.md": "Round with `calc_tax`.\n"})
    repo.commit(code("tax_of"))
    assert [each["suggestions"][0]["value"] for each in repo.check().findings] == ["tax_of"]
