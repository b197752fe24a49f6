"""`anchor-drift`, and `verify`, which clears it."""

import pytest
from stories import LATER, NOTE, SHIPPING, TAX, check, fixed, note, only_finding

from haive_lint.formats.haive.samples import MEMORY_ID, memory_path

CHANGED = TAX.replace(", 2)", ", 3)")
BODY = "Round once in `calc_tax`, as `src/tax.py` does. See [[2026-03-02-gotcha-old]]."
MARK = "<!-- haive-lint: reviewed 2026-03-10T00:00:00.000Z -->"


def start(repo, **options):
    repo.commit({"src/tax.py": TAX + SHIPPING, **note(["src/tax.py"], ["calc_tax"], body=BODY, **options)})


def drift(repo):
    start(repo)
    return repo.commit({"src/tax.py": CHANGED + SHIPPING}, "Round finer", LATER)


def edit_note(repo, old, new):
    repo.commit({NOTE: repo.read(NOTE).replace(old, new)})


def test_drift_names_the_commit_and_is_blamed_on_it_alone(repo):
    commit = drift(repo)
    repo.commit({"src/tax.py": CHANGED})
    finding = only_finding(repo)
    assert (finding["rule"], finding["severity"], finding["fix"]) == ("anchor-drift", "warning", None)
    assert f'{commit[:7]} "Round finer"' in finding["help"]
    assert (check(repo, "--since", "HEAD~").rules, check(repo, "--since", "HEAD~2").rules) == ([], ["anchor-drift"])


@pytest.mark.parametrize(
    ("path", "before", "after", "drifts"),
    [
        (
            "a.py",
            "def f(a):\n  return g(a, 'x')\n",
            'def f(a,):\n    """Why."""\n    return (g(\n a, "x",  # c\n))\n',
            False,
        ),
        ("a.py", "def f(a):\n  if a:\n    g()\n  h()\n", "def f(a):\n  if a:\n    g()\n    h()\n", True),
        ("a.py", "def f(a):\n  return (a + 1) * 2\n", "def f(a):\n  return a + 1 * 2\n", True),
        ("a.py", "def f():\n  return 'a b'\n", "def f():\n  return 'a  b'\n", True),
        ("a.py", "def f():\n  return g\n", "def f():\n  return g()\n", True),
        ("a.py", "def f():\n  return '# a'\n", "def f():\n  return '# b'\n", True),
        ("a.py", "def f(): pass\n", "@cache\ndef f(): pass\n", True),
        ("a.py", "f = 3\n", "f = 5\n", True),
        ("a.ts", "const f = a => { return 'it\\'s' }", 'export const f = (a) => {\n  return "it\'s";\n};\n', False),
        ("a.ts", "type f = 'a' | 'b'", "type f =\n  | 'a'\n  | 'b';\n", False),
        ("a.tsx", "const f = () => <p>a b</p>", "const f = () => (\n  <p>\n    a\n    b\n  </p>\n)", False),
        ("a.rs", "struct f { a: u8 }", "#[derive(Clone)]\nstruct f { a: u8 }", True),
        ("a.go", "package a\nfunc f() { g(1) }\n", "package a\n\n// Why.\nfunc f() {\n\tg(\n\t\t1,\n\t)\n}\n", False),
        ("A.java", "class A { int f() { return 1; } }", "class A { int f() { return 1; } void f(int a) {} }", False),
        ("a.py", "def f():\n  return (a,)\n", "def f():\n  return (a)\n", True),
        ("a.py", "f = f'{a + b}'\n", "f = f'{a - b}'\n", True),
        ("a.py", "f = 1\n", "f = 1.0\n", True),
        ("a.py", "f = {'a': 1}\n", "f = {a: 1}\n", True),
        ("a.py", "f = f'é{a[\"k\"]+b}', u'c' 'd', 0XFF, .5\n", "f = f\"é{a['k'] + b}\", 'cd', 0xFF, 0.5\n", False),
        ("a.py", "class f(): pass\n", "class f: pass\n", False),
        ("a.ts", "const f = [{'a': 1.0}, new B, `${c+d}`]", "const f = [{ a: 1 }, new B(), `${c + d}`]", False),
        ("a.js", "function f() { if (a) b() }", "function f() { if (a) { b() } }", False),
        ("a.js", "function f() { if (a) b(); c() }", "function f() { if (a) { b(); c() } }", True),
        ("a.tsx", "const f = <p>a <b/></p>", 'const f = <p>\na{" "}\n{/* c */}\n<b />\n</p>', False),
        ("a.rs", "#[inline]\nfn f() { g(|a| a + 1) }", "#[inline]\n/// Why.\nfn f() { g(|a| { a + 1 }) }", False),
        ("a.c", "#define f(a) ((a)+1)\n", "#define f(a) \\\n  ((a) + 1) // Why.\n", False),
        ("a.rb", "def f()\n  g { |a| h a }\nend\n", "def f\n  g do |a|\n    h(a)\n  end\nend\n", False),
        ("a.rb", "def f\n <<~A\n  b\n A\nend\n", "def f\n   <<~A\n    b\n   A\nend\n", False),
        ("a.cs", "class f { int a; }", "class f {\n#region A\nint a;\n#endregion\n}", False),
        ("a.js", "const f = a && (b && c)", "const f = (a && b) && c", False),
        ("a.js", "const f = a && (b || c)", "const f = (a && b) || c", True),
        ("a.py", "f = a or (b or c)\n", "f = a or b or c\n", False),
        ("a.py", "f = a - (b - c)\n", "f = a - b - c\n", True),
        ("a.c", "int f = 1, g = 2;", "int e, f = 1, g = 3;", False),
        ("a.c", "int f = 1, g = 2;", "int f = 2, g = 2;", True),
        ("A.java", "class A { int f = 1, g; }", "class A { int f = 1; }", False),
        ("a.cs", "class A { int f = 1, g = 2; }", "class A { int f = 1, g = 3; }", False),
        ("a.cs", "class A { int f = 1, g = 2; }", "class A { long f = 1, g = 2; }", True),
        ("a.py", "def f():\n  a, b = g()\n  return a\n", "def f():\n  a, b = g()\n  return b\n", True),
        ("a.yml", "f: 1\n", "f: 2\n", False),
    ],
)
def test_only_a_change_of_code_is_drift(repo, path, before, after, drifts):
    repo.commit({path: before, **note([path], ["f"])})
    repo.write({path: after})
    assert check(repo).rules == ["anchor-drift"] * drifts


