"""A memory's header as a tree, and what keeps hAIve from finding or parsing it."""

import re
from collections.abc import Iterator

from haive_lint.formats.edits import newline_of
from haive_lint.formats.header import Header, find_header
from haive_lint.formats.tree import Mapping
from haive_lint.formats.yaml_faults import read_yaml, repeated_key_problems
from haive_lint.model.fix import Edit, Fix
from haive_lint.model.problem import Problem
from haive_lint.model.text import FILE_START, Span

DROPPED = "hAIve drops this memory without a word"

_BARE_CR = re.compile(r"\r(?!\n)")
_TAB_BEFORE_DASH = re.compile(r"^ *+\t[ \t]*+(?=-)", re.MULTILINE)


def read_frontmatter(path: str, text: str) -> tuple[Header | None, Mapping | None, list[Problem]]:
    """The header, its tree as far as the intent is plain, and its `syntax` problems."""
    header = find_header(text)
    if header is None:
        return None, None, [Problem(FILE_START, "header", "the file does not start with a `---` header", DROPPED)]
    # js-yaml lets a tab stand before a list's dash.
    tolerated = _TAB_BEFORE_DASH.sub(lambda indent: " " * len(indent[0]), text) if "\t" in text else text
    root, problems = read_yaml(path, tolerated, header.content)
    if root is None and tolerated is not text:
        root, problems = read_yaml(path, text, header.content)
    if header.closing is None and not isinstance(root, Mapping):
        return header, None, [Problem(header.opening, "header", "the header is never closed by `---`", DROPPED)]
    if isinstance(root, Mapping):
        return header, root, [*_fence_problems(path, text, header), *problems, *repeated_key_problems(path, text, root)]
    return header, None, problems or [Problem(header.opening, "header", "the header holds no keys", DROPPED)]


def _fence_problems(path: str, text: str, header: Header) -> Iterator[Problem]:
    if header.title:
        body = Span(header.body_start, header.body_start)
        newline = newline_of(text)
        title = ("" if text[: body.start].endswith(("\n", "\r")) else newline) + header.title.of(text) + newline
        move = Fix("move the title below the header", (Edit(path, header.lead, ""), Edit(path, body, title)), True)
        yield Problem(header.title, "header", "a title stands above the header", DROPPED, move if header.closing else None)
    elif header.lead.of(text):
        fix = Fix("remove it", (Edit(path, header.lead, ""),), safe=True)
        yield Problem(header.opening, "header", "blank space stands before the header", DROPPED, fix)
    if header.closing and header.closing.of(text) == "...":
        fix = Fix("write `---`", (Edit(path, header.closing, "---"),), safe=True)
        yield Problem(header.closing, "...", "the header is closed by `...`, not `---`", DROPPED, fix)
    if "\r" in (text[header.content.start - 1], text[header.content.end - 1]):
        edits = tuple(Edit(path, Span(*match.span()), "\n") for match in _BARE_CR.finditer(text))
        fix = Fix("end the lines with LF", edits, safe=True)
        yield Problem(header.opening, "line ends", "the lines end in a bare CR", DROPPED, fix)
