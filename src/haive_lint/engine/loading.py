"""Reading every note in a snapshot."""

import traceback
from collections.abc import Iterable, Iterator

from haive_lint.cache import Cache
from haive_lint.engine.plugins import Registry
from haive_lint.formats.api import Format
from haive_lint.formats.decoding import decode
from haive_lint.formats.document import read_document, unreadable_document
from haive_lint.globs import covers
from haive_lint.model.config import Config
from haive_lint.model.finding import Skipped
from haive_lint.model.note import Document, Note
from haive_lint.model.problem import Problem
from haive_lint.model.store import Store
from haive_lint.model.text import FILE_START
from haive_lint.progress import with_progress
from haive_lint.repo.snapshot import Snapshot

_SNIFFED_BYTES = 64 * 1024


class Loader:
    def __init__(self, registry: Registry, cache: Cache, bugs: list[str]) -> None:
        """A crash of one of our own readers adds its traceback to `bugs`."""
        self._registry = registry
        self._formats = sorted(registry.formats.values(), key=lambda format: format.catch_all)
        self._cache = cache
        self._bugs = bugs

    def store(self, snapshot: Snapshot, config: Config) -> Store:
        documents: dict[str, Document] = {}
        excluded: list[Note] = []
        unread: list[Skipped] = []
        # Real files come first, so that a symlinked copy is the one left out.
        claimed = self._confirmed(dict(self._claimed(snapshot.files, snapshot, config)), snapshot)
        claimed.sort(key=lambda each: (each[0] in snapshot.listing.symlinks, each[0]))
        real_paths: set[str] = set()
        for path, formats in with_progress(claimed, "Reading notes"):
            real = snapshot.resolve(path)
            if config.exclude and (covers(config.exclude, path) or covers(config.exclude, real or path)):
                excluded += (format.outline(path) for format in formats[:1] if format.outline)
            elif real is None or real not in snapshot.files:
                if snapshot.kind(path) != "folder":
                    unread.append(Skipped(path, "syntax", path, "the symlink leads to no file inside the root"))
            elif real not in real_paths and (document := self._first_reading(snapshot, path, formats)):
                documents[path] = document
                real_paths.add(real)
        return Store(dict(sorted(documents.items())), excluded, unread)

    def document(self, snapshot: Snapshot, path: str, format: Format) -> Document | None:
        limit = format.max_bytes + 1
        try:
            key = f"{format.name} {snapshot.content_id(path, limit)} {path}"
            table = self._cache.table("documents", Document | None)
            document: Document | None = table.get(key, lambda: read_document(format, path, snapshot.read(path, limit)))
            return document
        except OSError as error:
            cause = f"the file can't be read: {error.strerror}"
        except Exception as error:
            cause = f"the {format.name} reader crashed: {type(error).__name__}: {error}"
            if format.name not in self._registry.third_party:
                self._bugs.append(traceback.format_exc())
        return unreadable_document(format, path, Problem(FILE_START, "unreadable", cause))

    def could_hold_notes(self, paths: Iterable[str], snapshot: Snapshot, config: Config) -> bool:
        return any(self._claimed(paths, snapshot, config))

    def _first_reading(self, snapshot: Snapshot, path: str, formats: list[Format]) -> Document | None:
        return next(filter(None, (self.document(snapshot, path, format) for format in formats)), None)

    def _confirmed(self, claimed: dict[str, list[Format]], snapshot: Snapshot) -> list[tuple[str, list[Format]]]:
        """The claims that are left once each format has seen its files together."""

        def start_of(path: str) -> str:
            try:
                return decode(snapshot.read(path, _SNIFFED_BYTES)).text
            except OSError:
                return ""

        for path, formats in claimed.items():
            formats[:] = [each for each in formats if not each.could_start or self._could_start(each, path, snapshot)]
        for format in self._formats:
            if format.owned and (paths := sorted(path for path, formats in claimed.items() if format in formats)):
                own = format.owned(paths, start_of)
                for path in paths:
                    if path not in own:
                        claimed[path].remove(format)
        return [(path, formats) for path, formats in claimed.items() if formats]

    def _could_start(self, format: Format, path: str, snapshot: Snapshot) -> bool:
        def look() -> bool:
            return format.could_start is None or format.could_start(path, snapshot.read(path, _SNIFFED_BYTES))

        blob = snapshot.files.get(snapshot.resolve(path) or path)
        try:
            return bool(self._cache.table("starts", bool).get(f"{format.name} {blob} {path}", look) if blob else look())
        except OSError:
            return False

    def _claimed(self, paths: Iterable[str], snapshot: Snapshot, config: Config) -> Iterator[tuple[str, list[Format]]]:
        endings = ("",) if config.include else tuple({ending for each in self._formats for ending in each.endings})
        for path in [path for path in paths if path.lower().endswith(endings)]:
            included = bool(config.include) and covers(config.include, path)
            formats = [each for each in self._formats if (included and each.catch_all) or _claims(each, path, snapshot)]
            if formats:
                yield path, formats


def _claims(format: Format, path: str, snapshot: Snapshot) -> bool:
    try:
        return path.lower().endswith(format.endings) and format.claims(path, snapshot.files)
    except Exception:
        # One format that can't make up its mind about a name must not stop the others.
        return False
