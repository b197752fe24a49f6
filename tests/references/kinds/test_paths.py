"""Paths, globs and imports in prose."""

import pytest

from haive_lint.formats.haive.samples import memory

CODE = "def total(order):\n    return sum(line.price for line in order.lines)\n"


def subjects(run):
    return [finding["subject"] for finding in run.findings]


def test_every_way_to_write_a_path_is_followed(repo):
    text = """\
Read `{0}/a.py`, **{0}/a.py** and ./{0}/a.py. Also `{0}/a.py:12`, `{0}/` and `{0}/*.py`.
见{0}/a.py文件。Import @{0}/a.py, then run `pytest {0}/a.py::total --cov={0}/a.py` or `go test ./{0}/...`.

```sh
$ cd {0} && python a.py
```
"""
    repo.commit({"billing/a.py": CODE, "AGENTS.md": text.format("billing")})
    repo.move("billing", "money")
    repo.commit(message="Rename billing")

    run = repo.check()
    assert run.code == 1
    assert {(each["rule"], each["severity"], each["fix"]) for each in run.alarms} == {
        ("dead-reference", "error", "safe")
    }
    assert "Rename billing" in repo.lint("check").out
    assert repo.check("--fix").code == 0
    assert repo.read("AGENTS.md") == text.format("money")


def test_what_never_resolved_is_left_alone(repo):
    text = """\
Use read/write locks, `github.com/acme/ui`, `src/<name>.py`, `/etc/hosts`, `~/.config/app.toml` and `plans/next.md`.
See https://example.com/src/a.py. <!-- `src/a.py` -->

```python
open("src/a.py")
```

Run `touch src/a.py` or `gen -o src/a.py`.
"""
    repo.commit({"src/a.py": CODE, "AGENTS.md": text})
    repo.commit({"src/a.py": None})
    assert repo.check().findings == []


def test_a_longer_name_is_not_taken_for_a_shorter_one(repo):
    text = "The widget (see ui/card.tsx) is in ./ui/card.tsx.\n"
    repo.commit({"ui/card.ts": "a\n", "ui/card.tsx": "b\n", "AGENTS.md": text})
    repo.commit({"ui/card.ts": None})
    assert repo.check("--fix").findings == []
    assert repo.read("AGENTS.md") == text


def test_only_the_import_among_at_signs_counts(repo):
    text = "Ask @dana, mark it @Deprecated, install @acme/ui, then read @Makefile\n"
    repo.commit({"Makefile": "all:\n", "dana/notes.txt": "x\n", "CLAUDE.md": text})
    assert repo.check().findings == []
    repo.commit({"Makefile": None, "dana/notes.txt": None})
    assert subjects(repo.check()) == ["Makefile"]


def test_a_slash_between_two_words_is_prose(repo):
    files = {"guides/release.md": "x\n", "client/server/a.py": CODE}
    repo.commit({**files, "AGENTS.md": "- guides/release.md\n- client/server split\n"})
    repo.commit(dict.fromkeys(files))
    assert subjects(repo.check()) == ["guides/release.md"]


def test_a_nested_file_keeps_its_own_starting_point(repo):
    repo.commit(
        {
            "web/src/a.py": CODE,
            "tools/b.sh": "set -eu\nruff check .\npytest -q tests\n",
            "web/AGENTS.md": "`src/a.py`, `../tools/b.sh`\n",
        }
    )
    repo.move("web/src/a.py", "web/lib/a.py")
    repo.move("tools/b.sh", "bin/b.sh")
    repo.check("--fix")
    assert repo.read("web/AGENTS.md") == "`lib/a.py`, `../bin/b.sh`\n"


def test_a_file_named_alone_is_dead_only_when_no_file_has_the_name(repo):
    repo.commit({"src/tax/rates.py": CODE, "AGENTS.md": "Rates are in `rates.py`.\n"})
    repo.move("src/tax/rates.py", "src/rates.py")
    repo.commit()
    assert repo.check().findings == []
    repo.move("src/rates.py", "src/levies.py")
    repo.check("--fix")
    assert repo.read("AGENTS.md") == "Rates are in `levies.py`.\n"


