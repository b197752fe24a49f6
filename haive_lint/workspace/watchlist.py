"""What the notes' lookups read in one snapshot, kept from one run to the next.

It is kept apart from the cache's tables, as plain values, since a hook reads it before any library is imported.
Like them, it changes no result.
"""

import marshal
import os
import zlib
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from haive_lint.repo.blobs import Blobs
from haive_lint.repo.git import Git
from haive_lint.repo.snapshot import Listing, Snapshot
from haive_lint.trees.present import SnapshotFiles
from haive_lint.workspace.installation import CACHE_FOLDER, own_version, packages_stamp

MOST_FILES_COMPARED = 500
"""Past this many files that differ, running every lookup again is faster than comparing them."""

_FILE = "watchlist"
_CHECKSUM_BYTES = 4


class Inputs(NamedTuple):
    """The files that decide what the notes and the settings are."""

    paths: Collection[str]
    sniffed: dict[str, str]
    """Files that would count if a function accepted their content, each with the name of that function."""
    endings: tuple[str, ...]
    starts: tuple[str, ...]
    """A file that comes or goes may count if its name ends or starts so."""
    included: tuple[str, ...]
    """The config's patterns for more notes."""


class Watchlist(NamedTuple):
    listing: Listing
    """The snapshot that it holds for."""
    absent: frozenset[str]
    """The blobs of that snapshot that this clone did not hold. It is void once one of them has been fetched."""
    not_code: frozenset[str]
    reads: dict[str, bytes]
    """See `Reads`."""
    lookups: bytes
    """The marshalled results of the lookups, which only the engine needs."""
    inputs: Inputs
    quiet_notes: int
    """How many files of notes there are, if a hook has nothing to say but that they are fine. Else 0."""

    def files(self, git: Git) -> SnapshotFiles:
        snapshot = Snapshot(git.root, git, "commit", self.listing)
        return SnapshotFiles(snapshot, Blobs(snapshot), self.not_code)


def load_watchlist(git: Git) -> Watchlist | None:
    with suppress(OSError):
        content = (git.git_dir / CACHE_FOLDER / _FILE).read_bytes()
        if content[:_CHECKSUM_BYTES] == _checksum(content[_CHECKSUM_BYTES:], git):
            listing, absent, not_code, reads, lookups, inputs, quiet_notes = marshal.loads(content[_CHECKSUM_BYTES:])
            if all(git.read_object(blob, 0) is None for blob in absent):
                return Watchlist(Listing(*listing), absent, not_code, reads, lookups, Inputs(*inputs), quiet_notes)
    return None


def save_watchlist(git: Git, watchlist: Watchlist) -> None:
    """A write that is cut short fails its checksum, and so is as good as none."""
    # marshal takes no subclass of a tuple.
    values: list[Any] = [tuple(each) if isinstance(each, tuple) else each for each in watchlist]
    data = marshal.dumps(values)
    with suppress(OSError):
        (git.git_dir / CACHE_FOLDER).mkdir(exist_ok=True)
        (git.git_dir / CACHE_FOLDER / _FILE).write_bytes(_checksum(data, git) + data)


def _checksum(data: bytes, git: Git) -> bytes:
    """Seeded so that the file of another root or another installation reads as corrupt."""
    seed = zlib.crc32(os.fsencode(f"{git.prefix} {own_version()} {packages_stamp()}"))
    return zlib.crc32(data, seed).to_bytes(_CHECKSUM_BYTES)
