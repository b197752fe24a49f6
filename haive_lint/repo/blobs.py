"""The contents of files by their blobs, and the facts that are derived from them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import GenericAlias
from typing import TYPE_CHECKING, Any, TypeVar

from haive_lint.repo.git import OBJECTS_AT_ONCE
from haive_lint.repo.snapshot import Snapshot, blob_id, read_if_same

if TYPE_CHECKING:
    from haive_lint.repo.cache import Cache

T = TypeVar("T")

LARGEST_READ = 4_000_000
SUBMODULE = "submodule"
"""Stands for a submodule's blob, whichever commit it is at."""

_UNSTORED = "unstored:"
_LACKS_CONTENT = "this clone lacks the content of older files, so some moves and changes are not seen"
_REMEMBERED_BYTES = 32 * 1024 * 1024


class Blobs:
    """Reads any blob of a snapshot's repository, and the snapshot's own files that git has not stored."""

    def __init__(self, snapshot: Snapshot, cache: "Cache | None" = None) -> None:
        self.snapshot = snapshot
        self.gaps: list[str] = []
        """What is missing from this clone, and so could not be checked."""
        self.absent: set[str] = set()
        """The blobs that were asked for, and that this clone does not hold."""
        self._cache = cache
        self._fingerprints: dict[str, str] = {}
        self._facts: dict[tuple[object, ...], Any] = {}
        self._contents: dict[str, bytes] = {}
        self._content_bytes = 0

    def current_blob(self, path: str) -> str:
        """Return a name for the content of a file of the snapshot, or the empty string if there is no such file."""
        return blob_in(self.snapshot, path)

    def fingerprint(self, blob: str) -> str:
        """Return an id that depends on the content alone, even for a file that git has not stored."""
        if blob.startswith(_UNSTORED) and blob not in self._fingerprints:
            self._fingerprints[blob] = blob_id(self.read(blob) or b"")
        return self._fingerprints.get(blob, blob)

    def read(self, blob: str, path: str = "") -> bytes | None:
        """Return a blob's content, cut just past `LARGEST_READ`, or None if this clone has no such blob.

        `path` is a file that may have those very bytes, which is faster to read than git.
        """
        if blob not in self._contents:
            is_current = self.snapshot.files.get(path) == blob
            on_disk = read_if_same(self.snapshot.root, path, blob, LARGEST_READ) if is_current else None
            if (content := on_disk or next(self.read_all([blob]))) is None:
                return None
            if self._content_bytes > _REMEMBERED_BYTES:
                self._contents, self._content_bytes = {}, 0
            self._contents[blob] = content
            self._content_bytes += len(content)
        return self._contents[blob]

    def read_all(self, blobs: Sequence[str], limit: int = LARGEST_READ + 1) -> Iterator[bytes | None]:
        """Yield the contents of many blobs, each cut to `limit` bytes. None of them is kept in memory."""
        git = self.snapshot.git
        for start in range(0, len(blobs), OBJECTS_AT_ONCE):
            some = blobs[start : start + OBJECTS_AT_ONCE]
            stored = [blob for blob in some if blob and not blob.startswith((_UNSTORED, SUBMODULE))]
            contents = dict(zip(stored, git.read_objects(stored, limit), strict=True)) if git and stored else {}
            if None in contents.values():
                self.absent.update(blob for blob, content in contents.items() if content is None)
                self.gaps.append(_LACKS_CONTENT)
            yield from (contents[blob] if blob in contents else self._unstored(blob, limit) for blob in some)

    def fact(self, derive: Callable[..., T], path: str, blob: str, *arguments: object) -> T | None:
        """Return `derive(path, content, *arguments)`, or None if there is no content to read.

        `derive` must be pure. Its result is cached under all of its inputs, as the type that it is annotated to return.
        """
        inputs = (derive, path, blob, *arguments)
        if inputs not in self._facts:
            self._facts[inputs] = self._derived(derive, path, blob, arguments) if blob else None
        fact: T | None = self._facts[inputs]
        return fact

    def facts_of_all(self, derive: Callable[[bytes, str], T], blobs: Mapping[str, str], argument: str) -> dict[str, T]:
        """Return, by path, each true `derive(content, argument)` of some files. They share one entry of the cache."""

        def compute() -> dict[str, T]:
            facts = ((path, derive(self.read(blob) or b"", argument)) for path, blob in blobs.items())
            return {path: fact for path, fact in facts if fact}

        if self._cache is None or not blobs:
            return compute()
        table = self._cache.table(
            f"facts-{derive.__name__}", GenericAlias(dict, (str, derive.__annotations__["return"]))
        )
        inputs = "\0".join((argument, *blobs, *map(self.fingerprint, blobs.values())))
        facts: dict[str, T] | None = table.find(key := blob_id(inputs.encode(errors="surrogatepass")))
        if facts is None:
            facts = compute()
            if self.absent.isdisjoint(blobs.values()):
                table.put(key, facts)
        return facts

    def _derived(self, derive: Callable[..., T], path: str, blob: str, arguments: tuple[object, ...]) -> T | None:
        def compute() -> T | None:
            return None if (content := self.read(blob, path)) is None else derive(path, content, *arguments)

        if self._cache is None:
            return compute()
        table = self._cache.table(f"fact-{derive.__name__}", derive.__annotations__["return"])
        key = f"{self.fingerprint(blob)} {path} {arguments}"
        # What this clone lacks today it may hold tomorrow, so that answer is not kept.
        return table.get(key, compute) if key in table or self.read(blob, path) is not None else None

    def _unstored(self, blob: str, limit: int) -> bytes | None:
        if not blob.startswith(_UNSTORED):
            return b"" if blob else None
        try:
            return self.snapshot.read(blob.removeprefix(_UNSTORED), limit)
        except OSError:
            return None


def blob_in(snapshot: Snapshot, path: str) -> str:
    if path in snapshot.files:
        return snapshot.files[path] or _UNSTORED + path
    return SUBMODULE if path in snapshot.listing.submodules else ""
