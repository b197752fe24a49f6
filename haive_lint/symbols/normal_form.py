"""A syntax tree as tokens that are the same however a formatter lays it out."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.symbols.languages import Language
from haive_lint.symbols.outline import find_any, span_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

# The tree says what these say, and formatters add and drop them.
_PUNCTUATION = frozenset((",", ";", "(", ")", ""))
_BLOCK_PUNCTUATION = _PUNCTUATION | {"{", "}", "do", "end"}
_BLOCKS = ("block", "do_block", "statement_block", "compound_statement")
_TUPLES = ("tuple", "expression_list")
_ASSOCIATIVE = ("&&", "||", "and", "or")
_INTERPOLATIONS = ("interpolation", "template_substitution")
_STRING_KIND = regex(r"(^|_)(string|string_literal|char_literal|character_literal|heredoc_body)$")
_NUMBER_KIND = regex(r"number|float|integer")
_QUOTED = regex(r"""([a-zA-Z]*)("{3}|'{3}|["'`])(.*)\2""", re.DOTALL)
_ESCAPED_QUOTE = regex(r"""\\(["'])""")
_INDENT = regex(r"\n[ \t]++")
_MACRO_TOKEN = regex(r'"(?:[^"\\]|\\.)*+"?|//.*|\w+|[^\s\\]')


def tokens(root: "SgNode", language: Language, renamed: Mapping[Span, str], left_out: Iterable[Span]) -> Iterator[str]:
    """The leaves, with brackets for the tree. A node with one child adds none, so needless parentheses vanish."""
    idle = {*left_out, *map(span_of, find_any(root, (*language.comments, *language.padding)))}
    keys = {span_of(node) for node in find_any(root, language.quoted_names)}
    pending: list[SgNode | str] = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
        elif _STRING_KIND.search(node.kind()) and node.is_named():
            pending += [node.text()[1:-1]] if keys and span_of(node) in keys else _string(node)
        elif renamed and span_of(node) in renamed:
            yield renamed[span_of(node)]
        elif node.is_leaf():
            yield from _leaf(node)
        else:
            kept = _ungrouped(_children(node, idle), idle)
            pending += kept if len(kept) == 1 and node.kind() not in _TUPLES else [")", *reversed(kept), "("]


def _children(node: "SgNode", idle: set[Span]) -> list["SgNode"]:
    punctuation = _BLOCK_PUNCTUATION if node.kind() in _BLOCKS else _PUNCTUATION
    kept = [
        child
        for child in node.children()
        if not (idle and span_of(child) in idle) and not (child.is_leaf() and child.text().strip() in punctuation)
    ]
    # A union type gains a leading bar when it is wrapped.
    return kept[1:] if len(kept) == 2 and kept[0].kind() == "|" else kept


def _ungrouped(parts: list["SgNode"], idle: set[Span]) -> list["SgNode"]:
    """Return the parts of `a && (b && c)` as one flat chain, and those of any other node as they are."""
    operator = _operator(parts)
    if not operator:
        return parts
    chain, pending = [], parts[::-1]
    while pending:
        part = pending.pop()
        inner = _children(part, idle)
        if _operator(inner) == operator or (len(inner) == 1 and "parenthesized" in part.kind()):
            pending += reversed(inner)
        else:
            chain.append(part)
    return chain


def _operator(parts: list["SgNode"]) -> str:
    return parts[1].kind() if len(parts) == 3 and parts[1].kind() in _ASSOCIATIVE else ""


def _leaf(node: "SgNode") -> list[str]:
    kind, text = node.kind(), node.text()
    if kind == "preproc_arg":
        return [token for token in _MACRO_TOKEN.findall(text) if not token.startswith("//")]
    if _NUMBER_KIND.match(kind) and node.is_named():
        text = text.lower().replace("_", "")
        with suppress(ValueError):
            # JavaScript's one kind of number has `1.0` equal to `1`.
            number = text if text.isdigit() else repr(float(text))
            return [number.removesuffix(".0") if kind == "number" else number]
    return text.split()


def _string(node: "SgNode") -> list["SgNode | str"]:
    """Its text, however it is quoted, indented or cut into pieces, and the code in its holes."""
    pieces = node.children() if node.kind() == "concatenated_string" else [node]
    prefixes: set[str] = set()
    holes: list[SgNode] = []
    content = ""
    for piece in (each for each in pieces if each.kind() != "comment"):
        own_holes = [child for child in piece.children() if child.kind() in _INTERPOLATIONS]
        source = _without(piece, own_holes)
        quoted = _QUOTED.fullmatch(source)
        prefixes.update(quoted[1].lower() if quoted else "")
        content += _ESCAPED_QUOTE.sub(r"\1", quoted[3]) if quoted else source
        holes += own_holes
    return ["".join(sorted(prefixes - {"f", "u"})) + "'" + _INDENT.sub("\n", content), *holes]


def _without(node: "SgNode", holes: list["SgNode"]) -> str:
    text, start = node.text(), span_of(node).start
    cuts = [0, *(at - start for span in map(span_of, holes) for at in (span.start, span.end)), len(text)]
    return "\0".join(text[begin:end] for begin, end in zip(cuts[::2], cuts[1::2], strict=True))
