"""Where the code, links, comments and running text of a Markdown file are."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from haive_lint.model.regexes import regex
from haive_lint.model.text import Lines, Span, Value

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_DEFINITION = regex(r"\]:\s*+")
_FENCE = regex(r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)[^`\r\n]*+\r?$", re.MULTILINE)
_BLANK_LINE_AT_END = regex(r"\n\r?\n\Z")
_PROSE = regex(r"`[^`\r\n]++`|\]\(|^##++ ", re.MULTILINE)
_SPACE = regex(r"\s*+")


class CodeBlock(Struct, frozen=True):
    span: Span
    content: Span
    language: str

    @property
    def is_markdown(self) -> bool:
        return self.language in ("markdown", "md")


class Heading(Struct, frozen=True):
    span: Span
    level: int
    text: str


class ItemList(Struct, frozen=True):
    """A list of bullets or numbers, or the body of a table."""

    span: Span
    items: list[int]
    """Where the line of each of its own items or rows starts."""
    header: Span | None = None
    """A table's first row."""


class Prose(Struct, frozen=True, eq=False):
    """Each list is in the order of the text."""

    text: str
    """The whole file, which the spans count in."""
    blocks: list[Span]
    """Paragraphs, headings and HTML: everything that is not a code block."""
    headings: list[Heading]
    code_blocks: list[CodeBlock]
    code_spans: list[Value]
    destinations: list[Value]
    """Where links and images lead, as written."""
    comments: list[Span]
    lists: list[ItemList]

    def in_code_block(self, offset: int) -> bool:
        return self.code_block_at(offset) is not None

    def code_block_at(self, offset: int) -> CodeBlock | None:
        block = self._last_block_begun(offset)
        return block if block and block.span.holds(offset) else None

    def block_before(self, offset: int) -> Span | None:
        """Return the paragraph or heading that only white space parts from the list or block at an offset."""
        index = bisect_right(self.blocks, offset, key=lambda block: block.end)
        block = self.blocks[index - 1] if index else None
        return block if block and not self.text[block.end : offset].strip() else None

    def in_code_span(self, offset: int) -> bool:
        index = bisect_right(self.code_spans, offset, key=lambda value: value.span.start)
        return index > 0 and self.code_spans[index - 1].span.holds(offset)

    def in_code(self, offset: int) -> bool:
        return self.in_code_block(offset) or self.in_code_span(offset)

    def in_sample(self, offset: int) -> bool:
        """Whether it was meant to be in a block of Markdown, which a fence inside that block closed too early."""
        block, text = self._last_block_begun(offset), self.text
        # The fence that was meant to close it opens another block.
        if block is None or not block.is_markdown or block is self.code_blocks[-1]:
            return False
        is_spaced_after = text[block.span.end : block.span.end + 1].isspace()
        ends_like_an_opening = bool(_BLANK_LINE_AT_END.search(block.content.of(text))) and not is_spaced_after
        return ends_like_an_opening or bool(_fences_inside(block, text))

    def _last_block_begun(self, offset: int) -> CodeBlock | None:
        index = bisect_right(self.code_blocks, offset, key=lambda block: block.span.start)
        return self.code_blocks[index - 1] if index else None


def within(spans: Sequence[Span], offset: int) -> bool:
    """Whether one of some ordered, separate spans holds an offset."""
    index = bisect_right(spans, offset, key=lambda span: span.start)
    return index > 0 and spans[index - 1].holds(offset)


@lru_cache(maxsize=16)
def scan_markdown(text: str, start: int = 0) -> Prose:
    prose = Prose(text, [], [], [], [], [], [], [])
    lines = Lines(text[start:])
    tokens = _block_parser().parse(lines.text[lines.start(1) :])
    # By their depth, the lists and tables that may still get items.
    open_lists: dict[int, ItemList] = {}
    for index, token in enumerate(tokens):
        if token.map is None or tokens[index - 1].type in ("th_open", "td_open"):
            continue
        first, last = token.map[0] + 1, token.map[1] + 1
        span = Span(start + lines.start(first), start + lines.start(last))
        if token.type == "fence":
            content = Span(start + lines.start(first + 1), start + lines.start(first + 1 + token.content.count("\n")))
            prose.code_blocks.append(CodeBlock(span, content, "".join(token.info.lower().split()[:1])))
        elif token.type == "code_block":
            prose.code_blocks.append(CodeBlock(span, span, ""))
        elif token.type == "heading_open":
            prose.headings.append(Heading(span, int(token.tag[1]), tokens[index + 1].content))
        elif token.type == "definition" and (colon := _DEFINITION.search(text, span.start, span.end)):
            prose.destinations.extend(_destination_at(text, colon.end(), span.end))
        elif token.type in ("bullet_list_open", "ordered_list_open"):
            open_lists[token.level] = ItemList(span, [])
            prose.lists.append(open_lists[token.level])
        elif token.type == "list_item_open":
            open_lists[token.level - 1].items.append(span.start)
        elif token.type == "table_open":
            rows = [start + lines.start(line) for line in range(first + 2, last)]
            prose.lists.append(ItemList(span, rows, Span(span.start, start + lines.start(first + 1))))
            prose.blocks.append(span)
        elif token.type == "tr_open":
            _scan_inline(text, span, prose)
        elif token.type in ("inline", "html_block"):
            prose.blocks.append(span)
            _scan_inline(text, span, prose)
    prose.comments.extend(_comments(text, start, prose))
    return prose


