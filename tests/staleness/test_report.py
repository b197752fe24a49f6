import shlex

import pytest
from graph_samples import PATH, text
from markdown_it import MarkdownIt
from support import Repo

from haive_lint.formats.haive.samples import memory_path, memory_text
from haive_lint.staleness import as_markdown as staleness_markdown
from haive_lint.staleness.build import build_report
from haive_lint.workspace.project import open_project

LATER = "2026-09-01"
PENDING = "\n- [○] [auto] Staging resets\n  created: 2026-03-09\n"
HOSTILE = "a | b <img src=x onerror=alert(1)> @octocat \x1b[31m </script> [x](http://x.test)"


def full(slug):
    return f"2026-03-02-gotcha-{slug}"


def note(slug, header="", body="", **fields):
    return {memory_path(full(slug)): memory_text(header, body or f"# About {slug}", full(slug), **fields)}


def about(slug, path, **fields):
    return note(slug, f"anchor:\n  paths: [{path}]", **fields)


def report(repo, *options):
    return repo.lint("report", "--format", "json", "--now", LATER, *options).json


def queue(data):
    return [each["id"].removeprefix(full("")) for each in data["queue"]]


def lines(word, changed=0):
    return "".join(f"{word if number < changed else 'same'}_{number} = 1\n" for number in range(20))


@pytest.fixture
def aged(repo):
    """Five notes of one age, whose code has changed to different degrees."""
    code = {f"src/{name}.py": lines("") for name in ("calm", "bumped", "rewritten")}
    notes = {
        **about("calm", "src/calm.py"),
        **about("bumped", "src/bumped.py"),
        **about("rewritten", "src/rewritten.py"),
    }
    drifting = note("drifted", "anchor:\n  paths: [src/tax.py]\n  symbols: [tax]")
    repo.commit(
        {**code, **notes, **drifting, **note("retired", status="deprecated"), "src/tax.py": "def tax(): return 1\n"}
    )
    for number in range(3):
        repo.commit({"src/bumped.py": lines(f"v{number}", 1), "lib/new.py": f"x = {number}\n"})
    repo.commit({"src/rewritten.py": lines("new", 16), "src/tax.py": "def tax(): return 2\n"})
    return repo


def test_the_queue_is_ranked_by_drift_then_by_how_much_changed(aged):
    data = report(aged)
    assert queue(data) == ["drifted", "rewritten", "bumped", "calm"]
    assert "`tax`" in data["queue"][0]["reasons"][0]
    assert data["queue"][1]["reasons"] == [
        "80% of `src/rewritten.py` changed since the note did, in 1 commit",
        "not read, verified or written for 183 days",
    ]
    assert data["summary"] == {"notes": 5, "broken": 0, "drifted": 1, "due": 3, "fresh": 0, "retired": 1}
    assert (data["ages"]["181-365"], data["statuses"]) == (4, {"proposed": 4, "deprecated": 1})
    assert data["uncovered"] == [{"folder": "lib/", "commits": 3, "owners": []}]


def test_churn_alone_queues_nothing(aged):
    assert queue(report(aged, "--now", "2026-03-10")) == ["drifted"]


def test_each_rows_command_clears_it(aged):
    for row in report(aged)["queue"]:
        assert aged.lint(*shlex.split(row["command"])[1:], "--now", LATER).code == 0
    assert "Nothing to review in 5 notes" in aged.lint("report", "--now", LATER).out


def test_a_new_stamp_does_not_hide_churn_but_a_new_body_does(aged):
    aged.commit(note("rewritten", "verified_at: '2026-03-03'\nanchor:\n  paths: [src/rewritten.py]"))
    aged.commit(about("bumped", "src/bumped.py", body="# Read again"))
    commits = dict(zip(queue(data := report(aged)), (each["commits"] for each in data["queue"]), strict=True))
    assert (commits["rewritten"], commits["bumped"]) == (1, 0)


def test_the_queue_is_short_and_the_oldest_come_first(repo):
    for day in range(1, 13):
        repo.write(note(f"n{day}", f"verified_at: '2026-04-{13 - day:02}'"))
    data = report(repo)
    assert (queue(data), len(data["notes"])) == ([f"n{day}" for day in range(12, 2, -1)], 12)


def test_a_note_that_verify_would_not_clear_is_not_told_to_run_it(repo):
    repo.commit({**note("expired", "expires_when: '2026-04-01'"), **about("stale", "gone.py", status="stale")})
    rows = report(repo)["queue"]
    assert [(row["command"], "status: deprecated" in row["advice"]) for row in rows] == [(None, True)] * 2


def test_a_note_of_another_format_gets_its_own_fix_for_a_command(repo):
    repo.lint("init", "--format", "role")
    pending = next(repo.root.rglob("pending.md"))
    pending.write_text(pending.read_text() + PENDING)
    (row,) = (each for each in report(repo)["queue"] if each["path"].endswith("pending.md"))
    repo.lint(*shlex.split(row["command"])[1:], "--now", LATER)
    assert row["id"] not in [each["id"] for each in report(repo)["queue"]]


