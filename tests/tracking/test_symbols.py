import pytest
from stories import LATER, NOTE, REFUND, SHIPPING, TAX, anchor_of, check, fixed, note, only_finding, suggested

RENAMED = TAX.replace("calc_tax", "compute_tax")
IMPORTED = "from rates import calc_tax\n\nprint(calc_tax(1, 2))\n"
CARTS = """class Cart:
    def total(self):
        return sum(item.price * item.count for item in self.items)

class Invoice:
    def total(self):
        return self.net + self.tax - self.discount
"""


def start(repo, code=TAX + SHIPPING, symbols=("calc_tax",), paths=("src/tax.py",)):
    return repo.commit({"src/tax.py": code, **note(paths, symbols)})


@pytest.mark.parametrize(
    "left",
    ["# calc_tax was here\n", '"""See calc_tax."""\n', "def calc_tax_v2(): pass\n", IMPORTED],
    ids=["comment", "docstring", "longer name", "import"],
)
def test_a_word_left_behind_does_not_keep_a_definition_alive(repo, left):
    start(repo)
    deletion = repo.commit({"src/tax.py": left + SHIPPING})
    finding = only_finding(repo)
    assert (finding["rule"], finding["fix"]) == ("anchor-symbol", "unsafe")
    assert f"deleted in {deletion[:7]}" in finding["help"]
    assert check(repo, "--fix", "--unsafe-fixes").rules == ["stale-status"]


@pytest.mark.parametrize("code", [IMPORTED, "LIMITS = {'calc_tax': 3}\n"], ids=["call", "key"])
def test_a_name_that_was_only_used_when_the_note_was_written_is_enough(repo, code):
    repo.commit({"src/tax.py": TAX})
    start(repo, code)
    assert check(repo).findings == []
    repo.write({"src/tax.py": SHIPPING})
    assert check(repo).rules == ["anchor-symbol"]


def test_an_untracked_note_is_dated_by_its_creation(repo):
    repo.commit({"src/tax.py": TAX}, date="2026-03-01T12:00:00Z")
    repo.commit({"src/tax.py": IMPORTED, "src/rates.py": TAX}, date=LATER)
    repo.write(note(["src/tax.py"], ["calc_tax"]))
    assert fixed(repo) == (["src/rates.py"], ["calc_tax"])


@pytest.mark.parametrize(
    ("path", "text", "symbol"),
    [
        ("src/tax.py", "def calc_tax(net:\n  )) return [\n", "calc_tax"),
        ("ci.yml", "jobs:\n  build-docs:\n    run: make --force\n", "build-docs"),
        ("ci.yml", "jobs:\n  build:\n    run: make --force\n", "--force"),
        ("app.toml", "[server]\nport = 80\n", "server.port"),
        ("tax.lua", "function calc_tax() end\n", "calc_tax()"),
    ],
)
def test_without_a_tree_the_whole_word_counts(repo, path, text, symbol):
    repo.commit({"src/tax.py": TAX, **note([path], [symbol])})
    repo.write({path: text})
    assert check(repo, "--ignore", "anchor-drift").findings == []
    repo.write({path: "calc_taxes build-docs2 --forced server.ports\n"})
    assert check(repo).rules == ["anchor-symbol"]


def test_qualified_names_pick_their_own_class(repo):
    spellings = ["Cart.total", "Cart#total", "cart::total", "Cart.total()", "tax.Cart.total", "Cart->total"]
    start(repo, CARTS, [*spellings, "Invoice.total", "total"])
    assert check(repo).findings == []
    repo.write({"src/tax.py": CARTS.replace("total", "subtotal", 1)})
    assert fixed(repo)[1] == [*(each.replace("total", "subtotal") for each in spellings), "Invoice.total", "total"]


def test_a_renamed_class_renames_its_members(repo):
    start(repo, CARTS, ["Cart#total", "Cart"])
    repo.write({"src/tax.py": CARTS.replace("Cart", "Basket")})
    assert fixed(repo)[1] == ["Basket#total", "Basket"]


def test_a_rename_shows_its_evidence(repo):
    start(repo)
    commit = repo.commit({"src/tax.py": RENAMED + SHIPPING}, "Tidy billing names")
    assert f'= renamed to `compute_tax` in {commit[:7]} "Tidy billing names" (same body)\n' in repo.lint("check").out


