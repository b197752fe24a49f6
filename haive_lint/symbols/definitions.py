"""What a file defines, from its syntax tree."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Literal

from haive_lint.repo.blobs import LARGEST_READ
from haive_lint.symbols.languages import ending_of, language_of
from haive_lint.symbols.names import Symbol, has_word, read_symbol
from haive_lint.symbols.outline import Definition, Outline, is_public
from haive_lint.syntax.decoding import as_source

Presence = Literal["defined", "used", "unparsed", "absent", "unreadable"]
"""`used`: it is in the code but not defined there. `unparsed`: the word is there, but the file can't be parsed."""

_REMEMBERED_OUTLINES = 256
_SNIFFED_BYTES = 64


def source_text(content: bytes) -> str | None:
    """Return a file's text, or None if it is huge or not text."""
    return None if len(content) > LARGEST_READ or b"\0" in content[:_SNIFFED_BYTES] else as_source(content)


def outline_of(path: str, text: str) -> Outline | None:
    """Return None for a file with no grammar."""
    return _outline(ending_of(path), text)


def presence(path: str, content: bytes, written: str) -> Presence:
    symbol, text = read_symbol(written), source_text(content)
    if text is None:
        return "unreadable"
    if not has_word(text, symbol.name):
        return "absent"
    outline = outline_of(path, text)
    if outline is None:
        return "unparsed" if _has_every_part(text, symbol, path) else "absent"
    namesakes = [each for each in outline.definitions if _is_named(symbol, each, path)]
    if any(is_meant(symbol, each, path) for each in namesakes):
        return "defined"
    owners = {part for each in outline.definitions for part in (*each.containers, each.name)}
    if namesakes and symbol.qualifiers[-1] in owners and not outline.has_errors:
        return "used" if has_word(outline.code, symbol.text.partition("(")[0]) else "absent"
    if not _has_every_part(outline.code, symbol, path):
        return "absent"
    return "unparsed" if outline.has_errors else "used"


def definitions_named(path: str, content: bytes, name: str) -> tuple[tuple[str, str], ...]:
    """Return the role of each definition of a name, with the type or module that directly holds it."""
    outline = outline_of(path, source_text(content) or "")
    found = (each for each in outline.definitions if each.name == name) if outline else ()
    return tuple((each.role, "".join(each.containers[-1:])) for each in found)


def public_names(path: str, content: bytes) -> dict[str, tuple[str, ...]]:
    """Return the names that other files can use, by the type that holds them."""
    text, names = source_text(content) or "", defaultdict(list)
    outline = outline_of(path, text)
    for each in outline.definitions if outline else ():
        if is_public(each, text, path):
            names[".".join(each.containers)].append(each.name)
    return {owner: tuple(members) for owner, members in names.items()}


@lru_cache(_REMEMBERED_OUTLINES)
def _outline(ending: str, text: str) -> Outline | None:
    language = language_of(f"file{ending}")
    return Outline(text, language) if language else None


def is_meant(symbol: Symbol, definition: Definition, path: str) -> bool:
    """Each qualifier must be a container, or come before all containers and so name a module or a package."""
    if not _is_named(symbol, definition, path):
        return False
    containers = [each.casefold() for each in definition.containers]
    unknown = [each for each in symbol.qualifiers if each.casefold() not in containers]
    if not unknown:
        return True
    last = symbol.qualifiers[-1]
    if containers:
        return last not in unknown and (containers[0] in map(str.casefold, symbol.qualifiers) or unknown[-1].islower())
    return last.islower() or definition.role == "type" or last in path_words(path)


def _is_named(symbol: Symbol, definition: Definition, path: str) -> bool:
    language = language_of(path) if symbol.name.endswith(definition.name) else None
    return language is not None and symbol.name in (definition.name, language.sigil + definition.name)


def _has_every_part(text: str, symbol: Symbol, path: str) -> bool:
    """Only the nearest qualifier counts: the others may be packages, which a file need not name."""
    nearest = [each for each in symbol.qualifiers[-1:] if each not in path_words(path)]
    return all(has_word(text, part) for part in (symbol.name, *nearest))


def path_words(path: str) -> list[str]:
    return re.split(r"[/.]", path)
