"""Each kind of statement: true when it was written, reported by the change that makes it false, and by no other."""

import json

import pytest
from following.stories import REFUND, SHIPPING, TAX


def package(**fields):
    return json.dumps({"name": "shop", **fields})


def folders(parent, *names):
    return {f"{parent}/{name}/lib.rs": "" for name in names}


def commands(group, *names):
    return "".join(f'@{group}.command("{name}")\ndef run_{at}():\n    pass\n' for at, name in enumerate(names))


CRATES = folders("crates", "api", "db", "mail")
NEW_CRATE = folders("crates", "tax")
STATES = "enum State {{\n    Draft,\n    Paid,\n    Shipped,\n{}}}\n"
PROGRAM = {"pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:app"\n'}
CART = "class Cart:\n    def {}(self):\n        return sum(self.lines)\n"
ORDER = "class Order:\n    def total(self):\n        return 1\n"
LONG = "".join(f"step_{number} = prepare({number})\n" for number in range(20))
TREE = "```\ncrates/\n├── api/\n├── db/\n└── mail/\n```"

# What the note says, the code that bears it out, the change that does not, and the finding's rule and subject.
STALE = {
    "bullets": ("- `api`: routes\n- `db`: tables\n- `mail`: post", CRATES, NEW_CRATE, "stale-list crates/"),
    "table": ("| Crate |\n|---|\n| `api` |\n| `db` |\n| `mail` |", CRATES, NEW_CRATE, "stale-list crates/"),
    "tree": (TREE, CRATES, NEW_CRATE, "stale-list crates/"),
    "enum": (
        "A state is `Draft`, `Paid` or `Shipped`.",
        {"state.rs": STATES.format("")},
        {"state.rs": STATES.format("    Refunded,\n")},
        "stale-list State",
    ),
    "exports": (
        "`sums.py` has `calc_tax`, `ship` and `refund`.",
        {"sums.py": "".join(f"def {name}():\n    pass\n" for name in ("calc_tax", "ship", "refund"))},
        {"sums.py": "".join(f"def {name}():\n    pass\n" for name in ("calc_tax", "ship", "refund", "bill"))},
        "stale-list sums.py",
    ),
    "count": ("We keep 3 crates in `crates/`.", CRATES, NEW_CRATE, "stale-fact 3"),
    "count in words": ("There are three crates.", CRATES, NEW_CRATE, "stale-fact three"),
    "dependency's version": (
        "Stack: React 18, with hooks.",
        {"package.json": package(dependencies={"react": "^18.2.0"})},
        {"package.json": package(dependencies={"react": "^19.0.0"})},
        "stale-fact 18",
    ),
    "python": (
        "Needs Python 3.10+.",
        {"pyproject.toml": '[project]\nrequires-python = ">=3.10"\n'},
        {"pyproject.toml": '[project]\nrequires-python = ">=3.12,<4"\n'},
        "stale-fact 3.10",
    ),
    "upper bound": (
        "Needs Python >=3.10, <3.14.",
        {"pyproject.toml": '[project]\nrequires-python = ">=3.10,<3.14"\n'},
        {"pyproject.toml": '[project]\nrequires-python = ">=3.10"\n'},
        "stale-fact 3.14",
    ),
    "toolchain": ("Use Node.js 20.", {".nvmrc": "v20.1.0\n"}, {".nvmrc": "22\n"}, "stale-fact 20"),
    "constant": (
        "We send `BATCH_SIZE = 1,000` rows.",
        {"sync.ts": "export const BATCH_SIZE = 1_000;\n"},
        {"sync.ts": "export const BATCH_SIZE = 250;\n"},
        "stale-fact 1,000",
    ),
    "flag": (
        "Run `shop sync --dry-run` first.",
        {**PROGRAM, "shop/cli.py": 'parser.add_argument("--dry-run")\n'},
        {"shop/cli.py": "parser = None\n"},
        "dead-reference --dry-run",
    ),
    "subcommand": (
        "Run `shop reindex` after it.",
        {**PROGRAM, "shop/cli.py": commands("app", "reindex", "serve")},
        {"shop/cli.py": commands("app", "serve")},
        "dead-reference reindex",
    ),
    "subcommand with its own, used twice": (
        "Run `shop cloud sync`, and then `shop cloud sync --all`.",
        {**PROGRAM, "shop/cli.py": commands("app", "cloud", "serve") + commands("cloud_app", "sync")},
        {"shop/cli.py": commands("app", "serve")},
        "dead-reference cloud",
    ),
    "count in a hidden folder": (
        "`.claude/jobs/` has 3 jobs.",
        {f".claude/jobs/{name}.sh": "" for name in "abc"},
        {".claude/jobs/d.sh": ""},
        "stale-fact 3",
    ),
    "constant in a file that takes snapshots": (
        "`MAX_FILES` is 3.",
        {"src/snapshot.py": "MAX_FILES = 3\n"},
        {"src/snapshot.py": "MAX_FILES = 5\n"},
        "stale-fact 3",
    ),
    "number in a string": (
        "`API_VERSION` is 1.0.",
        {"api.py": 'API_VERSION = "1.0"\n'},
        {"api.py": 'API_VERSION = "2.0"\n'},
        "stale-fact 1.0",
    ),
    "heading that a comment repeats": (
        "See [it](guide.md#setup).",
        {"guide.md": "# Guide\n## Setup\n"},
        {"guide.md": "# Guide\n```sh\n# Setup\n```\n"},
        "dead-reference setup",
    ),
    "numbered heading": (
        "See [it](guide.md#step-2).",
        {"guide.md": "## Step\n## Step 2\n"},
        {"guide.md": "## Step\n"},
        "dead-reference step-2",
    ),
    "function that a data file still speaks of": (
        "Call `send_invoice()`.",
        {"mail.py": "def send_invoice():\n    pass\n", "tasks.json": '{"title": "Make send_invoice faster"}\n'},
        {"mail.py": ""},
        "dead-reference send_invoice",
    ),
    "subcommand of another group": (
        "Run `shop reindex` after it.",
        {**PROGRAM, "shop/cli.py": commands("app", "reindex", "serve")},
        {"shop/cli.py": commands("app", "serve") + commands("search_app", "reindex")},
        "dead-reference reindex",
    ),
    "config key": (
        "Set `retry_limit` to taste.",
        {"net.py": 'limit = settings["retry_limit"]\n'},
        {"net.py": "limit = 3\n"},
        "dead-reference retry_limit",
    ),
    "config key with its value": (
        "Set `retry_limit = 3`.",
        {"net.py": 'limit = settings["retry_limit"]\n'},
        {"net.py": "limit = 3\n"},
        "dead-reference retry_limit",
    ),
    "config key in a block": (
        "```yaml\nnet:\n  retry_limit: 3\n```",
        {"net.py": 'limit = settings["retry_limit"]\n'},
        {"net.py": "limit = 3\n"},
        "dead-reference retry_limit",
    ),
    "tool of two words": (
        "Run `docker compose up`.",
        {"compose.yaml": "services: {}\n"},
        {"compose.yaml": None},
        "dead-reference docker compose",
    ),
    "workspace package": (
        "Import it from `@shop/money`.",
        {"money/package.json": package(name="@shop/money")},
        {"money/package.json": package(name="@shop/sums")},
        "dead-reference @shop/money",
    ),
    "dependency": (
        "We fetch with **Axios**.",
        {"package.json": package(dependencies={"axios": "1"})},
        {"package.json": package()},
        "dead-reference Axios",
    ),
    "dependency in a comment": (
        "```\nnpm test  # needs happy-dom\n```",
        {"package.json": package(dependencies={"happy-dom": "1"})},
        {"package.json": package()},
        "dead-reference happy-dom",
    ),
    "Go module": (
        "Routes use `chi`.",
        {"go.mod": "go 1.24\nrequire (\n\texample.com/web/chi/v5 v5.0.1\n)\n"},
        {"go.mod": "go 1.24\n"},
        "dead-reference chi",
    ),
    "console script": (
        "Run `shop --help`.",
        PROGRAM,
        {"pyproject.toml": '[project]\nname = "store"\n'},
        "dead-reference shop",
    ),
    "tool, once": (
        "Run `npx jest`, or `npx jest -u`.",
        {"package.json": package(devDependencies={"jest": "29"})},
        {"package.json": package(devDependencies={"vitest": "3"})},
        "dead-reference jest",
    ),
    "package manager, once": (
        "```sh\nyarn install\nyarn add left-pad\n```",
        {"yarn.lock": ""},
        {"yarn.lock": None, "pnpm-lock.yaml": ""},
        "dead-reference yarn",
    ),
    "tool whose file is left only in copied code": (
        "First run `git submodule update`.",
        {".gitmodules": "", "kits/review/.gitmodules": ""},
        {".gitmodules": None},
        "dead-reference git submodule",
    ),
    "name that lingers in a fixture": (
        "Round with `calc_tax()`.",
        {"tax.py": TAX, "tests/fixtures/trace.json": '{"called": "calc_tax"}'},
        {"tax.py": "RATE = 1\n"},
        "dead-reference calc_tax",
    ),
    "name that lingers in a docstring": (
        "Round with `calc_tax()`.",
        {"tax.py": TAX},
        {"tax.py": 'def levy():\n    """Unlike calc_tax, it does not round."""\n'},
        "dead-reference calc_tax",
    ),
    "name that left its type": (
        "Ask `Cart.total` for the sum.",
        {"cart.py": CART.format("total"), "order.py": ORDER},
        {"cart.py": "class Cart:\n    lines = ()\n"},
        "dead-reference total",
    ),
    "name that left its file": (
        "See `calc_tax()` in `tax.py`.",
        {"tax.py": TAX + REFUND, "sums.py": SHIPPING},
        {"tax.py": REFUND, "sums.py": SHIPPING + TAX},
        "dead-reference calc_tax",
    ),
    "name in a block": (
        "```python\nmy_total = calc_tax(my_order)\n```",
        {"tax.py": TAX},
        {"tax.py": "RATE = 1\n"},
        "dead-reference calc_tax",
    ),
    "path in a block's comment": (
        "```python\n# as in src/tax.py\nround(1)\n```",
        {"src/tax.py": TAX},
        {"src/tax.py": None},
        "dead-reference src/tax.py",
    ),
    "heading": (
        "See [the steps](guide.md#going-live).",
        {"guide.md": "# Going live\n"},
        {"guide.md": "# Backups\n"},
        "dead-reference going-live",
    ),
    "line": ("See `tax.py:1`.", {"tax.py": TAX}, {"tax.py": LONG + TAX}, "dead-reference tax.py:1"),
}

# The same, for changes that leave the statement as true as it was.
STILL_TRUE = {
    "a sample": ("The crates are `api`, `db` and `mail`.", {**CRATES, **folders("crates", "auth")}, NEW_CRATE),
    "a list that says it is a sample": ("Key crates:\n\n- `api`\n- `db`\n- `mail`", CRATES, NEW_CRATE),
    "a list that is whole by chance": ("Start `api`, `db` and `mail` by hand.", CRATES, NEW_CRATE),
    "a new test": (TREE, CRATES, {"crates/tests/a.rs": ""}),
    "a count that never agreed": ("There are 7 crates.", CRATES, NEW_CRATE),
    "a small number of something else": ("It builds 3 crates at a time.", CRATES, NEW_CRATE),
    "a patch release": ("We use Go 1.24.", {"go.mod": "go 1.24.1\n"}, {"go.mod": "go 1.24.9\n"}),
    "two versions": (
        "It runs on React 18/19.",
        {"package.json": package(dependencies={"react": "^18.2.0"})},
        {"package.json": package(dependencies={"react": "^19.0.0"})},
    ),
    "what a version does": (
        "Go 1.24 drops it, and since Go 1.24 we do.",
        {"go.mod": "go 1.24\n"},
        {"go.mod": "go 1.25\n"},
    ),
    "another program's flag": ("Run `rsync --dry-run a b`.", {"up.sh": 'rsync "--dry-run"\n'}, {"up.sh": "scp\n"}),
    "a command whose variant loses its comment": (
        "Run `shop reindex`.",
        {**PROGRAM, "src/cli.rs": "enum Command {\n    /// Reads it all again\n    Reindex,\n}\n"},
        {"src/cli.rs": "enum Command {\n    #[command(\n        hide = true\n    )]\n    Reindex,\n}\n"},
    ),
    "a command that is now told apart by hand": (
        "Run `shop reindex`.",
        {**PROGRAM, "shop/cli.py": commands("app", "reindex")},
        {"shop/cli.py": "if sys.argv[1] == 'reindex':\n    run()\n"},
    ),
    "an argument in quotes": (
        'Run `shop serve "reindex"`.',
        {**PROGRAM, "shop/cli.py": commands("app", "reindex", "serve")},
        {"shop/cli.py": commands("app", "serve")},
    ),
    "a number spelt another way": (
        "`MAX_SHARE` is 0.50.",
        {"a.py": "MAX_SHARE = 0.50\n"},
        {"a.py": "MAX_SHARE = 0.5\n"},
    ),
    "a heading written another way": (
        "See [it](guide.md#setup-now) and [this](guide.md#usage-1).",
        {"guide.md": "## Setup now\n## Usage\n## Usage\n"},
        {"guide.md": "Setup _now_\n---\n## Usage\n## Usage\n"},
    ),
    "a dependency that went to requirements.txt": (
        "We use **flask**. Run `pytest -q`.",
        {"pyproject.toml": '[project]\ndependencies = ["flask", "pytest"]\n'},
        {"pyproject.toml": "[project]\n", "requirements.txt": "flask>=3\npytest  # tests\n"},
    ),
    "an option that went to CMake": (
        "Set `USE_FAST_MATH`.",
        {"build.py": "USE_FAST_MATH = True\n"},
        {"build.py": "", "CMakeLists.txt": "option(USE_FAST_MATH)\n"},
    ),
    "a variable that became a field of the settings": (
        "Set `DATABASE_URL`.",
        {"db.py": 'url = os.getenv("DATABASE_URL")\n'},
        {"db.py": "class Settings(BaseSettings):\n    database_url: str\n"},
    ),
    "a tool that a data file now declares": (
        "Call `send_invoice()`.",
        {"mail.py": "def send_invoice():\n    pass\n"},
        {"mail.py": "", "tools.json": '[{"name": "send_invoice"}]\n'},
    ),
    "a choice of package managers": (
        "Run `yarn install` or `pnpm install`.",
        {"yarn.lock": ""},
        {"yarn.lock": None, "pnpm-lock.yaml": ""},
    ),
    "a method that went to a base": (
        "Ask `Cart.total`.",
        {"cart.py": CART.format("total")},
        {"cart.py": "class Cart(Order):\n    pass\n", "order.py": ORDER},
    ),
    "a block's own name": ("```python\ndef calc_tax():\n    pass\n```", {"tax.py": TAX}, {"tax.py": None}),
    "a line that slipped": ("See `tax.py:1`.", {"tax.py": TAX}, {"tax.py": f"import math\n\n{TAX}"}),
    "a library's name": ("It throws `TypeError`.", {"a.js": "// `TypeError`\nnew TypeError()\n"}, {"a.js": ""}),
}


@pytest.mark.parametrize("kind", STALE)
def test_the_change_that_makes_it_false_hears_of_it(repo, kind):
    said, code, change, expected = STALE[kind]
    repo.commit({"AGENTS.md": f"{said}\n", **code})
    assert repo.check().findings == []
    repo.write(change)
    repo.git("add", "-A")
    assert [f"{each['rule']} {each['subject']}" for each in repo.check("--staged").findings] == [expected]
    repo.commit(message="Break it")
    repo.commit({"notes.txt": "Nothing.\n"})
    assert repo.check("--since", "HEAD~").findings == []
    run = repo.lint("check", "--fix")
    assert "Break it" in run.out
    assert repo.read("AGENTS.md") == f"{said}\n"
    repo.move("AGENTS.md", "CLAUDE.md")
    assert repo.check("--staged").findings == []
    assert expected in [f"{each['rule']} {each['subject']}" for each in repo.check().findings]


@pytest.mark.parametrize("kind", STALE)
def test_what_was_never_true_is_left_alone(repo, kind):
    said, code, change, _ = STALE[kind]
    repo.commit(
        {"AGENTS.md": f"{said}\n", **{path: text for path, text in (code | change).items() if text is not None}}
    )
    assert repo.check().findings == []


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [("bullets", "\n", "\r"), ("table", "\n", "\r\n"), ("tree", "\n", "\r\n"), ("toolchain", "s 2", "s\xa02")],
)
def test_a_note_as_people_save_it(repo, kind, old, new):
    said, code, change, expected = STALE[kind]
    repo.commit({"AGENTS.md": f"\ufeff# Shop\n\n{said}\n".replace(old, new), **code})
    repo.commit(change)
    assert [f"{each['rule']} {each['subject']}" for each in repo.check().findings] == [expected]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")])