def test_the_symbol_decides_when_its_file_went_another_way(repo):
    start(repo, TAX + SHIPPING + REFUND)
    repo.commit({"src/tax.py": None, "src/orders.py": SHIPPING + REFUND, "lib/money.py": RENAMED})
    assert only_finding(repo)["rule"] == "anchor-path"
    assert fixed(repo) == (["lib/money.py"], ["compute_tax"])


def test_a_file_stays_anchored_while_another_symbol_needs_it(repo):
    start(repo, symbols=["calc_tax", "ship"])
    repo.commit({"src/tax.py": SHIPPING, "src/rates.py": TAX})
    assert fixed(repo) == (["src/tax.py", "src/rates.py"], ["calc_tax", "ship"])


def test_a_split_file_gives_each_symbol_its_path(repo):
    start(repo, symbols=["calc_tax", "ship"])
    repo.commit({"src/tax.py": None, "a.py": TAX, "b.py": SHIPPING})
    assert fixed(repo) == (["a.py", "b.py"], ["calc_tax", "ship"])


@pytest.mark.parametrize("anchor", ["src", "src/**/*.py"])
def test_folders_and_globs_search_the_files_beneath(repo, anchor):
    start(repo, paths=[anchor])
    repo.commit({"src/tax.py": SHIPPING, "src/deep/rates.py": TAX})
    assert check(repo).findings == []
    repo.commit({"src/deep/rates.py": RENAMED})
    assert fixed(repo) == ([anchor], ["compute_tax"])


def test_a_path_mended_by_hand_does_not_hide_the_rename(repo):
    start(repo)
    repo.commit({"src/tax.py": None, "lib/tax.py": RENAMED + SHIPPING, **note(["lib/tax.py"], ["calc_tax"])})
    assert fixed(repo) == (["lib/tax.py"], ["compute_tax"])


def test_two_equal_candidates_are_two_suggestions(repo):
    start(repo)
    repo.commit({"src/tax.py": RENAMED + TAX.replace("calc_tax", "work_out_tax") + SHIPPING})
    finding = only_finding(repo)
    assert (sorted(suggested(finding)), finding["fix"]) == (["compute_tax", "work_out_tax"], "unsafe")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("def calc_tax():\n    return None\n", "def is_ready():\n    return None\n"),
        tuple(f"def {name}():\n    raise Error('not implemented yet')\n" for name in ("calc_tax", "is_ready")),
        ("calc_tax = 3\n", "page_size = 3\n"),
        (TAX, TAX.replace("calc_tax", "calc_discount").replace("1 + rate", "1 - rate")),
        (TAX + TAX.replace("calc_tax", "calc_vat"), RENAMED),
    ],
    ids=["trivial body", "stub", "constant", "lookalike", "a twin went too"],
)
def test_a_doubtful_rename_is_never_safe(repo, before, after):
    start(repo, before)
    repo.commit({"src/tax.py": after})
    assert only_finding(repo)["fix"] == "unsafe"


def test_a_short_function_is_followed_within_its_file(repo):
    start(repo, "def calc_tax(x):\n    return x + 1\n")
    repo.commit({"src/tax.py": "def add_tax(x):\n    return x + 1\n"})
    assert fixed(repo)[1] == ["add_tax"]


def test_callers_make_an_edited_rename_safe(repo):
    repo.write({"src/app.py": "total = net + calc_tax(net, VAT)\n"})
    start(repo)
    edited = RENAMED.replace("max(", "min(")
    repo.commit({"src/tax.py": edited + SHIPPING, "src/app.py": "total = net + compute_tax(net, VAT)\n"})
    assert fixed(repo)[1] == ["compute_tax"]


def test_code_is_followed_past_a_wrapper_that_kept_its_name_for_a_while(repo):
    start(repo)
    repo.commit({"src/tax.py": RENAMED + "def calc_tax(*args):\n    return compute_tax(*args)\n"})
    repo.commit({"src/tax.py": RENAMED})
    assert fixed(repo)[1] == ["compute_tax"]


