"""A pull request's fixes: patches, suggestions and `commit-fixes`."""

import json
import re
from dataclasses import replace

import pytest
from github_stand_in import Fault
from markdown_it import MarkdownIt

from haive_lint.formats.haive.samples import memory, memory_path

CODE = "def tax(amount):\n    return round(amount * 0.2, 2)\n"
MOVE = {"src/tax.py": None, "src/vat.py": CODE}
FILLER = "".join(f"- Rule {number}.\n" for number in range(10))


def blocks(markdown, language):
    return [token.content for token in MarkdownIt("commonmark").parse(markdown) if token.info == language]


def applied(hosted, markdown):
    """Applies each patch to the branch as GitHub's copy button gives it, and returns the checkout."""
    checkout = hosted.checkout("topic")
    for patch in blocks(markdown, "diff"):
        run = checkout.spawn("git", "apply", stdin=patch.removesuffix("\n"))
        assert run.code == 0, run.text
    return checkout


def commit_suggestion(hosted, comment):
    lines = hosted.repo.spawn("git", "show", f"topic:{comment['path']}").out.splitlines(keepends=True)
    lines[(comment["start_line"] or comment["line"]) - 1 : comment["line"]] = blocks(comment["body"], "suggestion")
    hosted.on_branch("topic", {comment["path"]: "".join(lines)})


def test_patches_mend_the_branch_though_the_base_has_shifted_the_lines(hosted, step, api):
    note = f"{FILLER}\nTax is in `src/tax.py`.\n"
    hosted.repo.commit({"AGENTS.md": note, **memory("anchor:\n  paths: [src/tax.py]", "Round in `src/tax.py`.")})
    hosted.on_branch("topic", MOVE)
    hosted.repo.commit({"AGENTS.md": note.replace("Rule 9", "Last rule"), "CLAUDE.md": "Read `src/tax.py` first.\n"})
    done = step(hosted.pull_request())
    body = api.comments[0]["body"]
    assert (body.count("| error"), api.reviews) == (1, [])
    assert blocks(body, "diff") == blocks(done.summary, "diff")
    safe, guesses = blocks(body, "diff")
    assert "+Round in" in guesses and "+Round in" not in safe
    assert "Merge it in" in body
    checkout = applied(hosted, body)
    assert "src/tax.py" not in checkout.read("AGENTS.md") + checkout.read(memory_path())


def test_a_patch_is_from_the_top_and_goes_through_a_symlink(hosted, step, api):
    hosted.repo.write({"app/notes/x.md": "Tax is in `src/tax.py`.\n", "app/src/tax.py": CODE})
    (hosted.repo.root / "app/CLAUDE.md").symlink_to("notes/x.md")
    hosted.repo.commit()
    hosted.on_branch("topic", {f"app/{path}": text for path, text in MOVE.items()})
    step(hosted.pull_request(), root="app")
    assert applied(hosted, api.comments[0]["body"]).read("app/notes/x.md") == "Tax is in `src/vat.py`.\n"


SERVER = {"command": "python", "args": ["src/tax.py"], "env": {"KEY": "hunter2"}}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("AGENTS.md", "<private>\n" + FILLER + "hunter2</private>\nTax is in `src/tax.py`.\n"),
        ("AGENTS.md", "Tax is in `src/tax.py`. <private>hunter2</private>\n"),
        (".mcp.json", json.dumps({"mcpServers": {"tax": SERVER}})),
        ("AGENTS.md", "Tax is in `src/tax.py`.\r\n"),
        ("AGENTS.md", "Tax is in `src/tax.py`. \x1b[8m\n"),
    ],
    ids=["private above", "private beside", "config", "crlf", "escape"],
)
def test_what_a_comment_cannot_show_gets_the_command(hosted, step, api, path, text):
    hosted.repo.commit({path: text})
    hosted.on_branch("topic", {**MOVE, path: text + text[-1:].replace("}", "\n")})
    done = step(hosted.pull_request(), briefing="false")
    body = api.comments[0]["body"]
    assert f"The patch for `{path}` can't be shown here" in body
    assert not re.search("hunter2|\r|\x1b", body + done.summary)
    assert api.review_comments == []
    assert "src/vat.py" in applied(hosted, body).read(memory_path())


