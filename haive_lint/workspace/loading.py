"""Reading every note in a snapshot."""

import traceback
from collections.abc import Callable, Iterable
from functools import partial

from haive_lint.formats.api import Format
from haive_lint.formats.document import read_document, unreadable_document
from haive_lint.model.config import Config
from haive_lint.model.finding import Skipped
from haive_lint.model.note import Document, Note
from haive_lint.model.patterns import any_covers
from haive_lint.model.problem import Problem
from haive_lint.model.store import Store
from haive_lint.model.text import FILE_START
from haive_lint.repo.attributes import filters_of
from haive_lint.repo.cache import Cache, Table
from haive_lint.repo.snapshot import Snapshot
from haive_lint.workspace.claiming import Claims, claims_by_name, find_claims, find_left_out, stores_out_of_reach
from haive_lint.workspace.plugins import Registry
from haive_lint.workspace.progress import with_progress


class Loader:
    def __init__(self, registry: Registry, cache: Cache, bugs: list[str]) -> None:
        """A crash of one of our own readers adds its traceback to `bugs`."""
        self._registry = registry
        self._formats = sorted(registry.formats.values(), key=lambda format: format.catch_all)
        self._cache = cache
        self._bugs = bugs
        self._finders = [each.find for each in dict.fromkeys(registry.kinds.values()) if each.find]

    @property
    def _documents(self) -> Table[Document | None]:
        return self._cache.table("documents", Document | None)

    def store(self, snapshot: Snapshot, config: Config) -> Store:
        documents: dict[str, Document] = {}
        excluded: list[Note] = []
        unread = [_dead_link(link) for link in stores_out_of_reach(self._formats, snapshot)]
        claims = find_claims(self._formats, snapshot, config, self._cache)
        left_out = find_left_out(self._formats, claims, snapshot, config)
        claims = {
            path: each for path, each in claims.items() if left_out.keys().isdisjoint((path, snapshot.resolve(path)))
        }
        # Real files come first, so that a symlinked copy is the one left out.
        claimed = sorted(claims.items(), key=lambda claim: (snapshot.resolve(claim[0]) != claim[0], claim[0]))
        real_paths: set[str] = set()
        for path, formats in with_progress(claimed, "Reading notes"):
            real = snapshot.resolve(path)
            if _is_excluded(path, snapshot, config):
                left_out[path] = "excluded by the config"
                excluded += (format.outline(path) for format in formats[:1] if format.outline)
            elif real is None or real not in snapshot.files:
                if snapshot.kind(path) != "folder":
                    unread.append(_dead_link(path))
            elif real not in real_paths and (document := self._first_reading(snapshot, path, formats)):
                documents[path] = document
                real_paths.add(real)
        documents = self._related(documents, snapshot, config)
        for path, name in filters_of(documents.keys() - snapshot.listing.ignored, snapshot).items():
            note = documents.pop(path).notes[0]
            # git stores other text than the file holds, such as ciphertext, and no filter may be run.
            unread.append(Skipped(path, "syntax", path, f"git stores it through the filter `{name}`", note.personal))
            excluded += [outline(path)] if (outline := self._registry.formats[note.format].outline) else []
        unread = [each for each in unread if each.path not in documents]
        left_out = {path: reason for path, reason in left_out.items() if path not in documents}
        return Store(dict(sorted(documents.items())), excluded, unread, snapshot.listing.ignored, left_out)

    def document(self, snapshot: Snapshot, path: str, format: Format) -> Document | None:
        limit = format.max_bytes + 1
        try:
            return self.parse(format, path, snapshot.content_id(path, limit), lambda: snapshot.read(path, limit))
        except OSError as error:
            cause = f"the file can't be read: {error.strerror}"
        except Exception as error:
            cause = f"the {format.name} reader crashed: {type(error).__name__}: {error}"
            if format.name not in self._registry.third_party:
                self._bugs.append(traceback.format_exc())
        return unreadable_document(format, path, Problem(FILE_START, "unreadable", cause))

    def parse(self, format: Format, path: str, content_id: str, read: Callable[[], bytes]) -> Document | None:
        key = f"{format.name} {content_id} {path}"
        return self._documents.get(key, lambda: read_document(format, path, read(), self._finders))

    def claimed_by_name(self, paths: Iterable[str], snapshot: Snapshot, config: Config) -> Claims:
        """Return those of some paths that could hold notes, each with the formats to try."""
        return claims_by_name(self._formats, paths, snapshot, config)

    def _related(self, documents: dict[str, Document], snapshot: Snapshot, config: Config) -> dict[str, Document]:
        for format in self._formats:
            if format.relate:
                documents = format.relate(documents, snapshot, partial(self.document, snapshot, format=format))
        return {path: document for path, document in documents.items() if not _is_excluded(path, snapshot, config)}

    def _first_reading(self, snapshot: Snapshot, path: str, formats: list[Format]) -> Document | None:
        return next(filter(None, (self.document(snapshot, path, format) for format in formats)), None)


def _is_excluded(path: str, snapshot: Snapshot, config: Config) -> bool:
    return bool(config.exclude) and any(
        any_covers(config.exclude, each) for each in (path, snapshot.resolve(path) or path)
    )


def _dead_link(path: str) -> Skipped:
    return Skipped(path, "syntax", path, "the symlink leads to nothing inside the root")