def test_a_broken_note_comes_with_its_fix_and_waits_for_its_review(repo):
    repo.commit({**about("moved", "src/a.py"), "src/a.py": lines(""), PATH: text("a", ["a uses a"], version="9")})
    repo.move("src/a.py", "src/b.py")
    repo.commit()
    data, run = report(repo), repo.lint("report", "--now", LATER)
    assert [[each["rule"] for each in entry["findings"]] for entry in data["broken"]] == [["anchor-path"], ["schema"]]
    assert (data["queue"], run.code) == ([], 0)
    assert all(words in run.out for words in ("src/b.py", "`haive-lint check --fix`"))


def test_who_is_the_code_owner_else_the_last_author(aged):
    aged.write({".github/CODEOWNERS": "/src/tax.py @acme/billing\n", **about("calm", "src/calm.py", body="# Calm")})
    aged.git("commit", "-qam", "Reword", "--author", "Second Author <second@example.com>")
    owners = [each["owners"] for each in report(aged)["queue"]]
    assert (owners[0], owners[-1]) == (["@acme/billing"], ["Second Author"])
    assert "@acme" not in aged.lint("report", "--now", LATER).out


def test_a_shallow_clone_invents_no_churn_and_no_author(aged, tmp_path):
    aged.git("clone", "-q", "--depth", "1", aged.root.as_uri(), str(tmp_path / "shallow"))
    data = report(Repo(tmp_path / "shallow"))
    assert {(each["commits"], *each["owners"]) for each in data["queue"]} == {(0,)}
    assert (data["uncovered"], sum("shallow" in each for each in data["remarks"])) == ([], 1)


def test_it_works_without_git_and_without_notes(tmp_path):
    folder = Repo(tmp_path)
    for format in ("markdown", "html"):
        assert "No notes were found" in folder.lint("report", "--root", ".", "--format", format).out
    folder.write(note("alone"))
    assert queue(report(folder)) == ["alone"]


@pytest.mark.parametrize("format", ["markdown", "html", "json"])
def test_nothing_personal_or_private_reaches_it(repo, format):
    mine = memory_text("anchor:\n  paths: [hunter2.py]", "# hunter2 [x](~/hunter2)", full("hunter2"))
    repo.write({f".ai/memories/personal/{full('hunter2')}.md": mine.replace("team", "personal")})
    body = "<private>\n# hunter2\n[[hunter2]] [x](~/hunter2)\n</private>\n\nSee [[lost]]."
    repo.commit(note("team", "related_ids: ['<private>hunter2</private>']", body))
    out = repo.lint("report", "--format", format, "--now", LATER).out
    assert (full("team") in out, "hunter2" in out) == (True, False)


def test_an_error_in_a_private_block_still_makes_its_note_broken(repo):
    repo.commit(note("team", "tags: [<private>hunter2</private>"))
    run = repo.lint("report", "--format", "json")
    (broken,) = run.json["broken"]
    assert [finding["rule"] for finding in broken["findings"]] == ["syntax"]
    assert "hunter2" not in run.out


def test_a_notes_text_stays_text_in_markdown(repo):
    repo.commit(note("hostile", f"related_ids: ['{HOSTILE.replace(chr(27), '')}']", f"# {HOSTILE}"))
    markdown = repo.lint("report", "--now", LATER).out
    html = MarkdownIt("gfm-like", {"linkify": False}).render(markdown)
    assert not any(mark in html for mark in ("<img", "</script", "<a ", "@octocat", "\x1b"))
    assert "haive-lint verify" in html.partition("Read these first")[2].split("<td>")[5]


@pytest.mark.parametrize("limit", [1000, 6000])
def test_markdown_fits_a_limit_and_says_what_it_left_out(repo, limit):
    for number in range(40):
        repo.write(note(f"n{number}", body=f"# 潮汐 {number}\n\n[[lost-{number}]]"))
    repo.commit()
    with open_project(repo.root) as project:
        markdown = staleness_markdown.render(build_report(project, address="https://git.test"), limit)
    assert len(markdown.encode()) <= limit
    assert all(words in markdown for words in ("40 are broken", " more\n", "(https://git.test/blob/"))


def test_the_files_ending_picks_the_format_and_two_runs_agree(aged):
    run = aged.lint("report", "--output", "../out/report.html")
    assert (run.out, "wrote" in run.err) == ("", True)
    assert aged.read("../out/report.html") == aged.lint("report", "--format", "html", "--no-cache").out


def test_a_row_shows_an_expiry_in_words(repo):
    repo.commit(note("pinned", "expires_when: the parser reaches v2"))
    assert "it expires when: the parser reaches v2" in report(repo)["queue"][0]["reasons"]


def test_a_baselined_finding_is_counted(repo):
    repo.commit(about("lost", "gone.py"))
    repo.lint("check", "--write-baseline")
    data = report(repo, "--now", "2026-03-10")
    assert (data["summary"]["fresh"], data["broken"][0]["findings"][0]["baselined"]) == (0, True)
    assert "That counts 1 finding in the baseline" in repo.lint("report").out
