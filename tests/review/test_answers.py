"""What `review --answer` accepts, changes and refuses."""

import json

import pytest
from graph_samples import PATH, text
from reviewing import (
    EVIDENCE,
    FILES,
    GUIDE,
    MOVED_PORT,
    PORT,
    TRIED,
    TRIES,
    answer,
    answer_for,
    asked,
    drifts,
    false,
    hand_in,
    lines,
    reviewed,
    true,
)

FIXED = GUIDE.replace("4310", "4620")
UNKNOWN = {"quote": "Refunds take a week", "verdict": "unknown"}


@pytest.fixture
def shop(repo):
    repo.commit(FILES)
    return repo


def test_an_answer_corrects_the_quote_and_records_no_matched_text(shop):
    run = answer(shop, TRIED, MOVED_PORT, UNKNOWN)
    assert (run.code, shop.read("AGENTS.md")) == (0, FIXED)
    correction, where, merging, totals = run.out.splitlines()
    assert correction == 'corrected AGENTS.md:9: "port 4310" -> "port 4620"'
    assert EVIDENCE in where and ".gitattributes" in merging
    assert totals == "Reviewed 2 passages: 1 corrected, 1 confirmed, 1 left unknown."
    recorded = shop.read(EVIDENCE).splitlines()
    assert recorded == sorted(recorded) and [each["version"] for each in lines(shop)] == [1, 1, 1]
    assert "range(3)" not in shop.read(EVIDENCE) and "port=4620" not in shop.read(EVIDENCE)
    assert asked(shop) == shop.check().findings == []


def test_diff_writes_nothing_and_git_applies_it(shop):
    run = hand_in(shop, answer_for(asked(shop), [TRIED, MOVED_PORT]), "--diff")
    assert shop.git("status", "--porcelain") == ""
    assert shop.spawn("git", "apply", stdin=run.out).code == 0
    assert (shop.read("AGENTS.md"), asked(shop)) == (FIXED, [])


@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + json.dumps(data, indent=2).replace("\n", "\r\n").encode(),
        lambda data: json.dumps(data).encode("utf-16"),
        lambda data: f"I looked at {{things}}.\n\n```json\n{json.dumps(data)}\n```\nDone.".encode(),
    ],
    ids=["bom", "utf-16", "chatter"],
)
def test_an_answer_is_read_as_shells_and_models_write_it(shop, save):
    assert hand_in(shop, save(answer_for(asked(shop), [MOVED_PORT]))).code == 0
    assert shop.read("AGENTS.md") == FIXED


def test_an_answer_comes_from_standard_input_too(shop):
    run = shop.spawn("haive-lint", "review", "--answer", "-", stdin=json.dumps(answer_for(asked(shop), [MOVED_PORT])))
    assert (run.code, shop.read("AGENTS.md")) == (0, FIXED)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is empty"), (b'{"passages": [{', "not valid JSON"), (b"[1]", "no JSON object"), (b"{\xff}", "UTF-8")],
)
def test_what_is_no_answer_gets_a_clear_error(shop, data, cause):
    run = hand_in(shop, data)
    assert (run.code, cause in run.err, shop.git("status", "--porcelain")) == (2, True, "")


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        (true("port 4311", PORT), "not in the passage"),
        (true("port 43", PORT), "not in the passage"),
        (true("port 4310"), "no `evidence`"),
        (true("port 4310", {"paths": "src/*.py", "pattern": "port=1"}), "finds nothing"),
        (true("port 4310", {"paths": "lib/*.py", "pattern": "x", "absent": True}), "no tracked file"),
        (true("port 4310", {"paths": "draft.py", "pattern": "port"}), "no tracked file"),
        (true("port 4310", {"paths": "AGENTS.md", "pattern": "port"}), "rests on a note"),
        (true("port 4310", {"paths": "**", "pattern": "port 4310"}), "rests on a note"),
        (true("port 4310", {"paths": "AGENTS.md"}), "rests on a note"),
        (true("port 4310", {**PORT, "absent": True}), "matches in src/serve.py"),
        (true("port 4310", {**PORT, "count": 2}), "has 1 matches"),
        (true("port 4310", {"paths": "src", "pattern": "port(?==)"}), "RE2"),
        (true("port 4310", {"paths": "src", "pattern": "x*"}), "empty text"),
        (true("port 4310", {"paths": "../*"}), "stay inside"),
        ({"quote": "port 4310", "verdict": "maybe"}, "form of an answer"),
        ({"quote": "port 4310", "verdict": "false", "evidence": [PORT]}, "needs a `replacement`"),
        (false("port 4310", "port 4310", PORT), "same as the quote"),
        (false("port 4310", "port 1 <!-- haive-lint: ignore-file[syntax] -->", PORT), "comment"),
        (false("port 4310", "port \u202e0264", PORT), "invisible"),
        (false("port 4310", "port \ud800", PORT), "form of an answer"),
        (false("port 4310", "the port in `src/ports.py`", PORT), "`src/ports.py` does not exist"),
        (false("port 4310", "[its port](docs/port.md)", PORT), "new finding"),
    ],
)
def test_a_bad_statement_is_refused_with_its_reason_and_loses_no_other(shop, statement, reason):
    shop.write({"draft.py": "port = 1\n"})
    payments, serving = sorted(asked(shop), key=lambda each: each["line"])
    passages = [{"id": serving["id"], "statements": [statement]}, {"id": payments["id"], "statements": [TRIED]}]
    run = hand_in(shop, {"passages": passages})
    assert (run.code, reason in run.out, shop.read("AGENTS.md")) == (1, True, GUIDE), run.text
    assert [each["quote"] for each in lines(shop)] == [TRIED["quote"]]
    assert [each["id"] for each in asked(shop)] == [serving["id"]]


