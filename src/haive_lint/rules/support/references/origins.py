"""When words were written. It goes by the words, so reflowing a paragraph or moving it does not make them new."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct

from haive_lint.formats.decoding import decode
from haive_lint.formats.mentions.runners import RUNNERS
from haive_lint.model.mention import Mention
from haive_lint.model.note import Note
from haive_lint.model.text import Span
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.rules.api import Context
from haive_lint.rules.support.references.sentences import REACH, are_alike, sentence_around, tells_of_the_past

_PROSE_FILES = (".md", ".mdc", ".txt", "rules")


class Origin(Struct, frozen=True):
    commit: Commit
    path: str
    """The file that the words were written in."""


def origin_of(mention: Mention, note: Note, context: Context) -> Origin | None:
    """None if the words are new in this snapshot, or there is no history.

    A sentence counts as new if it is rewritten to tell of the past ("`a.py` was removed"), or is rewritten by the
    very commit that removes the file, whose author plainly knew.
    """
    history = context.history
    if not history.available:
        return None
    origin = _traced(mention, note, context)
    return origin if origin or context.snapshot.is_tracked(note.path) else _of_untracked(mention, note, context)


def writings_of(mention: Mention, note: Note, context: Context) -> Iterator[Origin]:
    """When it was first written; then, since instructions often come before the code, when its sentence last was."""
    if first := origin_of(mention, note, context):
        yield first
        last = _traced(mention, note, context, verbatim=True) if note.instruction else None
        if last and last.commit is not first.commit:
            yield last


def last_name(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def _of_untracked(mention: Mention, note: Note, context: Context) -> Origin | None:
    """No commit dates a personal note, so it goes by the note's own date, or else by the last commit."""
    history = context.history
    if tells_of_the_past(context.text(note.path), mention.value.span):
        return None
    commit = history.as_of(note.created) if note.created else history.graph.by_id[history.head.parents[0]]
    return Origin(commit, note.path) if commit else None


def _traced(mention: Mention, note: Note, context: Context, *, verbatim: bool = False) -> Origin | None:
    history, text = context.history, context.text(note.path)
    versions = history.shared(_Versions)
    of_the_past = tells_of_the_past(text, mention.value.span)
    sentence = sentence_around(text, mention.value.span)

    def says_it(blob: str, in_like_words: bool) -> bool:
        if verbatim:
            return has_the_sentence(blob)
        old = versions.text(blob)
        return any(
            (not of_the_past or tells_of_the_past(old, span))
            and (not in_like_words or are_alike(sentence, sentence_around(old, span)))
            for span in _occurrences(mention, old)
        )

    def has_the_sentence(blob: str) -> bool:
        old = versions.text(blob)
        return any(sentence_around(old, span) == sentence for span in _occurrences(mention, old))

    commit, path = history.head, context.snapshot.resolve(note.path) or note.path
    while True:
        commit, before = versions.last_edit(commit.id, path)
        removes_it = last_name(mention.value.text) in versions.removed_names(commit.id)
        if earlier := next((parent for parent, blob in before if says_it(blob, in_like_words=removes_it)), None):
            commit = earlier
        elif source := next((each for each, blob in _sources(commit, path) if has_the_sentence(blob)), None):
            commit, path = before[0][0], source
        else:
            return Origin(commit, path) if commit.id else None


def _sources(commit: Commit, path: str) -> Iterator[tuple[str, str]]:
    """The other prose files that a commit may have moved text out of, each with its old blob. Namesakes come first."""
    name = last_name(path)
    changed = [each for each, blobs in commit.changes.items() if blobs[0] and each.endswith(_PROSE_FILES)]
    for each in sorted(changed, key=lambda each: (not each.endswith(name), bool(commit.changes[each][1]), each)):
        if each != path:
            yield each, commit.changes[each][0]


class _Versions:
    def __init__(self, history: History) -> None:
        self.text = lru_cache(maxsize=1024)(lambda blob: decode(history.read(blob) or b"").text)
        self.last_edit = cache(self._last_edit)
        self.removed_names = cache(self._removed_names)
        self._history = history

    def _removed_names(self, commit_id: str) -> frozenset[str]:
        changes = self._history.graph.by_id[commit_id].changes
        return frozenset(last_name(path) for path, (_, after) in changes.items() if not after)

    def _last_edit(self, commit_id: str, path: str) -> tuple[Commit, list[tuple[Commit, str]]]:
        """The commit that last changed a file as of another, and each of its parents with the file's blob there."""
        graph = self._history.graph
        commit = graph.last_change(graph.by_id[commit_id], path) or graph.by_id[commit_id]
        parents = (graph.by_id[parent] for parent in commit.parents)
        return commit, [(parent, graph.blob(parent, path)) for parent in parents]


def _occurrences(mention: Mention, text: str) -> Iterator[Span]:
    written = mention.value.text
    programs = {program for program, kind in RUNNERS.items() if kind == mention.kind}
    joining = "_" if mention.kind == "symbol" else "_-/" if not programs else "_-/:"
    start = text.find(written)
    while start != -1:
        end = start + len(written)
        command = text[max(start - REACH, 0) : start].rpartition("`")[2] if programs else ""
        is_whole = not _joins(text[max(start - 2, 0) : start][::-1], joining) and not _joins(
            text[end : end + 2], joining
        )
        if is_whole and (not programs or not programs.isdisjoint(command.split()[-8:])):
            yield Span(start, end)
        start = text.find(written, end)


def _joins(beside: str, joining: str) -> bool:
    """Whether the two characters beside a word, nearest first, make it part of a longer one."""
    is_word = [each.isascii() and each.isalnum() for each in beside.ljust(2)]
    return is_word[0] or (beside[:1] in tuple(joining) and is_word[1])