@pytest.mark.parametrize(
    ("said", "path", "text"),
    [
        ("Use Node 18.", ".nvmrc", "# Café 2\n{}\n"),
        ("Use cobra 1.18.", "go.mod", "// Café\nrequire (\n\tgithub.com/spf13/cobra\tv1.{}.0 // Pinned\n)\n"),
        ("```sh\rmake all \\\r  v18\r```", "Makefile", "# Café\nall:\nv{}:\n"),
    ],
)
def test_a_manifest_as_people_save_it(repo, said, path, text, encoding, line_end):
    repo.commit({"AGENTS.md": said, path: text.format(18)})
    repo.commit({path: text.format(20).replace("\n", line_end).encode(encoding)})
    (finding,) = repo.check().findings
    assert "18" in finding["message"]


def test_a_package_s_note_is_held_against_its_own_manifest(repo):
    old, new = (package(dependencies={"react": version}) for version in ("18", "19"))
    repo.commit({"web/AGENTS.md": "Use React 18.\n", "web/package.json": old, "docs/package.json": old})
    repo.move("web", "apps/web")
    repo.commit()
    repo.commit({"apps/web/package.json": new, "docs/package.json": new})
    (finding,) = repo.check().findings
    assert finding["message"] == "this says react 18, but apps/web/package.json now asks for 19"


