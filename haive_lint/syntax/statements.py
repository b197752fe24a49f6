"""Finding a quote in a note, and telling its sentences apart, however they are wrapped."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from haive_lint.model.regexes import regex
from haive_lint.model.text import LINE_END, Span

# A `>` that stands alone only continues a quotation.
_WORD = regex(r"(?!>(?!\S))[^\s\ufeff]++")
_BOUNDARY = regex(
    r"(?m)[.!?](?=\s)|[。！？]|^#++ [^\r\n]*+|[\r\n](?=[ \t>]*+(?:[-*+] |[#|]|\d++\. |```|\r?\n\r?\n))|\n\r?\n"
)
_FENCED = regex(r"(?s)```.*?(?:```|\Z)")
_LIST_MARK = regex(r"\A(?:[-*+]|\d++\.)(?: |\Z)")


class Sentence(NamedTuple):
    span: Span
    digest: str


class Words:
    """A part of a text, with single spaces between its words."""

    def __init__(self, text: str, span: Span) -> None:
        words = list(_WORD.finditer(text, span.start, span.end))
        self._joined = " ".join(word[0] for word in words)
        self._starts = list(accumulate((len(word[0]) + 1 for word in words), initial=0))
        self._offsets = [word.start() for word in words]

    def find(self, quote: str) -> Iterator[Span]:
        """Yield each place in the text that has the words of a quote, which is as `plain` gives it."""
        at = self._joined.find(quote) if quote else -1
        while at != -1:
            end = at + len(quote)
            if not (self._splits_a_word(at) or self._splits_a_word(end)):
                yield Span(self._offset(at), self._offset(end - 1) + 1)
            at = self._joined.find(quote, at + 1)

    def _splits_a_word(self, at: int) -> bool:
        """`port 80` is not in "port 8080". Scripts without spaces have no such test."""
        pair = self._joined[at - 1 : at + 1] if at else ""
        return len(pair) == 2 and pair.isascii() and pair.isalnum()

    def _offset(self, at: int) -> int:
        word = bisect_right(self._starts, at) - 1
        return self._offsets[word] + at - self._starts[word]


def plain(text: str) -> str:
    """Return the words of a text, with single spaces between."""
    return " ".join(_WORD.findall(text))


def sentences_in(text: str, span: Span) -> list[Sentence]:
    """A heading, an item of a list, a row of a table and a line of code are sentences too."""
    blocks = (each.span() for each in _FENCED.finditer(text, 0, span.end) if each.end() > span.start)
    in_code = (end for start, stop in blocks for end in LINE_END.finditer(text, max(start, span.start), stop))
    ends = {each.end() for each in (*_BOUNDARY.finditer(text, span.start, span.end), *in_code)}
    cuts = [span.start, *sorted(ends), span.end]
    found = ((Span(start, end), _LIST_MARK.sub("", plain(text[start:end]))) for start, end in pairwise(cuts))
    return [
        Sentence(place, f"{zlib.crc32(words.encode(errors='replace')):08x}")
        for place, words in found
        if any(map(str.isalnum, words))
    ]


def digest_at(sentences: list[Sentence], offset: int) -> str:
    """Return the digest of the sentence that holds an offset, or else of the next one."""
    return next((each.digest for each in sentences if offset < each.span.end), "")
