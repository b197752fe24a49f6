import json
from datetime import UTC, datetime
from typing import get_args

import jsonschema
import pytest
from graph_samples import DAY, PATH, REQUIRED, edge, graph, node, text

from haive_lint.formats.graph import FORMAT
from haive_lint.formats.graph.vocabulary import RelationshipType
from haive_lint.formats.haive.samples import memory

OPTIONAL = {
    "feature": {"requirements": ["a"], "acceptanceCriteria": ["b"], "estimatedComplexity": 2.5},
    "screen": {
        "route": "/",
        "wireframe": "",
        "designSystem": {},
        "responsiveBreakpoints": [],
        "accessibilityLevel": "AA",
    },
    "logic": {
        "inputs": [{"name": "port", "type": "string", "required": False}],
        "outputs": [{"name": "tide", "type": "number", "description": ""}],
        "complexity": 10,
        "testCoverage": 0,
    },
    "data": {"validation": ["not empty"], "persistence": True},
    "api": {
        "method": "HEAD",
        "path": "/",
        "request": {},
        "response": {},
        "authentication": "jwt",
        "rateLimiting": True,
    },
    "test": {"coverage": ["api"], "implementation": "x"},
    "decision": {"stakeholders": ["pilots"]},
    "intent": {"context": "x", "metadata": {"anything": [None, {"goes": 1}]}},
    "conversation": {"tags": ["x"]},
}
KINDS = list(REQUIRED)
EVERYTHING = graph(
    [node(kind, kind, **OPTIONAL[kind]) for kind in KINDS],
    [
        edge(f"{KINDS[number % 9]} {kind} {KINDS[(number + 1) % 9]}", strength=0.5, createdAt=DAY, metadata={})
        for number, kind in enumerate(get_args(RelationshipType))
    ],
    projectType="web",
    metadata={"lastInteractionAt": DAY, "tags": [], "stats": {"nodeCount": 9, "edgeCount": 10, "complexity": 77}},
    settings={"autoSave": False, "backupFrequency": 5},
)
FIELD = {"name": "id", "type": "string", "required": True, "unique": True}


def check(repo, content, *options, path=PATH):
    repo.write({path: content})
    return repo.check("--ignore", "orphan", *options)


def at(content, finding):
    return content.splitlines()[finding["line"] - 1][finding["column"] - 1 :]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(EVERYTHING),
        "\ufeff" + json.dumps(EVERYTHING, indent="\t", sort_keys=True).replace("\n", "\r\n"),
        json.dumps({**EVERYTHING, "version": "0.1.0", "name": "潮汐 \ud83c"}, separators=(" ,", " : ")),
    ],
)
def test_every_type_of_node_and_relationship_is_accepted(repo, content):
    repo.write({PATH: content})
    run = repo.check("--now", "2030-01-01")
    assert (run.findings, run.json["summary"]["files"]) == ([], 1)


