"""Cutting a note's Markdown into passages, at its headings and between its blocks."""

from collections.abc import Container, Iterator
from itertools import pairwise, takewhile

from haive_lint.model.note import Passage
from haive_lint.model.regexes import regex
from haive_lint.model.text import Lines, Span
from haive_lint.syntax.directives import is_review
from haive_lint.syntax.markdown import Heading, Prose
from haive_lint.syntax.private import find_private

_USUAL_LINES = 20
MOST_LINES = 30
_HEADING_IMPORT_OR_RULE = regex(r"#++ .*+|@\S++\s*+|[\s*_=-]*+")


def cut_passages(prose: Prose, lines: Lines, span: Span, at_every_heading: bool = False) -> Iterator[Passage]:
    """The passages of a part of a file. Together they hold each of its lines that is not blank."""
    source = span.of(prose.text)
    if not source.strip():
        return
    first = lines.position(span.end - len(source.lstrip())).line
    last = lines.position(span.start + len(source.rstrip())).line
    private = list(find_private(prose.text, span.start, prose))
    public = (each for each in prose.headings if not any(each.span.overlaps(block) for block in private))
    headings = {lines.position(each.span.start).line: each for each in public if span.holds(each.span.start)}
    is_whole = last - first < MOST_LINES and not at_every_heading
    starts = [first] if is_whole else _first_lines(prose, lines, range(first, last + 1), headings)
    above: list[Heading] = []
    for start, following in pairwise([*starts, last + 1]):
        filled = [line for line in range(start, following) if lines.span(line).of(prose.text).strip()]
        # The headings that open a passage are part of its path; later ones count only for the next.
        opening = len(list(takewhile(headings.__contains__, filled)))
        above = _under(above, [headings[line] for line in filled[:opening]])
        if filled:
            extent = Span(max(lines.start(filled[0]), span.start), min(lines.span(filled[-1]).end, span.end))
            yield Passage(extent, filled[0], filled[-1], tuple(heading.text for heading in above))
        above = _under(above, [headings[line] for line in filled[opening:] if line in headings])


def line_range(line: int, end_line: int) -> str:
    """What follows the colon in `CLAUDE.md:40-52`."""
    return f"{line}-{end_line}" if end_line > line else str(line)


def says_nothing(text: str) -> bool:
    """Whether a passage has only headings, imports and horizontal rules."""
    return all(_HEADING_IMPORT_OR_RULE.fullmatch(line) for line in text.strip().splitlines())


def _first_lines(prose: Prose, lines: Lines, numbers: range, headings: Container[int]) -> list[int]:
    # A review stays with the passage above it, which it is about.
    paragraphs = (block for block in prose.blocks if not is_review(block.of(prose.text)))
    blocks = [*paragraphs, *(block.span for block in prose.code_blocks)]
    breaks = sorted({line for block in blocks if (line := lines.position(block.start).line) in numbers})
    starts, has_text = [numbers.start], False
    for line, following in pairwise([*breaks, numbers.stop]):
        if has_text and (line in headings or following - starts[-1] > _USUAL_LINES):
            starts.append(line)
        has_text = line not in headings
        # One long block, such as a table, has no better place to be cut.
        while following - starts[-1] > MOST_LINES:
            starts.append(starts[-1] + _USUAL_LINES)
    return starts


def _under(above: list[Heading], new: list[Heading]) -> list[Heading]:
    for heading in new:
        above = [*(each for each in above if each.level < heading.level), heading]
    return above
