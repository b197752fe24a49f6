"""`<!-- haive-lint: ignore[RULE] -->` and its kin."""

import re
from collections.abc import Iterator

from haive_lint.model.note import Suppression
from haive_lint.model.text import Lines, Span, Value

_COMMENT = re.compile(
    r"<!--\s*+haive-lint:\s*+ignore(?P<whole_file>-file)?\s*+\[(?P<rules>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]"
)
_RULE = re.compile(r"[^\s,]+")


def find_suppressions(text: str, comments: list[Span]) -> Iterator[Suppression]:
    matches = [(comment, match) for comment in comments if (match := _COMMENT.match(text, comment.start, comment.end))]
    if not matches:
        return
    lines = Lines(text)
    alone = {line: last for comment, _ in matches for line, last in _lines_if_alone(lines, comment)}
    for comment, match in matches:
        scope = None if match["whole_file"] else _covered_line(lines, comment, alone)
        names, colon, subject = match["rules"].partition(":")
        for name in _RULE.finditer(text, match.start("rules"), match.start("rules") + len(names)):
            yield Suppression(Value(name[0], Span(*name.span())), comment, scope, subject.strip() if colon else None)


def _lines_if_alone(lines: Lines, comment: Span) -> Iterator[tuple[int, int]]:
    first, last = lines.position(comment.start).line, lines.position(comment.end).line
    if not (lines.text[lines.start(first) : comment.start] + lines.text[comment.end : lines.span(last).end]).strip():
        yield first, last


def _covered_line(lines: Lines, comment: Span, alone: dict[int, int]) -> Span:
    """Its own line; or, if it stands alone, the next that holds text, since formatters put a blank line between."""
    line = lines.position(comment.start).line
    while line in alone or (line < len(lines) and not lines.span(line).of(lines.text).strip()):
        line = alone.get(line, line) + 1
    return Span(lines.start(line), lines.start(line + 1))
