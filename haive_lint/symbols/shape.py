"""A definition's code without its layout, to tell a change from a reformatting."""

import hashlib
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.repo.history import History
from haive_lint.symbols.definitions import is_meant
from haive_lint.symbols.languages import Language, language_of
from haive_lint.symbols.local_variables import numbered_locals
from haive_lint.symbols.names import has_word, read_symbol
from haive_lint.symbols.normal_form import tokens
from haive_lint.symbols.outline import Definition, find_definitions, parse, span_of
from haive_lint.symbols.sources import Sources

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_NEXT_LINE = regex(r"^[^\S\n]*+\S.*+\n", re.MULTILINE)


def shapes(sources: Sources, path: str, blob: str, symbol: str, alias: str = "") -> list[str]:
    """A digest for each definition of a symbol in a file. Its names and its type's are masked, so renames keep it."""
    history, language = sources.history, language_of(path)
    table, key = history.cache.table("shapes", list[str]), f"{history.fingerprint(blob)} {path}\0{symbol}\0{alias}"
    if language is None or not blob or (key not in table and sources.text(blob) is None):
        return []

    def compute() -> list[str]:
        text, wanted = sources.text(blob) or "", read_symbol(symbol)
        if not has_word(text, wanted.name):
            return []
        root = parse(text, language)
        return sorted(
            _digest(history, each, nodes, language, {wanted.name, read_symbol(alias).name, *each.containers})
            for each, nodes in find_definitions(root, language)
            if is_meant(wanted, each, path)
        )

    digests: list[str] = table.get(key, compute)
    return digests


def is_untouched(sources: Sources, path: str, blob: str, other: str, symbol: str) -> bool:
    """Whether `other` has its lines and their neighbours just as `blob` has. It spares parsing `other`."""
    history = sources.history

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
    lines = text[start : below.end()] if below else f"{text[start:]}\0"
    return lines if above else f"\0{lines}"


def _digest(
    history: History, definition: Definition, nodes: list["SgNode"], language: Language, names: set[str]
) -> str:
    """Most versions of a file hold the very same definition, which is then taken apart only once."""

    def compute() -> str:
        parts = (
            tokens(
                node,
                language,
                numbered_locals(node, language, definition.name_at),
                _other_declarators(node, definition),
            )
            for node in nodes
        )
        return _hashed("" if token in names else token for part in parts for token in part)

    texts = (f"{node.kind()} {node.text()}" for node in nodes)
    key = _hashed((language.grammar, definition.name, *sorted(names), *texts))
    digest: str = history.cache.table("digests", str).get(key, compute)
    return digest


def _other_declarators(node: "SgNode", definition: Definition) -> list[Span]:
    """Return where the other variables of one declaration are, as `g` is for `f` in `int f, g`."""
    for holder in (node, *(child for child in node.children() if child.kind() == "variable_declaration")):
        declarators = holder.field_children("declarator") or [
            child for child in holder.children() if child.kind() == "variable_declarator"
        ]
        others = [span for span in map(span_of, declarators) if not span.holds(definition.name_at)]
        if len(others) < len(declarators):
            return others
    return []


def _hashed(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:32]
