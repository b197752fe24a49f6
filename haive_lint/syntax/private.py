"""`<private>` blocks, which are withheld from every reader."""

import re
from collections.abc import Iterator

from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, text_outside
from haive_lint.syntax.markdown import Prose, scan_markdown

_TAG = regex(r"<(?P<closing>/)?private(?:\s[^<>]*+)?>", re.IGNORECASE)
_NOT_A_LINE_END = regex(r"[^\r\n]")


def find_private(text: str, start: int, prose: Prose) -> Iterator[Span]:
    """Errs towards withholding: any spelling of the tag counts, blocks nest, and an open one runs to the end."""
    tags = list(_TAG.finditer(text, start))
    last_closing = max((tag.start() for tag in tags if tag["closing"]), default=-1)
    depth = 0
    for tag in tags:
        if tag["closing"]:
            if depth == 1:
                yield Span(start, tag.end())
            depth = max(depth - 1, 0)
        # In code a tag may only be talked about, unless it plainly opens a block.
        elif not prose.in_code(tag.start()) or (not depth and tag.start() < last_closing):
            start = start if depth else tag.start()
            depth += 1
    if depth:
        yield Span(start, len(text))


def find_private_anywhere(text: str) -> tuple[Span, ...]:
    """The same with nothing known of the text, as in a header or a file that can't be read."""
    return tuple(find_private(text, 0, Prose(text, [], [], [], [], [], [], [])))


def masked(text: str, spans: tuple[Span, ...]) -> str:
    """The text with stars for what is private, so that every position stays."""
    pieces, done = [], 0
    for span in spans:
        pieces += [text[done : span.start], _NOT_A_LINE_END.sub("*", span.of(text))]
        done = span.end
    return "".join(pieces) + text[done:]


def has_private(text: str) -> bool:
    return "<" in text and "<private" in text.lower()


def public(text: str) -> str:
    """A string that is not a note's body, such as a header's value or a node's name, less its private blocks."""
    if not has_private(text):
        return text
    return text_outside(text, Span(0, len(text)), find_private(text, 0, scan_markdown(text))).strip()
