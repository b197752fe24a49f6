"""From a path or a word to the references, and so the passages, that name it."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property

from msgspec import Struct

from haive_lint.model.note import Note, Passage
from haive_lint.model.patterns import Pattern, last_name
from haive_lint.model.reference import Reference
from haive_lint.references.paths.places import path_in, places_of

_PATTERNS = "*"


class Citation(Struct, frozen=True, gc=False):
    """A reference, with the note that makes it."""

    note: Note
    reference: Reference

    @property
    def passage(self) -> Passage | None:
        return self.note.passage_at(self.reference.value.span.start)


class Index:
    """Each part is built when it is first asked for."""

    def __init__(self, notes: Sequence[Note]) -> None:
        self._notes = notes

    def of_kind(self, *kinds: str) -> Iterator[Citation]:
        return (each for kind in kinds for each in self._by_kind.get(kind, ()))

    def naming_words(self, words: Iterable[str]) -> Iterator[Citation]:
        return (each for word in words for each in self._by_word.get(word, ()))

    def naming_path(self, path: str) -> Iterator[Citation]:
        """The references that lead to a file, to a folder above it, or to a glob that matches it."""
        for each in self.maybe_naming_paths([path]):
            if any(Pattern(place.path).covers(path) for place in places_of(each.reference, each.note)):
                yield each

    def maybe_naming_paths(self, paths: Collection[str], *, only_declared: bool = False) -> Iterator[Citation]:
        """The same from whichever folder, since a reference may be only the end of a path, or its note have moved."""
        for name in {name for path in paths for name in path.split("/")}:
            yield from (each for each in self.with_last_name(name) if each.reference.declared or not only_declared)
        is_matched = cache(lambda ending: any(map(Pattern(f"**/{ending}" if ending else "").covers, paths)))
        for each in self._by_last_name.get(_PATTERNS, ()) if paths else ():
            if (each.reference.declared or not only_declared) and is_matched(path_ending(each.reference)):
                yield each

    def with_last_name(self, name: str) -> Sequence[Citation]:
        """The paths that end in the name of a file or a folder."""
        return () if name == _PATTERNS else self._by_last_name.get(name, ())

    @cached_property
    def _by_kind(self) -> dict[str, list[Citation]]:
        by_kind = defaultdict(list)
        for note in self._notes:
            for reference in note.references:
                by_kind[reference.kind].append(Citation(note, reference))
        return by_kind

    @cached_property
    def _by_word(self) -> dict[str, list[Citation]]:
        by_word = defaultdict(list)
        for each in self.of_kind(*(kind for kind in self._by_kind if kind != "path")):
            by_word[each.reference.value.text].append(each)
        return by_word

    @cached_property
    def _by_last_name(self) -> dict[str, list[Citation]]:
        by_name = defaultdict(list)
        for each in self.of_kind("path"):
            ending = path_ending(each.reference)
            name = last_name(ending) if ending and Pattern(ending).is_literal else _PATTERNS
            for spelling in {name, unicodedata.normalize("NFC", name)}:
                by_name[spelling].append(each)
        return by_name


def path_ending(reference: Reference) -> str:
    """What every path that a reference may lead to ends in."""
    ending = posixpath.normpath(f"/{path_in(reference)}").lstrip("/")
    return f"{ending}*" if reference.form == "knowns" else ending