def test_a_new_name_says_enough_to_tell_it_from_others(repo):
    repo.commit({"src/keys.rs": CODE, "src/db/mod.rs": "mod a;\n", "AGENTS.md": "Keys are in `keys.rs`.\n"})
    repo.move("src/keys.rs", "src/keys/mod.rs")
    repo.check("--fix")
    assert repo.read("AGENTS.md") == "Keys are in `keys/mod.rs`.\n"


@pytest.mark.parametrize("name", ["Makefile", "Procfile", ".node-version", "docs/My Guide.md", "docs/指南.md"])
def test_files_with_uncommon_names(repo, name):
    repo.commit({name: "x\n", "AGENTS.md": f"See `{name}`.\n"})
    repo.commit({name: None})
    assert subjects(repo.check()) == [name]


def test_a_tree_drawing_is_read_by_its_branches(repo):
    tree = "```\nshop/\n├── src/\n│   ├── {}  # totals\n│   └── later.py\n└── old/\n    └── b.py\n```\n"
    repo.commit({"src/a.py": CODE, "old/b.py": "B = 1\n", "AGENTS.md": tree.format("a.py")})
    repo.commit({"src/a.py": None, "src/c.py": CODE, "old/b.py": None})
    assert subjects(repo.check()) == ["a.py", "old/"]
    repo.check("--fix")
    assert repo.read("AGENTS.md") == tree.format("c.py")


def test_a_tree_entry_that_left_its_branch_has_no_fix(repo):
    repo.commit({"src/a.py": CODE, "src/b.py": "B = 1\n", "AGENTS.md": "```\nsrc/\n  a.py\n  b.py\n```\n"})
    repo.move("src/a.py", "lib/a.py")
    (finding,) = repo.check().findings
    assert (finding["fix"], finding["suggestions"][0]["value"]) == (None, "lib/a.py")


def test_an_ignored_path_is_skipped(repo):
    repo.commit({"dist/app.js": "x\n", "AGENTS.md": "The bundle is `dist/app.js`.\n"})
    repo.commit({"dist/app.js": None, ".gitignore": "dist/\n"})
    run = repo.check()
    assert run.findings == []
    assert [each["subject"] for each in run.json["skipped"]] == ["dist/app.js"]


def test_an_excluded_folder_is_not_checked_but_still_resolves(repo):
    repo.commit(
        {
            ".haive-lint.toml": 'exclude = ["third_party/**"]\n',
            "third_party/x/AGENTS.md": "`src/a.py` and [gone](gone.md)\n",
            "third_party/x/src/a.py": CODE,
            "AGENTS.md": "See `third_party/x/AGENTS.md`.\n",
        }
    )
    repo.commit({"third_party/x/src/a.py": None})
    assert repo.check().findings == []


def test_in_a_memory_it_is_a_warning_with_an_unsafe_fix(repo):
    repo.commit({"src/a.py": CODE, **memory(body="Totals come from `src/a.py`.")})
    repo.move("src/a.py", "src/b.py")
    assert [(each["severity"], each["fix"]) for each in repo.check().findings] == [("warning", "unsafe")]


def test_a_staged_move_is_followed_and_not_the_namesake(repo):
    repo.commit({"src/step/locks.rs": CODE, "other/locks.rs": "fn x() {}\n", "AGENTS.md": "`src/step/locks.rs`\n"})
    repo.move("src/step/locks.rs", "src/locks.rs")
    (finding,) = repo.check("--staged").findings
    assert (finding["fix"], finding["suggestions"][0]["value"]) == ("safe", "src/locks.rs")


