"""Every language: what it defines, and seeded refactorings from start to end."""

import random

import pytest
from stories import anchor_of, check, note

from haive_lint.formats.haive.samples import memory_path
from haive_lint.symbols.languages import LANGUAGES, language_of
from haive_lint.symbols.outline import Outline

DEFINITIONS = {
    ".py": (
        "import os\nRATE = 1\na, b = 1, 2\n@cached\nclass Cart:\n    size: int\n    def total(self):\n"
        "        local = 1\n",
        "RATE a b Cart Cart.size Cart.total",
    ),
    ".js": (
        "const fs = require('fs'), RATE = 1\nclass Cart { size = 1; total() { const local = 1 } }\n"
        "exports.pay = function () {}\nCart.prototype.clear = () => {}\nconst api = { get() {}, put: () => 1, key: 2 }",
        "RATE Cart Cart.size Cart.total pay Cart.clear api api.get api.put",
    ),
    ".ts": (
        "import { x } from 'y'\nexport abstract class Cart { #sum() {}\nabstract total(): number }\n"
        "interface Item { id: string }\ntype Id = string\nenum Kind { A = 1 }\n"
        "namespace Shop { export const pay = () => 1 }",
        "Cart Cart.sum Cart.total Item Item.id Id Kind Kind.A Shop Shop.pay",
    ),
    ".tsx": (
        "export const Card = () => { const onClick = () => 1; return <a onClick={onClick} /> }",
        "Card Card.onClick",
    ),
    ".go": (
        "package shop\nconst A, B = 1, 2\ntype Cart struct {\n Size int\n}\nfunc (c *Cart[T]) Total() {\n"
        " var local int\n}\n",
        "A B Cart Cart.Size Cart.Total",
    ),
    ".rs": (
        "use a::b;\nmod cart { pub fn total() {} }\nstruct Cart { size: u8 }\nimpl<T> Pay for Cart<T> { fn pay() {} }\n"
        "enum Kind { A }\nmacro_rules! log { () => {} }",
        "cart cart.total Cart Cart.size Cart.pay Kind Kind.A log",
    ),
    ".java": (
        "import a.B;\nclass Cart { int a, b; Cart() {} int total() { int local; } enum Kind { A } record Item() {} }",
        "Cart Cart.a Cart.b Cart.total Cart.Kind Cart.Kind.A Cart.Item",
    ),
    ".kt": (
        "class Cart(val size: Int, seed: Int) {\n  fun total() {\n    val local = 1\n  }\n}\nobject Shop\n"
        "fun Cart.pay() = 1\n",
        "Cart Cart.size Cart.total Shop Cart.pay",
    ),
    ".c": (
        "#define RATE 1\nextern int other;\nint declared(int);\nstruct cart { int size; };\n"
        "static int *total(void) { int local; }",
        "RATE cart cart.size total",
    ),
    ".h": ("int total(int);\ntypedef int (*callback)(int);", "total callback"),
    ".cpp": (
        "namespace shop { class Cart { int size; void pay(); }; }\ntemplate <class T> int& Cart<T>::total() {}",
        "shop.Cart shop.Cart.size shop.Cart.pay Cart.total",
    ),
    ".cs": (
        "namespace Shop;\nclass Cart { int size; int Count { get; } int Total() { var local = 1; } record Item(); }",
        "Cart Cart.size Cart.Count Cart.Total Cart.Item",
    ),
    ".rb": (
        "module Shop\n class Cart\n  RATE = 1\n  attr_reader :size\n  def empty?; end\n  def self.build; end\n"
        " end\nend",
        "Shop Shop.Cart Shop.Cart.RATE Shop.Cart.size Shop.Cart.empty? Shop.Cart.build",
    ),
    ".php": (
        "<?php\nfunction pay() {}\nclass Cart { const RATE = 1; public $size; function total() {} }",
        "pay Cart Cart.RATE Cart.size Cart.total",
    ),
    ".swift": (
        "struct Cart {\n var size = 1\n func total() {\n let local = 1\n }\n}\nenum Kind {\n case a, b\n}\n",
        "Cart Cart.size Cart.total Kind Kind.a Kind.b",
    ),
}

_BRACES = "{head} {{\n  {0};\n  {1};\n  {2};\n}}\n"
_MEMBERS = ("class Unit {\n", "}\n")
# A function's head and layout, a line comment, and the text around a file's functions.
STYLES = {
    ".py": ("def {}(order):", "{head}\n    {0}\n    {1}\n    {2}\n", "#", "", ""),
    ".js": ("export function {}(order)", _BRACES, "//", "", ""),
    ".ts": ("export const {} = (order: Order): void =>", _BRACES, "//", "", ""),
    ".tsx": ("export function {}(order: Order)", _BRACES, "//", "", ""),
    ".go": ("func {}(order Order)", _BRACES, "//", "package shop\n", ""),
    ".rs": ("pub fn {}(order: Order)", _BRACES, "//", "", ""),
    ".java": ("void {}(Order order)", _BRACES, "//", *_MEMBERS),
    ".kt": ("fun {}(order: Order)", _BRACES.replace(";", ""), "//", "", ""),
    ".c": ("void {}(int order)", _BRACES, "//", "", ""),
    ".cpp": ("void Unit::{}(Order& order)", _BRACES, "//", "", ""),
    ".cs": ("void {}(Order order)", _BRACES, "//", *_MEMBERS),
    ".rb": ("def {}(order)", "{head}\n  {0}\n  {1}\n  {2}\nend\n", "#", "", ""),
    ".php": ("function {}($order)", _BRACES, "//", "<?php\n", ""),
    ".swift": ("func {}(order: Order)", _BRACES.replace(";", ""), "//", "", ""),
}


