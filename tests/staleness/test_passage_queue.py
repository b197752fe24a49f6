import shlex

import pytest
from graph_samples import PATH, text
from reviewing import reviewed
from support import Repo

LATER, SOON = "2026-09-01", "2026-03-20"
PADDING = "And so on.\n" * 16
GUIDE = (
    f"# Shop\n\n## Manners\n\nBe kind.\n{PADDING}\n## Tax\n\n`calc_tax` rounds to cents.\n{PADDING}\n"
    f"## Payments\n\nEach provider has a file in `src/pay/`.\n{PADDING}"
)
TAX = "def calc_tax(net):\n    return round(net * 0.2, 2)\n"


@pytest.fixture
def shop(repo):
    repo.commit({"AGENTS.md": GUIDE, "src/tax.py": TAX, "src/pay/card.py": "fee = 1\n"})
    repo.commit({"src/tax.py": TAX.replace("round", "max")}, "Stop rounding")
    repo.commit({"src/tax.py": "rate = 1\n\n\n" + TAX.replace("round", "max")}, "Name the rate")
    repo.commit({"src/pay/cash.py": "fee = 0\n"}, "Take cash")
    return repo


def report(repo, now=LATER):
    return repo.lint("report", "--format", "json", "--now", now).json


def titles(data):
    return [row["title"].removeprefix("Shop > ") for row in data["queue"]]


def test_passages_are_ranked_by_what_changed_under_them(shop):
    data = report(shop)
    assert titles(data) == ["Tax", "Payments", "Manners"]
    tax, payments, manners = data["queue"]
    assert (tax["line"], tax["end_line"], tax["text"].splitlines()[2]) == (23, 41, "`calc_tax` rounds to cents.")
    assert tax["reasons"][0] == "`calc_tax` changed in `src/tax.py`"
    assert [commit[8:] for commit in tax["changed_in"]] == ['"Stop rounding"']
    assert (payments["reasons"][0], payments["changed_in"][0][8:]) == ("`src/pay/` gained `cash.py`", '"Take cash"')
    assert manners["reasons"] == ["last written or reviewed 182 days ago"]
    assert (data["notes"][0]["state"], data["notes"][0]["age_days"]) == ("drifted", 182)


def test_a_young_passage_is_due_only_for_drift(shop):
    assert titles(report(shop, SOON)) == ["Tax"]


def test_fresh_is_earned_passage_by_passage(shop):
    for left in (3, 2, 1):
        data = report(shop)
        assert (len(data["queue"]), data["summary"]["fresh"]) == (left, 0)
        assert shop.lint(*shlex.split(data["queue"][0]["command"])[1:], "--now", LATER).code == 0
        shop.commit(date=f"{LATER}T00:00:00Z")
    assert (report(shop)["queue"], report(shop)["summary"]["fresh"]) == ([], 1)


def test_short_neighbours_share_a_row_and_its_command(repo):
    repo.commit({"AGENTS.md": "".join(f"## Rule {number}\n\nMind it.\n\n" for number in range(12))})
    rows = report(repo)["queue"]
    assert [(row["line"], row["end_line"]) for row in rows] == [(1, 27), (29, 47)]
    repo.lint(*shlex.split(rows[0]["command"])[1:], "--now", LATER)
    assert [row["line"] for row in report(repo)["queue"]] == [29]


def test_ignoring_decay_turns_off_age_for_passages_too(shop):
    shop.write({".haive-lint.toml": 'ignore = ["decay"]\n'})
    assert titles(report(shop)) == ["Tax"]


@pytest.mark.parametrize("bot", ["dependabot[bot]", "Claude", "release-bot", "GitHub Actions"])
def test_a_bot_is_never_who_to_ask(shop, bot):
    author = shop.git("log", "-1", "--format=%an")
    shop.write({"AGENTS.md": GUIDE.replace("Be kind", "Be brief")})
    shop.git("commit", "-qam", "Reword", "--author", f"{bot} <bot@example.com>")
    assert {tuple(row["owners"]) for row in report(shop, "2030-01-01")["queue"]} == {(author,)}


def test_with_no_history_nothing_is_called_fresh(shop, tmp_path):
    shop.git("clone", "-q", "--depth", "1", shop.root.as_uri(), str(tmp_path / "shallow"))
    folder = Repo(tmp_path / "plain")
    folder.write({"AGENTS.md": GUIDE})
    for repo in (Repo(tmp_path / "shallow"), folder):
        summary = repo.lint("report", "--root", ".", "--format", "json").json["summary"]
        assert (summary["fresh"], summary["undated"]) == (0, 1)


