"""When the references of a note were written. It goes by the words, so reflowing or moving them leaves them old."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from haive_lint.model.reference import Reference
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.dating.versions import Origin, Version
from haive_lint.references.kind import Claim, Kind
from haive_lint.repo.cache import Table
from haive_lint.repo.snapshot import blob_id
from haive_lint.syntax.edits import line_end, line_start
from haive_lint.syntax.sentences import likeness, sentence_around, words_after, words_before

_SAME_SENTENCE = 0.5
"""A sentence that keeps more than this share of its words was edited, and not replaced."""
_MOVED_SENTENCE = 0.85
"""Whoever moves a sentence to another file often tidies a few words on the way."""

_Stored = tuple[tuple[str, str], ...]


class Dates(Struct, frozen=True):
    """Each is the same as the one before it, or later."""

    first: Origin
    """Since when the note has had the reference."""
    composed: Origin
    """Since when it has stood in a sentence like today's."""
    reworded: Origin
    """Since when it has stood in this very sentence."""


def dates_of(claims: Sequence[Claim[Any]], version: Version, context: Context) -> list[Dates]:
    """Date some references of one version of a note, in one walk of its history. History must be available."""
    history = context.history
    edited = history.graph.last_change(version.commit, version.path) or version.commit
    table = history.table("dates", _Stored) if edited.id else context.shared(_uncommitted)
    text = blob_id(version.text.encode(errors="replace"))
    keys = [
        f"{history.prefix} {edited.id} {version.path} {text} {each.reference.kind} {each.value.span}" for each in claims
    ]
    undated = {key: _Mention(each, version.text) for key, each in zip(keys, claims, strict=True) if key not in table}
    first = context.versions.first_versions(version, undated.values(), across_files=True) if undated else {}
    for key, mention in undated.items():
        composed = mention.composed or first[mention]
        table.put(
            key, tuple((each.commit.id, each.path) for each in (first[mention], composed, mention.reworded or composed))
        )
    return [
        Dates(*(Origin(history.graph.by_id[commit], path) for commit, path in table.find(key) or ())) for key in keys
    ]


def occurrences(reference: Reference, kind: Kind[Any, Any], text: str) -> Iterator[Span]:
    """Yield the places in any text at which a reference stands."""
    written = reference.value.text
    start = text.find(written)
    while start != -1:
        span = Span(start, start + len(written))
        before, after = text[max(start - 2, 0) : start][::-1], text[span.end : span.end + 2]
        is_whole = not _joins(before, kind.joining) and not _joins(after, kind.joining)
        if is_whole and (kind.stands_at is None or kind.stands_at(reference, text, span)):
            yield span
        start = text.find(written, span.end or 1)


class _Mention:
    """A reference in its sentence, as the walk follows it back."""

    def __init__(self, claim: Claim[Any], text: str) -> None:
        self._reference, self._kind = claim.reference, claim.kind
        self.composed: Version | None = None
        self.reworded: Version | None = None
        self._take(text, claim.value.span)

    def is_unchanged_in(self, older: Version) -> bool:
        return _lines_of(older.text).issuperset(self._lines)

    def goes_back_to(self, older: Version, newer: Version) -> bool:
        if self._kind.is_made_in:
            return self._kind.is_made_in(self._reference, older.text)
        spans = list(occurrences(self._reference, self._kind, older.text))
        if not spans:
            return False
        sentences = [sentence_around(older.text, span) for span in spans]
        scores = [likeness(self._sentence, each) + (each == self._sentence) for each in sentences]
        best = scores.index(max(scores))
        if older.path != newer.path and scores[best] <= _MOVED_SENTENCE:
            return False
        if sentences[best] != self._sentence:
            self.reworded = self.reworded or newer
        if scores[best] <= _SAME_SENTENCE:
            self.composed = self.composed or newer
        self._take(older.text, spans[best])
        return True

    def _take(self, text: str, span: Span) -> None:
        self._sentence = sentence_around(text, span)
        start, end = (
            span.start - len(words_before(text, span).lstrip()),
            span.end + len(words_after(text, span).rstrip()),
        )
        self._lines = text[line_start(text, start) : line_end(text, end)].splitlines()


def _uncommitted(context: Context) -> Table[_Stored]:
    return Table(_Stored, {})


@lru_cache(maxsize=4)
def _lines_of(text: str) -> frozenset[str]:
    return frozenset(text.splitlines())


def _joins(beside: str, joining: str) -> bool:
    """Tell whether the two characters beside a word, nearest first, make it part of a longer one."""
    is_word = [each.isascii() and each.isalnum() for each in beside.ljust(2)]
    return is_word[0] or (beside[:1] in tuple(joining) and is_word[1])
