"""A hook answers without the engine only where the engine would find nothing."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stores import TAX
from support import Repo

from haive_lint.formats.haive.samples import memory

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
NEW_LINES = ["# A remark.", "    LOST = 4", "    pass", "def round_cents(amount): ...", "MAX_LINES = 50", '"""']
line_edits = st.tuples(
    st.sampled_from(sorted(CODE)), st.integers(0, 8), st.sampled_from(["delete", "comment", "alter", *NEW_LINES])
)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return tmp_path_factory.mktemp("watchlist") / "shop"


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


def edited(text, number, how):
    lines = text.splitlines()
    at = number % len(lines)
    ways = {"delete": [], "comment": [f"# {lines[at]}"], "alter": [lines[at].replace("e", "a").replace("2", "3")]}
    lines[at : at + 1] = ways.get(how, [lines[at], how])
    return "\n".join(lines or [""]) + "\n"


def proved(run):
    return {(each["rule"], each["subject"]) for each in run.findings if each["severity"] != "notice"}


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(edits=st.lists(line_edits, min_size=1, max_size=2))
def test_no_filter_hides_a_finding(shop, edits):
    if not shop.exists():
        set_up(Repo.create(shop))
    repo = Repo(shop)
    repo.git("reset", "-q", "--hard")
    for path, number, how in edits:
        stage(repo, {path: edited(repo.read(path), number, how)})
    of_the_change = repo.check("--staged")
    assert proved(repo.check("--ignore", "anchor-drift")) <= proved(of_the_change)
    assert not (of_the_change.findings and is_answered_at_once(repo))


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