def test_an_answer_for_a_passage_that_has_changed_is_refused(shop):
    data = answer_for(asked(shop), [TRIED, MOVED_PORT])
    shop.write({"AGENTS.md": GUIDE.replace("by default", "at night")})
    data["passages"] += ["nonsense", {"id": 7}]
    run = hand_in(shop, data)
    assert (run.code, run.out.count("refused "), "has changed" in run.out) == (1, 3, True)
    assert "4310" in shop.read("AGENTS.md") and len(lines(shop)) == 1


def test_of_two_corrections_only_the_harmful_one_is_refused(shop):
    run = answer(shop, false("three times", "as `src/tries.py` says", TRIES), MOVED_PORT)
    assert (run.code, shop.read("AGENTS.md")) == (1, FIXED)


def test_a_pattern_that_would_backtrack_for_ever_ends(shop):
    shop.commit({"src/long.py": "a" * 5000 + "\n"})
    assert "finds nothing" in answer(shop, true("port 4310", {"paths": "src", "pattern": "(a+)+b"})).out


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "quote", "replacement", "after"),
    [
        ("It is on\nport 4310 now.\n", "on port 4310", "on port 4620", "It is on\nport 4620 now.\n"),
        ("> It is on\n> port 4310.\n", "on port 4310", "at port 4620", "> It is at\n> port 4620.\n"),
        ("- a\n- port 4310\n- b\n", "port 4310", "", "- a\n- b\n"),
        ("Be kind. Use port 4310. Go.\n", "Use port 4310.", "", "Be kind. Go.\n"),
        ("- port 4310\n", "- port 4310", "- port 4620\n- port 1", "- port 4620\n- port 1\n"),
    ],
)
def test_only_the_quoted_words_change(repo, newline, before, quote, replacement, after):
    repo.commit({**FILES, "AGENTS.md": "\ufeff" + before.replace("\n", newline)})
    data = {"passages": [{"id": asked(repo)[0]["id"], "statements": [false(quote, replacement, PORT)]}]}
    assert hand_in(repo, data).code == 0
    assert (repo.read("AGENTS.md"), asked(repo)) == ("\ufeff" + after.replace("\n", newline), [])


def test_a_correction_may_name_a_package_but_imports_no_file(repo):
    repo.commit({**FILES, "AGENTS.md": None, "CLAUDE.md": GUIDE, ".gitignore": "keys.txt\n"})
    repo.write({"keys.txt": "hunter2"})
    assert "would import" in answer(repo, false("port 4310", "the port in @keys.txt", PORT)).out
    assert answer(repo, false("port 4310", "the port of @shop/server", PORT)).code == 0


def test_a_line_that_is_added_to_a_long_block_leaves_all_of_it_reviewed(repo):
    block = "```\n" + "".join(f"step {number};\n" for number in range(70)) + "```\n"
    repo.commit({**FILES, "AGENTS.md": block})
    assert answer(repo, false("step 3;", "step 3;\nserve;", PORT)).code == 0
    assert asked(repo) == []


def test_copies_stay_copies(shop):
    shop.commit({"CLAUDE.md": GUIDE.replace("on port", "on\nport")})
    (shop.root / "GEMINI.md").symlink_to("AGENTS.md")
    assert answer(shop, MOVED_PORT).code == 0
    assert shop.read("CLAUDE.md").split() == shop.read("GEMINI.md").split() == FIXED.split()
    assert (shop.root / "GEMINI.md").is_symlink() and asked(shop) == []


def test_generated_text_is_sent_to_its_source(shop):
    shop.commit({"AGENTS.md": f"<!-- Generated from docs/guide.tmpl. Do not edit. -->\n{GUIDE}"})
    run = answer(shop, MOVED_PORT)
    assert (run.code, "generated from docs/guide.tmpl" in run.out, "4310" in shop.read("AGENTS.md")) == (1, True, True)
    shop.commit({"AGENTS.md": GUIDE, ".ruler/AGENTS.md": GUIDE})
    assert {each["path"] for each in asked(shop)} == {".ruler/AGENTS.md"}
    assert "ruler apply" in answer(shop, MOVED_PORT).out
    assert (shop.read(".ruler/AGENTS.md"), shop.read("AGENTS.md")) == (FIXED, GUIDE)


def test_a_correction_never_takes_private_text_with_it(repo):
    repo.commit({**FILES, "AGENTS.md": "It is on port <private>or 22</private> 4310.\n"})
    assert "not shown" in answer(repo, MOVED_PORT).out and "or 22" in repo.read("AGENTS.md")


def test_a_graphs_node_is_corrected_and_must_stay_json(repo):
    graph = json.loads(text("a"))
    graph["nodes"][0]["description"] = "It is on port 4310."
    repo.commit({"src/serve.py": FILES["src/serve.py"], PATH: json.dumps(graph, indent=2)})
    assert "unreadable" in answer(repo, false("port 4310", 'port "4620"', PORT)).out
    assert answer(repo, MOVED_PORT).code == 0
    assert json.loads(repo.read(PATH))["nodes"][0]["description"] == "It is on port 4620."


def test_silence_does_not_clear_a_warning_but_a_verdict_does(repo):
    reviewed(repo).commit({"src/pay.py": FILES["src/pay.py"].replace("3", "5")})
    assert "You must answer" in "".join(asked(repo)[0]["facts"])
    assert (answer(repo).code, drifts(repo)) == (1, [TRIED["quote"]])
    assert answer(repo, false("three times", "five times", TRIES)).code == 0
    assert (drifts(repo), asked(repo), len(lines(repo))) == ([], [], 2)
