"""A new graph."""

import json
from datetime import datetime
from typing import Any

from haive_lint.formats.graph.vocabulary import VERSION
from haive_lint.syntax.dates import utc_timestamp
from haive_lint.syntax.graph_files import FOLDER


def stamped(now: datetime, version: str = "1.0.0", **fields: Any) -> dict[str, Any]:
    """The fields of a node or a graph, with those that both have."""
    return {**fields, "version": version, "createdAt": utc_timestamp(now), "updatedAt": utc_timestamp(now)}


def graph_text(graph: dict[str, Any]) -> str:
    return json.dumps(graph, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def starter_files(now: datetime) -> dict[str, str]:
    goal = {"name": "Say what the project is for", "category": "goal", "priority": "high", "status": "active"}
    feature = {"name": "Name its first feature", "status": "planned", "priority": "medium"}
    graph = {
        **stamped(now, VERSION, id="project", name="Project"),
        "nodes": [stamped(now, id="goal", type="intent", **goal), stamped(now, id="first", type="feature", **feature)],
        "relationships": [{"id": "goal-first", "fromNodeId": "goal", "toNodeId": "first", "type": "implements"}],
    }
    return {f"{FOLDER}/project.json": graph_text(graph)}