@pytest.mark.parametrize(
    ("path", "code", "drifts"),
    [
        ("a.py", "def f(a):\n  NAME = g(a.net, net=1)\n  return f'{NAME}', h(net=NAME)\n", False),
        ("a.py", "class f:\n  def g(a):\n    return [NAME for NAME in a]\n", False),
        ("a.ts", "const f = (a) => { const NAME = a.net; return { net: NAME } }", False),
        ("a.go", "package a\nfunc f() int { NAME, err := g(); return NAME }\n", False),
        ("a.rs", "fn f() -> u8 { let mut NAME = g(); NAME }", False),
        ("A.java", "class A { int f() { int NAME = this.net; return NAME; } }", False),
        ("a.kt", "fun f(): Int {\n  val NAME = a.net\n  return g(net = NAME)\n}\n", False),
        ("a.c", "int f() { int *NAME = g(); return *NAME; }", False),
        ("a.cs", "class A { int f() { var NAME = a.net; return g(net: NAME); } }", False),
        ("a.rb", "def f\n  NAME = a.net\n  NAME + 1\nend\n", False),
        ("a.php", "<?php function f() { $NAME = $a->net; return $NAME; }", False),
        ("a.swift", "func f() -> Int {\n  let NAME = a.net\n  return g(net: NAME)\n}\n", False),
        ("a.py", "def f(NAME):\n  NAME = g(NAME)\n", True),
        ("a.py", "def f():\n  global NAME\n  NAME = 1\n", True),
        ("a.py", "def f(a):\n  NAME = a.NAME\n", True),
        ("a.py", "def f():\n  NAME = g(NAME=1)\n", True),
        ("a.py", "class f:\n  NAME = 1\n", True),
        ("a.js", "function f() { const NAME = 1; return { NAME } }", True),
        ("a.js", "function f() { NAME = 1 }", True),
        ("a.rs", "fn f() -> A { let NAME = 1; A { NAME } }", True),
    ],
)
def test_a_new_name_is_drift_only_if_other_code_can_see_it(repo, path, code, drifts):
    repo.commit({path: code.replace("NAME", "net"), **note([path], ["f"])})
    repo.write({path: code.replace("NAME", "amount")})
    assert check(repo).rules == ["anchor-drift"] * drifts


@pytest.mark.parametrize(
    ("old", "new", "clears"),
    [
        ("Round once", "Round only once", True),
        ("once", "twice", True),
        ("status: proposed", "status: validated\nverified_at: '2026-03-06T00:00:00Z'", False),
        ("once in", "once\nin", False),
        ("See", "<!-- haive-lint: ignore[broken-link] -->\nSee", False),
        ("gotcha-old", "gotcha-new", False),
    ],
)
def test_only_an_edit_of_the_prose_is_a_review(repo, old, new, clears):
    drift(repo)
    edit_note(repo, old, new)
    assert check(repo).rules == ["anchor-drift"] * (not clears)


