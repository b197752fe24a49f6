"""The interface of a rule, built in or not."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any, TypeVar

from msgspec import Struct

from haive_lint.cache import Cache
from haive_lint.formats.decoding import decode
from haive_lint.model.config import Config
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Severity, Skip
from haive_lint.model.store import Store
from haive_lint.repo.history import History
from haive_lint.repo.snapshot import Snapshot

T = TypeVar("T")


class Context:
    """Everything that a rule may know beside the note it is checking."""

    def __init__(
        self,
        snapshot: Snapshot,
        store: Store,
        config: Config,
        now: datetime,
        cache: Cache,
        read_setting: Callable[[str], bytes | None],
    ) -> None:
        """`read_setting` reads a file that the config names. For a base, it reads the head's, as it has its config."""
        self.read_setting = read_setting
        self.snapshot = snapshot
        self.store = store
        self.config = config
        self.now = now
        self.cache = cache
        self.history = History(snapshot, cache)
        self._shared: dict[Callable[[Context], Any], Any] = {}
        self._texts: dict[str, str] = {}

    def shared(self, compute: "Callable[[Context], T]") -> T:
        """`compute(context)`, worked out once for this snapshot: for an index over all the notes."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        result: T = self._shared[compute]
        return result

    def text(self, path: str) -> str:
        """A file's decoded text, which is what spans count in."""
        if path not in self._texts:
            self._texts[path] = decode(self.snapshot.read(path)).text
        return self._texts[path]


class Change(Struct, frozen=True):
    """How the snapshot being checked differs from its base."""

    paths: frozenset[str]
    """Every file that was added, edited or removed."""
    removed: frozenset[str]
    notes_changed: bool
    """Whether a note's file is among them."""
    base: Snapshot


class Example(Struct, frozen=True, kw_only=True):
    """A small repository's story. Each step maps paths to their text, or to None to delete them."""

    good: Mapping[str, str]
    """The first commit, in which the rule finds nothing."""
    bad: Mapping[str, str | None]
    """What the second commit changes, after which the rule finds something."""
    fixed: Mapping[str, str | None] = {}
    """Every file that `--fix --unsafe-fixes` then changes. Empty if the rule has no fix for this."""
    now: str = "2026-03-10"


def is_readable(note: Note) -> bool:
    return note.readable


def is_live(note: Note) -> bool:
    return note.readable and not note.retired


def is_current(note: Note) -> bool:
    """Live, and making claims about the code as it is today."""
    return is_live(note) and not note.historical


def always(note: Note) -> bool:
    return True


def when_any_note_changes(note: Note, change: Change, context: Context) -> bool:
    return change.notes_changed


def when_it_changes(note: Note, change: Change, context: Context) -> bool:
    return note.path in change.paths


class Rule(Struct, frozen=True, kw_only=True):
    name: str
    severity: Severity
    summary: str
    """One line that says what it finds."""
    manual: str
    """Markdown: why it matters, how it knows, and what the fix does."""
    examples: tuple[Example, ...]
    check: Callable[[Note, Context], Iterable[Problem | Skip]] | None = None
    """Finds problems in one note. Faults that a reader filed under this rule's name are added to them."""
    advise: Callable[[Problem, Note, Context], Problem] | None = None
    """Adds what is costly to work out, such as suggestions and a fix. Called only for problems that are shown."""
    applies: Callable[[Note], bool] = is_live
    affected: Callable[[Note, Change, Context], bool] | None = None
    """Whether a change to other files could give this note a new problem. It only saves time."""
    affected_by_edit: Callable[[Note, Change, Context], bool] | None = None
    """The same, for a change that edits the note's own file too."""
    parses_code: bool = False
    """Its work is slow and cached, so a first run does it on another core."""
    calendar: bool = False
    """Its verdict depends on the date, so no change is blamed for it."""