def test_a_manifest_that_cannot_be_parsed_is_named(repo):
    repo.commit({"AGENTS.md": "Use React 18.", "package.json": package(dependencies={"react": "18"})})
    repo.commit({"package.json": "{"})
    run = repo.check()
    assert (run.findings, [each["reason"] for each in run.json["skipped"]]) == ([], ["package.json can't be parsed"])


@pytest.mark.parametrize("kind", STILL_TRUE)
def test_what_is_still_true(repo, kind):
    said, code, change = STILL_TRUE[kind]
    repo.commit({"AGENTS.md": f"{said}\n", **code})
    repo.commit(change)
    assert repo.check().alarms == []


def test_a_key_that_a_skills_side_file_describes_may_be_a_services(repo):
    skill = {"skills/api/SKILL.md": "Set `page_size`.\n", "skills/api/references/paging.md": "It takes `page_size`.\n"}
    repo.commit({**skill, "client.py": 'query = {"page_size": 5}\n'})
    repo.commit({"client.py": "query = {}\n"})
    assert [each["path"] for each in repo.check("--select", "dead-reference").findings] == ["skills/api/SKILL.md"]


def test_a_change_does_not_hear_what_could_not_be_checked_beside_it(repo):
    repo.commit({"AGENTS.md": "See `out/a.js` and `src/b.py`.\n", "out/a.js": "", "src/b.py": "", "src/c.py": ""})
    repo.commit({"out/a.js": None, ".gitignore": "out/\n"})
    assert "git-ignored" in repo.lint("check").out
    repo.git("rm", "-q", "src/b.py")
    told = repo.lint("check", "--staged").out
    assert ("`src/b.py` no longer exists" in told, "git-ignored" in told) == (True, False)


