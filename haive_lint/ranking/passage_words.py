"""The words by which a passage is matched with code."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from haive_lint.model.note import Note, Passage
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import text_outside
from haive_lint.references.context import Context
from haive_lint.repo.snapshot import blob_id
from haive_lint.symbols.words import NAME, folded, parts_in
from haive_lint.syntax.directives import without_directives

Form = Literal["word", "code", "identifier"]
"""A word of the prose; one in backticks; one that can only be code, such as `maxRetries`, `--dry-run` or `total()`."""

_JOINED = regex(r"[a-z\d][A-Z]|\w_\w|\d\.\d")
_CODE_SPAN = regex(r"`++[^`]++`")
_FEWEST_PASSAGES = 30
"""Fewer count as this many, since a word that a few of a handful have is not yet common."""
_START = attrgetter("value.span.start")


class Words(Struct, frozen=True, array_like=True):
    names: dict[str, tuple[str, Form]]
    """By their folded form, each as it is written."""
    parts: frozenset[str]


class Described(Struct, frozen=True):
    """A passage, with its note and its words."""

    note: Note
    passage: Passage
    words: Words


class Rarity:
    """From near 0, for a word that a great many passages have, to 1 for a word that only one has."""

    def __init__(self, passages: Sequence[Described]) -> None:
        self._passages = passages

    def of_name(self, name: str) -> float:
        return self.among(self.names[name])

    def of_part(self, part: str) -> float:
        return self.among(self._parts[part])

    def among(self, holders: int) -> float:
        """Of anything that so many passages have."""
        return (1 - math.log(max(holders, 1)) / math.log(max(len(self._passages), _FEWEST_PASSAGES) + 1)) ** 2

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(name for each in self._passages for name in each.words.names)

    @cached_property
    def _parts(self) -> Counter[str]:
        return Counter(part for each in self._passages for part in each.words.parts)


def described(notes: Iterable[Note], context: Context) -> list[Described]:
    """The passages that have any words of their own."""
    found = (Described(note, each, words_of(note, each, context)) for note in notes for each in note.passages)
    return [each for each in found if each.words.names]


def written_as_code(passages: Iterable[Described]) -> set[str]:
    """The folded names that a finding can rest on."""
    return {name for each in passages for name, (_, form) in each.words.names.items() if form != "word"}


def words_of(note: Note, passage: Passage, context: Context) -> Words:
    text = own_text(note, passage, context)
    table = context.cache.table("passage-words", Words)
    words: Words = table.get(blob_id(text.encode(errors="replace")), lambda: _read_words(without_directives(text)))
    return words


def own_text(note: Note, passage: Passage, context: Context) -> str:
    """Private and generated text makes no claim."""
    document = context.store.documents[note.path]
    return text_outside(context.text(note.path), passage.span, (*document.private, *document.generated))


def mentions_in(passage: Passage, note: Note) -> tuple[Reference, ...]:
    start, end = (bisect_left(note.mentions, at, key=_START) for at in (passage.span.start, passage.span.end))
    return note.mentions[start:end]


def _read_words(text: str) -> Words:
    # Every second piece is inside a fence.
    pieces = text.split("```")
    in_spans = set(NAME.findall(" ".join(_CODE_SPAN.findall(" ".join(pieces[::2])))))
    in_code = in_spans.union(NAME.findall(" ".join(line.partition("#")[0] for line in _lines_of(pieces[1::2]))))
    names: dict[str, tuple[str, Form]] = {}
    for word in sorted(set(NAME.findall(text)), key=lambda word: (word in in_code, word)):
        form: Form = "code" if word in in_spans else "word"
        if _JOINED.search(word):
            # In prose, such a word is as often a brand, like GitHub.
            form = "code" if word[0].isupper() and word.isalpha() and word not in in_code else "identifier"
        elif ("-" in word and word in in_code) or (word in in_spans and f"{word}(" in text):
            form = "identifier"
        if names.get(folded(word), ("", "word"))[1] != "identifier":
            names[folded(word)] = word, form
    return Words(names, frozenset(parts_in(text)))


def _lines_of(blocks: Iterable[str]) -> list[str]:
    return [line for block in blocks for line in block.splitlines()]
