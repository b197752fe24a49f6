"""A story on each side of every score that makes a fix safe. `benchmarks/mutations.py` shows that each is guarded."""

import pytest
from stories import note, only_finding

SHAPES = {
    "py": ("def {name}(order):\n{body}", "    {0}_total = {0}_rate(order)\n", "class {name}:\n{body}"),
    "ts": ("function {name}(order) {{\n{body}}}\n", "  const {0}Total = {0}Rate(order)\n", None),
    "go": ("func {name}(order Order) {{\n{body}}}\n", "\t{0}Total := {0}Rate(order)\n", None),
    "rs": ("fn {name}(order: Order) {{\n{body}}}\n", "    let {0}_total = {0}_rate(order);\n", None),
}
LINES = 20


def function(name, kept=LINES, seed="new", ending="py", first=0):
    """Twenty steps, of which `kept` are the original's."""
    shape, step, _ = SHAPES[ending]
    words = (f"{'old' if first <= number < first + kept else seed}{number}" for number in range(LINES))
    return shape.format(name=name, body="".join(map(step.format, words)))


def method(owner, name, kept=LINES):
    return f"class {owner}:\n" + "".join(f"    {line}\n" for line in function(name, kept).splitlines())


def members(owner, names):
    return f"class {owner}:\n" + "".join(f"    def {name}(self):\n        pass\n" for name in names.split())


def safety(repo, before, after, symbol=None):
    repo.commit({**before, **note([next(iter(before))], [symbol] if symbol else [])})
    repo.commit(after)
    finding = only_finding(repo)
    return finding["fix"] if finding["suggestions"] else "deleted"


@pytest.mark.parametrize("ending", SHAPES)
@pytest.mark.parametrize(("added", "expected"), [(0, "safe"), (1, "unsafe")])
def test_a_file_that_grew_under_a_new_name(repo, ending, added, expected):
    before = function("pay", ending=ending)
    grown = before.replace("(order", "(cart, order", 1) + function("ship", 0, "other", ending) * added
    assert safety(repo, {f"tax.{ending}": before}, {f"tax.{ending}": None, f"levy.{ending}": grown}) == expected


@pytest.mark.parametrize("ending", SHAPES)
@pytest.mark.parametrize(("kept", "expected"), [(12, "safe"), (2, "unsafe")])
def test_a_file_under_its_own_name(repo, ending, kept, expected):
    after = {f"a/tax.{ending}": None, f"b/tax.{ending}": function("pay", kept, ending=ending)}
    assert safety(repo, {f"a/tax.{ending}": function("pay", ending=ending)}, after) == expected


@pytest.mark.parametrize(("names", "expected"), [("a b c z", "safe"), ("a x y z", "unsafe")])
def test_a_file_that_defines_other_things(repo, names, expected):
    before, after = ("".join(map(function, each.split())) for each in ("a b c d", names))
    assert safety(repo, {"tax.py": before}, {"tax.py": None, "lib/tax.py": after}) == expected


@pytest.mark.parametrize(("kept", "expected"), [(8, "safe"), (15, "unsafe")])
def test_a_file_with_a_runner_up(repo, kept, expected):
    after = {"tax.py": None, "levy.py": function("pay") + "EXTRA = more\n", "duty.py": function("pay", kept, "other")}
    assert safety(repo, {"tax.py": function("pay")}, after) == expected


@pytest.mark.parametrize(("kept", "expected"), [(14, "safe"), (17, "unsafe")])
def test_a_file_that_is_as_like_its_neighbour(repo, kept, expected):
    before = {"tax.py": function("pay"), "lib/duty.py": function("pay", kept, "other")}
    assert safety(repo, before, {"tax.py": None, "lib/tax.py": function("pay", 18)}) == expected


@pytest.mark.parametrize(("kept", "expected"), [(12, "safe"), (4, "unsafe")])
def test_a_method_in_a_type_of_the_same_name(repo, kept, expected):
    before = {"a.py": method("Cart", "pay") + function("ship", 0, "other")}
    after = {"a.py": function("ship", 0, "other"), "b.py": method("Cart", "pay", kept)}
    assert safety(repo, before, after, "pay") == expected


@pytest.mark.parametrize("ending", SHAPES)
@pytest.mark.parametrize(("kept", "expected"), [(18, "safe"), (9, "unsafe")])
def test_a_function_in_another_file(repo, ending, kept, expected):
    stays = function("ship", 0, "other", ending)
    after = {f"a.{ending}": stays, f"b.{ending}": function("pay_tax", kept, ending=ending)}
    assert safety(repo, {f"a.{ending}": function("pay_tax", ending=ending) + stays}, after, "pay_tax") == expected


@pytest.mark.parametrize(("kept", "expected"), [(17, "safe"), (9, "unsafe")])
def test_a_function_whose_callers_took_up_a_new_name(repo, kept, expected):
    before = {"a.py": function("pay"), "b.py": "receipt = pay(order)\n"}
    assert (
        safety(repo, before, {"a.py": function("settle", kept), "b.py": "receipt = settle(order)\n"}, "pay") == expected
    )


@pytest.mark.parametrize(("kept", "expected"), [(10, "safe"), (16, "unsafe")])
def test_a_function_with_a_runner_up(repo, kept, expected):
    stays = function("ship", 0, "other")
    after = {"a.py": stays, "b.py": function("pay_tax", 19), "c.py": function("pay_tax", kept, "third")}
    assert safety(repo, {"a.py": function("pay_tax") + stays}, after, "pay_tax") == expected


@pytest.mark.parametrize(("names", "expected"), [("a b c z", "safe"), ("a x y z", "unsafe")])
def test_a_field_of_a_type_that_may_have_been_renamed(repo, names, expected):
    before, after = (members(*each) + "    limit = 10\n" for each in (("Cart", "a b c d"), ("Basket", names)))
    assert safety(repo, {"a.py": before}, {"a.py": after}, "Cart.limit") == expected


@pytest.mark.parametrize(("kept", "expected"), [(14, "unsafe"), (2, "deleted")])
def test_what_is_hardly_alike_is_not_even_suggested(repo, kept, expected):
    assert safety(repo, {"a.py": function("pay")}, {"a.py": function("settle", kept)}, "pay") == expected