def _scan_inline(text: str, block: Span, prose: Prose) -> None:
    """markdown-it keeps no inline positions, so its rules run on the raw source and report where they matched."""
    source = block.of(text)
    if "`" not in source and "](" not in source:
        return
    code: set[Span] = set()
    links: set[Span] = set()
    parser = _inline_parser()
    parser.inline.parse(source, parser, {"source": source, "code": code, "links": links}, [])
    for span in sorted(code):
        inner = span.of(source).strip("`")
        if inner.strip():
            start = block.start + source.index(inner.strip(), span.start)
            prose.code_spans.append(Value(inner.strip(), Span(start, start + len(inner.strip()))))
    for span in sorted(links):
        prose.destinations.extend(_destination_at(text, block.start + span.start, block.start + span.end))


def _destination_at(text: str, start: int, end: int) -> Iterator[Value]:
    from markdown_it.helpers import parseLinkDestination

    space = _SPACE.match(text, start, end)
    start = space.end() if space else start
    found = parseLinkDestination(text, start, end) if start < end else None
    if found and found.ok:
        span = Span(start + 1, found.pos - 1) if text[start] == "<" else Span(start, found.pos)
        yield Value(span.of(text), span)


def _comments(text: str, start: int, prose: Prose) -> Iterator[Span]:
    while (start := text.find("<!--", start)) != -1:
        if prose.in_code(start):
            start += len("<!--")
            continue
        if (end := text.find("-->", start)) == -1:
            return
        yield Span(start, end + len("-->"))
        start = end


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # With HTML on, a fence right under a tag such as `<example>` would be read as more HTML.
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "html": False}).disable(["inline", "text_join"])
    return _ready(parser.enable("table"))


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt, rules_inline

    parser = MarkdownIt("zero").enable(["escape", "backticks", "link", "image"])
    parser.inline.ruler.at("backticks", _reporting(rules_inline.backtick, _report_code))
    parser.inline.ruler.at("link", _reporting(rules_inline.link, _report_link))
    parser.inline.ruler.at("image", _reporting(rules_inline.image, _report_link))
    return _ready(parser)


def _ready(parser: "MarkdownIt") -> "MarkdownIt":
    """A parser lists its rules at its first use, which two threads must not do at once."""
    parser.parse("first use")
    return parser


def _reporting(
    rule: "Callable[[StateInline, bool], bool]", report: "Callable[[StateInline, int], None]"
) -> "Callable[[StateInline, bool], bool]":
    def reporting_rule(state: "StateInline", silent: bool) -> bool:
        start = state.pos
        matched = rule(state, silent)
        # An image's label is parsed as a text of its own, whose offsets mean nothing here.
        if matched and not silent and state.src is state.env["source"]:
            report(state, start)
        return matched

    return reporting_rule


def _report_code(state: "StateInline", start: int) -> None:
    state.env["code"].add(Span(start, state.pos))


def _report_link(state: "StateInline", start: int) -> None:
    label_end = state.md.helpers.parseLinkLabel(state, state.src.index("[", start))
    state.env["links"].add(Span(label_end + len("]("), state.pos))


def unclosed_fence(text: str, start: int) -> CodeBlock | None:
    """The code block that takes in prose for want of its closing fence: up to the end, or to the next block's end."""
    # Most files are settled by counting, which spares importing the parser.
    if len(_FENCE.findall(text, start)) % 2 == 0:
        return None
    for block in scan_markdown(text, start).code_blocks:
        opening = _FENCE.match(block.span.of(text))
        inner = _fences_inside(block, text)
        if block.is_markdown and inner:
            # It quotes blocks of its own, so the fences below it can't be paired for sure.
            return None
        is_reopened = opening and any(each["fence"] == opening["fence"] for each in inner)
        if opening and (is_reopened or (_is_open_at_the_end(block, text))):
            return block
    return None


def _fences_inside(block: CodeBlock, text: str) -> list[re.Match[str]]:
    return list(_FENCE.finditer(text, block.content.start, block.content.end))


def _is_open_at_the_end(block: CodeBlock, text: str) -> bool:
    rest = text[block.content.end :]
    return block.span.end == len(text) and not _FENCE.match(rest) and bool(_PROSE.search(text, block.content.start))
