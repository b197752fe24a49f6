"""Our own comments: `<!-- haive-lint: ignore[RULE] -->`, `ignore-file` and `reviewed`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from haive_lint.model.note import Suppression
from haive_lint.model.regexes import regex
from haive_lint.model.text import Lines, Span, Value, matched

if TYPE_CHECKING:
    from haive_lint.syntax.markdown import Prose

_DIRECTIVE = regex(
    r"<!--\s*+haive-lint:\s*+(?:(?P<ignore>ignore)(?P<whole_file>-file)?\s*+\[(?P<rules>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]"
    r"|reviewed\b\s*+(?P<timestamp>[\w:.+-]*+))?(?:[^<>]*+>)?"
)
_DAY = regex(r"\d{4}-\d\d-\d\d(?:\.\d++)?")
_RULE = regex(r"[^\s,]+")
_NO_TEXT = regex(r"[\s>\ufeff]*+")


def directive_spans(text: str, comments: list[Span]) -> list[Span]:
    return [comment for comment, _ in _directives(text, comments)]


def without_directives(text: str, *, keep_reviews: bool = False) -> str:
    """For text that is compared or quoted, and so is not worth parsing as Markdown."""
    return _DIRECTIVE.sub(lambda match: match[0] if keep_reviews and match["timestamp"] is not None else "", text)


def blank_directives(text: str) -> str:
    """Return the text with spaces for our comments, so that every position stays."""
    return _DIRECTIVE.sub(lambda match: " " * len(match[0]), text)


def review_comment(timestamp: str) -> str:
    return f"<!-- haive-lint: reviewed {timestamp} -->"


def is_of_one_passage(review: Value) -> bool:
    """A review of one passage has only a day. One with a time of day is of the whole file."""
    return _DAY.fullmatch(review.text) is not None


def is_review(text: str) -> bool:
    match = _DIRECTIVE.fullmatch(text.strip())
    return match is not None and match["timestamp"] is not None


def find_reviews(text: str, comments: list[Span]) -> Iterator[Value]:
    # At the very end one counts even inside a fence, which then was never closed.
    last = Span(max(text.rfind("<!--"), 0), len(text.rstrip()))
    if last not in comments and _DIRECTIVE.fullmatch(text, last.start, last.end):
        comments = [*comments, last]
    for comment, match in _directives(text, comments):
        if match["timestamp"] is not None:
            yield Value(match["timestamp"], comment)


def find_suppressions(prose: "Prose") -> Iterator[Suppression]:
    text = prose.text
    matches = [(comment, match) for comment, match in _directives(text, prose.comments) if match["ignore"]]
    if not matches:
        return
    lines = Lines(text)
    alone = {line: last for comment, _ in matches for line, last in _lines_if_alone(lines, comment)}
    # A comment can't stand inside a code block or between a table's rows, so one above them covers the whole.
    wholes = [block.span for block in prose.code_blocks]
    wholes += (Span(each.header.start, each.span.end) for each in prose.lists if each.header)
    ends = {lines.position(whole.start).line: whole.end for whole in wholes}
    for comment, match in matches:
        scope = None if match["whole_file"] else _covered(lines, comment, alone, ends)
        names, colon, subject = match["rules"].partition(":")
        for name in _RULE.finditer(text, match.start("rules"), match.start("rules") + len(names)):
            yield Suppression(matched(name), comment, scope, subject.strip() if colon else None)


def _directives(text: str, comments: list[Span]) -> list[tuple[Span, re.Match[str]]]:
    return [(comment, match) for comment in comments if (match := _DIRECTIVE.match(text, comment.start, comment.end))]


def _lines_if_alone(lines: Lines, comment: Span) -> Iterator[tuple[int, int]]:
    first, last = lines.position(comment.start).line, lines.position(comment.end).line
    if _NO_TEXT.fullmatch(
        lines.text[lines.start(first) : comment.start] + lines.text[comment.end : lines.span(last).end]
    ):
        yield first, last


def _covered(lines: Lines, comment: Span, alone: dict[int, int], ends: dict[int, int]) -> Span:
    """Its own line; or, if it stands alone, the next that holds text, since formatters put a blank line between.

    `ends` has the end of each block that is covered whole, by its first line.
    """
    line = own = lines.position(comment.start).line
    while line in alone or (line < len(lines) and _NO_TEXT.fullmatch(lines.span(line).of(lines.text))):
        line = alone.get(line, line) + 1
    return Span(lines.start(line), ends[line] if line != own and line in ends else lines.start(line + 1))
