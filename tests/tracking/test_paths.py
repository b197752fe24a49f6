import unicodedata

import pytest
from stories import NOTE, REFUND, SHIPPING, TAX, check, fixed, note, only_finding, suggested

LICENCE = "".join(f"# Licensed under term {number} of the agreement, without warranty.\n" for number in range(30))


def start(repo, *paths, **more):
    return repo.commit({"src/tax.py": TAX, "src/ship.py": SHIPPING, **note(list(paths or ["src/tax.py"]), **more)})


def test_a_chain_of_moves_with_edits_is_followed_and_names_its_commits(repo):
    start(repo)
    first = repo.commit({"src/tax.py": None, "lib/tax.py": TAX}, "Move to lib")
    repo.commit({"lib/tax.py": TAX + REFUND})
    last = repo.commit({"lib/tax.py": None, "lib/money.py": TAX + REFUND + "CURRENCY = 'EUR'\n"})
    [suggestion] = only_finding(repo)["suggestions"]
    assert f'{first[:7]} "Move to lib" (same content)' in suggestion["evidence"]
    assert last[:7] in suggestion["evidence"]
    assert fixed(repo) == (["lib/money.py"], [])


@pytest.mark.parametrize("stage", [(), ("add", "-u"), ("add", "-A")], ids=["unstaged", "never added", "staged"])
def test_an_uncommitted_move_is_followed_past_a_namesake(repo, stage):
    repo.write({"other/tax.py": REFUND})
    start(repo)
    repo.write({"src/tax.py": None, "tax.py": TAX})
    if stage:
        repo.git(*stage)
    assert suggested(only_finding(repo)) == ["tax.py"]
    assert fixed(repo) == (["tax.py"], [])


def test_a_fix_changes_one_byte_of_a_note_with_bom_and_crlf(repo):
    text = "\ufeff" + note(["lib/a.py"])[NOTE].replace("\n", "\r\n")
    repo.commit({"lib/a.py": TAX, NOTE: text})
    repo.move("lib/a.py", "lib/b.py")
    check(repo, "--fix", "--staged")
    assert repo.read(NOTE) == text.replace("a.py", "b.py")


def test_anchor_and_sensor_are_both_fixed(repo):
    start(repo, header="sensor:\n  message: Round once\n  paths: [src/tax.py]")
    before = repo.read(NOTE)
    repo.move("src/tax.py", "src/vat.py")
    assert check(repo, "--fix").json["summary"]["fixed"] == 2
    assert repo.read(NOTE) == before.replace("src/tax.py", "src/vat.py")


@pytest.mark.parametrize(
    ("old", "new"),
    [("src", "lib/core"), ("./src/", "./lib/core/"), ("src/*.py", "lib/core/*.py"), ("src/**", "lib/core/**")],
)
def test_a_moved_folder_or_glob_keeps_its_spelling(repo, old, new):
    repo.write({"src/__init__.py": "", "tests/__init__.py": ""})
    start(repo, old)
    repo.move("src", "lib/core")
    repo.commit()
    assert fixed(repo) == ([new], [])


def test_a_glob_follows_a_change_of_ending(repo):
    code = "export function total(cart) {\n  return cart.items.reduce(add, cart.shipping)\n}\n"
    repo.commit({"web/cart.js": code, **note(["web/**/*.js", "web/cart.js"])})
    repo.commit({"web/cart.js": None, "web/cart.ts": code.replace("(cart)", "(cart: Cart): number")})
    assert fixed(repo) == (["web/**/*.ts", "web/cart.ts"], [])


def test_empty_files_go_with_their_folders(repo):
    repo.commit({"a/__init__.py": "", "a/tax.py": TAX, "b/__init__.py": "", "b/ship.py": SHIPPING})
    repo.commit(note(["b/__init__.py"]))
    repo.move("a", "y")
    repo.move("b", "x")
    assert fixed(repo) == (["x/__init__.py"], [])


@pytest.mark.parametrize(
    "change",
    [
        {"src/tax.py": None, "src/ship.py": None, "a/tax.py": TAX, "b/ship.py": SHIPPING},
        {"src/tax.py": None, "src/ship.py": None, "lib/tax.py": TAX, "lib/ship.py": SHIPPING},
    ],
    ids=["split", "merged into a larger one"],
)
def test_a_folder_that_lost_its_identity_gets_no_safe_fix(repo, change):
    repo.write({f"lib/{name}.py": REFUND + name for name in "xyz"})
    start(repo, "src")
    repo.commit(change)
    assert only_finding(repo)["fix"] == "unsafe"


def test_two_equal_copies_are_two_suggestions(repo):
    start(repo)
    repo.commit({"src/tax.py": None, "a/tax.py": TAX, "b/vat.py": TAX})
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == (["a/tax.py", "b/vat.py"], "unsafe")


def test_a_heavy_rewrite_is_suggested_but_not_safe(repo):
    start(repo)
    repo.commit({"src/tax.py": None, "lib/tax.py": TAX + REFUND + SHIPPING + REFUND.replace("refund", "void")})
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == (["lib/tax.py"], "unsafe")


def test_a_file_merged_into_another_is_suggested(repo):
    start(repo)
    repo.commit({"src/tax.py": None, "src/ship.py": SHIPPING + TAX})
    assert fixed(repo) == (["src/tax.py"], [])
    assert fixed(repo, "--unsafe-fixes") == (["src/ship.py"], [])


