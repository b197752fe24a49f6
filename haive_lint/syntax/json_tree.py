"""Strict JSON as a tree with spans."""

import json
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from json.decoder import scanstring  # type: ignore[attr-defined]

from haive_lint.model.fix import Edit, spliced
from haive_lint.model.regexes import regex
from haive_lint.model.text import BOM, Span
from haive_lint.syntax.tree import MAX_DEPTH, Entry, Mapping, Node, Scalar, Sequence

_SPACE = regex(r"[ \t\r\n]*+")
_PLAIN_STRING = r'"([^"\\\x00-\x1f]*+)"'
# Most members of a real file are two strings with no escapes, and one match for all of that halves the time.
_PLAIN_MEMBER = regex(rf"{_SPACE.pattern}{_PLAIN_STRING}: ?+{_PLAIN_STRING}(,?+)")
_LITERAL = regex(r"true|false|null|-?+(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?+(?:[eE][-+]?+[0-9]++)?+")
_WORDS = {"true": True, "false": False, "null": None}
_LONE_SURROGATE = regex("[\ud800-\udfff]")
_LONGEST_WHOLE_NUMBER = 20
_DECODER = json.JSONDecoder()


class JsonError(ValueError):
    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.offset = offset


def parse_json(text: str, folded: Container[str] = ()) -> Node:
    """Raises JsonError. The maps in the top-level lists that `folded` names are left empty, until `unfold`.

    A tree takes twenty times the memory of its text, so a long list is best read an item at a time.
    """
    root = _value(text, int(text.startswith(BOM)), 0, folded)
    if (end := _skip_space(text, root.span.end)) < len(text):
        raise JsonError("more follows the end of the data", end)
    return root


def unfold(text: str, item: Node) -> Node:
    return _value(text, item.span.start, 2)


def remove_member(path: str, mapping: Mapping, entry: Entry) -> Edit:
    """Remove a key, its value and one comma."""
    index = next(index for index, each in enumerate(mapping.entries) if each is entry)
    if index:
        return Edit(path, Span(mapping.entries[index - 1].value.span.end, entry.value.span.end), "")
    end = mapping.entries[1].key.span.start if len(mapping.entries) > 1 else entry.value.span.end
    return Edit(path, Span(entry.key.span.start, end), "")


def without_comments(text: str, *, keep_commas: bool = False) -> str:
    """With spaces for its comments and trailing commas, so that every position stays."""
    spans = (span for span in stray_tokens(text) if not (keep_commas and span.of(text) == ","))
    return spliced(text, (Edit("", span, " " * (span.end - span.start)) for span in spans))


def stray_tokens(text: str) -> Iterator[Span]:
    """The comments and trailing commas that other dialects of JSON allow."""
    comma = None
    for token in re.finditer(r'"(?:[^"\\\n]++|\\.)*+"?|//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)|[^\s]', text):
        if token[0].startswith(("//", "/*")):
            yield Span(*token.span())
            continue
        if comma and token[0] in ("]", "}"):
            yield comma
        comma = Span(*token.span()) if token[0] == "," else None


def _value(text: str, at: int, depth: int, folded: Container[str] = ()) -> Node:
    at = _skip_space(text, at)
    first = text[at : at + 1]
    if first == '"':
        return _string(text, at)
    if first in ("{", "[") and depth >= MAX_DEPTH:
        raise JsonError(f"it is nested more than {MAX_DEPTH} levels deep", at)
    if first == "{":
        return _mapping(text, at, depth + 1, folded)
    if first == "[":
        return _sequence(text, at, depth + 1, fold=False)
    if (literal := _LITERAL.match(text, at)) is None:
        raise _expected("a value", text, at)
    return Scalar(Span(at, literal.end()), literal[0], "json", _meaning(literal[0]))


def _mapping(text: str, start: int, depth: int, folded: Container[str]) -> Mapping:
    entries: list[Entry] = []
    at = _skip_space(text, start + 1)
    more = not text.startswith("}", at)
    while more:
        if plain := _PLAIN_MEMBER.match(text, at):
            name, said, comma = plain.groups()
            (key_start, key_end), (value_start, value_end) = plain.span(1), plain.span(2)
            key = Scalar(Span(key_start - 1, key_end + 1), name, "json", name)
            entries.append(Entry(key, Scalar(Span(value_start - 1, value_end + 1), said, "json", said)))
            at, more = (plain.end(), True) if comma else _after_item(text, plain.end(), "}")
        else:
            entries.append(_member(text, _skip_space(text, at), depth, folded))
            at, more = _after_item(text, entries[-1].value.span.end, "}")
    return Mapping(Span(start, at + 1), tuple(entries), flow=True)


def _member(text: str, at: int, depth: int, folded: Container[str]) -> Entry:
    if not text.startswith('"', at):
        raise _expected("a key in double quotes", text, at)
    key = _string(text, at)
    if not text.startswith(":", colon := _skip_space(text, key.span.end)):
        raise _expected("`:`", text, colon)
    at = _skip_space(text, colon + 1)
    if key.text in folded and text.startswith("[", at):
        return Entry(key, _sequence(text, at, depth + 1, fold=True))
    return Entry(key, _value(text, at, depth))


def _sequence(text: str, start: int, depth: int, fold: bool) -> Sequence:
    items = []
    at = _skip_space(text, start + 1)
    more = not text.startswith("]", at)
    while more:
        items.append(_folded(text, _skip_space(text, at), depth) if fold else _value(text, at, depth))
        at, more = _after_item(text, items[-1].span.end, "]")
    return Sequence(Span(start, at + 1), tuple(items), flow=True)


def _folded(text: str, at: int, depth: int) -> Node:
    if text.startswith("{", at):
        # If it is at fault, reading it in full gives the place and the cause.
        with suppress(ValueError, RecursionError):
            return Mapping(Span(at, _DECODER.raw_decode(text, at)[1]), (), flow=True)
    return _value(text, at, depth)


def _string(text: str, at: int) -> Scalar:
    try:
        said, end = scanstring(text, at + 1)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or text[error.pos] in "\r\n":
            raise JsonError("the string is not closed on its line", at) from None
        fault = "a bad escape; write a backslash as `\\\\`" if "escape" in error.msg else "a raw control character"
        raise JsonError(f"the string holds {fault}", error.pos) from None
    said = _LONE_SURROGATE.sub("\ufffd", said)
    return Scalar(Span(at, end), said, "json", said)


def _meaning(literal: str) -> object:
    if literal in _WORDS:
        return _WORDS[literal]
    is_whole = literal.lstrip("-").isdigit() and len(literal) <= _LONGEST_WHOLE_NUMBER
    return int(literal) if is_whole else float(literal)


def _after_item(text: str, at: int, closer: str) -> tuple[int, bool]:
    """Where the next item starts and True, or where the closer is and False."""
    at = _skip_space(text, at)
    if text.startswith(",", at):
        return at + 1, True
    if not text.startswith(closer, at):
        raise _expected(f"`,` or `{closer}`", text, at)
    return at, False


def _skip_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _expected(what: str, text: str, at: int) -> JsonError:
    if at >= len(text):
        return JsonError("the file ends too soon", max(len(text.rstrip()) - 1, 0))
    if text.startswith(("//", "/*"), at):
        return JsonError("comments are not allowed", at)
    if text[at] in "]}" and text[:at].rstrip().endswith(","):
        return JsonError("a comma follows the last item", at)
    found = f"`{text[at]}`" if text[at].isprintable() else f"U+{ord(text[at]):04X}"
    return JsonError(f"expected {what}, but found {found}", at)
