import json
from itertools import pairwise, permutations

import pytest
from graph_samples import PATH, graph, node, text

from haive_lint.references.relations.cycles import find_loops


def found(repo, rule, *arguments):
    repo.write({PATH: text(*arguments)})
    return [each["subject"] for each in repo.check("--select", rule).findings]


@pytest.mark.parametrize(
    ("edges", "loops"),
    [
        (["c depends_on a", "a depends_on b", "b depends_on c"], ["a, b, c"]),
        (["a contains b", "b contains a", "c extends c"], ["a, b", "c"]),
        (["a depends_on b", "b depends_on a", "b depends_on c", "c depends_on b"], ["a, b", "b, c"]),
        (["a contains b", "b depends_on a"], []),
        (["a depends_on b", "a depends_on c", "b depends_on c"], []),
        (["a uses b", "b uses c", "c uses a", "a relates_to a", "a influences b", "b influences a"], []),
        (["a depends_on tides", "tides depends_on a"], []),
    ],
)
def test_each_loop_of_one_type_is_reported_once(repo, edges, loops):
    assert found(repo, "dependency-cycle,related-cycle", "abc", edges) == loops


def test_a_loop_is_shown_as_a_path_and_by_name(repo):
    repo.write({PATH: text([node("1", name="Cart"), node("2", name="Tax")], ["2 depends_on 1", "1 depends_on 2"])})
    (finding,) = repo.check().findings
    assert "1 -> 2 -> 1" in finding["message"]
    assert "Cart -> Tax -> Cart" in finding["help"]


def test_an_orphan_has_no_edge_and_is_of_a_type_that_should(repo):
    nodes = [*"abcd", "alone", node("why", "decision"), node("chat", "conversation"), node("t", "test", coverage=["c"])]
    assert found(repo, "orphan", nodes, ["a uses b", "gone uses d"]) == ["alone"]


def test_a_commit_is_blamed_only_for_its_own_loop(repo):
    old = ["a contains b", "b contains a"]
    repo.commit({PATH: text("abc", [*old, "b depends_on c"])})
    repo.commit({PATH: text("cba", ["c depends_on b", *reversed(old), "b depends_on c"])})
    assert [each["subject"] for each in repo.check("--since", "HEAD~").findings] == ["b, c"]


def test_a_loop_far_deeper_than_the_stack_is_checked_and_drawn(repo):
    ids = [f"n{number}" for number in range(3000)]
    repo.write({PATH: json.dumps(graph(ids, [f"{a} depends_on {b}" for a, b in pairwise([*ids, ids[0]])]))})
    (finding,) = repo.check().findings
    assert "(2,992 more)" in finding["message"]
    assert repo.lint("graph", "--format", "json").json["summary"]["links_in_loops"] == 3000


def test_a_chain_of_100_000_nodes_has_a_loop_only_once_it_is_closed():
    ids = [str(number) for number in range(100_000)]
    chain = {source: [target] for source, target in pairwise(ids)}
    assert list(find_loops(chain)) == []
    assert list(find_loops({**chain, ids[-1]: [ids[0]]})) == [ids]


def test_a_tangle_gives_only_its_first_loops(repo):
    ids = "abcdefghijkl"
    assert len(found(repo, "dependency-cycle", ids, [f"{a} extends {b}" for a, b in permutations(ids, 2)])) == 10
