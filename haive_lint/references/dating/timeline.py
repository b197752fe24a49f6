"""When the references of a note were written. It goes by the words, so reflowing or moving them leaves them old."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from haive_lint.model.reference import Reference
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.dating.versions import Excerpt, Origin, Version
from haive_lint.references.kind import Claim, Kind
from haive_lint.repo.cache import Table
from haive_lint.repo.snapshot import blob_id
from haive_lint.syntax.edits import line_end, line_start
from haive_lint.syntax.sentences import likeness, sentence_around, words_after, words_before

_SAME_SENTENCE = 0.5
"""A sentence that keeps more than this share of its words was edited, and not replaced."""
_MOVED_SENTENCE = 0.85
"""Whoever moves a sentence to another file often tidies a few words on the way."""

_MOST_COMPARED = 30

_Stored = tuple[tuple[str, str], ...]


class Dates(Struct, frozen=True):
    first: Origin
    """Since when the note has had the reference."""
    reworded: Origin
    """Since when it has stood in this very sentence."""


def dates_of(claims: Sequence[Claim[Any]], version: Version, context: Context) -> list[Dates]:
    """Date some references of one version of a note, in one walk of its history. History must be available."""
    return [Dates(*origins) for origins in _walked(claims, version, _Mention, context)]


def composed_at(claim: Claim[Any], version: Version, context: Context) -> Origin:
    """Return since when a reference has stood in a sentence like today's. It is slow, so only losses ask."""
    return _walked([claim], version, _Sentence, context)[0][0]


def _walked(
    claims: Sequence[Claim[Any]], version: Version, statement: "type[_Mention]", context: Context
) -> list[list[Origin]]:
    """Return, for each claim, the version that first made it and the one that gave it today's sentence."""
    history, walked = context.history, f"{statement.__name__} {blob_id(version.text.encode(errors='replace'))}"
    edited = history.graph.last_change(version.commit, version.path) or version.commit
    table = history.table("dates", _Stored) if edited.id else context.shared(_uncommitted)
    start = f"{history.prefix} {edited.id} {version.path} {walked}"
    keys = [f"{start} {each.reference.kind} {each.value.span}" for each in claims]
    undated = {key: statement(each, version.text) for key, each in zip(keys, claims, strict=True) if key not in table}
    first = context.versions.first_versions(version, undated.values(), across_files=True) if undated else {}
    for key, each in undated.items():
        table.put(key, tuple((found.commit.id, found.path) for found in (first[each], each.reworded or first[each])))
    return [[Origin(history.graph.by_id[commit], path) for commit, path in table.find(key) or ()] for key in keys]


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
    """A reference, which the walk follows back for as long as its file has the word."""

    def __init__(self, claim: Claim[Any], text: str) -> None:
        self._reference, self._kind = claim.reference, claim.kind
        self._text, self._span = text, claim.value.span
        self._excerpt = _lines_of_sentence(text, self._span)
        self.reworded: Version | None = None

    def is_unchanged_in(self, older: Version) -> bool:
        return self._excerpt.is_in(older.text)

    def goes_back_to(self, older: Version, newer: Version) -> bool:
        if self._kind.is_made_in:
            return self._kind.is_made_in(self._reference, older.text)
        spans = occurrences(self._reference, self._kind, older.text)
        least = _MOVED_SENTENCE if older.path != newer.path else self._least_likeness()
        # Once its sentence has changed, any place in the same file will do.
        found = next(spans, None) if self.reworded and least is None else self._likest(spans, older, newer, least)
        if found:
            self._text, self._span, self._excerpt = older.text, found, _lines_of_sentence(older.text, found)
        return found is not None

    def _least_likeness(self) -> float | None:
        return None

    def _likest(self, spans: Iterable[Span], older: Version, newer: Version, least: float | None) -> Span | None:
        ours, scores = None, {}
        for span in islice(spans, _MOST_COMPARED):
            ours = ours or sentence_around(self._text, self._span)
            if (theirs := sentence_around(older.text, span)) == ours:
                return span
            scores[span] = likeness(ours, theirs)
        if not scores or (least is not None and max(scores.values()) <= least):
            return None
        self.reworded = self.reworded or newer
        return max(scores, key=scores.__getitem__)


class _Sentence(_Mention):
    """A reference, which the walk follows back for as long as it stands in much the same sentence."""

    def _least_likeness(self) -> float | None:
        return _SAME_SENTENCE


def _lines_of_sentence(text: str, span: Span) -> Excerpt:
    start, end = span.start - len(words_before(text, span).lstrip()), span.end + len(words_after(text, span).rstrip())
    # With the line ends, so that words added to either end of it are seen.
    return Excerpt(text, Span(max(line_start(text, start) - 1, 0), line_end(text, end) + 1))


def _uncommitted(context: Context) -> Table[_Stored]:
    return Table(_Stored, {})


def _joins(beside: str, joining: str) -> bool:
    """Tell whether the two characters beside a word, nearest first, make it part of a longer one."""
    is_word = [each.isascii() and each.isalnum() for each in beside.ljust(2)]
    return is_word[0] or (beside[:1] in tuple(joining) and is_word[1])