def test_a_change_to_a_heading_is_blamed_for_the_link_to_it(repo):
    repo.commit({"AGENTS.md": "## Setup\n\nSee [it](#setup).\n"})
    repo.write({"AGENTS.md": "## Start\n\nSee [it](#setup).\n"})
    repo.git("add", "-A")
    assert [each["subject"] for each in repo.check("--staged").findings] == ["setup"]


@pytest.mark.parametrize("heading", ["Git history", "Legacy API"])
def test_a_section_on_something_old_still_speaks_of_today(repo, heading):
    text = "# Shop\n\n" + "Be brief.\n" * 30 + f"\n## {heading}\n\nIt is in `src/a.py`.\n"
    repo.commit({"AGENTS.md": text, "src/a.py": ""})
    repo.commit({"src/a.py": None})
    assert [each["subject"] for each in repo.check().findings] == ["src/a.py"]


def test_a_place_in_another_note_gives_nothing_private_away(repo):
    secret = "# Ops\n\n<private>\nthe root password is swordfish\n</private>\n\n## Deploy\n"
    repo.commit({"AGENTS.md": "See `ops/AGENTS.md:4`, and [this](ops/AGENTS.md#deploy).\n", "ops/AGENTS.md": secret})
    repo.commit({"ops/AGENTS.md": "# Ops\n\n<private>\n\n## Deploy acme\n\n</private>\n"})
    told = repo.lint("check").out
    assert (told.count("[dead-reference]"), "swordfish" in told, "acme" in told) == (2, False, False)