def test_repairs_and_a_move_of_the_note_are_no_review(repo):
    drift(repo)
    repo.commit({"src/tax.py": None, "lib/vat.py": CHANGED.replace("calc_tax", "calc_vat") + SHIPPING})
    assert fixed(repo) == (["lib/vat.py"], ["calc_vat"])
    edit_note(repo, "`calc_tax`, as `src/tax.py`", "`calc_vat`, as `lib/vat.py`")
    repo.move(NOTE, memory_path("renamed"))
    assert check(repo).rules == ["anchor-drift"]
    repo.commit()
    assert check(repo).rules == ["anchor-drift"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_another_encoding_is_no_drift(repo, encoding):
    start(repo)
    repo.write({"src/tax.py": f"# Café\n{TAX}".replace("\n", "\r\n").encode(encoding)})
    assert check(repo).findings == []


def test_renaming_its_class_is_no_drift_in_a_method_that_names_the_class(repo):
    code = "class Cart:\n    def copy(self):\n        return Cart(self.items, self.tax)\n"
    repo.commit({"a.py": code, **note(["a.py"], ["Cart.copy"])})
    repo.commit({"a.py": code.replace("Cart", "Basket")})
    assert fixed(repo) == (["a.py"], ["Basket.copy"])
    assert check(repo).findings == []


def test_a_second_review_at_the_same_moment_counts(repo):
    start(repo)
    for digits in "345":
        repo.commit({"src/tax.py": TAX.replace("2", digits)})
        assert check(repo).rules == ["anchor-drift"]
        repo.lint("verify", MEMORY_ID)
        repo.commit()
        assert check(repo).findings == []


def test_a_change_that_was_taken_back_is_no_drift(repo):
    drift(repo)
    repo.commit({"src/tax.py": TAX})
    assert check(repo).findings == []


def test_a_symbol_added_to_the_anchor_later_is_watched_from_then(repo):
    start(repo)
    repo.commit({"src/tax.py": TAX + "def audit(): return 1\n"})
    edit_note(repo, '["calc_tax"]', '["calc_tax", "audit"]')
    assert check(repo).findings == []
    repo.commit({"src/tax.py": TAX + "def audit(): return 2\n"})
    assert only_finding(repo)["subject"] == "audit"


@pytest.mark.parametrize("landing", ["rebase", "squash", "merge"])
def test_verify_in_the_commit_of_the_change_survives_landing(repo, landing):
    start(repo)
    repo.git("switch", "-qc", "side")
    repo.write({"src/tax.py": CHANGED + SHIPPING})
    repo.git("add", "-A")
    assert check(repo, "--staged").rules == ["anchor-drift"]
    assert repo.lint("verify", MEMORY_ID).code == 0
    repo.git("add", "-A")
    assert check(repo, "--staged").findings == []
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.commit({"README.md": "Shop\n"})
    if landing == "rebase":
        repo.git("rebase", "-q", "main", "side")
    else:
        repo.git("merge", "-q", "--squash" if landing == "squash" else "--no-commit", "side")
        repo.commit()
    assert check(repo).findings == []
    repo.commit({"src/tax.py": TAX + SHIPPING})
    assert check(repo).rules == ["anchor-drift"]


def test_verify_writes_two_lines_and_then_replaces_them(repo):
    text = "\ufeff" + note(["src/tax.py"], ["calc_tax"])[NOTE].replace("\n", "\r\n")
    repo.commit({"src/tax.py": TAX, NOTE: text})
    assert repo.lint("verify", MEMORY_ID).out == f"verified {NOTE}\n"
    header = text.replace("\r\n---\r\n", "\r\nverified_at: '2026-03-10T00:00:00.000Z'\r\n---\r\n")
    assert repo.read(NOTE) == f"{header}\r\n{MARK}\r\n"
    repo.lint("verify", NOTE, "--now", "2026-03-11")
    assert repo.read(NOTE) == f"{header}\r\n{MARK}\r\n".replace("03-10", "03-11")
    assert repo.check().findings == []


def test_verify_keeps_one_mark_and_leaves_an_example_in_a_fence(repo):
    old = MARK.replace("03-10", "03-03")
    repo.commit({"src/tax.py": TAX, **note(["src/tax.py"], body=f"```\n{old}\n```\n\n{old}\n\nText.\n\n{old}")})
    repo.lint("verify", MEMORY_ID)
    assert repo.read(NOTE).endswith(f"```\n{old}\n```\n\nText.\n\n{MARK}\n")


@pytest.mark.parametrize("status", ["proposed", "stale"])
def test_verify_is_refused_while_an_anchor_is_broken(repo, status):
    start(repo, status=status)
    repo.write({"src/tax.py": SHIPPING})
    before, run = repo.read(NOTE), repo.lint("verify", MEMORY_ID)
    assert (run.code, repo.read(NOTE)) == (1, before)
    assert "`calc_tax` is no longer in src/tax.py" in run.err


def test_verify_ends_staleness(repo):
    start(repo, status="stale", header="stale_reason: calc_tax was deleted")
    assert repo.lint("verify", MEMORY_ID).code == 0
    assert "status: validated\n" in repo.read(NOTE)
    assert "stale_reason: null\n" in repo.read(NOTE)


def test_verify_writes_nothing_if_an_id_is_unknown(repo):
    start(repo)
    run = repo.lint("verify", MEMORY_ID, MEMORY_ID[:-1])
    assert (run.code, repo.git("status", "--short")) == (2, "")
    assert f"did you mean `{MEMORY_ID}`?" in run.err
