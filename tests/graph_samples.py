"""AIDE graphs for the tests."""

import json

PATH = "memory-graphs/tides.json"
DAY = "2026-03-01T09:00:00.000Z"

REQUIRED = {
    "feature": {"status": "planned", "priority": "high"},
    "screen": {"screenType": "page"},
    "logic": {"logicType": "service"},
    "data": {"dataType": "model", "structure": {"port": "string"}},
    "api": {},
    "test": {"testType": "unit", "status": "passing"},
    "decision": {
        "options": [{"description": "Use metres", "pros": ["SI"], "cons": []}],
        "selectedOption": 0,
        "rationale": "The charts do.",
        "impact": "low",
    },
    "intent": {"category": "goal", "priority": "low", "status": "active"},
    "conversation": {"messages": [{"role": "user", "content": "Hello", "timestamp": DAY}], "summary": "A greeting"},
}


def node(id, type="api", **fields):
    base = {"id": id, "type": type, "name": id.title(), "version": "1.0.0", "createdAt": DAY, "updatedAt": DAY}
    return {**base, **REQUIRED.get(type, {}), **fields}


def edge(words, **fields):
    source, type, target = words.split()
    return {"id": words.replace(" ", "-"), "fromNodeId": source, "toNodeId": target, "type": type, **fields}


def graph(nodes=(), edges=(), **fields):
    """A node may be given as its id, and an edge as `a uses b`."""
    return {
        "id": "tides",
        "name": "Tides",
        "version": "0.2.0",
        "createdAt": DAY,
        "updatedAt": DAY,
        "nodes": [node(each) if isinstance(each, str) else each for each in nodes],
        "relationships": [edge(each) if isinstance(each, str) else each for each in edges],
        **fields,
    }


def text(*arguments, **fields):
    return json.dumps(graph(*arguments, **fields), indent=2, ensure_ascii=False) + "\n"
