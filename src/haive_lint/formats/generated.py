"""Text that a tool writes, and will write again."""

import re
from collections.abc import Iterator

from haive_lint.model.text import Span

_BRIDGE_MARK = re.compile(r"<!--\s*+(?P<name>haive:[a-z]++)-(?P<edge>start|end)\s*+-->")


def find_generated(text: str, comments: list[Span]) -> Iterator[Span]:
    opened: tuple[str, int] | None = None
    for comment in comments:
        mark = _BRIDGE_MARK.fullmatch(text, comment.start, comment.end)
        if mark and opened is None and mark["edge"] == "start":
            opened = (mark["name"], comment.start)
        elif mark and opened and (mark["name"], mark["edge"]) == (opened[0], "end"):
            yield Span(opened[1], comment.end)
            opened = None