@pytest.mark.parametrize(
    ("content", "rule", "place"),
    [
        (text([node("a", "feature", status="done")]), "schema", '"done"'),
        (text([node("a", "widget", colour="red")]), "schema", '"widget"'),
        (text([node("a", "logic", complexity=11)]), "schema", "11"),
        (text([node("a", "logic", inputs=[{"name": "x"}])]), "schema", '"name": "x"'),
        (text([node("a", "decision", selectedOption=True)]), "schema", "true"),
        (text([node("a", createdAt="03/02/2026")]), "schema", '"03/02/2026"'),
        (text([node("a", name="潮汐", colour="red")]), "unknown-key", '"colour"'),
        (text([7]), "schema", "7"),
        (text(version="0.3.0"), "schema", '"0.3.0"'),
        (text(metadata={"owner": "x"}), "unknown-key", '"owner"'),
        (text("ab", [edge("a uses b", strength=2)]), "schema", "2"),
        (text("ab", ["a needs b"]), "schema", '"needs"'),
        (text("a", ["a uses gone"]), "broken-related", '"gone"'),
        (text("a", ["gone uses a"]), "broken-related", '"gone"'),
        (text([node("t", "test", coverage=["gone"])]), "broken-related", '"gone"'),
        (text("aa"), "id-duplicate", '"a"'),
        (text("ab", [edge("a uses b", id="e"), edge("b uses a", id="e")]), "id-duplicate", '"e"'),
        (text("ab", ["a uses b", edge("a uses b", id="again")]), "misread", '"b"'),
        (text([node("d", "decision", selectedOption=1)]), "misread", "1"),
        (text([node("a", updatedAt="2026-02-01")]), "misread", '"2026-02-01"'),
        (text(id="other"), "location", '"other"'),
        (text().replace('"name": "Tides"', '"name": "Tides", "name": "Ebb"'), "syntax", '"name": "Ebb"'),
        (text("a").replace('"A"', "NaN"), "syntax", "NaN"),
        (text("a").replace('"A"', "'A'"), "syntax", "'A'"),
        (text("a").replace('"A"', r'"C:\Users"'), "syntax", r"\Users"),
        (text([node("a", metadata={"x": 0})]).replace(": 0", ": " + "[" * 5000 + "]" * 5000), "syntax", "[["),
        (f"<<<<<<< HEAD\n{text('a')}=======\n{text('b')}>>>>>>> other\n", "syntax", "<<<<<<<"),
    ],
    ids=lambda each: each if len(each) < 20 else "",
)
def test_one_fault_gives_one_finding_at_its_place(repo, content, rule, place):
    (finding,) = check(repo, content).findings
    assert finding["rule"] == rule
    assert at(content, finding).startswith(place)


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        (text([node("a", description=None)]), text("a")),
        (text([{"description": None, **node("a", name="#1")}]), text([node("a", name="#1")])),
        (text([node("a", method="get")]), text([node("a", method="GET")])),
        (text([node("a", rate_limiting=True)]), text([node("a", rateLimiting=True)])),
        (text([node("a", rateLimiting="true")]), text([node("a", rateLimiting=True)])),
        (text([node("a", createdAt="1 March 2026 09:00")]), text("a")),
        (
            text([node("a", requestSchema={}, method="GET", path="/")]),
            text([node("a", request={}, method="GET", path="/")]),
        ),
        (
            text("ab", [edge("a dependsOn b", id="e", strength="0.5")]),
            text("ab", [edge("a depends_on b", id="e", strength=0.5)]),
        ),
        (text("a", metadata={"stats": {"nodeCount": 4}}), text("a", metadata={"stats": {"nodeCount": 1}})),
        (text([node("a", name="[x,]")]).replace("}\n  ]", "},\n  ]"), text([node("a", name="[x,]")])),
        (text().replace('"name": "Tides"', '"name": "Tides", "name": "Tides"'), text()),
    ],
    ids=lambda _: "",
)
def test_a_safe_fix_changes_only_what_it_must(repo, broken, mended):
    assert check(repo, "\ufeff" + broken.replace("\n", "\r\n"), "--fix").findings == []
    assert repo.read(PATH) == "\ufeff" + mended.replace("\n", "\r\n")


def test_comments_and_a_wrong_file_name_have_unsafe_fixes(repo):
    commented = text(id="ebb", description="see //x").replace("{", "{/* why */", 1)
    assert [each["fix"] for each in check(repo, commented, "--fix").findings] == ["unsafe"]
    assert repo.check("--fix", "--unsafe-fixes").findings == []
    assert repo.read("memory-graphs/ebb.json") == text(id="ebb", description="see //x")


def test_a_word_is_not_made_into_a_list_of_maps(repo):
    assert [each["fix"] for each in check(repo, text([node("a", "logic", inputs="port")])).findings] == [None]


def test_a_graph_written_to_the_manual_gets_one_misread(repo):
    nodes = [
        node("a", method="GET", path="/", requestSchema={}, rateLimit=5, authentication="bearer"),
        node(
            "m", "data_model", modelType="entity", fields=[FIELD], relationships=[{"type": "one_to_one", "target": "m"}]
        ),
        node("l", "logic", outputs={"type": "number"}, implementation="x"),
        node("d", "deployment", region="eu"),
        {**node("t"), "type": "test"},
    ]
    (finding,) = check(repo, text(nodes)).findings
    assert (finding["rule"], finding["subject"], finding["fix"]) == ("misread", "data_model", None)
    assert "loads none of the graph" in finding["message"]
    assert all(word in finding["help"] for word in ("`request`", "`rateLimiting`", "`outputs`", "`deployment`"))


def test_a_node_written_to_the_manual_is_checked_against_it(repo):
    nodes = [node("m", "data_model", modelType="table", fields=[]), node("a", rateLimit=5, method="GET"), "plain"]
    found = {(each["rule"], each["subject"]) for each in check(repo, text(nodes)).findings}
    assert found == {("misread", "data_model"), ("schema", "table"), ("schema", "path")}


