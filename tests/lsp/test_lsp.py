import pytest
from editor import Editor
from reviewing import PAY, reviewed
from stores import NOTE, TAX, anchored
from support import NOW, Repo

from haive_lint.formats.haive.samples import OTHER_ID, memory, memory_path

LINE = "🧾\u2028🧾 Sums: `src/tax.py` has `calc_tax`; run `make lint-all` with `SHOP_URL`, as `cart.py` does."
INSTRUCTIONS = f"# Shop\r\n\r\n{LINE}\r\n"
CART = 'import os\n\nURL = os.environ["SHOP_URL"]  # 🧾\ntotal = ("🧾🧾🧾🧾", calc_tax(1, 2), run)\n'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for all the tests, as it takes a second to start. It serves each repository that it is shown."""
    with Editor(tmp_path_factory.mktemp("empty"), "--now", NOW) as editor:
        yield editor


@pytest.fixture
def editor(server, repo):
    files = {"src/tax.py": TAX, "src/cart.py": CART, "Makefile": "all: lint-all\nlint-all:\n\ttrue\n"}
    body = "# Round once\n\nRound the total. <private>hunter2</private>"
    repo.commit({**files, "AGENTS.md": INSTRUCTIONS, **anchored("src/tax.py", body=body)})
    server.root, server.texts = repo.root, {}
    yield server
    for path in server.texts:
        server.tell("textDocument/didClose", textDocument={"uri": server.uri(path)})


def place(text, words):
    before = text[: text.index(words)]
    return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}


def ask_at(editor, method, path, words, **more):
    document = {"uri": editor.uri(path)}
    return editor.ask(
        f"textDocument/{method}", textDocument=document, position=place(editor.texts[path], words), **more
    )


def actions(editor, path, words, **context):
    at = place(editor.texts[path], words)
    asked = {"range": {"start": at, "end": at}, "context": {"diagnostics": [], **context}}
    found = editor.ask("textDocument/codeAction", textDocument={"uri": editor.uri(path)}, **asked)
    return {action["title"]: action for action in found}


def applied(action, text):
    [change] = action["edit"]["documentChanges"]
    lines = [line.encode("utf-16-le") for line in text.split("\n")]
    units = text.encode("utf-16-le")
    for edit in reversed(change["edits"]):
        start, end = (
            sum(len(line) + 2 for line in lines[: at["line"]]) + 2 * at["character"]
            for at in (edit["range"]["start"], edit["range"]["end"])
        )
        units = units[:start] + edit["newText"].encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


def has_any(published):
    return published["diagnostics"]


def test_a_note_is_checked_as_it_is_typed_and_nothing_is_written(editor, repo):
    editor.open(NOTE)
    assert editor.diagnostics(NOTE) == []
    saved = editor.texts[NOTE]
    editor.type(NOTE, saved.replace("src/tax.py", "src/tux.py"))
    [diagnostic] = editor.diagnostics(NOTE, has_any)
    assert (diagnostic["code"], diagnostic["severity"]) == ("anchor-path", 1)
    assert diagnostic["range"]["start"] == place(saved, "src/tax.py")
    version = editor.type(NOTE, saved)
    assert editor.diagnostics(NOTE, lambda published: published.get("version") == version) == []
    assert repo.git("status", "--short") == ""


def test_code_that_moves_on_disk_gives_a_diagnostic_and_a_fix_behind_an_emoji(editor, repo):
    editor.open("src/tax.py")
    editor.open("AGENTS.md")
    assert editor.diagnostics("AGENTS.md") == []
    repo.move("src/tax.py", "src/vat.py")
    [diagnostic] = editor.diagnostics("AGENTS.md", has_any)
    assert diagnostic["range"] == {"start": place(INSTRUCTIONS, "src/tax.py"), "end": place(INSTRUCTIONS, "` has")}
    unsaved = f"Unsaved.\r\n{INSTRUCTIONS}".rstrip()
    editor.type("AGENTS.md", unsaved)
    [moved] = editor.diagnostics("AGENTS.md", lambda published: published.get("version"))
    assert (moved["message"], moved["range"]["start"]) == (diagnostic["message"], place(unsaved, "src/tax.py"))
    offered = actions(editor, "AGENTS.md", "src/tax.py")
    assert offered["Write `src/vat.py`"]["isPreferred"]
    assert applied(offered["Write `src/vat.py`"], unsaved) == unsaved.replace("src/tax.py", "src/vat.py")
    assert "Write `src/vat.py`" not in actions(editor, "AGENTS.md", "Unsaved")


def test_unsaved_code_counts_too(editor):
    editor.open("AGENTS.md")
    editor.open("src/cart.py")
    editor.type("src/cart.py", CART.replace("SHOP_URL", "STORE_URL"))
    [diagnostic] = editor.diagnostics("AGENTS.md", has_any)
    assert "SHOP_URL" in diagnostic["message"]


def test_fix_all_applies_the_safe_fixes(editor, repo):
    repo.commit(memory("tags: tax\nanchor:\n  paths: [src/tax.py]"))
    repo.move("src/tax.py", "src/vat.py")
    editor.open(NOTE)
    [fix_all] = actions(editor, NOTE, "---", only=["source.fixAll"]).values()
    fixed = applied(fix_all, editor.texts[NOTE])
    repo.check("--fix")
    assert fixed == repo.read(NOTE) and "tags: [tax]" in fixed and "src/vat.py" in fixed


def test_still_true_clears_a_doubt_in_the_unsaved_buffer(editor, repo):
    repo.commit(memory("anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]"))
    repo.commit({"src/tax.py": TAX.replace("round(net * rate)", "int(net * rate)")}, date="2026-03-05T12:00:00Z")
    editor.open(NOTE)
    saved = editor.texts[NOTE]
    assert [each["code"] for each in editor.diagnostics(NOTE)] == ["anchor-drift"]
    action = actions(editor, NOTE, "calc_tax", triggerKind=2)["Mark as still true"]
    editor.type(NOTE, applied(action, saved))
    editor.diagnostics(NOTE, lambda published: not has_any(published))
    assert actions(editor, NOTE, "calc_tax", triggerKind=2) == {}
    assert repo.read(NOTE) == saved and "verified_at" in editor.texts[NOTE]


def test_changed_evidence_is_shown_and_still_true_has_the_server_accept_it(editor, repo):
    reviewed(repo).commit({"src/pay.py": PAY.replace("3", "5")})
    editor.open("AGENTS.md")
    (diagnostic,) = editor.diagnostics("AGENTS.md")
    assert "now has `attempt in range(5)`" in diagnostic["message"]
    command = actions(editor, "AGENTS.md", "three", triggerKind=2)["Mark as still true"]["command"]
    editor.ask("workspace/executeCommand", command=command["command"], arguments=command["arguments"])
    editor.diagnostics("AGENTS.md", lambda published: not has_any(published))
    assert repo.check().findings == []


@pytest.mark.parametrize("is_closed", [False, True])
@pytest.mark.parametrize("names", [("AGENTS.md", "CLAUDE.md"), ("CLAUDE.md", "AGENTS.md")])
def test_a_file_that_is_open_under_two_names_is_fixed_from_the_buffer_that_asks(editor, repo, names, is_closed):
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    repo.commit()
    repo.move("src/tax.py", "src/vat.py")
    edited, other = names
    editor.open(edited)
    editor.type(edited, f"One.\r\n\r\nTwo.\r\n{INSTRUCTIONS}")
    editor.open(other)
    if is_closed:
        editor.tell("textDocument/didClose", textDocument={"uri": editor.uri(other)})
        del editor.texts[other]
    for path, text in editor.texts.items():
        [fix_all] = actions(editor, path, "Shop", only=["source.fixAll"]).values()
        assert fix_all["edit"]["documentChanges"][0]["textDocument"]["uri"] == editor.uri(path)
        assert applied(fix_all, text) == text.replace("src/tax.py", "src/vat.py")
    repo.move("src/vat.py", "src/tax.py")
    for path in sorted(editor.texts, key=edited.__eq__):
        editor.diagnostics(path, lambda published: not has_any(published))


def test_a_repository_that_is_made_after_the_start_is_noticed(tmp_path):
    folder = Repo(tmp_path)
    folder.write({"src/tax.py": TAX, "AGENTS.md": "Sums are in `src/tax.py`.\n"})
    with Editor(tmp_path, "--now", NOW) as editor:
        editor.open("AGENTS.md")
        assert editor.diagnostics("AGENTS.md") == []
        folder.git("init", "-q")
        folder.commit()
        folder.move("src/tax.py", "src/vat.py")
        editor.diagnostics("AGENTS.md", lambda published: "src/vat.py" in str(published))


def test_a_fix_may_move_the_file(editor, repo):
    repo.commit({"PROJECT.memory.md": "---\nproject_goal: Tea\n---\n", "knowns/cache.md": "# Cache\n"})
    editor.open("knowns/cache.md")
    [move] = actions(editor, "knowns/cache.md", "#")["Move it to knowns/cache.known.md (unsafe)"]["edit"][
        "documentChanges"
    ]
    assert (move["kind"], move["newUri"]) == ("rename", editor.uri("knowns/cache.known.md"))


@pytest.mark.parametrize(
    ("words", "path", "line", "character"),
    [
        ("tax.py", "src/tax.py", 0, 0),
        ("cart.py", "src/cart.py", 0, 0),
        ("calc_tax", "src/tax.py", 0, 4),
        ("lint-all", "Makefile", 1, 0),
        ("SHOP_URL", "src/cart.py", 2, 18),
    ],
)
def test_a_reference_leads_to_its_code(editor, words, path, line, character):
    editor.open("AGENTS.md")
    [location] = ask_at(editor, "definition", "AGENTS.md", words)
    assert (location["uri"], location["range"]["start"]) == (editor.uri(path), {"line": line, "character": character})


def test_a_member_leads_to_the_one_of_its_own_type(editor, repo):
    code = "class Order:\n    def total(self): ...\n\nclass Cart:\n    def total(self): ...\n"
    repo.commit({"src/sums.py": code, "AGENTS.md": "Call `Cart.total` last.\n"})
    editor.open("AGENTS.md")
    [location] = ask_at(editor, "definition", "AGENTS.md", "total")
    assert (location["uri"], location["range"]["start"]["line"]) == (editor.uri("src/sums.py"), 4)


def test_an_id_leads_to_its_note_and_plain_words_lead_nowhere(editor, repo):
    repo.write({**memory(memory_id=OTHER_ID), **memory(f"related_ids: [{OTHER_ID}]", body="Plain words.")})
    editor.open(NOTE)
    assert [each["uri"] for each in ask_at(editor, "definition", NOTE, OTHER_ID)] == [editor.uri(memory_path(OTHER_ID))]
    assert ask_at(editor, "definition", NOTE, "Plain") == []


def test_hovering_in_code_shows_the_passages_about_it(editor):
    editor.open("src/cart.py")
    editor.open("src/tax.py")
    at_a_call = ask_at(editor, "hover", "src/cart.py", "calc_tax")
    assert "AGENTS.md:1-3" in at_a_call["contents"]["value"] and "Round the total" not in at_a_call["contents"]["value"]
    assert at_a_call["range"]["start"] == place(CART, "calc_tax")
    at_the_definition = ask_at(editor, "hover", "src/tax.py", "calc_tax")["contents"]["value"]
    assert "Round the total" in at_the_definition and "hunter2" not in at_the_definition
    assert ask_at(editor, "hover", "src/cart.py", "run") is None


def test_a_bad_config_is_told_and_the_server_goes_on(tmp_path):
    folder = Repo(tmp_path)
    folder.write({".haive-lint.toml": "colour = 1", **memory("tags: tax")})
    with Editor(tmp_path, "--now", NOW, "--stdio", capabilities={}) as editor:
        editor.tell(
            "textDocument/didOpen", textDocument={"uri": "untitled:1", "languageId": "", "version": 0, "text": ""}
        )
        editor.open(NOTE)
        assert "unknown key `colour`" in editor.notification("window/showMessage")["message"]
        folder.write({".haive-lint.toml": 'select = ["schema"]'})
        assert [each["code"] for each in editor.diagnostics(NOTE)] == ["schema"]
        assert list(actions(editor, NOTE, "tags")["Apply all safe fixes"]["edit"]["changes"]) == [editor.uri(NOTE)]
