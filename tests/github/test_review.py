"""`review-with`: a night's review, and its pull request."""

import json
import re

import pytest
from github_stand_in import TOKEN, Fault, event
from markdown_it import MarkdownIt
from reviewing import EVIDENCE, FILES, GUIDE, MOVED_PORT, PORT, SERVE, TRIED, calls, false, reader

NIGHT = event("schedule")
BRANCH = "haive-lint/fixes"
MERGED = {"state": "closed", "merged_at": "2026-03-10T00:00:00Z"}
CORRECTED = GUIDE.replace("4310", "4620")


@pytest.fixture
def shop(hosted):
    hosted.repo.commit(FILES)
    return hosted.repo


@pytest.fixture
def night(shop, step):
    """Runs a night with a reader that takes some steps. Gives the run, and the texts that it was asked about."""

    def run(*steps, event=NIGHT, **options):
        command = reader(shop, *(steps or [[TRIED, MOVED_PORT]]))
        done = step(event, review_with=command, fail_on="never", **options)
        assert done.code == 0, done.log
        return done, [each["text"] for call in calls(shop) for each in json.loads(call["question"])["passages"]]

    return run


def proposed(repo, path="AGENTS.md"):
    return repo.spawn("git", "show", f"{BRANCH}:{path}").out


def merge(repo, api):
    repo.git("merge", "--quiet", "--no-edit", BRANCH)
    repo.git("branch", "-D", BRANCH)
    api.pulls[-1] |= MERGED


def test_a_correction_is_shown_with_its_evidence_and_the_second_night_is_quiet(shop, night, api):
    shop.move("src/tax.py", "src/vat.py")
    head = shop.commit()
    night()
    (pull,) = api.pulls
    assert (proposed(shop), shop.git("rev-parse", "main")) == (CORRECTED, head)
    assert "port 4620" in proposed(shop, EVIDENCE) and "merge=union" in proposed(shop, ".gitattributes")
    for words in ("Was: `port 4310`", "Now: `port 4620`", f"/blob/{head}/src/serve.py?plain=1#L2)", "1 safe fix"):
        assert words in pull["body"]
    tip, writes = shop.git("rev-parse", BRANCH), len(api.writes)
    assert night()[1] == []
    assert (shop.git("rev-parse", BRANCH), len(api.writes)) == (tip, writes)


def test_waiting_work_is_carried_to_a_newer_commit_and_added_to(shop, night, api):
    _, first = night(review_limit=3)
    head = shop.commit({"AGENTS.md": f"{GUIDE}\n## Tests\n\nTests need no network.\n"})
    _, second = night()
    assert len(first) == 3 and len(second) == 2 and not {*first} & {*second}
    assert shop.git("rev-parse", f"{BRANCH}^") == head
    assert proposed(shop) == f"{CORRECTED}\n## Tests\n\nTests need no network.\n"
    assert (len(api.pulls), api.pulls[0]["body"].count("Was:")) == (1, 1)


def test_a_waiting_correction_gives_way_to_a_person_s_own(shop, night, api):
    night()
    own = GUIDE.replace("on port 4310 by default", "where it is told to")
    shop.commit({"AGENTS.md": own})
    assert len(night()[1]) == 1
    assert proposed(shop) == own and "Was:" not in api.pulls[0]["body"] and "4620" not in proposed(shop, EVIDENCE)


def test_waiting_work_whose_evidence_changes_is_read_again(shop, night, api):
    night()
    shop.commit({"src/serve.py": SERVE.replace("4620", "5000")})
    assert len(night([false("port 4620", "port 5000", PORT)])[1]) == 1
    assert "port 5000" in proposed(shop) and "Now: `port 5000`" in api.pulls[0]["body"]


def test_a_closed_pull_request_s_correction_is_not_proposed_again_even_in_other_words(shop, night, api):
    night()
    api.pulls[0]["state"] = "closed"
    assert (night()[1], len(api.pulls)) == ([], 1)
    shop.commit({"AGENTS.md": f"{GUIDE}It logs each request.\n"})
    assert len(night([false("4310 by default", "4620", PORT)])[1]) == 1
    assert "4310" in proposed(shop) and "Was:" not in api.pulls[1]["body"]


def test_a_correction_that_was_undone_before_the_merge_is_not_proposed_again(shop, hosted, night, api):
    night()
    hosted.on_branch(BRANCH, {"AGENTS.md": GUIDE})
    done, asked = night()
    assert asked == [] and "No review was run" in done.summary
    merge(shop, api)
    shop.commit({"AGENTS.md": f"{GUIDE}It logs each request.\n"})
    night()
    assert "4310" in proposed(shop)


def test_a_merged_correction_can_be_corrected_in_its_turn(shop, night, api):
    night()
    merge(shop, api)
    assert (night()[1], len(api.pulls)) == ([], 1)
    shop.commit({"src/serve.py": SERVE.replace("4620", "5000")})
    night([false("port 4620", "port 5000", PORT)])
    assert "port 5000" in proposed(shop)