@pytest.mark.parametrize(
    "content",
    [
        text("a", ["a uses gone"]),
        text("a", version="9"),
        text("ab")[:-80],
        f"```json\n{text('a')}```\n",
        text("a").encode("utf-16"),
    ],
    ids=["edge", "version", "cut", "fenced", "utf-16"],
)
def test_a_graph_is_found_wherever_it_lies(repo, content):
    assert check(repo, content, path="docs/design/export.JSON").code == 1


def test_other_json_and_backups_are_left_alone(repo):
    editors = {**graph("a"), "edges": [{"from": "a", "to": "gone", "weight": 1}]}
    del editors["relationships"]
    neo4j = {"nodes": [{"id": "1", "labels": []}], "relationships": [{"startNode": "1", "endNode": "2", "type": "X"}]}
    others = {
        "editor.json": editors,
        "memory-graphs/editor.json": editors,
        "memory-graphs/package.json": {"name": "x", "version": "1.0.0"},
        "memory-graphs/tides_backup_1772355600.json": graph("aa"),
        "neo4j.json": neo4j,
        "empty.json": {"nodes": [], "relationships": []},
        "services.json": graph("a", [{"source": "a", "target": "b"}]),
        "response.json": {"data": graph("aa", ["a uses b"])},
        "list.json": [graph("aa", ["a uses b"])],
    }
    repo.write({path: json.dumps(data) for path, data in others.items()})
    repo.write({"cut.json": json.dumps(neo4j)[:-9], "tsconfig.json": "{ // x\n}", "binary.json": b"\xff\0\xfe"})
    repo.write({"schema.json": repo.lint("schema", "graph").out})
    run = repo.check()
    assert (run.findings, run.json["summary"]["files"], run.json["skipped"]) == ([], 0, [])


def test_nodes_with_all_their_keys_show_a_graph_that_lacks_its_own(repo):
    repo.write({"docs/design.json": json.dumps({"nodes": [node("a")], "relationships": []})})
    assert "schema" in repo.check().rules


def test_what_was_said_in_a_conversation_is_searched(repo):
    said = {"role": "user", "content": "Keep zebras <private>hunter2</private>", "timestamp": "2026-03-01T09:00:00Z"}
    repo.write({PATH: text([node("chat", "conversation", messages=[said])])})
    assert "user: Keep zebras\n" in repo.lint("search", "zebra").out


def test_a_briefing_says_which_test_covers_a_node(repo):
    repo.write({PATH: text([node("a", name="Cart"), node("t", "test", name="Smoke", coverage=["a"])])})
    assert "- Why: `Smoke` covers `Cart`" in repo.lint("brief", "--task", "cart").out


def test_ids_belong_to_their_file(repo):
    repo.write({"other.json": text("ab", ["a uses b"], id="other")})
    assert [each["subject"] for each in check(repo, text("a", ["a uses b"])).findings] == ["b"]


def test_private_text_is_in_no_report(repo):
    secret = "<private>hunter2</private>"
    repo.write({PATH: json.dumps(graph([node("a", name=f"A {secret}", description=secret, method=secret)]))})
    assert repo.check().code == 1
    for command in (("check", "--format", "sarif"), ("graph",), ("report",), ("report", "--format", "html")):
        assert "hunter2" not in repo.lint(*command).text


def test_the_schema_accepts_what_the_loader_does(repo):
    validator = jsonschema.Draft202012Validator(repo.lint("schema", "graph").json)
    validator.check_schema(validator.schema)
    validator.validate(EVERYTHING)
    for bad in (node("a", description=None), node("a", "feature", status="done"), node("a", "deployment")):
        assert not validator.is_valid(graph([bad]))


def test_schema_defaults_to_haive_and_names_a_wrong_format(repo):
    assert "related_ids" in repo.lint("schema").json["properties"]
    run = repo.lint("schema", "grahp")
    assert (run.code, "did you mean `graph`" in run.err) == (2, True)


def test_the_starter_is_clean(repo):
    repo.write(FORMAT.starter(datetime(2026, 3, 1, tzinfo=UTC)))
    run = repo.check()
    assert (run.findings, run.json["summary"]["files"]) == ([], 1)


def test_removing_an_empty_choice_is_safe_only_if_it_has_no_default(repo):
    repo.write({path: each.replace("scope: team", "scope:") for path, each in memory().items()})
    findings = check(repo, text([node("a", method=None)]), "--select", "schema").findings
    assert [(each["subject"], each["fix"]) for each in findings] == [("scope", "unsafe"), ("method", "safe")]