def test_a_class_that_became_an_interface_leaves_a_choice(repo):
    body = "{ return client.send(request.withHeaders(defaults), timeout); }"
    repo.commit({"a/Call.java": f"class Call {{ Response execute() {body} }}", **note(["a/Call.java"], ["execute"])})
    repo.commit(
        {
            "a/Call.java": "interface Call { Response execute(); }",
            "a/RealCall.java": f"class RealCall implements Call {{ Response execute() {body} }}",
        }
    )
    repo.move("a", "b")
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == (["b/RealCall.java", "b/Call.java"], "unsafe")


def test_a_moved_file_whose_symbol_was_deleted_has_no_safe_fix(repo):
    start(repo)
    repo.move("src/tax.py", "lib/tax.py")
    repo.commit()
    deletion = repo.commit({"lib/tax.py": SHIPPING})
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == (["lib/tax.py"], "unsafe")
    assert f"deleted in {deletion[:7]}" in finding["help"]


@pytest.mark.parametrize("text", [IMPORTED, "def calc_tax(net:\n  )) return [\n" + SHIPPING], ids=["used", "broken"])
def test_a_word_goes_with_its_file(repo, text):
    start(repo, text)
    repo.move("src/tax.py", "lib/tax.py")
    assert fixed(repo) == (["lib/tax.py"], ["calc_tax"])


def test_a_renamed_key_is_suggested(repo):
    repo.commit({"app.yml": "retries: 3\nport: 80\n", **note(["app.yml"], ["retries"])})
    repo.commit({"app.yml": "attempts: 3\nport: 80\n"})
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == (["attempts"], "unsafe")


@pytest.mark.parametrize(("symbol", "meant"), [("calcTax", "calc_tax"), ("refund", "src/refund.py")])
def test_a_symbol_that_was_never_there_gets_a_guess(repo, symbol, meant):
    repo.write({"src/refund.py": REFUND})
    start(repo, symbols=[symbol])
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == ([meant], "unsafe")


def test_symbols_with_no_paths_are_skipped(repo):
    start(repo, paths=[])
    run = check(repo)
    assert (run.findings, [(each["path"], each["subject"]) for each in run.json["skipped"]]) == (
        [],
        [(NOTE, "calc_tax")],
    )


@pytest.mark.parametrize(
    ("path", "code", "symbol"),
    [
        ("a.cs", "namespace Acme.Shop;\nclass Cart { int Total() => 1; }", "Acme.Shop.Cart"),
        ("a.cs", "namespace Acme.Shop;\nclass Cart { int Total() => 1; }", "Acme.Shop.Cart.Total"),
        ("a.php", "<?php namespace App;\nfunction pay() {}", "App\\pay"),
        ("a.go", "package shop\nfunc (c *Cart) Total() {}\n", "(*Cart).Total"),
        ("cart.rs", "pub fn total() {}", "crate::cart::total"),
        ("a.rb", "module Shop\n class Cart\n  def empty?; end\n end\nend", "Shop::Cart#empty?"),
    ],
)
def test_a_package_may_qualify_a_name(repo, path, code, symbol):
    repo.commit({path: code, **note([path], [symbol])})
    assert check(repo).findings == []


def test_a_function_may_keep_a_local_of_its_old_name(repo):
    code = "def total(items):\n    total = sum(item.price for item in items)\n    return total\n"
    start(repo, code, ["total"])
    repo.commit({"src/tax.py": code.replace("def total", "def price_of")})
    assert check(repo, "--fix").findings == []
    assert anchor_of(repo)[1] == ["price_of"]


def test_a_rename_is_found_among_thousands_on_one_line(repo):
    def bundle(prefix):
        return "".join(f"function {prefix}{n}(a,b){{return scale(a*{n},b)}}" for n in range(1500))

    repo.commit({"app.js": bundle("old"), **note(["app.js"], ["old700"])})
    repo.write({"app.js": bundle("new")})
    assert suggested(only_finding(repo))[0] == "new700"


@pytest.mark.parametrize("symbol", ["\0", "a\nb", "-e", "(", "::", "a.(b)"])
def test_a_symbol_that_is_no_name_is_just_reported(repo, symbol):
    start(repo, "RATE = 1\n", [symbol])
    run = check(repo)
    assert ([each["subject"] for each in run.findings], run.json["skipped"]) == ([symbol], [])
