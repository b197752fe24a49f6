"""All that a rule may know of one snapshot. It lasts for one request."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from msgspec import Struct

from haive_lint.formats.api import Format
from haive_lint.model.config import Config
from haive_lint.model.note import Document, Note
from haive_lint.model.reference import Reference
from haive_lint.model.store import Store
from haive_lint.model.usage import Usage
from haive_lint.references.dating.versions import Versions
from haive_lint.references.index import Index
from haive_lint.repo.cache import Cache
from haive_lint.repo.history import History
from haive_lint.repo.paths import PathIndex
from haive_lint.repo.snapshot import Snapshot
from haive_lint.symbols.sources import Sources
from haive_lint.symbols.words import is_code
from haive_lint.syntax.decoding import decode
from haive_lint.syntax.markdown import Prose, scan_markdown
from haive_lint.trees.present import SnapshotFiles
from haive_lint.trees.tree import Tree

if TYPE_CHECKING:
    from haive_lint.references.kind import Kind
    from haive_lint.tracking.tracker import Tracker

T = TypeVar("T")
Wanted = Callable[[Note, Reference], bool]


class Host(Protocol):
    """What a context takes from the request that it serves."""

    now: datetime
    cache: Cache
    formats: Mapping[str, Format]
    kinds: "Mapping[str, Kind[Any, Any]]"

    def parse(self, format: Format, path: str, data: bytes) -> Document | None: ...

    def usage_in(self, format: Format, base: str) -> Mapping[str, Usage]: ...


class Context:
    def __init__(
        self, host: Host, snapshot: Snapshot, store: Store, config: Config, read_setting: Callable[[str], bytes | None]
    ) -> None:
        """`read_setting` reads a file that the config names. For a base, it reads the head's, as it has its config."""
        self.read_setting = read_setting
        self.snapshot = snapshot
        self.store = store
        self.config = config
        self.now = host.now
        self.cache = host.cache
        self.formats = host.formats
        self.kinds = host.kinds
        self.history = History(snapshot, host.cache)
        self.sources = Sources(self.history)
        self.index = Index(store.notes)
        self.not_code = frozenset(filter(is_code, (*store.not_code, config.baseline)))
        """The files that look like code, but in which a name does not live on."""
        self.files = SnapshotFiles(snapshot, self.history, self.not_code, host.cache)
        self.tree = Tree(self.files, PathIndex([*snapshot.files, *snapshot.listing.submodules]), store)
        self.bases: Sequence[Snapshot] = ()
        """What the snapshot is being compared with, if a change is checked."""
        self.is_wanted: Wanted = lambda note, reference: True
        """Which references are being checked."""
        self._host = host
        self._shared: dict[Callable[[Context], Any], Any] = {}
        self._texts: dict[str, str] = {}

    def narrowed(self, is_wanted: Wanted, bases: Sequence[Snapshot] = ()) -> "Context":
        """Return the same snapshot, for a check of only some of its references."""
        narrow = copy(self)
        narrow.is_wanted, narrow.bases = is_wanted, bases
        return narrow

    def shared(self, compute: "Callable[[Context], T]") -> T:
        """`compute(context)`, worked out once for this snapshot: for an index over all the notes."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        result: T = self._shared[compute]
        return result

    def text(self, path: str) -> str:
        """A file's decoded text, which is what spans count in."""
        if path not in self._texts:
            self._texts[path] = decode(self.snapshot.read(path))
        return self._texts[path]

    def prose(self, note: Note) -> Prose:
        """Return the Markdown of a note's file."""
        return scan_markdown(self.text(note.path), self.store.documents[note.path].notes[0].body_start)

    def parse_like(self, note: Note, path: str, text: str) -> Document | None:
        """Another version of a note's file."""
        return self._host.parse(self.formats[note.format], path, text.encode())

    def usage_of(self, note: Note) -> Usage:
        """This machine's read counts, which may touch decay and ranking only."""
        return self._host.usage_in(self.formats[note.format], note.base).get(note.id, Usage())

    @cached_property
    def versions(self) -> Versions:
        return Versions(self.history)

    @cached_property
    def tracker(self) -> "Tracker":
        # A commit that breaks nothing follows nothing, and its hook need not import the code for it.
        from haive_lint.tracking.tracker import Tracker

        return Tracker(self.sources, self.files.holders)


class Change(Struct, frozen=True):
    """How the snapshot being checked differs from its base."""

    paths: frozenset[str]
    """Every file that was added, edited or removed."""
    removed: frozenset[str]
    notes_changed: bool
    """Whether a note's file is among them."""
    base: Snapshot
    suspects: Mapping[str, Collection[str]] = {}
    """By a note's path, the words of the references that the change writes or gives another lookup."""
