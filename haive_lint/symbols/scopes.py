"""The versions of products that come as the packages of one npm scope, such as Remix in `@remix-run/node`."""

import re
from collections import defaultdict

from haive_lint.symbols.projects import versions


def versions_by_scope(path: str, content: bytes) -> dict[str, list[tuple[str, str]]]:
    """Return the versions that a manifest asks of each scope's packages, by each name that the scope may stand for."""
    found = defaultdict(list)
    for package, asked in (versions(path, content) or {}).items():
        if package.startswith("@") and asked[0]:
            scope, _, name = package[1:].partition("/")
            stem = re.split(r"-|js\Z", scope)[0]
            for product in {scope, stem, stem + name}:
                found[product].append(asked)
    return dict(found)
