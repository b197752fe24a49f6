"""Results of pure functions, kept between runs. Deleting or corrupting it changes no result."""

import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import DecodeError, Raw, msgpack

T = TypeVar("T")

_SPARE_ENTRIES = 5000
_CHECKSUM_BYTES = 4


class Table(Generic[T]):
    """Values of one type. A key must name everything its value depends on, such as a blob id."""

    def __init__(self, kind: type[T], stored: dict[bytes, Raw]) -> None:
        self._decoder = msgpack.Decoder(kind)
        self._stored = stored
        self._used: dict[bytes, T] = {}
        self._has_absorbed = False

    def get(self, key: str, compute: Callable[[], T]) -> T:
        name = _as_bytes(key)
        if name not in self._used:
            try:
                self._used[name] = self._decoder.decode(self._stored[name])
            except (KeyError, DecodeError):
                self._stored.pop(name, None)
                self._used[name] = compute()
        return self._used[name]

    def __contains__(self, key: str) -> bool:
        name = _as_bytes(key)
        return name in self._used or name in self._stored

    def __len__(self) -> int:
        return len(self._stored) + len(self._used)

    def additions(self) -> dict[bytes, Raw]:
        added = {}
        for name, value in self._used.items():
            # A value that holds an undecodable file name is computed afresh each run.
            with suppress(UnicodeEncodeError, OverflowError):
                if name not in self._stored:
                    added[name] = Raw(msgpack.encode(value))
        return added

    def absorb(self, entries: dict[bytes, Raw]) -> None:
        self._stored |= entries
        self._has_absorbed |= bool(entries)

    def encoded(self) -> bytes | None:
        """What to store, or None if this run added nothing. Unused entries leave oldest first."""
        added = self.additions()
        if not added and not self._has_absorbed:
            return None
        unused = [name for name in self._stored if name not in self._used]
        kept = [*unused[-_SPARE_ENTRIES:], *(name for name in self._used if name in self._stored)]
        return msgpack.encode({name: self._stored[name] for name in kept} | added)


class Cache:
    """Named tables in one folder. With no folder, it remembers for one run only."""

    def __init__(self, folder: Path | None = None, versions: Iterable[str] = ()) -> None:
        self._folder = folder
        self._seed = zlib.crc32(_as_bytes("\n".join([*versions, *_own_source_stamps()]))) if folder else 0
        self._tables: dict[str, Table[Any]] = {}
        self._waiting: dict[str, dict[bytes, Raw]] = {}

    def table(self, name: str, kind: Any) -> Table[Any]:
        """The table `name`, whose values are of the type `kind`: any type that msgspec can decode."""
        if name not in self._tables:
            self._tables[name] = Table(kind, self._load(name))
            self._tables[name].absorb(self._waiting.pop(name, {}))
        return self._tables[name]

    def additions(self) -> bytes:
        """What this process has computed, for another's `absorb`."""
        return msgpack.encode({name: table.additions() for name, table in self._tables.items()})

    def absorb(self, additions: bytes) -> None:
        for name, entries in msgpack.decode(additions, type=dict[str, dict[bytes, Raw]]).items():
            if name in self._tables:
                self._tables[name].absorb(entries)
            else:
                self._waiting.setdefault(name, {}).update(entries)

    def save(self) -> None:
        if self._folder is None:
            return
        for name, table in self._tables.items():
            if (data := table.encoded()) is None:
                continue
            draft = self._folder / f"{name}.{os.getpid()}.tmp"
            with suppress(OSError):
                try:
                    self._folder.mkdir(parents=True, exist_ok=True)
                    draft.write_bytes(self._checksum(data) + data)
                    draft.replace(self._folder / name)
                finally:
                    draft.unlink(missing_ok=True)

    def _load(self, name: str) -> dict[bytes, Raw]:
        if self._folder is None:
            return {}
        with suppress(OSError, DecodeError):
            content = memoryview((self._folder / name).read_bytes())
            data = content[_CHECKSUM_BYTES:]
            if content[:_CHECKSUM_BYTES] == self._checksum(data):
                return msgpack.decode(data, type=dict[bytes, Raw])
        return {}

    def _checksum(self, data: bytes | memoryview) -> bytes:
        """Seeded with the versions, so another version's file reads as corrupt."""
        return zlib.crc32(data, self._seed).to_bytes(_CHECKSUM_BYTES)


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _own_source_stamps() -> Iterable[str]:
    """Two revisions installed from git can share a version number, so the files themselves say which this is."""
    for folder, _, names in sorted(os.walk(os.path.dirname(__file__))):
        for name in sorted(names):
            if name.endswith(".py"):
                status = os.stat(os.path.join(folder, name))
                yield f"{name} {status.st_size} {status.st_mtime_ns}"