def test_every_language_is_covered():
    assert [each for each in LANGUAGES if each not in map(language_of, (f"a{end}" for end in DEFINITIONS))] == []
    assert DEFINITIONS.keys() - STYLES.keys() == {".h"}


@pytest.mark.parametrize("ending", DEFINITIONS)
def test_definitions(ending):
    source, expected = DEFINITIONS[ending]
    outline = Outline(source, language_of(f"a{ending}"))
    assert [".".join((*each.containers, each.name)) for each in outline.definitions] == expected.split()
    assert not outline.has_errors


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.py", "class A:\n def __init__(self):\n  self.size = self.seed\n def f(self):\n  self.other = 1", "A.size"),
        ("a.ts", "class A { constructor(private size: number, seed: number) {} }", "A.size"),
        ("a.ts", "enum A { size }", "A.size"),
        ("a.js", "const { seed: size } = make()", "size"),
        ("a.js", "exports.size = wrap(seed)", "size"),
        ("a.java", "record A(int size) { void f(int seed) {} }", "A.size"),
        ("a.cs", "record A(int size) { void f(int seed) {} }", "A.size"),
        ("a.php", "<?php class A { function __construct(private int $size, $seed) {} }", "A.size"),
    ],
)
def test_members_that_are_declared_in_passing(path, source, expected):
    names = {".".join((*each.containers, each.name)) for each in Outline(source, language_of(path)).definitions}
    assert {name for name in names if name.endswith(("size", "seed", "other"))} == {expected}


class Project:
    """Functions in files, and the refactorings that move them about."""

    def __init__(self, ending):
        self.ending, self.random, self.files = ending, random.Random(ending), set()
        paths = [self.new_path() for _ in range(3)]
        self.functions = [{"path": path, "name": self.word(), "calls": self.calls()} for path in paths * 3]
        self.comments = []

    def word(self):
        return "".join(self.random.choices("bcdfgklmnprstv", k=8))

    def new_path(self):
        return f"{self.word()}/{self.word()}{self.ending}"

    def calls(self):
        return [f"{self.word()}({self.word()}, {self.random.randrange(2, 999)})" for _ in range(3)]

    def rename(self, function):
        self.comments.append(f"once {function['name']}")
        function["name"] = self.word()

    def move(self, function):
        function["path"] = self.random.choice([self.new_path(), *(each["path"] for each in self.functions)])

    def rename_and_move(self, function):
        self.rename(function)
        self.move(function)

    def move_file(self, function):
        old, new = function["path"], self.new_path()
        for each in self.functions:
            each["path"] = new if each["path"] == old else each["path"]

    def render(self, loosely=False):
        head, layout, comment, opening, closing = STYLES[self.ending]
        texts = {}
        for each in self.functions:
            calls = [call.replace(", ", ",\n      ") if loosely else call for call in each["calls"]]
            code = layout.format(*calls, head=head.format(each["name"]))
            if loosely:
                code = code.replace("\n", f" {comment} why\n", 1)
            texts[each["path"]] = texts.get(each["path"], "") + code + "\n"
        remarks = "".join(f"{comment} {text}\n" for text in self.comments)
        files = {path: opening + remarks + text + closing for path, text in texts.items()}
        gone, self.files = self.files - files.keys(), set(files)
        return dict.fromkeys(gone) | {
            path: text.replace("\n", "\r\n" if loosely else "\n") for path, text in files.items()
        }


@pytest.mark.parametrize("ending", STYLES)
def test_seeded_refactorings_are_followed_and_only_a_real_edit_drifts(repo, ending):
    project = Project(ending)
    ids = [f"2026-03-02-gotcha-case-{number}" for number in range(len(project.functions))]
    for each, memory_id in zip(project.functions, ids, strict=True):
        repo.write(note([each["path"]], [each["name"]], memory_id=memory_id))
    repo.commit(project.render())
    refactorings = [project.rename, project.move, project.rename_and_move, project.move_file] * 2
    project.random.shuffle(refactorings)
    for refactor in refactorings:
        refactor(project.random.choice(project.functions[:4]))
        repo.commit(project.render())
    project.functions[0]["calls"][1] = project.calls()[0]
    repo.commit(project.render(loosely=True))

    left = check(repo, "--fix").findings

    assert [anchor_of(repo, memory_path(each)) for each in ids] == [
        ([f["path"]], [f["name"]]) for f in project.functions
    ]
    assert [(each["rule"], each["path"]) for each in left] == [("anchor-drift", memory_path(ids[0]))]
