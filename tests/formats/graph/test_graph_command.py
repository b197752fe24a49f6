import re

import pytest
from graph_samples import PATH, node, text

from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory, memory_text

PERSONAL_ID = "2026-03-02-gotcha-my-secret"
HOSTILE = 'x"] --> y["<img src=x> `b` %%{init}%% \\" &lt; #35; \x1b[31m\nclick n0 href'


@pytest.fixture
def shop(repo):
    nodes = [node("cart", "feature", description="Holds goods"), node("tax", description="VAT"), "rates", "lone"]
    repo.write({PATH: text(nodes, ["cart depends_on tax", "tax depends_on cart", "tax uses rates", "rates uses gone"])})
    return repo


def drawn(repo, *options):
    return repo.lint("graph", "--format", "json", *options).json


def ids(data):
    return [each["id"] for each in data["nodes"]]


def edges(data):
    return [(each["from"], each["type"], each["to"], each["broken"], each["cycle"]) for each in data["edges"]]


def test_broken_links_and_cycles_are_marked_and_counted(shop):
    data = drawn(shop)
    assert edges(data) == [
        ("cart", "depends_on", "tax", False, True),
        ("tax", "depends_on", "cart", False, True),
        ("tax", "uses", "rates", False, False),
        ("rates", "uses", "gone", True, False),
    ]
    assert [each["id"] for each in data["nodes"] if each["complete"]] == ["cart", "tax"]
    figures = {"components": 2, "completeness": 0.5, "complexity": 1}
    assert data["summary"] == {"notes": 4, "links": 3, "broken_links": 1, "links_in_loops": 2, **figures}


def test_mermaid_and_dot_say_so_in_words_as_well_as_colour(shop):
    mermaid, dot = shop.lint("graph").out, shop.lint("graph", "--format", "dot").out
    assert mermaid.startswith("flowchart LR\n")
    assert 'n0 ==>|"depends_on, cycle"| n1' in mermaid
    assert 'n2 -.->|"uses, broken"| n4' in mermaid
    assert re.search(r'n2 -> n4 \[label="uses, broken", color=.*dashed', dot)
    assert all("completeness 0.50, complexity 1" in each for each in (mermaid, dot))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--around", "cart"], ["cart", "tax"]),
        (["--around", "Cart", "--depth", "2"], ["cart", "tax", "rates"]),
        (["--around", "rates"], ["tax", "rates", "gone"]),
        (["--around", "rates", "--depth", "0"], ["rates"]),
        (["--type", "api"], ["tax", "rates", "lone", "gone"]),
        (["--type", "depends_on"], ["cart", "tax"]),
        (["--around", "cart", "--type", "screen,api"], ["tax"]),
        (["--around", "cart", "--depth", "9", "--type", "uses"], ["tax", "rates", "gone"]),
    ],
)
def test_a_part_can_be_drawn(shop, options, expected):
    data = drawn(shop, *options)
    assert ids(data) == expected
    assert all([ids(data)[end] for end in each["nodes"]] == [each["from"], each["to"]] for each in data["edges"])


@pytest.mark.parametrize(
    ("options", "said"),
    [(["--around", "crat"], "`cart`"), (["--type", "featur"], "`feature`"), (["--depth", "2"], "--around")],
)
def test_a_wrong_name_is_bad_usage(shop, options, said):
    run = shop.lint("graph", *options)
    assert (run.code, said in run.err) == (2, True)


def test_an_edge_from_nothing_is_drawn(repo):
    repo.write({PATH: text("a", ["gone uses a"])})
    assert edges(drawn(repo)) == [("gone", "uses", "a", True, False)]


def test_memories_and_instruction_files_are_drawn_with_their_links(repo):
    repo.write(
        memory(f"related_ids: [{OTHER_ID}]", body="See [[lost]], [a](../../../AGENTS.md) and [b](../../../x.py).")
    )
    repo.write(memory(f"related_ids: [{MEMORY_ID}]", memory_id=OTHER_ID))
    repo.write({"x.py": "", "AGENTS.md": "Read [the guide](docs/gone.md).\n", "CLAUDE.md": "@AGENTS.md\n\nBe brief.\n"})
    assert set(edges(drawn(repo))) == {
        (MEMORY_ID, "related", OTHER_ID, False, False),
        (OTHER_ID, "related", MEMORY_ID, False, False),
        (MEMORY_ID, "link", "lost", True, False),
        (MEMORY_ID, "link", "AGENTS.md", False, False),
        ("AGENTS.md", "link", "docs/gone.md", True, False),
        ("CLAUDE.md", "import", "AGENTS.md", False, False),
    }


def test_personal_notes_are_drawn_only_when_asked_for(repo):
    mine = memory_text(f"related_ids: [{MEMORY_ID}]", memory_id=PERSONAL_ID).replace("team", "personal")
    repo.write({f".ai/memories/personal/{PERSONAL_ID}.md": mine, **memory(body="<private>[[hunter2]]</private>")})
    assert ids(drawn(repo)) == [MEMORY_ID]
    assert ids(drawn(repo, "--personal")) == [PERSONAL_ID, MEMORY_ID]


def test_a_notes_text_stays_text(repo):
    repo.write({PATH: text([node("end", name=HOSTILE)])})
    (label,) = re.findall(r'(?m)^  n0\["(.*)<br/>end<br/>api"\]$', repo.lint("graph").out)
    assert re.fullmatch(r"(?:[\w ,./-]|#\d+;)*", label)
    (line,) = (each for each in repo.lint("graph", "--format", "dot").out.splitlines() if "n0" in each)
    assert re.fullmatch(r'  n0 \[label="(?:[^"\\<>\x1b]|\\["\\n])*"\];', line)


def test_an_empty_project_gives_an_empty_drawing(repo):
    assert drawn(repo)["summary"]["completeness"] == 1


def test_an_unreadable_file_is_named(repo):
    repo.write({PATH: "{"})
    assert f"{PATH} can't be read" in repo.lint("graph").err
