"""When a note came to say what it says, through renames of its file and through merges."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from haive_lint.code.file_moves import FileMoves
from haive_lint.code.languages import ending_of
from haive_lint.code.names import has_word
from haive_lint.code.shuffle import stem_of
from haive_lint.code.sources import Sources
from haive_lint.formats.header import find_header
from haive_lint.model.note import Note
from haive_lint.model.text import Value
from haive_lint.repo.commits import Commit
from haive_lint.repo.graph import Edge
from haive_lint.repo.history import History
from haive_lint.rules.api import Context

LOST_COMMIT = (
    "an `anchor.commit` is not in this branch's history, as after a squash or a rebase, "
    "so its code is followed from the last commit where the anchor resolved"
)
_BIRTH_MARK = re.compile(r"^(?:id|created_at):.*\d:\d\d.*|^id:.*", re.MULTILINE)
_MOST_FORMER_NAMES = 200


class Version(Struct, frozen=True):
    """A note's file as one commit left it."""

    commit: Commit
    path: str
    text: str
    is_first: bool = False

    @property
    def header(self) -> str:
        header = find_header(self.text)
        return header.content.of(self.text) if header else self.text

    @property
    def body(self) -> str:
        header = find_header(self.text)
        return self.text[header.body_start :] if header else self.text

    def anchored(self, key: str) -> list[str]:
        """Its anchor's `paths` or `symbols`."""
        from haive_lint.formats.tree import as_values, find
        from haive_lint.formats.yaml import YamlError, parse_yaml

        header = find_header(self.text)
        try:
            root = parse_yaml(self.text, header.content) if header else None
        except YamlError:
            return []
        return [value.text for value in as_values(find(root, "anchor", key))]


class Start(Struct, frozen=True):
    commit: Commit | None
    """None if the note is older than the first commit."""
    exact: bool
    version: Version


def oldest_version(note: Note, context: Context, is_same: Callable[[Version, Version], bool]) -> Version:
    """Walk back while `is_same(older, newer)` holds. History must be available."""
    history = context.history
    sources, path = history.shared(Sources), context.snapshot.resolve(note.path) or note.path
    commit, text = history.head, sources.text(history.current_blob(path)) or ""
    while True:
        newer = Version(history.graph.last_change(commit, path) or commit, path, text)
        parents = (history.graph.by_id[each] for each in newer.commit.parents)
        earlier = [each for parent in parents if (each := _version_in(history, (parent, newer.commit), newer))]
        older = next((each for each in earlier if is_same(each, newer)), None)
        if older is None:
            return Version(newer.commit, path, text, is_first=not earlier)
        commit, path, text = older.commit, older.path, older.text


def anchored_at(note: Note, value: Value, context: Context) -> Start:
    """The commit whose code the author saw when an anchor's value was written."""
    history = context.history
    version = oldest_version(note, context, lambda older, _: has_word(older.header, value.text))
    named = history.find(note.anchor.commit.text) if note.anchor.commit else None
    if note.anchor.commit and note.anchor.commit.text.strip() and not named and not history.is_shallow:
        history.remarks.append(LOST_COMMIT)
    if not version.is_first:
        return Start(version.commit, False, version)
    if named:
        return Start(named, True, version)
    if not version.commit.id and not context.snapshot.is_tracked(note.path) and note.created:
        return Start(history.as_of(note.created), False, version)
    return Start(version.commit, False, version)


def _version_in(history: History, edge: Edge, newer: Version) -> Version | None:
    sources, parent = history.shared(Sources), edge[0]
    if blob := history.blob(parent, newer.path):
        return Version(parent, newer.path, sources.text(blob) or "")
    marks = set(_BIRTH_MARK.findall(newer.header))
    for path, blob in _former_names(history, edge, newer.path):
        older = Version(parent, path, sources.text(blob) or "")
        if older.body.split() == newer.body.split() or marks.intersection(_BIRTH_MARK.findall(older.header)):
            return older
    return None


def _former_names(history: History, edge: Edge, path: str) -> Iterator[tuple[str, str]]:
    shuffle = history.shared(FileMoves).shuffle(edge)
    namesakes = shuffle.removed_by_stem.get(stem_of(path), [])
    others = [each for each in shuffle.removed if ending_of(each) == ending_of(path)][:_MOST_FORMER_NAMES]
    return ((each, shuffle.removed[each]) for each in (*namesakes, *others))