@pytest.mark.parametrize("start, end", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_a_fix_keeps_the_mark_and_the_line_ends(repo, start, end):
    text = f"{start}# Guide{end}{end}```{end}python lib/{{0}}.py{end}```{end}```{end}lib/{end}  {{0}}.py{end}```"
    repo.commit({"lib/a.py": CODE, "AGENTS.md": text.format("a")})
    repo.move("lib/a.py", "lib/b.py")
    repo.check("--fix")
    assert repo.read("AGENTS.md") == text.format("b")


@pytest.mark.parametrize(
    "note, text",
    [
        ("AGENTS.md", "Name a test like `a_test.py`."),
        ("AGENTS.md", "Use the server rather than `src/a_test.py`."),
        ("AGENTS.md", "Use the server, not `src/a_test.py`."),
        ("AGENTS.md", "**`src/a_test.py` is deprecated**; use the server."),
        ("AGENTS.md", "The route `/src` and the command /src list the sources."),
        ("templates/app/AGENTS.md", "Tests go in `src/`; see [the setup](docs/setup.md)."),
    ],
)
def test_words_that_claim_nothing_about_this_repository(repo, note, text):
    repo.commit({"src/a_test.py": CODE, note: text})
    repo.commit({"src/a_test.py": None})
    assert repo.check().alarms == []


def test_placeholders_and_brackets_are_not_read_as_something_else(repo):
    text = "`app/[id]/**`\n\n```\napp/\n└── {name}/\n    └── index.ts\n```\n"
    repo.commit({"app/index.ts": CODE, "app/[id]/page.ts": "x\n", "AGENTS.md": text})
    repo.commit({"app/index.ts": None})
    assert repo.check().findings == []


def test_a_move_to_an_archive_is_no_safe_fix(repo):
    repo.commit({"src/a.py": CODE, "AGENTS.md": "Edit `src/a.py`.\n"})
    repo.move("src/a.py", "archive/a.py")
    assert [each["fix"] for each in repo.check().findings] == ["unsafe"]


def test_a_folder_s_own_notes_may_call_its_files_by_name(repo):
    repo.commit({"docs/state.md": CODE, "docs/AGENTS.md": "Keep `state.md` short; link to `./state.md`.\n"})
    repo.move("docs/state.md", "docs/agents/state.md")
    assert subjects(repo.check()) == ["./state.md"]


def test_an_ordinary_instruction_is_not_taken_for_an_example(repo):
    text = """\
For examples, see `{0}.py`. If you would like other totals, edit `{0}.py`. Naming rules live in `{0}.py`.
Instead of guessing read `src/{0}.py`. Run `git add src/{0}.py`. Read `@src/{0}.py` and #file:src/{0}.py too.
"""
    examples = "Use short names (e.g. `b_test.py` or `a.py`). Test naming: `a.py`.\n"
    repo.commit({"src/a.py": CODE, "AGENTS.md": text.format("a") + examples})
    repo.move("src/a.py", "src/c.py")
    assert repo.check("--fix").alarms == []
    assert repo.read("AGENTS.md") == text.format("c") + examples


def test_a_folder_s_bare_name_and_a_glob_with_alternatives_are_followed(repo):
    files = {
        "AGENTS.md": "The backend is in the `{0}` folder. Lint `{0}/**/*.{{py,pyi}}`.\n",
        ".cursor/rules/api.mdc": "---\nglobs: {0}/**/*.{{py,pyi}}\n---\nValidate input.\n",
    }
    repo.commit({"server/a.py": CODE, **{path: text.format("server") for path, text in files.items()}})
    repo.move("server", "backend")
    assert len(repo.check("--staged", "--fix").findings) == 0
    assert [repo.read(path) for path in files] == [text.format("backend") for text in files.values()]


def test_no_safe_fix_makes_a_sentence_name_one_file_twice(repo):
    repo.commit({"src/a.py": CODE, "AGENTS.md": "We will move `src/a.py` to `src/b.py`.\n"})
    repo.move("src/a.py", "src/b.py")
    assert [(each["severity"], each["fix"]) for each in repo.check().findings] == [("notice", None)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("above", "holds"),
    [
        ("Paths are relative to\n`apps/web/`.\n\n## Layout\n", True),
        ("## The site (`apps/web`)\n\nIt is small.\n", True),
        ("Inside `apps/web/`:\n\n- `README.md`\n", True),
        ("The site is in `apps/web/`.\n", False),
        ("## The site (`apps/web`)\n\n## Layout\n", False),
        ("Inside `apps/web/`:\n\n- `README.md`\n\nAt the root:\n", False),
    ],
)
def test_a_note_may_say_where_its_paths_start(repo, above, holds, line_end):
    item = "\n- `src/cart.ts` adds up the order.\n"
    repo.commit({"AGENTS.md": item.replace("\n", line_end), "src/cart.ts": "export const total = 1\n"})
    repo.move("src", "apps/web/src")
    repo.commit({"AGENTS.md": (above + item).replace("\n", line_end)})
    assert (repo.check().findings == []) == holds
    repo.commit({"apps/web/src/cart.ts": None, "apps/web/README.md": "The site.\n"})
    assert [each["subject"] for each in repo.check().findings] == ["src/cart.ts"]


@pytest.mark.parametrize("said", ["Paths are relative to `apps/web/`.", "Inside `apps/web/`:"])
def test_the_change_that_takes_a_stated_folder_away_hears_of_it(repo, said):
    item = "\n\n- `src/cart.ts` adds up the order.\n"
    repo.commit({"AGENTS.md": item, "src/cart.ts": "export const total = 1\n"})
    repo.move("src", "apps/web/src")
    repo.commit({"AGENTS.md": said + item, "apps/web/README.md": "The site.\n"})
    for change in ({"AGENTS.md": item}, {"apps/web/src/cart.ts": None}):
        repo.commit(change)
        assert [each["subject"] for each in repo.check("--since", "HEAD~").findings] == ["src/cart.ts"]
        repo.git("reset", "--hard", "HEAD~")


def test_a_project_that_moves_up_to_the_root_keeps_its_paths(repo):
    repo.commit({"cloud/apps/api/AGENTS.md": "Start at `apps/api/main.py`.\n", "cloud/apps/api/main.py": "run()\n"})
    repo.move("cloud/apps", "apps")
    repo.commit()
    assert repo.check().findings == []


def test_a_namesake_at_the_root_does_not_hide_a_nested_file_s_loss(repo):
    files = {"web/src/a.py": CODE, "src/a.py": "A = 1\n", "src/b.py": "B = 1\n"}
    repo.commit({**files, "web/AGENTS.md": "Edit `src/a.py`, and the root's `src/b.py`.\n"})
    repo.commit({"web/src/a.py": None})
    assert subjects(repo.check()) == ["src/a.py"]


def test_a_name_that_several_files_had_may_mean_one_that_is_left(repo):
    repo.commit({"SOUL.md": "a\n", "bots/x/SOUL.md": "b\n", "AGENTS.md": "Each has a `SOUL.md`. See `./SOUL.md`.\n"})
    repo.commit({"SOUL.md": None})
    assert subjects(repo.check()) == ["./SOUL.md"]


def test_a_path_that_a_shell_would_misread_is_no_safe_fix_in_a_command(repo):
    repo.commit({"src/a.py": CODE, "AGENTS.md": "Edit `src/a.py`. Run `python src/a.py`.\n"})
    repo.move("src/a.py", "app/(shop)/a.py")
    assert [each["fix"] for each in repo.check().findings] == ["safe", "unsafe"]


def test_a_path_saved_with_decomposed_accents_means_the_composed_file(repo):
    repo.commit({"src/caf\u00e9.py": "X = 1\n", "AGENTS.md": "Edit `src/cafe\u0301.py`.\n"})
    assert repo.check().findings == []
    repo.git("rm", "-q", "src/caf\u00e9.py")
    assert repo.check().rules == repo.check("--staged").rules == ["dead-reference"]


def test_a_path_from_the_root_stays_one_though_its_note_has_moved_into_a_folder(repo):
    said = "Tax is in `{0}/tax.py`. Test all of `{0}/**`.\n"
    repo.commit({"AGENTS.md": said.format("libs/money"), "libs/money/tax.py": CODE})
    repo.move("AGENTS.md", ".agents/AGENTS.md")
    (repo.root / "AGENTS.md").symlink_to(".agents/AGENTS.md")
    repo.commit()
    repo.move("libs/money", "libs/sums")
    repo.check("--fix")
    assert repo.read("AGENTS.md") == said.format("libs/sums")