def test_an_old_copy_or_graph_is_not_fresh_either(repo):
    repo.commit({"AGENTS.md": "Be kind.\n", "CLAUDE.md": "Be kind.\n", PATH: text("a b", ["a uses b"])})
    data = report(repo)
    assert data["summary"]["fresh"] == 0 and "CLAUDE.md" not in [row["path"] for row in data["queue"]]


@pytest.mark.parametrize("format", ["markdown", "html", "json"])
def test_a_row_shows_its_passage_as_text_and_nothing_private(repo, format):
    repo.commit({"src/hunter2/a.py": "", "AGENTS.md": "Mind <img src=x>. <private>`src/hunter2/` is it</private>\n"})
    repo.commit({"src/hunter2/b.py": ""})
    out = repo.lint("report", "--format", format, "--now", LATER).out
    assert "Mind " in out and "hunter2" not in out and (format == "json" or "<img" not in out.replace("\\<", ""))


def test_a_file_that_only_imports_another_is_never_due(shop):
    shop.commit({"CLAUDE.md": "@AGENTS.md\n"})
    assert {row["path"] for row in report(shop)["queue"]} == {"AGENTS.md"}


def test_the_report_counts_what_is_wrong_backed_and_unreviewed(repo):
    reviewed(repo).commit({"web/AGENTS.md": "See `src/serve.py`.\n", "api/AGENTS.md": "Be kind.\n"})
    repo.commit({"src/serve.py": None})
    counts = report(repo)["passages"]
    assert counts["always_loaded"] == {"wrong": 0, "changed": 1, "backed": 1, "read": 0, "unreviewed": 0}
    assert counts["all"] == {"wrong": 1, "changed": 1, "backed": 1, "read": 0, "unreviewed": 1}
    first, *others = report(repo)["queue"]
    assert "no longer has `port=4620`" in first["reasons"][0] and "AGENTS.md" not in [row["path"] for row in others]


def test_a_row_links_to_its_change_without_the_remotes_credentials(shop):
    shop.git("remote", "add", "origin", "https://me:hunter2@git.test/acme/shop.git")
    link = f"https://git.test/acme/shop/commit/{shop.git('rev-parse', '--short=7', 'HEAD')}"
    for format in ("markdown", "html"):
        out = shop.lint("report", "--format", format, "--now", LATER).out
        assert link in out and "hunter2" not in out


def test_every_waiting_row_can_be_reached_and_the_headline_agrees_with_the_tiles(repo):
    repo.commit({f"p{number}/AGENTS.md": f"`calc_tax` is exact {number}.\n" for number in range(13)} | {"a.py": TAX})
    repo.commit({"a.py": TAX.replace("round", "max")})
    assert [len(report(repo)[key]) for key in ("queue", "waiting")] == [10, 3]
    for format in ("markdown", "html"):
        out = repo.lint("report", "--format", format).out
        assert "Of 13 notes, 13 have drifted." in out and "p9/AGENTS.md:1" in out


def test_a_row_that_spans_sections_is_titled_by_all_of_them(repo):
    repo.commit({"AGENTS.md": "## Dependencies\n\nPin them.\n\n## CI\n\nAsk `src/oracle.py`.\n"})
    (row,) = report(repo)["queue"]
    assert (row["title"], row["headings"]) == ("Dependencies; CI", ["Dependencies"])


def test_a_helper_among_the_tests_is_not_called_missing(repo):
    helper = "class Shop {\n  Cart makeEmptyCart() { return null; }\n}\n"
    repo.commit({"AGENTS.md": "Use `makeEmptyCart`.\n", "src/test/java/Shop.java": helper})
    assert report(repo)["queue"][0]["reasons"] == ["last written or reviewed 182 days ago"]


def test_a_folder_that_a_note_names_is_covered(repo):
    repo.commit({"AGENTS.md": "Providers are in `src/pay/`.\n"})
    for number in range(4):
        repo.commit({"src/pay/card/fee.py": f"fee = {number}\n", "src/ship/post.py": f"fee = {number}\n"})
    assert [each["folder"] for each in report(repo)["uncovered"]] == ["src/ship/"]
