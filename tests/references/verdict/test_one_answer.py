"""The same change gets the same answer, however a note names the file."""

import pytest
from stores import NOTE, TAX, anchored

from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory, memory_path

RULE_FILE = ".claude/rules/tax.md"
FORMS = {
    "anchor": ("anchor-path", anchored),
    "link": ("broken-link", lambda path: {"AGENTS.md": f"See [the sums]({path}).\n"}),
    "code span": ("dead-reference", lambda path: {"AGENTS.md": f"The sums are in `{path}`.\n"}),
    "glob": ("empty-glob", lambda path: {RULE_FILE: f"---\npaths: {path.replace('tax.', 'ta*.')}\n---\nRound.\n"}),
}
EDITED = (
    "def calc_tax(net, rate):\n    band = bands.find(net, region.code)\n    return band.apply(rate) - rebate(band)\n"
)
# Each change, where the file then is, and the fix.
MOVES = {
    "moved": ([{"src/tax.py": None, "lib/tax.py": TAX}], "lib/tax.py", "safe"),
    "moved twice": (
        [{"src/tax.py": None, "lib/tax.py": TAX}, {"lib/tax.py": None, "app/billing/tax.py": TAX}],
        "app/billing/tax.py",
        "safe",
    ),
    "archived": ([{"src/tax.py": None, "archive/tax.py": TAX}], "archive/tax.py", "unsafe"),
    "rewritten": ([{"src/tax.py": None, "lib/tax.py": EDITED}], "lib/tax.py", "unsafe"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("move", MOVES)
def test_a_move(repo, form, move):
    (rule, naming), (changes, new_path, safety) = FORMS[form], MOVES[move]
    first = repo.commit({"src/tax.py": TAX, **naming("src/tax.py")})
    for change in changes:
        repo.commit(change)
    for mode in ((), ("--since", first)):
        assert [(each["rule"], each["fix"]) for each in repo.check(*mode).findings] == [(rule, safety)]
    assert repo.check("--fix", "--unsafe-fixes").findings == []
    assert {path: repo.read(path) for path in naming(new_path)} == naming(new_path)


@pytest.mark.parametrize("form", FORMS)
def test_a_deletion_names_its_commit(repo, form):
    rule, naming = FORMS[form]
    repo.commit({"src/tax.py": TAX, **naming("src/tax.py")})
    commit = repo.commit({"src/tax.py": None})
    [finding] = repo.check().findings
    assert (finding["rule"], finding["suggestions"], f"deleted in {commit[:7]}" in finding["help"]) == (rule, [], True)
    assert repo.check("--since", "HEAD").findings == []


@pytest.mark.parametrize("form", ["anchor", "link", "glob"])
def test_a_declared_path_in_the_wrong_letter_case(repo, form):
    _, naming = FORMS[form]
    repo.commit({"src/tax.py": TAX, **naming("Src/tax.py" if form == "glob" else "src/Tax.py")})
    assert repo.check("--fix").findings == []
    assert {path: repo.read(path) for path in naming("src/tax.py")} == naming("src/tax.py")


@pytest.mark.parametrize("glob", ['"ui/**/*.{css,{ts,tsx}}"', r"'app/\[id\]/**'", "app/[id]/**", "ui/[a-d]ard.tsx"])
def test_a_load_glob_that_matches(repo, glob):
    repo.commit({"ui/card.tsx": "", "app/[id]/page.tsx": "", RULE_FILE: f"---\npaths: {glob}\n---\nRound.\n"})
    assert repo.check().findings == []


@pytest.mark.parametrize(
    ("said", "before", "after"),
    [
        ("Run `just lint`.", {"justfile": "lint:\n  ruff check\n"}, {"justfile": "check:\n  ruff check\n"}),
        ("Run `npm test`.", *({"package.json": f'{{"scripts": {{"{n}": "jest"}}}}'} for n in ("test", "unit"))),
        ("Set `TAX_RATE`.", *({"env.py": f'rate = os.getenv("{n}")\n'} for n in ("TAX_RATE", "VAT_RATE"))),
        ("See `docs/a.txt`.", {"docs/a.txt": TAX}, {"docs/a.txt": None, "docs/b.txt": TAX}),
        ("Call `levy()`.", *({"levy.py": TAX.replace("calc_tax", n)} for n in ("levy", "charge"))),
    ],
    ids=["recipe", "script", "environment", "path", "symbol"],
)
def test_a_fix_is_no_review(repo, said, before, after):
    repo.commit({"src/tax.py": TAX, **before, **memory("anchor: {paths: [src/tax.py], symbols: [calc_tax]}", said)})
    repo.commit({"src/tax.py": TAX.replace("max", "min"), **after})
    assert repo.check("--fix", "--unsafe-fixes").rules == ["anchor-drift"]
    assert said not in repo.read(NOTE)
    repo.commit()
    assert repo.check().rules == ["anchor-drift"]


def test_swapping_a_word_that_never_broke_is_a_review(repo):
    anchor = "anchor: {paths: [src/tax.py], symbols: [calc_tax]}"
    repo.commit({"src/tax.py": TAX, **memory(anchor, "It takes the `max()`.")})
    repo.commit({"src/tax.py": TAX.replace("max", "min"), **memory(anchor, "It takes the `min()`.")})
    assert repo.check().rules == []


@pytest.mark.parametrize("commits", [True, False])
@pytest.mark.parametrize(
    ("guide", "link"), [("web/docs/guide.md", "../../web/docs/guide.md"), ("apps/site/help/guide.md", "help/guide.md")]
)
def test_a_link_in_a_note_that_moves(repo, guide, link, commits):
    text = "Read [the guide]({}) before a release.\n"
    repo.commit({"web/AGENTS.md": text.format("docs/guide.md"), "web/docs/guide.md": "# Tag it, then push the tag\n"})
    repo.move("web/AGENTS.md", "apps/site/AGENTS.md")
    if guide != "web/docs/guide.md":
        repo.move("web/docs/guide.md", guide)
    if commits:
        repo.commit()
    assert repo.check("--fix").findings == []
    assert repo.read("apps/site/AGENTS.md") == text.format(link)


def test_links_follow_a_memory_that_is_renamed_by_hand(repo):
    new_id = "2026-03-02-gotcha-net-sums"
    repo.commit({**memory(f"related_ids: [{OTHER_ID}]", f"See [[{OTHER_ID}]]."), **memory("", "Sum net.", OTHER_ID)})
    repo.commit({memory_path(OTHER_ID): None, **memory("", "Sum net.", new_id)})
    assert repo.check("--fix").findings == []
    assert repo.read(NOTE) == memory(f"related_ids: [{new_id}]", f"See [[{new_id}]].")[NOTE]


def test_another_memory_of_the_same_day_is_not_the_renamed_one(repo):
    repo.commit({**memory(f"related_ids: [{OTHER_ID}]"), **memory("", "Sum net.", OTHER_ID)})
    repo.commit({memory_path(OTHER_ID): None, **memory("", "Ship on Mondays.", "2026-03-02-gotcha-shipping")})
    assert [each["fix"] for each in repo.check().findings] == [None]


def test_renaming_an_id_names_the_other_files_that_hold_it(repo):
    wrong = MEMORY_ID.replace("gotcha", "decision")
    repo.commit({**memory(memory_id=wrong), "src/tax.py": f"# Why: {wrong}\n", "notes.txt": f"{wrong}-two\n"})
    run = repo.lint("check", "--fix", "--unsafe-fixes")
    assert (run.code, "src/tax.py" in run.err, "notes.txt" in run.text) == (0, True, False)
