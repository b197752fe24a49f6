"""Load, build, edit, query and dump AIDE graphs. A change that `haive-lint check` would call an error is refused.

Nodes and relationships are dicts with the keys of the file. What a method returns is a copy.
"""

from haive_lint.graphs._checking import GraphError
from haive_lint.graphs._graph import Graph, load, loads

__all__ = ["Graph", "GraphError", "load", "loads"]
