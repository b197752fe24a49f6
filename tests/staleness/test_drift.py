"""The drift that puts a passage into the report's queue, and `verify PATH:LINE`, which clears it."""

import re

import pytest
from reviewing import EVIDENCE, asked

from haive_lint.formats.haive.samples import MEMORY_ID, memory

CODE = """\
RETRY_LIMIT = 3


def calc_tax(amount):
    return round(amount * 0.2, 2)


def ship_order(order):
    return order.send("post")


class PriceList:
    def first(self):
        return 1
"""
FILLER = "".join(f"## Chapter {number}\n\nNothing of note happens in it.\n\n" for number in range(8))
GUIDE = (
    "# Shop\n\n## Tax\n\n`calc_tax` in `src/shop.py` rounds to whole cents.\nNever round twice.\n\n"
    f"{FILLER}## Orders\n\n`ship_order` goes by post.\n"
)
TAX, ORDERS = ("round(amount * 0.2, 2)", "int(amount * 0.2)"), ('"post"', '"air"')
COMMENT = "<!-- haive-lint: reviewed 2026-03-10 -->"


@pytest.fixture
def shop(repo):
    repo.commit({"AGENTS.md": GUIDE, "src/shop.py": CODE})
    return repo


def edit(repo, *pairs, path="src/shop.py"):
    for old, new in pairs:
        assert old in repo.read(path)
        repo.write({path: repo.read(path).replace(old, new)})


def drift(repo):
    """Each name that a row of the queue says has changed, with the row's first line."""
    rows = repo.lint("report", "--format", "json").json["queue"]
    found = ((re.match(r"`(\w+)` changed in `", reason), row) for row in rows for reason in row["reasons"])
    return [(match[1], row["line"]) for match, row in found if match]


def test_a_changed_definition_orders_the_briefing_and_the_queue_and_is_no_finding(shop):
    edit(shop, TAX)
    for options in ((), ("--since", "HEAD"), ("--select", "passage-drift")):
        assert shop.check(*options).findings == []
    (first, *_) = shop.lint("brief", "--since", "HEAD", "--format", "json").json["notes"]
    assert (first["line"], first["end_line"], first["trust"]) == (1, 6, "trusted")
    assert drift(shop) == [("calc_tax", 1)]


def test_an_ignore_comment_keeps_a_passage_out_of_the_queue_and_is_not_unused(shop):
    shop.commit({"AGENTS.md": f"{GUIDE}\n<!-- haive-lint: ignore-file[passage-drift] -->\n"})
    edit(shop, TAX)
    assert drift(shop) == shop.check().findings == []


@pytest.mark.parametrize(
    "change",
    [
        {"src/shop.py": CODE.replace("return 1", "return 2")},
        {"src/shop.py": CODE.replace("(amount * 0.2, 2)", "(\n        amount * 0.2,\n        2,\n    )")},
        {"src/shop.py": CODE.replace("    return round", "    # Whole cents.\n    return round")},
        {"src/shop.py": CODE.replace('"', "'").replace("\n", "\r\n")},
        {"src/cart.py": "from shop import calc_tax\n\n\ndef total(net):\n    return net + calc_tax(net)\n"},
        {"tests/test_shop.py": "def calc_tax(amount):\n    return 0\n"},
        {"src/shop.py": CODE[CODE.index("def ship") :], "src/tax.py": CODE[: CODE.index("def ship")]},
    ],
    ids=["elsewhere", "layout", "comment", "quotes", "caller", "test", "move"],
)
def test_what_is_no_drift(shop, change):
    shop.commit(change)
    assert drift(shop) == []


@pytest.mark.parametrize(
    ("sentence", "path", "change"),
    [
        ("`RETRY_LIMIT` is three.", "src/shop.py", ("= 3", "= 5")),
        ("Give `calc_tax()` the net.", "src/shop.py", ("(amount):", "(amount, rate):")),
        ("Give `calc_tax()` the net.", "src/shop.py", ("0.2, 2)\n", "0.2, 2)\n    audit()\n")),
        ("A `PriceList` has one method.", "src/shop.py", ("return 1\n", "return 1\n\n    def last(self): ...\n")),
        ("In `app.yaml`, `pool_size` is four.", "app.yaml", ("4", "9")),
    ],
)
def test_a_value_a_signature_or_a_member_drifts(repo, sentence, path, change):
    repo.commit({"AGENTS.md": sentence, "src/shop.py": CODE, "app.yaml": "name: shop\npool_size: 4\n"})
    edit(repo, change, path=path)
    assert len(drift(repo)) == 1


def test_an_edit_clears_its_own_passage_only_and_wrapping_clears_none(shop):
    edit(shop, TAX, ORDERS)
    edit(shop, ("rounds to whole cents", "rounds down"), ("goes by post", "goes\nby post"), path="AGENTS.md")
    assert drift(shop) == [("ship_order", 40)]


