"""Make a repository that holds one long chain of `depends_on` edges, for speed.py to time."""

import argparse
from itertools import pairwise
from pathlib import Path

from haive_lint.graphs import Graph
from haive_lint.repo.scratch import commit_files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nodes", default=100_000, type=int)
    arguments = parser.parse_args()
    graph = Graph("Chain", id="chain")
    ids = [graph.add_node("feature", f"Step {n}", status="planned", priority="low") for n in range(arguments.nodes)]
    for source, target in pairwise(ids):
        graph.add_relationship(source, "depends_on", target)
    arguments.folder.mkdir(parents=True)
    commit_files(arguments.folder, {"memory-graphs/chain.json": graph.dumps()}, "Add a chain", "2026-03-02T12:00:00Z")


if __name__ == "__main__":
    main()
