import json
from datetime import UTC, datetime

import pytest
from graph_samples import PATH, graph, node, text

from haive_lint import graphs


@pytest.fixture
def shop():
    nodes = [*"abc", node("t", "test", coverage=["a", "b"])]
    return graphs.loads(text(nodes, ["a depends_on b", "b depends_on c"], metadata={"stats": {"nodeCount": 4}}))


def test_what_is_built_passes_the_linter(repo):
    built = graphs.Graph("Tides", id="tides", projectType="web")
    feature = built.add_node("feature", "潮汐", status="planned", priority="low")
    api = built.add_node("api", "Ports", id="ports", createdAt=datetime(2026, 3, 1, tzinfo=UTC))
    built.add_relationship(api, "implements", feature, strength=0.5)
    built.dump(repo.root / PATH)
    run = repo.check()
    assert (run.findings, run.json["summary"]["files"]) == ([], 1)
    assert graphs.load(repo.root / PATH).node("ports")["createdAt"] == "2026-03-01T00:00:00.000Z"
    assert built.figures() == repo.lint("graph", "--format", "json").json["summary"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda g: g.add_node("feature", "F", status="planned"), "`priority` is missing"),
        (lambda g: g.add_node("widget", "W"), "`type` must be one of"),
        (lambda g: g.add_node("deployment", "D"), "make it `logic`"),
        (lambda g: g.add_node("api", "A", request={}, requestSchema={}), "`requestSchema` is `request`"),
        (lambda g: g.add_intent("create_widget", "W"), "create_feature"),
        (lambda g: g.add_intent("create_feature", "F", priority="soon"), "`priority`"),
        (lambda g: g.add_node("api", "A", colour="red"), "no key `colour`"),
        (lambda g: g.add_node("api", "A", id="a"), "already has the id"),
        (lambda g: g.add_node("api", "A", metadata={"x": {1}}), "type set"),
        (lambda g: g.update_node("a", name=None), "`name` is missing"),
        (lambda g: g.update_node("a", id="z"), "can't change"),
        (lambda g: g.update_node("t", coverage=["gone"]), "no node has the id `gone`"),
        (lambda g: g.remove_node("gone"), "no node has the id `gone`"),
        (lambda g: g.add_relationship("a", "uses", "gone"), "no node has the id `gone`"),
        (lambda g: g.add_relationship("a", "needs", "b"), "`type` must be one of"),
        (lambda g: g.add_relationship("a", "uses", "b", strength=2), "`strength`"),
        (lambda g: g.add_relationship("a", "uses", "b", id="a-depends_on-b"), "already has the id"),
        (lambda g: g.add_relationship("a", "depends_on", "b"), "already says"),
        (lambda g: g.add_relationship("c", "depends_on", "a"), "c -> a -> b -> c"),
        (lambda g: g.add_relationship("a", "contains", "a"), "a -> a"),
        (lambda g: g.remove_relationship("gone"), "no relationship"),
    ],
)
def test_a_bad_change_is_refused_and_leaves_no_trace(shop, change, said):
    before, told = shop.dumps(), []
    shop.subscribe(told.append)
    with pytest.raises(graphs.GraphError, match=said):
        change(shop)
    assert (shop.dumps(), told) == (before, [])


def test_an_edit_moves_the_version_and_the_date_on(shop):
    shop.update_node("a", method="GET", path="/")
    shop.update_node("a", path=None)
    edited = shop.node("a")
    assert (edited["version"], edited["method"], "path" in edited) == ("1.0.2", "GET", False)
    assert edited["updatedAt"] != edited["createdAt"]


def test_removing_a_node_leaves_nothing_that_names_it(shop):
    shop.remove_node("b")
    assert (shop.relationships(), shop.node("t")["coverage"]) == ([], ["a"])
    assert json.loads(shop.dumps())["metadata"]["stats"] == {"nodeCount": 3}
    assert [each["id"] for each in shop.orphans()] == ["c"]


