"""The one model that every format is read into."""

import posixpath
from bisect import bisect_right
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from haive_lint.model.problem import Fault
from haive_lint.model.reference import Reference, Start
from haive_lint.model.text import FILE_START, Span, Value

LinkKind = Literal["related", "wiki", "file", "knowns", "memory"]

LINKED = "linked"
"""The kind of a file that no tool loads, and that agents are only sent to read. It never has an error."""


class Anchor(Struct, frozen=True, array_like=True):
    """The code that a note is about. Paths are as written, from the note's `base`."""

    paths: tuple[Value, ...] = ()
    symbols: tuple[Value, ...] = ()
    commit: Value | None = None
    sensor_paths: tuple[Value, ...] = ()


class Link(Struct, frozen=True, array_like=True):
    """`related` (a header entry or graph edge) and `wiki` name an id; `file` and `knowns` name a file.

    `memory` names another of Serena's memories.
    """

    kind: LinkKind
    target: Value
    relation: str = ""
    """A graph edge's type, such as `depends_on`. Empty for a `related_ids` entry."""

    @property
    def reference(self) -> Reference:
        if self.kind == "file":
            return Reference("path", self.target, "link")
        if self.kind == "memory":
            return Reference("memory", self.target, "wiki")
        return Reference("path" if self.kind == "knowns" else "id", self.target, self.kind)


class Passage(Struct, frozen=True, array_like=True, gc=False):
    """What a person reviews and an agent is handed: a short note whole, or some twenty lines of a long one."""

    span: Span
    line: int
    end_line: int
    headings: tuple[str, ...] = ()
    """The headings that it stands under, outermost first."""


class Note(Struct, frozen=True, array_like=True):
    """One memory, instruction file, learning, task or graph node."""

    path: str
    format: str
    id: str
    kind: str
    span: Span = FILE_START
    """Where a finding about the whole note points: its id, if that is written anywhere."""
    key: str = ""
    """What stays the same when the file moves or the id changes."""
    store: str = ""
    """Ids are unique, and links by id resolve, within one store. Empty if the id is only a label."""
    base: str = ""
    """The folder that the note's paths start from, with a trailing `/`; empty for the root."""
    title: str = ""
    body: str = ""
    """The prose, less its private blocks."""
    body_start: int = 0
    status: str = ""
    tags: tuple[str, ...] = ()
    anchor: Anchor = Anchor()
    links: tuple[Link, ...] = ()
    mentions: tuple[Reference, ...] = ()
    """The references found in its prose."""
    load_globs: tuple[Value, ...] = ()
    """The files for which an agent loads this note, from its `base`."""

    created: datetime | None = None
    verified: datetime | None = None
    last_read: datetime | None = None
    expires: datetime | None = None

    readable: bool = True
    container: bool = False
    """It stands for a file of many notes and carries that file's faults, but is nothing to read."""
    retired: bool = False
    stale: bool = False
    personal: bool = False
    historical: bool = False
    """It tells of the past, so what it names need not exist today."""
    instruction: bool = False
    always_loaded: bool = False
    decays: bool = False

    fields: dict[str, Value] = {}
    """The header's top-level scalar values, by key."""
    extra: dict[str, Any] = {}
    """What only one format has, as JSON data."""
    faults: tuple[Fault, ...] = ()
    prose: Span | None = None
    """The Markdown that is its own. The loader adds `mentions` and `passages` from it."""
    passages: tuple[Passage, ...] = ()

    tools: tuple[str, ...] = ()
    """The agents that read it where it lies."""
    globs_at_any_depth: bool = True
    """Whether a load glob with no `/` matches below its `base` too."""
    imports: tuple[Value, ...] = ()
    """The `@path`s in it that a tool replaces with their files."""
    imported: tuple[str, ...] = ()
    """If a tool starts following imports here: every file that it reaches."""
    skill_folder: str | None = None
    plugin_folder: str | None = None
    """Set if it is shipped in a plugin, and so speaks to other projects."""
    generated_from: tuple[str, ...] = ()
    source: Span | None = None
    """For an entry that has no Markdown, such as a graph's node, the part of its file that holds it."""

    @property
    def references(self) -> list[Reference]:
        return [*self.declared, *self.mentions]

    @property
    def declared(self) -> list[Reference]:
        """The references that its format declares, in whichever field."""
        anchor = self.anchor
        glob_start: Start = "" if self.globs_at_any_depth else "project"
        return [
            *[Reference("path", value, "anchor") for value in anchor.paths],
            *[Reference("path", value, "sensor") for value in anchor.sensor_paths],
            *[Reference("symbol", value, "anchor") for value in anchor.symbols],
            *[Reference("path", value, "load-glob", start=glob_start) for value in self.load_globs],
            *[link.reference for link in self.links],
        ]

    @property
    def anchored_paths(self) -> list[str]:
        return [self.from_root(value.text) for value in self.anchor.paths]

    def passage_at(self, offset: int) -> Passage | None:
        """The passage that holds a place in the file. The first one stands for the header too."""
        index = bisect_right(self.passages, offset, key=lambda passage: passage.span.start)
        return self.passages[max(index - 1, 0)] if self.passages else None

    def span_of(self, field: str) -> Span:
        return self.fields[field].span if field in self.fields else self.span

    def written(self, field: str) -> str:
        return self.fields[field].text if field in self.fields else ""

    def from_root(self, path: str) -> str:
        """One of the note's paths, in normal form and from the root."""
        return posixpath.normpath(posixpath.join(self.base, path))


class Suppression(Struct, frozen=True, array_like=True):
    """One rule named in an ignore comment."""

    rule: Value
    comment: Span
    scope: Span | None
    """The line it covers; None for the whole file."""
    subject: str | None = None


class Document(Struct, frozen=True, array_like=True):
    """A file as read. It holds at least one note."""

    path: str
    notes: tuple[Note, ...]
    suppressions: tuple[Suppression, ...] = ()
    generated: tuple[Span, ...] = ()
    """Text that a tool writes, and that no fix may touch."""
    private: tuple[Span, ...] = ()
    reviews: tuple[Value, ...] = ()
    """Its `reviewed` comments, each with its timestamp."""

    def is_private(self, span: Span) -> bool:
        return any(block.holds(span.start) or block.overlaps(span) for block in self.private)


def is_readable(note: Note) -> bool:
    return note.readable


def is_live(note: Note) -> bool:
    return note.readable and not note.retired


def is_current(note: Note) -> bool:
    """Live, and making claims about the code as it is today."""
    return is_live(note) and not note.historical
