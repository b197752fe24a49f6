"""The folders in which a note says that its paths start and its commands run."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.syntax.edits import line_start
from haive_lint.syntax.markdown import Prose

_FOLDER = regex(r"[\w@.-]++(?:/[\w@.-]++)*+/?")
_RELATIVE_TO = regex(r"\brelative\s++to\s++(?:the\s++)?`(?P<folder>[\w@./-]++)`")


def stated_folders(prose: Prose, offset: int) -> tuple[str, ...]:
    """Return those that hold at an offset: in its heading, in the line that opens its list, or for the whole note."""
    return tuple(dict.fromkeys(folder for reach, folder in _with_their_reach(prose) if reach.holds(offset)))


@lru_cache(maxsize=2)
def _with_their_reach(prose: Prose) -> list[tuple[Span, str]]:
    text, found = prose.text, list[tuple[Span, str]]()
    for block in (*(each.span for each in prose.lists), *(each.span for each in prose.code_blocks)):
        above = prose.block_before(block.start)
        if above and (lead_in := above.of(text).rstrip()).rstrip("*").endswith(":"):
            last_line = Span(line_start(text, above.start + len(lead_in)), above.end)
            found += ((block, folder) for folder in _folders_in(last_line, prose))
    ends = [*(heading.span.start for heading in prose.headings[1:]), len(text)]
    for heading, end in zip(prose.headings, ends, strict=False):
        found += ((Span(heading.span.end, end), folder) for folder in _folders_in(heading.span, prose))
    return found + [(Span(0, len(text)), each["folder"].strip("/")) for each in _RELATIVE_TO.finditer(text)]


def _folders_in(span: Span, prose: Prose) -> Iterator[str]:
    first, end = (bisect_left(prose.code_spans, at, key=lambda code: code.span.start) for at in (span.start, span.end))
    return (code.text.strip("/") for code in prose.code_spans[first:end] if _FOLDER.fullmatch(code.text))
