"""The one model that every format is read into."""

import posixpath
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from haive_lint.model.mention import Mention
from haive_lint.model.problem import Fault
from haive_lint.model.text import FILE_START, Span, Value

LinkKind = Literal["related", "wiki", "file", "knowns"]


class Anchor(Struct, frozen=True, array_like=True):
    """The code that a note is about. Paths are as written, from the note's `base`."""

    paths: tuple[Value, ...] = ()
    symbols: tuple[Value, ...] = ()
    commit: Value | None = None
    sensor_paths: tuple[Value, ...] = ()


class Link(Struct, frozen=True, array_like=True):
    """`related` (a header entry or graph edge) and `wiki` name an id; `file` and `knowns` name a file."""

    kind: LinkKind
    target: Value
    relation: str = ""
    """A graph edge's type, such as `depends_on`. Empty for a `related_ids` entry."""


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
    mentions: tuple[Mention, ...] = ()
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

    def is_private(self, span: Span) -> bool:
        return any(block.holds(span.start) or block.overlaps(span) for block in self.private)
