"""The AIDE memory graph: one JSON file of typed nodes and relationships."""

from datetime import datetime
from typing import Any

from haive_lint.formats.api import MEGABYTE, Format
from haive_lint.formats.graph.detection import NAME, could_be_graph, could_start_graph, is_graph, outline
from haive_lint.model.note import Document


def _read(path: str, text: str) -> Document:
    from haive_lint.formats.graph.reader import read_graph

    return read_graph(path, text)


def _json_schema() -> dict[str, Any]:
    from haive_lint.formats.graph.schema import json_schema

    return json_schema()


def _starter(now: datetime) -> dict[str, str]:
    from haive_lint.formats.graph.starter import starter_files

    return starter_files(now)


FORMAT = Format(
    name=NAME,
    endings=(".json",),
    claims=lambda path, _: could_be_graph(path),
    could_start=could_start_graph,
    recognises=is_graph,
    read=_read,
    outline=outline,
    json_schema=_json_schema,
    starter=_starter,
    max_bytes=128 * MEGABYTE,
)
