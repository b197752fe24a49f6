"""The one walk back through the versions of a note, across merges, renames of its file and moves of its text."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress
from typing import Protocol, TypeVar

from msgspec import Struct

from haive_lint.model.patterns import last_name
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.syntax.decoding import decode
from haive_lint.syntax.header import find_header

_BIRTH_MARK = regex(r"^(?:id|created_at):.*\d:\d\d[^\r\n]*|^id:[^\r\n]*", re.MULTILINE)
_PROSE_FILES = (".md", ".mdc", ".txt", "rules")
_MOST_FORMER_NAMES = 200
_REMEMBERED_VERSIONS = 256


class Version(Struct, frozen=True):
    """A note's file as one commit has it."""

    commit: Commit
    path: str
    text: str

    @property
    def header(self) -> str:
        header = find_header(self.text)
        return header.content.of(self.text) if header else self.text

    @property
    def body_start(self) -> int:
        header = find_header(self.text)
        return header.body_start if header else 0


class Origin(Struct, frozen=True):
    """A commit whose code the author of some words may have seen, and where their note was then."""

    commit: Commit
    path: str
    is_earlier: bool = False
    """The words were written only after this commit, so nothing shows that their author saw it."""


class Excerpt:
    """A piece of a file, which its other versions mostly have just as far from the start, or from the end."""

    def __init__(self, text: str, span: Span) -> None:
        self._piece = span.of(text)
        self._from_start, self._from_end = span.start, len(text) - span.start

    def is_in(self, text: str) -> bool:
        for at in (self._from_start, max(len(text) - self._from_end, 0)):
            if text.startswith(self._piece, at):
                break
        else:
            at = text.find(self._piece)
        if at != -1:
            self._from_start, self._from_end = at, len(text) - at
        return at != -1


class Statement(Protocol):
    """Something that a note says, which the walk follows back for as long as older versions say it too."""

    def is_unchanged_in(self, older: Version) -> bool:
        """Tell quickly whether an older version has the very same lines."""

    def goes_back_to(self, older: Version, newer: Version) -> bool:
        """Tell whether an older version says it in other words. If so, those are followed from then on."""


S = TypeVar("S", bound=Statement)


class _Tested:
    def __init__(self, is_same: Callable[[Version, Version], bool]) -> None:
        self._is_same = is_same

    def is_unchanged_in(self, older: Version) -> bool:
        return False

    def goes_back_to(self, older: Version, newer: Version) -> bool:
        return self._is_same(older, newer)


class Versions:
    """History must be available."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._text = lru_cache(_REMEMBERED_VERSIONS)(lambda blob: decode(history.read(blob) or b""))
        self._last_edit = lru_cache(_REMEMBERED_VERSIONS)(self._find_last_edit)

    def first_versions(self, start: Version, statements: Iterable[S], across_files: bool = False) -> dict[S, Version]:
        """Return the version that first made each statement. With `across_files`, text may have come from another."""
        graph, first = self._history.graph, dict[S, Version]()
        waiting = {(start.commit.id, start.path): (start, list(statements))}
        while waiting:
            # Statements that took different sides of a merge meet again if the newest version always goes first.
            version, left = waiting.pop(min(waiting, key=lambda key: graph.rank[key[0]]))
            commit, earlier = self._last_edit(version.commit.id, version.path)
            newer = Version(commit, version.path, version.text)
            others = self._other_files(commit.id, version.path) if across_files else ()
            tries = chain(((older, True) for older in earlier), ((older, False) for older in chain(earlier, others)))
            while left and (attempt := next(tries, None)):
                older, must_be_unchanged = attempt
                goes_on = [
                    each.is_unchanged_in(older) if must_be_unchanged else each.goes_back_to(older, newer)
                    for each in left
                ]
                if any(goes_on):
                    key = self._last_edit(older.commit.id, older.path)[0].id, older.path
                    waiting.setdefault(key, (older, []))[1].extend(compress(left, goes_on))
                    left = [each for each, has_gone in zip(left, goes_on, strict=True) if not has_gone]
            first |= dict.fromkeys(left, newer)
        return first

    def oldest(self, start: Version, is_same: Callable[[Version, Version], bool]) -> Version:
        """Return the version that first made one statement, given a test of an older version against a newer one."""
        statement = _Tested(is_same)
        return self.first_versions(start, [statement])[statement]

    def before(self, version: Version | Origin) -> list[Version]:
        """The file as it was before its last edit: once for each parent that has it."""
        return self._last_edit(version.commit.id, version.path)[1]

    def _find_last_edit(self, commit_id: str, path: str) -> tuple[Commit, list[Version]]:
        """The commit that last changed a file as of another, and the file as that commit's parents had it."""
        graph = self._history.graph
        commit = graph.last_change(graph.by_id[commit_id], path) or graph.by_id[commit_id]
        earlier = (self._before(graph.by_id[parent], commit, path) for parent in commit.parents)
        return commit, list(filter(None, earlier))

    def _before(self, parent: Commit, commit: Commit, path: str) -> Version | None:
        history = self._history
        if blob := history.blob(parent, path):
            return Version(parent, path, self._text(blob))
        changes, ending = history.changes(parent, commit), posixpath.splitext(path)[1]
        removed = [each for each, (_, after) in changes.items() if not after and posixpath.splitext(each)[1] == ending]
        if not removed:
            return None
        newer = Version(commit, path, self._text(history.blob(commit, path)))
        words, marks = newer.text[newer.body_start :].split(), set(_BIRTH_MARK.findall(newer.header))
        for former in sorted(removed, key=lambda each: last_name(each) != last_name(path))[:_MOST_FORMER_NAMES]:
            older = Version(parent, former, self._text(changes[former][0]))
            if marks.intersection(_BIRTH_MARK.findall(older.header)) or older.text[older.body_start :].split() == words:
                return older
        return None

    def _other_files(self, commit_id: str, path: str) -> Iterator[Version]:
        """The prose files that a commit may have moved text out of, as they were before. Namesakes come first."""
        by_id, name = self._history.graph.by_id, last_name(path)
        changes, parents = by_id[commit_id].changes, by_id[commit_id].parents
        edited = [each for each, blobs in changes.items() if blobs[0] and each.endswith(_PROSE_FILES) and each != path]
        edited.sort(key=lambda each: (not each.endswith(name), bool(changes[each][1]), each))
        return (Version(by_id[parents[0]], each, self._text(changes[each][0])) for each in edited)