def test_a_command_that_came_after_the_first_words_about_it(repo):
    repo.commit({"AGENTS.md": "Run `/ship-it` to release.\n"})
    repo.commit({"AGENTS.md": "To publish, call `/ship-it`.\n", ".claude/commands/ship-it.md": "Ship.\n"})
    repo.commit({".claude/commands/ship-it.md": None}, "Drop it")
    [finding] = repo.check().findings
    assert (finding["subject"], "Drop it" in finding["help"]) == ("ship-it", True)


def test_two_spellings_that_the_text_tells_apart_are_not_made_one(repo):
    repo.commit({"AGENTS.md": "On Linux, `src/A.py` fails and `src/a.py` works.\n", "src/a.py": ""})
    assert [each["fix"] for each in repo.check().findings] == ["unsafe"]


def test_a_list_outlives_a_move_of_its_folder(repo):
    repo.commit({"AGENTS.md": "- `api`\n- `db`\n- `mail`\n", **CRATES})
    repo.move("crates", "libs")
    repo.commit()
    repo.commit(folders("libs", "tax"))
    assert [each["subject"] for each in repo.check().findings] == ["libs/"]


def test_a_finding_shows_the_evidence_then_and_now(repo):
    repo.commit({"AGENTS.md": f"# Layout\n\n{TREE}\n", **CRATES}, "Start")
    repo.commit(NEW_CRATE, "Add tax")
    [finding] = repo.check().findings
    assert (finding["line"], finding["end_line"]) == (5, 7)
    out = repo.lint("check").out
    assert all(words in out for words in ("lacks `tax/`", "named 3 of 3", '"Start"', '"Add tax"'))


@pytest.mark.parametrize(
    ("said", "path", "sound"),
    [
        ("Run `npm run ship`.", "package.json", '{"scripts": {"ship": "sh ship.sh"}}'),
        ("Run `task ship`.", "Taskfile.yml", "tasks:\n  ship:\n    cmds: [sh ship.sh]\n"),
    ],
)
def test_a_command_whose_file_cannot_be_parsed_is_listed_as_skipped(repo, said, path, sound):
    repo.commit({"AGENTS.md": said, path: sound})
    repo.commit({path: "{"})
    run = repo.check()
    assert (run.findings, [each["reason"] for each in run.json["skipped"]]) == ([], [f"{path} can't be parsed"])


def test_a_dependency_in_a_manifest_saved_as_utf_16_is_still_there(repo):
    manifest = '[project]\ndependencies = ["httpx"]\n'
    repo.commit({"AGENTS.md": "Requests go through `httpx`.", "pyproject.toml": manifest})
    repo.commit({"pyproject.toml": manifest.encode("utf-16")})
    assert repo.check().findings == []
