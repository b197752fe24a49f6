"""Whether a JSON file may be a memory graph. A hook asks this of edited files before it imports any format."""

import re

from haive_lint.syntax.decoding import legible

FOLDER = "memory-graphs"


def is_in_own_folder(path: str) -> bool:
    return f"/{path}".rpartition("/")[0].endswith(f"/{FOLDER}")


def could_start_graph(path: str, start: bytes) -> bool:
    return is_in_own_folder(path) or bool(re.search(r'"(?:nodes|relationships)"\s*+:\s*+\[', legible(start)))
