"""A definition's code without its layout, to tell a change from a reformatting."""

import hashlib
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from haive_lint.code.languages import Language, language_of
from haive_lint.code.names import has_word, read_symbol
from haive_lint.code.outline import find_comments, find_definitions, parse, span_of
from haive_lint.code.sources import Sources, is_meant
from haive_lint.model.text import Span
from haive_lint.repo.history import History

if TYPE_CHECKING:
    from ast_grep_py import SgNode

# The tree says what these say, and formatters add and drop them.
_LAYOUT = frozenset((",", ";", "(", ")", ""))
_STRING_KIND = re.compile(r"(^|_)(string|string_literal|char_literal|character_literal|heredoc_body)$")
_QUOTED = re.compile(r"""([a-zA-Z]*)("{3}|'{3}|["'`])(.*)\2""", re.DOTALL)
_NEXT_LINE = re.compile(r"^[^\S\n]*+\S.*+\n", re.MULTILINE)
_ESCAPED_QUOTE = re.compile(r"""\\(["'])""")


def shapes(history: History, path: str, blob: str, symbol: str, alias: str = "") -> list[str]:
    """A digest for each definition of a symbol in a file. Its name and alias are masked, so a rename keeps it."""
    sources, language = history.shared(Sources), language_of(path)
    table, key = history.cache.table("shapes", list[str]), f"{history.fingerprint(blob)} {path}\0{symbol}\0{alias}"
    if language is None or not blob or (key not in table and sources.text(blob) is None):
        return []

    def compute() -> list[str]:
        text, wanted = sources.text(blob) or "", read_symbol(symbol)
        if not has_word(text, wanted.name):
            return []
        root = parse(text, language)
        found = (nodes for each, nodes in find_definitions(root, language) if is_meant(wanted, each, path))
        return sorted(_digest(nodes, language, {wanted.name, read_symbol(alias).name}) for nodes in found)

    digests: list[str] = table.get(key, compute)
    return digests


def is_untouched(history: History, path: str, blob: str, other: str, symbol: str) -> bool:
    """Whether `other` has its lines and their neighbours just as `blob` has. It spares parsing `other`."""
    sources = history.shared(Sources)

    def compute() -> bool:
        outline, text = sources.outline(path, blob), sources.text(blob) or ""
        code, theirs = outline.code if outline else "", f"\0{sources.text(other)}\0"
        spans = [each.span for each in sources.definitions(path, blob, read_symbol(symbol))]
        return bool(spans) and all(_with_neighbours(span, code, text) in theirs for span in spans)

    key = f"{history.fingerprint(blob)} {history.fingerprint(other)} {path}\0{symbol}"
    untouched: bool = history.cache.table("untouched", bool).get(key, compute)
    return untouched


def _with_neighbours(span: Span, code: str, text: str) -> str:
    """From the line of code above to the one below, with a NUL for either end of the file."""
    above = code[: code.rfind("\n", 0, span.start) + 1].rstrip()
    start = above.rfind("\n") + 1
    below = _NEXT_LINE.search(code, span.end)
    return "\0" * (not above) + (text[start : below.end()] if below else f"{text[start:]}\0")


def _digest(nodes: list["SgNode"], language: Language, names: set[str]) -> str:
    comments = {span_of(comment) for node in nodes for comment in find_comments(node, language)}
    tokens = ("" if token in names else token for node in nodes for token in _tokens(node, comments))
    return hashlib.sha256("\0".join(tokens).encode(errors="replace")).hexdigest()[:32]


def _tokens(root: "SgNode", comments: set[Span]) -> Iterator[str]:
    """The leaves, with brackets for the tree. A node with one child adds none, so needless parentheses vanish."""
    pending: list[SgNode | str] = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
        elif _STRING_KIND.search(node.kind()) and node.is_named():
            yield _string(node.text())
        elif not (children := node.children()):
            yield " ".join(node.text().split())
        else:
            kept = [child for child in children if _counts(child, comments)]
            # A union type gains a leading bar when it is wrapped.
            kept = kept[1:] if len(kept) == 2 and kept[0].kind() == "|" else kept
            pending += kept if len(kept) == 1 else [")", *reversed(kept), "("]


def _counts(node: "SgNode", comments: set[Span]) -> bool:
    if comments and span_of(node) in comments:
        return False
    return not node.is_leaf() or node.text().strip() not in _LAYOUT


def _string(source: str) -> str:
    """The same whichever quotes it has."""
    quoted = _QUOTED.fullmatch(source)
    return f"{quoted[1].lower()}'" + _ESCAPED_QUOTE.sub(r"\1", quoted[3]) if quoted else source
