"""The sentence around a place in a note."""

import re

from haive_lint.model.regexes import regex
from haive_lint.model.text import Span

REACH = 200

_SENTENCE_END = regex(r"(?<!e\.g)(?<!i\.e)[.!?]\s|[。！？|]|\n[ \t>]*+(?:[-*+#]|\d++\.|\r?\n|```)")

_CODE = regex(r"`[^`]*+`|\[[^\]]*+\]\((?:mdc:)?|[\w.-]*+/[\w./-]*+|[\w-]++\.\w{2,}+", re.ASCII)


def words_before(text: str, span: Span) -> str:
    """Return the text from the start of a span's sentence up to the span."""
    return _SENTENCE_END.split(text[max(span.start - REACH, 0) : span.start])[-1]


def words_after(text: str, span: Span) -> str:
    """Return the text from a span up to the end of its sentence."""
    return _SENTENCE_END.split(text[span.end : span.end + REACH], maxsplit=1)[0]


def sentence_around(text: str, span: Span) -> list[str]:
    """Return the words of a span's sentence, which are the same however it is wrapped."""
    return f"{words_before(text, span)}{span.of(text)}{words_after(text, span)}".rstrip().rstrip(".").split()


def likeness(one: list[str], other: list[str]) -> float:
    """Return the share of the shorter sentence's words that the longer one has."""
    ours, theirs = ({word.strip(".,;:*").casefold() for word in words} for words in (one, other))
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 1)


def less_code(words: str) -> str:
    """Blank the code spans, link labels and paths in some text, so that only its own words are left."""
    return _CODE.sub(" ", " ".join(words.split()))