def test_the_reader_has_its_key_and_no_token_and_cannot_publish_the_key(shop, night, api, monkeypatch):
    monkeypatch.setenv("READER_API_KEY", "a-long-made-up-key")
    monkeypatch.setenv("OTHER", f"Bearer {TOKEN}")
    done, _ = night([false("port 4310", "port a-long-made-up-key", PORT)])
    seen = calls(shop)[0]
    assert seen["environment"]["READER_API_KEY"] and TOKEN not in json.dumps(seen)
    assert [name for name in seen["environment"] if name.startswith(("GITHUB_", "INPUT_"))] == []
    assert api.pulls == [] and "made-up-key" not in done.log + done.summary


def test_no_reader_runs_on_commits_that_the_default_branch_lacks(hosted, night, api):
    hosted.on_branch("topic", {"README.md": "From a fork.\n"})
    assert night(event=hosted.pull_request(source="stranger/shop"))[1] == []
    checkout = hosted.checkout("refs/heads/main")
    checkout.commit({"README.md": "From a fork.\n"})
    assert (night(checkout=checkout)[1], api.pulls) == ([], [])


@pytest.mark.parametrize(
    ("failure", "minutes", "words"),
    [("sys.exit('Please log in')", 10, "The reader failed after 10"), ("time.sleep(60)", 0.1, "ran out of time")],
)
def test_a_reader_that_stops_keeps_its_work_and_the_report_says_so(shop, night, api, failure, minutes, words):
    shop.commit({"AGENTS.md": "".join(f"## Rule {number}\n\nMind rule {number}.\n\n" for number in range(13))})
    done, _ = night([], failure, review_minutes=minutes)
    for text in (done.summary, api.issues[-1]["body"], done.files["staleness.html"]):
        assert words in text
    assert "read 10 passages" in api.pulls[0]["body"]


def test_a_missing_client_and_a_refused_push_are_in_the_report(shop, hosted, step, night):
    done = step(NIGHT, review_with="cursor")
    assert "The reader failed" in done.summary and "`cursor-agent` is not on the PATH" in done.log
    hosted.refuse_pushes()
    assert "could not be written" in night()[0].summary


def test_a_model_s_text_stays_text(shop, night, api):
    night([false("port 4310", "port 4620 <img src=x> @octocat [a](https://example.com) ``` Fixes #1", PORT)])
    html = MarkdownIt("commonmark").render(api.pulls[0]["body"])
    assert "&lt;img src=x&gt;" in html and "@octocat" not in html
    assert not re.search("<img|example.com|#1", re.sub("<code>.*?</code>", "", html))
    assert "#1" not in shop.git("log", "--format=%B", BRANCH)


def test_a_limit_that_is_no_number_is_named(step):
    assert "`review-limit` is `0`; use a number above 0" in step(NIGHT, review_limit="0").log


def test_a_pull_request_that_changes_evidence_is_told_so_and_passes(shop, hosted, night, step, api):
    night()
    merge(shop, api)
    hosted.on_branch("topic", {"src/serve.py": SERVE.replace("4620", "5000")})
    assert step(hosted.pull_request()).code == 0
    assert "had `port=4620`, and now has `port=5000`" in api.comments[0]["body"]


def test_an_evidence_file_that_cannot_be_read_does_not_cost_the_report(shop, night, api):
    shop.commit({EVIDENCE: b"caf\xe9\n"})
    done, _ = night()
    assert EVIDENCE in done.log and "Staleness report" in api.issues[-1]["body"]


def test_work_whose_pull_request_was_refused_is_proposed_the_next_night_unpaid(shop, night, api):
    api.faults.append(Fault("POST", 403, under="/pulls"))
    night()
    assert (api.pulls, night()[1]) == ([], [])
    assert "Now: `port 4620`" in api.pulls[0]["body"]


def test_a_branch_that_a_person_amended_is_used_again_once_it_is_squashed(shop, hosted, night, api):
    night()
    tip = hosted.on_branch(BRANCH, {"AGENTS.md": GUIDE})
    shop.git("merge", "--quiet", "--squash", BRANCH)
    shop.commit({"docs/AGENTS.md": "Write plainly.\n"})
    api.pulls[0] |= {**MERGED, "head": {"ref": BRANCH, "sha": tip}}
    assert "Write plainly." in night()[1]
    assert len(api.pulls) == 2 and "4310" in proposed(shop)


def test_a_correction_beside_a_safe_fix_is_turned_down_with_it(shop, night, api):
    shop.commit({"AGENTS.md": GUIDE.replace("The server", "`src/serve.py`")})
    shop.move("src/serve.py", "src/server.py")
    shop.commit()
    night()
    api.pulls[0]["state"] = "closed"
    assert (night()[1], len(api.pulls)) == ([], 1)
