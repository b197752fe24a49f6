"""A definition's code without its layout, to tell a change from a reformatting."""

import hashlib
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from haive_lint.code.languages import Language, language_of
from haive_lint.code.names import read_symbol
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
_ESCAPED_QUOTE = re.compile(r"""\\(["'])""")


def shapes(history: History, path: str, blob: str, symbol: str) -> list[str]:
    """A digest for each definition of a symbol in a file. Its own name is left out, so a rename keeps it."""
    sources, language = history.shared(Sources), language_of(path)
    if language is None or sources.presence(path, blob, symbol) != "defined":
        return []

    def compute() -> list[str]:
        root, wanted = parse(sources.text(blob) or "", language), read_symbol(symbol)
        found = (nodes for each, nodes in find_definitions(root, language) if is_meant(wanted, each, path))
        return sorted(_digest(nodes, language, wanted.name) for nodes in found)

    table = history.cache.table("shapes", list[str])
    digests: list[str] = table.get(f"{history.fingerprint(blob)} {path}\0{symbol}", compute)
    return digests


def _digest(nodes: list["SgNode"], language: Language, name: str) -> str:
    comments = {span_of(comment) for node in nodes for comment in find_comments(node, language)}
    tokens = ("" if token == name else token for node in nodes for token in _tokens(node, comments))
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
