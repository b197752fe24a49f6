"""A hook answers without the engine only where the engine would find nothing."""

import json
import sys

import pytest
from stores import TAX

from haive_lint.formats.haive.samples import memory

GRAPH = {"id": "a", "name": "a", "version": "0.1.0", "createdAt": 1, "nodes": [], "relationships": []}
AS_A_HOOK = {"GIT_INDEX_FILE": ".git/index"}
ANCHOR = "anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]"
AGENTS = """\
# Shop

`Cart.add_item` puts a line in the cart, and `shipping_cost()` prices the parcel.
`SHOP_TOKEN` must be set. The limit is `MAX_LINES` (40). Pass `--dry-run` to write nothing.
`round_cents` is in `src/money.py`, and the rate is read at `src/money.py:2`. See [returns](docs/guide.md#returns).

The `Status` values are:

- `OPEN`
- `PAID`
- `SENT`

Run `shop refund` to pay back, and `shop cloud sync` to upload.
"""
CODE = {
    "src/cart.py": (
        "import os\nMAX_LINES = 40\nclass Cart:\n    def add_item(self, item):\n        self.items.append(item)\n"
        "    def clear(self):\n        self.items = []\ntoken = os.getenv('SHOP_TOKEN')\nflags = ['--dry-run']\n"
    ),
    "src/post.py": "def shipping_cost(grams):\n    return grams * 2\ndef label(parcel):\n    return str(parcel)\n",
    "src/money.py": "def round_cents(amount):\n    return round(amount * RATE_OF_THE_DAY, 2)\n",
    "src/status.py": "class Status(Enum):\n    OPEN = 1\n    PAID = 2\n    SENT = 3\n",
    "src/cli.py": "commands.add_parser('refund')\ncommands.add_parser('report')\n",
    "src/commands.py": "@cloud.command()\n@loud\ndef sync():\n    pass\n@local.command()\ndef scan():\n    pass\n",
    "src/tax.py": TAX,
    "src/other.py": "def helper(value):\n    return value + 1\n",
    "docs/guide.md": "# Guide\n## Returns\nSend it back.\n",
}


def set_up(repo):
    manifest = '[project]\nname = "shop"\nscripts = {shop = "cli:main"}\n'
    repo.commit({**CODE, "AGENTS.md": AGENTS, "pyproject.toml": manifest, **memory(ANCHOR)})
    assert hook(repo).code == 0


def hook(repo, *options, env=None):
    return repo.spawn(sys.executable, "-P", "-m", "haive_lint", "hook", *options, env=AS_A_HOOK | (env or {}))


def stage(repo, files):
    repo.write(files)
    repo.git("add", "-A")


def is_answered_at_once(repo):
    return "haive_lint.engine" not in hook(repo, env={"PYTHONPROFILEIMPORTTIME": "1"}).err


@pytest.mark.parametrize("colour", [{}, {"FORCE_COLOR": "1"}])
def test_an_edit_that_no_note_bears_on_gets_the_engines_answer_without_it(repo, colour):
    set_up(repo)
    for number in range(2):
        stage(repo, {"src/post.py": CODE["src/post.py"].replace("str(parcel)", f"str(parcel + {number})")})
        assert is_answered_at_once(repo)
        assert hook(repo, env=colour) == hook(repo, "--no-cache", env=colour)
        repo.commit()


@pytest.mark.parametrize(
    "since",
    [
        {"AGENTS.md": f"{AGENTS}\n`helper()` adds one.\n"},
        {"src/AGENTS.md": "`helper()` adds one.\n"},
        {"CLAUDE.md": "@docs/guide.md\n", "docs/guide.md": "## Returns\n`helper()` adds one.\n"},
    ],
)
def test_a_note_that_came_in_past_the_hook_is_seen(repo, since):
    set_up(repo)
    repo.commit(since)
    stage(repo, {"src/other.py": "pass\n"})
    assert "`helper` is no longer in src/other.py" in hook(repo).out


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ("Be brief.\n", {"docs/rules/a.md": "See [it](gone.md).\n"}),
        (b"caf\xe9\n", {"docs/rules/a.md": "See [it](gone.md).\n"}),
        ("Be brief.\n", {"docs/rules/b.md": "See [it](gone.md).\n"}),
        ("Call `helper()`.\n", {"src/other.py": "pass\n"}),
    ],
)
def test_a_file_that_agents_are_sent_to_is_watched(repo, before, change):
    repo.commit({**CODE, "AGENTS.md": "Read `docs/rules/*.md`.\n", "docs/rules/a.md": before})
    hook(repo)
    assert is_answered_at_once(repo)
    stage(repo, change)
    (finding,) = repo.check().findings
    run = hook(repo)
    assert (run.code, finding["message"] in run.out) == (0, True)


def test_pages_that_are_no_longer_a_site_are_watched(repo):
    repo.commit({**CODE, "AGENTS.md": "Read `docs/*.md`.\n", "docs/a.md": "Call `helper()`.\n", "mkdocs.yml": "a: b\n"})
    hook(repo)
    repo.commit({"mkdocs.yml": None})
    stage(repo, {"src/other.py": "pass\n"})
    assert "`helper` is no longer" in hook(repo).out


def test_a_name_that_comes_back_leaves_its_ignore_comment_unused(repo):
    set_up(repo)
    repo.commit({"src/AGENTS.md": "Call `helper()`.\n"})
    ignored = "Call `helper()`. <!-- haive-lint: ignore[dead-reference] -->\n"
    repo.commit({"src/other.py": "pass\n", "src/AGENTS.md": ignored})
    assert hook(repo).code == 0
    stage(repo, {"src/other.py": CODE["src/other.py"]})
    assert "unused-ignore" in hook(repo).out


def test_a_damaged_watchlist_is_written_afresh(repo):
    set_up(repo)
    file = repo.root / ".git/haive-lint/watchlist"
    file.write_bytes(file.read_bytes().replace(b"shipping_cost", b"shipping_most"))
    stage(repo, {"src/other.py": "pass\n"})
    assert [is_answered_at_once(repo), is_answered_at_once(repo)] == [False, True]


def test_a_note_that_cannot_be_read_is_named_at_every_commit(repo):
    repo.commit({**CODE, "AGENTS.md": AGENTS.encode("utf-16")})
    for text in ("pass\n", "...\n"):
        stage(repo, {"src/other.py": text})
        assert "skipped" in hook(repo).out


@pytest.mark.parametrize(
    "change",
    [
        {"src/new.py": "def fresh():\n    pass\n"},
        {"src/other.py": None},
        {"data.json": '{"rows": 2}'},
        {"pyproject.toml": '[project]\nname = "shop"\nversion = "2"\nscripts = {shop = "cli:main"}\n'},
        {"docs/other.md": "Keep the receipt.\n"},
    ],
)
def test_everyday_changes_are_answered_at_once(repo, change):
    repo.write({"data.json": "{}", "docs/other.md": "Send it back.\n"})
    set_up(repo)
    stage(repo, change)
    assert is_answered_at_once(repo)


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (
            {"data.json": json.dumps(GRAPH)},
            "schema",
        ),
        ({"pyproject.toml": '[tool.haive-lint]\nselect = ["no-such-rule"]\n'}, "unknown rule"),
    ],
)
def test_a_file_that_becomes_a_note_or_a_config_is_seen(repo, change, rule):
    repo.write({"data.json": "{}"})
    set_up(repo)
    stage(repo, change)
    assert rule in hook(repo).text
