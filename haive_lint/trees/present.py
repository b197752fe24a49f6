"""The files of a snapshot, for a tree."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from haive_lint.repo.blobs import Blobs, blob_in
from haive_lint.repo.snapshot import PathKind, Snapshot, read_if_same
from haive_lint.symbols.words import LARGEST_SEARCHED, is_code, words_in

if TYPE_CHECKING:
    from haive_lint.repo.cache import Cache

_FEW_WORDS = 20
"""Up to this many words, a substring search is faster than splitting each file's list of words."""


class SnapshotFiles:
    def __init__(
        self, snapshot: Snapshot, blobs: Blobs, not_code: Collection[str], cache: "Cache | None" = None
    ) -> None:
        """`not_code` are the files, such as notes, in which a name does not live on."""
        self.blobs = blobs
        self.snapshot = snapshot
        self._not_code = not_code
        self._cache = cache
        self._resolve, self._kind = lru_cache(None)(snapshot.resolve), lru_cache(None)(snapshot.kind)
        self._expected: set[bytes] = set()
        self._is_postponing = False
        self._holders: dict[bytes, list[str]] = {}

    def blob(self, path: str) -> str:
        return blob_in(self.snapshot, path)

    def resolve(self, path: str) -> str | None:
        return self._resolve(path)

    def kind(self, path: str) -> PathKind:
        return self._kind(path)

    def links(self) -> Collection[str]:
        return self.snapshot.listing.symlinks | self.snapshot.listing.submodules

    def is_searched(self, path: str) -> bool:
        return is_code(path) and path not in self._not_code

    def is_tracked(self, path: str) -> bool:
        """Without git, every file counts."""
        return path not in self.snapshot.listing.untracked

    @contextmanager
    def postponing_searches(self) -> Iterator[None]:
        """Meanwhile a search for new words finds nothing. The next real search covers them all in one pass."""
        self._is_postponing = True
        try:
            yield
        finally:
            self._is_postponing = False

    def holders(self, words: Sequence[str]) -> Iterable[str]:
        wanted = [word.encode() for word in words]
        if not all(word in self._holders for word in wanted):
            if self._is_postponing:
                self._expected.update(wanted)
                return ()
            self._search(self._expected.union(wanted) - self._holders.keys())
            self._expected.clear()
        rarest, *others = sorted((self._holders[word] for word in wanted), key=len)
        return sorted(set(rarest).intersection(*others)) if others else rarest

    def _search(self, words: set[bytes]) -> None:
        holders = defaultdict(list)
        spaced = {b" %b " % word: word for word in words} if len(words) <= _FEW_WORDS else {}
        for path, held in self._words_by_path.items():
            for word in (
                [spaced[each] for each in spaced if each in held] if spaced else words.intersection(held.split())
            ):
                holders[word].append(path)
        self._holders |= {word: holders[word] for word in words}

    @cached_property
    def _words_by_path(self) -> dict[str, bytes]:
        """Each file's distinct words, with a space before and after each."""
        assert self._cache, "only a partial tree is searched without a cache"
        blobs, table = self.blobs, self._cache.table("words", bytes)
        by_path = {path: self.blob(path) for path in self.snapshot.paths if self.is_searched(path)}
        unread = {blob: path for path, blob in by_path.items() if blobs.fingerprint(blob) not in table}
        for blob, content in self._contents(unread):
            # What this clone lacks today it may hold tomorrow, so that answer is not kept.
            if content is not None:
                table.put(blobs.fingerprint(blob), b" %b " % b" ".join(set(words_in(content))))
        return {path: table.find(blobs.fingerprint(blob)) or b"" for path, blob in by_path.items()}

    def _contents(self, paths_by_blob: dict[str, str]) -> Iterator[tuple[str, bytes | None]]:
        """Yield some blobs with their contents. A working file that has the very bytes is faster to read than git."""
        others = []
        for blob, path in paths_by_blob.items():
            content = read_if_same(self.snapshot.root, path, blob, LARGEST_SEARCHED)
            if content is None:
                others.append(blob)
            else:
                yield blob, content
        yield from zip(others, self.blobs.read_all(others, LARGEST_SEARCHED), strict=True)