def test_a_patch_that_is_too_long_for_the_comment_is_in_the_summary(hosted, step, api):
    long_note = f"Tax is in `src/tax.py`. {'Round once. ' * 2000}\n"
    hosted.repo.commit({"AGENTS.md": long_note, "my döcs/CLAUDE.md": "See [tax](../src/tax.py)."})
    hosted.on_branch("topic", MOVE)
    done = step(hosted.pull_request())
    assert "`AGENTS.md` can't be shown here, as it is too long" in api.comments[0]["body"]
    assert applied(hosted, api.comments[0]["body"]).read("my döcs/CLAUDE.md") == "See [tax](../src/vat.py)."
    assert "src/vat.py" in applied(hosted, done.summary).read("AGENTS.md")


def test_a_note_stays_text_in_a_patch_and_a_suggestion(hosted, step, api):
    line = "Tax is in `src/tax.py`. ```` </details> <img src=x> @octocat <!-- has suggestions -->\n"
    hosted.repo.commit({"AGENTS.md": f"```\nx\n```\n{line}"})
    hosted.on_branch("topic", {**MOVE, "AGENTS.md": f"```\nx\n```\n{line}\nMore.\n"})
    step(hosted.pull_request(), briefing="false")
    for post in (api.comments[0], api.review_comments[0]):
        html = MarkdownIt("commonmark").render(post["body"])
        assert "&lt;img src=x&gt; @octocat" in html
        assert not re.search("<img|@octocat", re.sub(r"(?s)<pre>.*?</pre>", "", html))
    assert blocks(api.review_comments[0]["body"], "suggestion") == [line.replace("tax.py", "vat.py")]


class TestSuggestions:
    NOTE = f"Tax is in `src/tax.py`, so test `src/tax.py`.\n\n{FILLER}"

    @pytest.fixture
    def pull(self, hosted):
        """It edits the note beside the line that it breaks."""
        hosted.repo.commit({"AGENTS.md": self.NOTE, **memory()})
        hosted.on_branch("topic", {**MOVE, "AGENTS.md": f"# Shop\n{self.NOTE}"})
        return hosted.pull_request()

    def test_one_is_posted_once_and_committing_it_mends_the_line(self, pull, hosted, step, api):
        step(pull)
        step(pull)
        (suggestion,) = api.review_comments
        assert (suggestion["path"], suggestion["line"], len(api.reviews)) == ("AGENTS.md", 2, 1)
        assert blocks(api.comments[0]["body"], "diff") == []
        commit_suggestion(hosted, suggestion)
        assert step(hosted.pull_request()).code == 0
        assert api.review_comments == [suggestion]

    def test_a_line_outside_the_diff_gets_a_patch(self, hosted, step, api):
        hosted.repo.commit({"AGENTS.md": f"{self.NOTE}\nSee `src/tax.py`.\n", **memory()})
        hosted.on_branch("topic", {**MOVE, "AGENTS.md": f"# Shop\n{self.NOTE}\nSee `src/tax.py`.\n"})
        step(hosted.pull_request())
        assert [each["line"] for each in api.review_comments] == [2]
        assert "tax.py" not in applied(hosted, api.comments[0]["body"]).read("AGENTS.md")

    def test_a_guess_on_several_lines_says_that_it_is_one(self, hosted, step, api):
        hosted.on_branch("topic", {"src/tax.py": None, **memory("author: ann\nanchor:\n  paths: [src/tax.py]")})
        step(hosted.pull_request())
        (suggestion,) = api.review_comments
        assert suggestion["start_line"] < suggestion["line"]
        assert "This fix is a guess" in suggestion["body"]
        commit_suggestion(hosted, suggestion)
        assert step(hosted.pull_request()).code == 0

    @pytest.mark.parametrize("is_answered", [False, True])
    def test_one_that_no_longer_holds_is_withdrawn_unless_answered(self, pull, hosted, step, api, is_answered):
        step(pull)
        if is_answered:
            api.add(api.review_comments, "ann", **{**api.review_comments[0], "id": 2, "in_reply_to_id": 1})
        hosted.on_branch("topic", {"src/vat.py": None, "src/tax.py": CODE})
        step(hosted.pull_request())
        assert (1 in [each["id"] for each in api.review_comments]) == is_answered

    def test_a_refused_review_leaves_the_patch(self, pull, hosted, step, api):
        api.faults.append(Fault("POST", 422, answer={"message": "No", "errors": ["not in the diff"]}, under="/reviews"))
        assert "the suggestions were not written" in (log := step(pull).log) and "not in the diff" in log
        assert "tax.py" not in applied(hosted, api.comments[0]["body"]).read("AGENTS.md")

    def test_a_review_whose_answer_is_lost_is_not_sent_twice(self, pull, step, api, waits):
        api.faults.append(Fault("POST", None, takes_effect=True, under="/reviews"))
        step(pull)
        assert len(api.reviews) == 1

    @pytest.mark.parametrize("lines", [{"line": 9}, {"line": 2, "start_line": 2}, {"line": 2, "path": "README.md"}])
    def test_the_stand_in_refuses_what_github_does(self, pull, api, lines):
        review = {"commit_id": pull.payload["pull_request"]["head"]["sha"], "event": "COMMENT", "body": "x"}
        review["comments"] = [{"path": "AGENTS.md", "body": "x", **lines}]
        assert api.answer("POST", "/api/v3/repos/example/shop/pulls/7/reviews", {}, review)[0] == 422


