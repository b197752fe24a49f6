"""The interface of a format, built in or not."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from importlib import import_module
from typing import Any

from msgspec import Struct

from haive_lint.model.fix import Edit
from haive_lint.model.note import Document, Note
from haive_lint.model.text import Span
from haive_lint.model.usage import Usage
from haive_lint.repo.snapshot import Snapshot

MEGABYTE = 1024 * 1024
CONSTITUTION, SUGGESTIONS, REQUEST = "constitution", "suggestions", "request"
"""The kinds of the blocks around a briefing."""


ReadFile = Callable[[str], bytes | None]
"""Reads a file on disk by its path from the root, even one that git ignores."""

Relate = Callable[[Mapping[str, Document], Snapshot, Callable[[str], Document | None]], dict[str, Document]]
"""From all of a snapshot's documents, and a way to read another file in this format, to all of them again."""


class Pick(Struct, frozen=True):
    """A note for a briefing, and why."""

    note: Note
    reason: str


class Reads(Struct, frozen=True):
    """That some notes of one format were shown to a reader."""

    notes: Sequence[Note]
    strong_matches: Sequence[Note]
    """Those that hold most of what the reader asked for."""
    now: datetime


class Format(Struct, frozen=True, kw_only=True):
    name: str
    endings: tuple[str, ...]
    """How the lower-cased names of its files end. No other file is offered to `claims`."""
    starts: tuple[str, ...] = ()
    """How the names of its other files start, if some have no fixed ending."""
    claims: Callable[[str, Container[str]], bool]
    """Whether a path could be one of its files, given every path in the snapshot."""
    read: Callable[[str, str], Document]
    """From a path and its decoded text. It must be pure, because its result is cached."""
    recognises: Callable[[str, str], bool] | None = None
    """For names that other tools use too: whether the text is this format's. The text may be cut or damaged."""
    could_start: Callable[[str, bytes], bool] | None = None
    """For a format that claims very many files: whether one that starts so is worth reading. The answer is cached."""
    owned: Callable[[Sequence[str], Callable[[str], str]], Container[str]] | None = None
    """For files known by the company they keep: which claimed paths are its own, given the start of any's text."""
    outline: Callable[[str], Note] | None = None
    """What the path alone says of a note. It stands in for a file that can't be read."""
    json_schema: Callable[[], dict[str, Any]] | None = None
    starter: Callable[[datetime], dict[str, str]] | None = None
    """The files of a new, valid store, by path, as of a moment. `init --format` writes them."""
    max_bytes: int = 2 * MEGABYTE
    catch_all: bool = False
    """It yields to any other format that takes the file, and takes the files that `include` adds."""
    left_out: Callable[[Sequence[str], Snapshot], Mapping[str, str]] | None = None
    """Which claimed paths are not to be checked, such as another project's files, each with the reason."""
    relate: Relate | None = None
    """Adds what depends on other files, such as imports. It runs for every snapshot, so it must be quick."""
    signs: tuple[str, ...] = ()
    """The names of any other files whose coming or going changes what `relate` adds."""
    configuration: Callable[[str, str], Span | None] | None = None
    """From a path and its text, the part that sets up a tool. No output shows more of it than a value at fault."""

    record_review: Callable[[Note, str, datetime], Sequence[Edit | None]] | None = None
    """The edits to a note's text that say it is still true. A None among them means that they can't be made."""
    mark_stale: Callable[[Note, str, str], Sequence[Edit | None]] | None = None
    """The edits that mark a note stale, for a reason."""
    read_usage: Callable[[str, ReadFile], dict[str, Usage]] | None = None
    """The read counts of the notes with one `base`, by id. Raises UsageError if they are damaged."""
    record_reads: Callable[[Reads, ReadFile], dict[str, bytes]] | None = None
    """The files as the owning tool would leave them after some reads, by path."""

    trust: Callable[[Note, Usage, timedelta], str] | None = None
    """The label of a sound note in a briefing, given how long nobody has attended to it. By default `trusted`."""
    briefing_text: Callable[[Note], str] | None = None
    """What a reader is shown of a note, if that is more than its body."""
    is_briefed: Callable[[Note, datetime], bool] | None = None
    """Whether a note may be picked for a briefing at a moment."""
    opening_blocks: Callable[[Note, str], Iterable[Pick]] | None = None
    """What a note of the kind `constitution` puts around a briefing for a task."""
    standing_picks: Callable[[Sequence[Note]], Iterable[Pick]] | None = None
    """Which of its notes hold whatever the task is."""


def lazily(module: str, name: str) -> Callable[..., Any]:
    """A function that is imported at its first call. A run with a warm cache then never pays for a reader."""

    def call(*arguments: object) -> Any:
        return getattr(import_module(module), name)(*arguments)

    return call