def test_a_licence_header_does_not_make_two_files_one(repo):
    repo.commit({"src/tax.py": LICENCE + TAX, **note(["src/tax.py"])})
    repo.commit({"src/tax.py": None, "src/refund.py": LICENCE + REFUND})
    assert suggested(only_finding(repo)) == []


def test_a_new_file_from_the_same_template_is_not_safe(repo):
    def route(name):
        checks = "  const user = await session(request)\n  if (!user) return deny(401)\n"
        return {f"api/{name}/route.ts": f"export async function GET(request) {{\n{checks}  return list('{name}')\n}}\n"}

    repo.commit({**route("users"), **route("items"), **note(["api/users/route.ts"])})
    repo.commit({"api/users/route.ts": None, **route("orders")})
    assert only_finding(repo)["fix"] == "unsafe"


def test_a_deletion_names_its_commit_and_can_mark_the_note_stale(repo):
    repo.write({"other/tax.py": REFUND})
    start(repo)
    deletion = repo.commit({"src/tax.py": None}, "Drop tax")[:7]
    finding = only_finding(repo)
    assert (finding["help"], finding["suggestions"]) == (f'deleted in {deletion} "Drop tax"', [])
    assert check(repo, "--fix", "--unsafe-fixes").rules == ["stale-status"]
    assert "status: stale\n" in repo.read(NOTE)
    assert f"stale_reason: src/tax.py was deleted in {deletion}\n" in repo.read(NOTE)
    assert "still broken: `src/tax.py`" in only_finding(repo)["message"]
    repo.write({"src/tax.py": TAX})
    assert "resolve again" in only_finding(repo)["message"]


def test_a_copy_whose_original_went_later_is_suggested(repo):
    start(repo)
    repo.commit({"lib/tax.py": TAX})
    repo.commit({"src/tax.py": None})
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == (["lib/tax.py"], "unsafe")


@pytest.mark.parametrize(
    ("written", "meant", "fix"),
    [
        ("SRC/Tax.py", "src/tax.py", "safe"),
        ("Src/*.py", "src/*.py", "safe"),
        (unicodedata.normalize("NFD", "src/café.py"), "src/café.py", "safe"),
        ("src\\tax.py", "src/tax.py", "safe"),
        ("src/tax.py:184, 304, 328", "src/tax.py", "unsafe"),
        ("src/tax.py#L3-L9", "src/tax.py", "unsafe"),
        ("src/tax.py::calc_tax", "src/tax.py", "unsafe"),
        ("tax.py", "src/tax.py", "unsafe"),
        ("src/tax.ts", "src/tax.py", "unsafe"),
        ("/home/me/shop/src/tax.py", "src/tax.py", "unsafe"),
        ("C:\\shop\\src\\tax.py", "src/tax.py", "unsafe"),
    ],
)
def test_a_misspelt_path_gets_a_suggestion(repo, written, meant, fix):
    repo.write({"src/café.py": REFUND})
    start(repo, written)
    finding = only_finding(repo)
    assert (suggested(finding), finding["fix"]) == ([meant], fix)
    assert fixed(repo, "--unsafe-fixes") == ([meant], [])


def test_a_twin_in_other_letters_that_was_always_there_is_another_file(repo):
    repo.write({"src/TAX.py": REFUND})
    start(repo)
    repo.commit({"src/tax.py": None})
    assert suggested(only_finding(repo)) == []


def test_paths_outside_fail_and_ignored_ones_are_skipped(repo):
    repo.write({".gitignore": "dist/\n"})
    (repo.root.parent / "x.py").write_text(TAX)
    start(repo, "../x.py", "dist/app.js")
    run = check(repo)
    assert [each["message"] for each in run.findings] == ["`../x.py` lies outside the repository"]
    assert [each["subject"] for each in run.json["skipped"]] == ["dist/app.js"]


def test_a_target_that_is_already_listed_is_not_listed_twice(repo):
    start(repo, "src/tax.py", "lib/tax.py")
    repo.move("src/tax.py", "lib/tax.py")
    assert fixed(repo) == (["lib/tax.py"], [])


@pytest.mark.parametrize("content", [b"", b"\x89PNG\0" + bytes(range(256)) * 20_000], ids=["empty", "huge and binary"])
def test_a_file_with_no_text_to_compare_goes_with_its_folder_before_git_knows(repo, content):
    repo.write({"src/asset": content})
    start(repo, "src/asset")
    (repo.root / "src").rename(repo.root / "lib")
    assert suggested(only_finding(repo)) == ["lib/asset"]


def test_line_numbers_that_were_split_off_a_path_are_removed_with_its_suffix(repo):
    start(repo, "src/tax.py:184", "304", "328")
    assert fixed(repo, "--unsafe-fixes") == (["src/tax.py"], [])


def test_a_moved_folder_stays_safe_when_a_file_leaves_it_later(repo):
    repo.write({"src/refund.py": REFUND})
    start(repo, "src")
    repo.move("src", "lib")
    repo.commit()
    repo.move("lib/refund.py", "payments/refund.py")
    assert fixed(repo) == (["lib"], [])


def test_a_pattern_for_folders_does_not_hide_a_deleted_file(repo):
    repo.write({".gitignore": "build/\n", "scripts/build": REFUND})
    start(repo, "scripts/build", "web/build")
    repo.commit({"scripts/build": None})
    assert only_finding(repo)["subject"] == "scripts/build"


def test_a_blank_path_gets_no_fix(repo):
    start(repo, " ")
    assert only_finding(repo)["fix"] is None
