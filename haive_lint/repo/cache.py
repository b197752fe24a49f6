"""Results of pure functions, kept between runs. Deleting or corrupting it changes no result."""

import os
import threading
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import DecodeError, Raw, msgpack

T = TypeVar("T")

SPARE_ENTRIES = 5000
_SPARE_BYTES = 64 * 1024 * 1024
_CHECKSUM_BYTES = 4


class Table(Generic[T]):
    """Values of one type. A key must name everything its value depends on, such as a blob id.

    Threads may share a table: at worst two of them compute the same value.
    """

    def __init__(self, kind: type[T], stored: dict[bytes, Raw]) -> None:
        self._decoder = msgpack.Decoder(kind)
        self._stored = stored
        self._used: dict[bytes, T] = {}
        self._used_before: dict[bytes, T] = {}
        self.is_unsaved = False

    def get(self, key: str, compute: Callable[[], T]) -> T:
        name, used = _as_bytes(key), self._used
        if name not in used:
            used[name] = self._recall(name, compute)
        return used[name]

    def find(self, key: str) -> T | None:
        """Return the value that is kept under a key, or None."""
        name = _as_bytes(key)
        if name not in self._used and name in self._stored:
            self._used[name] = self._used_before.get(name) or self._decoder.decode(self._stored[name])
        return self._used.get(name)

    def put(self, key: str, value: T) -> None:
        self._used[_as_bytes(key)] = value

    def __contains__(self, key: str) -> bool:
        name = _as_bytes(key)
        return name in self._used or name in self._stored

    def _additions(self) -> dict[bytes, Raw]:
        added = {}
        for name, value in self._used.copy().items():
            # A value that holds an undecodable file name is computed afresh each run.
            with suppress(UnicodeEncodeError, OverflowError):
                if name not in self._stored:
                    added[name] = Raw(msgpack.encode(value))
        return added

    def trim(self, spare_entries: int) -> None:
        """Keep what was used since the last trim, and the latest of the rest."""
        added, stored, used = self._additions(), self._stored.copy(), self._used.copy()
        self._used_before, self._used = used, {}
        if added:
            unused = [name for name in reversed(stored) if name not in used][:spare_entries]
            fitting = bisect_right(list(accumulate(len(stored[name]) for name in unused)), _SPARE_BYTES)
            kept = [*reversed(unused[:fitting]), *(name for name in used if name in stored)]
            self._stored = {name: stored[name] for name in kept} | added
            self.is_unsaved = True

    def encoded(self) -> bytes:
        return msgpack.encode(self._stored)

    def _recall(self, name: bytes, compute: Callable[[], T]) -> T:
        if name in (before := self._used_before):
            return before[name]
        try:
            return self._decoder.decode(self._stored[name])
        except (KeyError, DecodeError):
            self._stored.pop(name, None)
        return compute()


class Cache:
    """Named tables in one folder. With no folder, it remembers only while the process lives."""

    def __init__(self, folder: Path | None = None, versions: Iterable[str] = ()) -> None:
        self.is_kept = folder is not None
        self._folder = folder
        self._seed = zlib.crc32(_as_bytes("\n".join(versions)))
        self._tables: dict[str, Table[Any]] = {}
        self._lock = threading.Lock()

    def table(self, name: str, kind: Any) -> Table[Any]:
        """The table `name`, whose values are of the type `kind`: any type that msgspec can decode."""
        if name not in self._tables:
            self._tables.setdefault(name, Table(kind, self._load(name)))
        return self._tables[name]

    def trim(self, spare_entries: int = SPARE_ENTRIES) -> None:
        with self._lock:
            for table in self._tables.copy().values():
                table.trim(spare_entries)

    def save(self) -> None:
        """Write the tables as they stood at the last trim."""
        for name, table in self._tables.copy().items():
            if self._folder is None or not table.is_unsaved:
                continue
            data, table.is_unsaved = table.encoded(), False
            draft = self._folder / f"{name}.{os.getpid()}.{threading.get_ident()}.tmp"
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