def test_queries_give_copies(shop):
    shop.add_relationship("c", "uses", "a")
    shop.nodes(type="test")[0]["coverage"].clear()
    assert shop.node("t")["coverage"] == ["a", "b"]
    assert [each["id"] for each in shop.neighbours("a")] == ["b", "c"]
    assert [each["id"] for each in shop.neighbours("a", "uses")] == ["c"]
    assert [each["toNodeId"] for each in shop.relationships(type="depends_on")] == ["b", "c"]


def test_a_faulty_graph_loads_whole_so_that_it_can_be_mended(tmp_path):
    nodes = [node("a", colour="red", name="half \ud83c"), node("b", "deployment")]
    data = graph(nodes, ["a extends b", "b extends a", "a uses gone"], extra=[1])
    faulty = graphs.loads(json.dumps(data))
    faulty.dump(tmp_path / "g.json")
    assert json.loads((tmp_path / "g.json").read_bytes()) == data
    assert faulty.cycles() == [["a", "b"]]
    faulty.update_node("a", description="It keeps its colour")
    faulty.remove_relationship("b-extends-a")
    assert (faulty.cycles(), faulty.node("a")["colour"]) == ([], "red")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "ends too soon"),
        ("[]", "must be a map"),
        (text("aa"), "line 17: the id `a`"),
        (text(version="3"), "line 4"),
    ],
)
def test_what_is_no_graph_does_not_load(content, said):
    with pytest.raises(graphs.GraphError, match=said):
        graphs.loads(content)


def test_a_subscriber_hears_of_each_change_once_the_graph_is_whole(shop):
    told = []
    stop = shop.subscribe(
        lambda each: told.append((each.type, (each.node or each.relationship)["id"], len(shop.nodes())))
    )
    shop.add_node("api", "D", id="d")
    shop.update_node("d", path="/d")
    shop.add_relationship("d", "uses", "c", id="edge")
    shop.remove_relationship("edge")
    shop.remove_node("a")
    stop()
    shop.remove_node("d")
    assert told == [
        ("node_added", "d", 5),
        ("node_updated", "d", 5),
        ("relationship_added", "edge", 5),
        ("relationship_removed", "edge", 5),
        ("relationship_removed", "a-depends_on-b", 4),
        ("node_removed", "a", 4),
        ("node_updated", "t", 4),
    ]


def test_intents_and_the_manuals_dialect_are_stored_as_aide_loads_them(repo):
    built = graphs.Graph("Tides", id="tides")
    columns = [{"name": "id", "type": "string", "required": True, "unique": True}]
    ids = [
        built.add_intent("create_feature", "Tables", priority="high"),
        built.add_node("data_model", "Port", modelType="entity", fields=columns),
        built.add_intent("create_data_model", "Tide", modelType="dto", fields=columns),
        built.add_intent("create_logic", "Height", outputs={"type": "number"}, implementation="h()", metadata={"a": 1}),
        built.add_intent("create_api", "Ports", requestSchema={"q": "string"}, rateLimit=60),
        built.add_intent("create_screen", "Chart"),
        built.add_intent("create_test", "Heights"),
        built.add_intent("create_intent", "Be quick"),
        built.add_intent("create_decision", "Store", options=[], rationale="It is there"),
    ]
    built.update_node(ids[4], requestSchema={"port": "string"})
    feature, port, tide, logic, api = map(built.node, ids[:5])
    assert (feature["status"], feature["priority"]) == ("planned", "high")
    assert (port["type"], port["dataType"], port["structure"]) == ("data", "model", {"fields": columns})
    assert (tide["dataType"], tide["structure"]) == ("dto", {"fields": columns})
    assert logic["outputs"] == [{"name": "result", "type": "number"}]
    assert logic["metadata"] == {"a": 1, "implementation": "h()"}
    assert (api["request"], api["rateLimiting"], api["metadata"]) == ({"port": "string"}, True, {"rateLimit": 60})
    built.dump(repo.root / PATH)
    assert repo.check("--ignore", "orphan").findings == []
