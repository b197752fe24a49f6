"""Code that only looks like what an anchor named."""

import pytest
from stories import SHIPPING, TAX, check, fixed, note, only_finding

LOGGER = "logger = logging.getLogger(__name__)\n"
CONFIG = '{"extends": "../../tsconfig.base.json", "include": ["src"]}\n'


def struct(name, *fields):
    return f"type {name} struct {{\n" + "".join(f"\t{field}\n" for field in fields) + "}\n"


@pytest.mark.parametrize(
    ("symbol", "before", "after"),
    [
        ("CACHE_TTL", {"a.py": "CACHE_TTL = 60 * 60 * 24\n"}, {"a.py": TAX, "b.py": "SESSION_AGE = 60 * 60 * 24\n"}),
        ("logger", {"a.py": LOGGER + TAX, "c.py": LOGGER}, {"a.py": TAX, "b.py": LOGGER + SHIPPING}),
        (
            "Cart.ID",
            {"a.go": struct("Cart", "ID string", "Net int")},
            {"a.go": struct("Cart", "Net int") + struct("User", "ID string")},
        ),
        ("Cart.ID", {"a.go": struct("Cart", "ID string", "Net int")}, {"a.go": struct("User", "ID string", "Age int")}),
        (
            "Cart.Counts",
            {"a.go": struct("Cart", "Counts map[string]int")},
            {"a.go": struct("Cart") + struct("User", "Scores map[string]int")},
        ),
    ],
    ids=["constant", "boilerplate", "field", "field of a deleted type", "field of the same kind"],
)
def test_an_idiom_that_is_dropped_here_and_added_there_is_no_safe_move(repo, symbol, before, after):
    repo.commit({**before, **note([next(iter(before))], [symbol])})
    repo.commit(after)
    assert only_finding(repo)["fix"] == "unsafe"


def test_a_field_goes_with_its_renamed_type(repo):
    repo.commit({"a.go": struct("Cart", "ID string", "Net int"), **note(["a.go"], ["Cart.ID"])})
    repo.commit({"a.go": struct("Basket", "ID string", "Net int")})
    assert fixed(repo) == (["a.go"], ["Basket.ID"])


@pytest.mark.parametrize("path", ["old/tsconfig.json", "old"])
def test_a_config_that_every_package_has_does_not_make_a_new_package_the_old_one(repo, path):
    repo.commit({"old/tsconfig.json": CONFIG, "old/tax.py": TAX, "other/tsconfig.json": CONFIG, **note([path])})
    repo.commit({"old/tsconfig.json": None, "old/tax.py": None, "new/tsconfig.json": CONFIG, "new/ship.py": SHIPPING})
    assert only_finding(repo)["fix"] == "unsafe"


def test_tiny_files_that_move_together_are_told_apart(repo):
    repo.commit({"a.py": "x = 1\n", "b.py": "y = 1\n", **note(["a.py", "b.py"])})
    repo.commit({"a.py": None, "b.py": None, "d.py": "x = 1\n", "c.py": "y = 1\n"})
    assert fixed(repo) == (["d.py", "c.py"], [])


def test_a_symbol_renamed_as_its_glob_moved_is_followed(repo):
    repo.commit({"src/tax.py": TAX, "src/ship.py": SHIPPING, **note(["src/*.py"], ["calc_tax"])})
    repo.move("src", "lib")
    repo.commit({"lib/tax.py": TAX.replace("calc_tax", "compute_tax")})
    assert fixed(repo) == (["lib/*.py"], ["compute_tax"])


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.ts", "function f() {}", 'it("works", () => { const f = 1 })'),
        ("a.go", "func f() {}\n", "var g = func() { var f = 1 }\n"),
        ("a.kt", "fun f() {}\n", "class A {\n  init {\n    val f = 1\n  }\n}\n"),
        ("a.cpp", "int f() { return 1; }", "auto g = []() { int f = 1; };"),
        ("a.swift", "func f() {}\n", "class A {\n  init() { let f = 1 }\n}\n"),
        ("a.swift", "class f {}\n", "extension f {\n  func g() {}\n}\n"),
    ],
)
def test_a_local_or_an_extension_is_no_definition(repo, path, before, after):
    repo.commit({path: before, **note([path], ["f"])})
    repo.write({path: after})
    assert check(repo).rules == ["anchor-symbol"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.ts", "function g() { return 1 }\nconst f = 2\n"),
        ("a.go", "package a\nfunc g() {\n}\nvar f = 1\n"),
        ("a.c", "int g() {\n}\nint f = 1;\n"),
    ],
)
def test_an_unclosed_block_does_not_swallow_the_definitions_after_it(repo, path, code):
    repo.commit({path: code, **note([path], ["f"])})
    repo.write({path: code.replace("}", "")})
    assert check(repo).findings == []


def test_a_qualifier_may_have_type_parameters(repo):
    repo.commit({"a.ts": "class Cart<T> { total() {} }", **note(["a.ts"], ["Cart<T>.total"])})
    assert check(repo).findings == []


@pytest.mark.parametrize(
    ("twin", "fix"),
    [(TAX.replace("calc_tax", "calc_vat"), "unsafe"), (TAX.replace("2", "3"), "unsafe"), (TAX, "safe")],
    ids=["another name", "other code", "merged copies"],
)
def test_a_twin_that_moves_is_not_the_deleted_one(repo, twin, fix):
    repo.commit({"a.py": TAX + SHIPPING, "b.py": twin + LOGGER, **note(["a.py"], ["calc_tax"])})
    repo.commit({"a.py": SHIPPING, "b.py": LOGGER, "c.py": twin})
    assert only_finding(repo)["fix"] == fix


@pytest.mark.parametrize(
    ("path", "code", "old", "new", "symbol"),
    [
        ("a.ts", "const NAME = store.select(selectUser)", "user$", "account$", "NAME"),
        ("a.js", "function NAME(id) { return document.getElementById(id) }", "$el", "node", "NAME"),
        ("a.js", "function NAME(id) { return document.getElementById(id) }", "el", "$el", "NAME"),
        ("a.php", "<?php class A { public $NAME = [2, 3, 4, 5, 6, 7, 8, 9]; }", "sizes", "steps", "A::$NAME"),
        ("a.php", "<?php class A { public $NAME = [2, 3, 4, 5, 6, 7, 8, 9]; }", "sizes", "steps", "A->NAME"),
    ],
)
def test_a_dollar_is_part_of_a_name_except_in_php(repo, path, code, old, new, symbol):
    repo.commit({path: code.replace("NAME", old), **note([path], [symbol.replace("NAME", old)])})
    assert check(repo).findings == []
    repo.write({path: code.replace("NAME", new)})
    assert fixed(repo, "--unsafe-fixes") == ([path], [symbol.replace("NAME", new)])