class TestCommitFixes:
    @pytest.fixture
    def head(self, hosted):
        hosted.repo.commit(memory("anchor:\n  paths: [src/tax.py]", "Round in `src/tax.py`."))
        return hosted.on_branch("topic", MOVE)

    @pytest.fixture
    def push(self, hosted, step):
        """Runs the step, and gives its log and the commits that the branch gained."""

        def run(event=None, **options):
            event = event or hosted.pull_request()
            before = hosted.repo.git("rev-parse", "topic")
            log = step(event, commit_fixes="true", **options).log
            return log, hosted.repo.git("rev-list", f"{before}..topic").split()

        return run

    def test_only_the_safe_fixes_of_what_it_broke_are_pushed(self, head, hosted, push, api):
        hosted.repo.commit({"README.md": "Newer.\n"})
        _, (commit,) = push()
        assert hosted.repo.git("log", "-1", "--format=%P", commit) == head
        assert hosted.repo.git("diff", "--numstat", head, commit) == f"1\t1\t{memory_path()}"
        assert commit in api.comments[0]["body"]
        assert "src/tax.py" not in applied(hosted, api.comments[0]["body"]).read(memory_path())
        assert push()[1] == []

    def test_a_note_that_the_checkout_lacks_is_mended_too(self, head, hosted, push):
        hosted.on_branch("topic", {"web/AGENTS.md": "See [the shop](../readme.md).\n"})
        push(replace(hosted.pull_request(), name="pull_request_target"), checkout=hosted.checkout("main"))
        assert "../README.md" in hosted.repo.git("show", "topic:web/AGENTS.md")

    def test_it_is_off_by_default(self, head, hosted, step):
        step(hosted.pull_request())
        assert hosted.repo.git("rev-parse", "topic") == head

    @pytest.mark.parametrize("source", ["stranger/shop", None])
    def test_never_to_a_fork(self, head, hosted, push, api, source):
        log, gained = push(hosted.pull_request(source=source))
        assert (gained, "the branch is in a fork" in log) == ([], True)
        assert "+  paths: [src/vat.py]" in api.comments[0]["body"]

    def test_never_to_the_default_branch(self, head, hosted, push):
        event = hosted.pull_request()
        event.payload["repository"]["default_branch"] = "topic"
        assert push(event)[1] == []

    def test_never_over_a_newer_commit(self, head, hosted, push):
        event = hosted.pull_request()
        newer = hosted.on_branch("topic", {"README.md": "Newer.\n"})
        assert "the branch has moved" in push(event)[0]
        assert hosted.repo.git("rev-parse", "topic") == newer

    def test_a_deleted_branch_is_not_brought_back(self, head, hosted, step):
        event = hosted.pull_request()
        hosted.repo.git("branch", "-D", "topic")
        step(event, commit_fixes="true", comment="false")
        assert hosted.repo.git("branch", "--list", "topic") == ""

    def test_fixes_that_were_undone_are_not_pushed_again(self, head, hosted, push):
        push()
        hosted.on_branch("topic", {memory_path(): hosted.repo.read(memory_path())})
        log, gained = push()
        assert (gained, "pushed before" in log) == ([], True)

    def test_a_later_break_gets_its_own_commit(self, head, hosted, push):
        push()
        hosted.on_branch("topic", {"src/vat.py": None, "src/duty.py": CODE})
        assert len(push()[1]) == 1

    def test_a_refused_push_leaves_the_patch(self, head, hosted, push, api):
        hosted.refuse_pushes()
        log, gained = push()
        assert (gained, "contents: write" in log) == ([], True)
        assert "+  paths: [src/vat.py]" in api.comments[0]["body"]