def test_a_fix_is_no_review_and_a_lost_name_is_reported_once(shop):
    edit(shop, ("ship_order", "send_order"))
    assert shop.check("--since", "HEAD").rules == ["dead-reference"]
    shop.lint("check", "--fix")
    assert "send_order" in shop.read("AGENTS.md") and shop.check("--since", "HEAD").rules == []
    shop.commit(
        {
            "AGENTS.md": GUIDE.replace("`calc_tax` in `src/shop.py`", "`calc_tax` (see `docs/tax.md`)"),
            "docs/tax.md": CODE,
        }
    )
    shop.move("docs/tax.md", "docs/vat.md")
    edit(shop, TAX)
    shop.lint("check", "--fix")
    assert "docs/vat.md" in shop.read("AGENTS.md")
    assert drift(shop) == [("calc_tax", 1)]
    shop.commit()
    assert drift(shop) == [("calc_tax", 1)]


@pytest.mark.parametrize("landing", ["merge", "rebase", "squash"])
def test_verify_in_the_commit_of_the_change_survives_landing(shop, landing):
    shop.git("checkout", "-qb", "topic")
    edit(shop, TAX)
    assert shop.lint("verify", "AGENTS.md:5").out == "verified AGENTS.md:1-6\n"
    assert shop.read("AGENTS.md") == GUIDE
    shop.commit()
    shop.git("checkout", "-q", "main")
    edit(shop, ORDERS)
    shop.lint("verify", "AGENTS.md:42")
    shop.commit()
    if landing == "rebase":
        shop.git("rebase", "-q", "main", "topic")
    else:
        shop.git("merge", "-q", "--squash" if landing == "squash" else "--no-commit", "topic")
        shop.commit()
    assert drift(shop) == []


def test_a_second_review_on_one_day_counts_and_so_does_that_of_the_whole_file(shop):
    for change in (TAX, ("0.2", "0.3")):
        edit(shop, change)
        assert drift(shop) == [("calc_tax", 1)]
        shop.lint("verify", "AGENTS.md:1")
        assert drift(shop) == [] and shop.read(EVIDENCE).count("\n") == 1
        shop.commit()
    edit(shop, ("0.3", "0.4"), ORDERS)
    assert shop.lint("verify", "AGENTS.md").out == "verified AGENTS.md\n"
    assert (drift(shop), shop.read("AGENTS.md")) == ([], GUIDE)


def test_copies_are_reported_once_and_verified_together(shop):
    shop.commit({"CLAUDE.md": GUIDE})
    (shop.root / "GEMINI.md").symlink_to("AGENTS.md")
    edit(shop, TAX)
    assert drift(shop) == [("calc_tax", 1)]
    assert shop.lint("verify", "GEMINI.md:5").code == 0
    assert drift(shop) == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("AGENTS.md:99", "holds line 99"), ("AGENT.md:1", "AGENTS.md")],
)
def test_verify_writes_nothing_if_a_place_is_wrong(shop, name, cause):
    run = shop.lint("verify", "AGENTS.md:1", name)
    assert (run.code, cause in run.err, shop.git("status", "--porcelain")) == (2, True, "")


def test_a_memorys_prose_drifts_unless_its_anchor_already_does(repo):
    header, body = "anchor:\n  paths: [src/shop.py]\n  symbols: [calc_tax]", "`calc_tax` rounds. `ship_order` posts."
    repo.commit({"src/shop.py": CODE, **memory(header, body)})
    edit(repo, TAX)
    assert repo.check("--since", "HEAD").rules == ["anchor-drift"]
    assert "`ship_order` changed" not in repo.lint("report").out
    edit(repo, ORDERS)
    assert "`ship_order` changed" in repo.lint("report").out
    repo.lint("verify", MEMORY_ID)
    assert repo.check("--since", "HEAD").rules == []


def test_private_text_is_neither_matched_nor_quoted(repo):
    repo.commit({"AGENTS.md": "`calc_tax` rounds. <private>`ship_order` hunter2</private>\n", "src/shop.py": CODE})
    edit(repo, TAX, ORDERS)
    assert "ship_order" not in dict(drift(repo))
    for format in ("json", "markdown"):
        assert "hunter2" not in repo.lint("report", "--format", format).out


@pytest.mark.parametrize("path", [".claude/skills/tax/SKILL.md", "src/AGENTS.md", "web/AGENTS.md", ".cursorrules"])
def test_any_instruction_file_can_drift(repo, path):
    repo.commit({path: GUIDE, "src/shop.py": CODE})
    edit(repo, TAX)
    assert drift(repo) == [("calc_tax", 1)]


def test_a_comment_from_an_earlier_release_still_dates_its_passage(shop):
    edit(shop, TAX)
    shop.commit({"AGENTS.md": GUIDE.replace("twice.", f"twice. {COMMENT}")})
    assert drift(shop) == []


@pytest.mark.parametrize(("path", "text"), [(".gemini/commands/a.toml", 'prompt = "Go."\n'), ("a.mdx", "Be brief.\n")])
def test_a_file_that_could_take_no_comment_is_verified_too(repo, path, text):
    repo.commit({".haive-lint.toml": 'include = ["*.mdx"]\n', path: text})
    assert (repo.lint("verify", path).code, repo.read(path), asked(repo)) == (0, text, [])
