"""The AIDE memory graph: one JSON file of typed nodes and relationships."""

from haive_lint.formats.api import MEGABYTE, Format, lazily
from haive_lint.formats.graph.detection import NAME, could_be_graph, is_graph, outline
from haive_lint.syntax.graph_files import could_start_graph

FORMAT = Format(
    name=NAME,
    endings=(".json",),
    claims=lambda path, _: could_be_graph(path),
    could_start=could_start_graph,
    recognises=is_graph,
    read=lazily(f"{__name__}.reader", "read_graph"),
    outline=outline,
    json_schema=lazily(f"{__name__}.schema", "json_schema"),
    starter=lazily(f"{__name__}.starter", "starter_files"),
    max_bytes=128 * MEGABYTE,
)
