"""A project as one request sees it: the workspace, with that request's clock, remarks and snapshots."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path

from haive_lint.errors import UsageError
from haive_lint.formats.api import Format
from haive_lint.model.config import Config
from haive_lint.model.note import Document
from haive_lint.model.store import Store
from haive_lint.model.usage import Usage
from haive_lint.references.context import Context
from haive_lint.repo.git import Git
from haive_lint.repo.listing import worktree_snapshot
from haive_lint.repo.snapshot import Snapshot, blob_id
from haive_lint.repo.writing import read_working_file
from haive_lint.syntax.dates import moment_or_now
from haive_lint.workspace.config import find_config, parse_config
from haive_lint.workspace.loading import Loader
from haive_lint.workspace.workspace import StrPath, Workspace


class Project:
    def __init__(self, workspace: Workspace, now: datetime | None = None, on_disk: Snapshot | None = None) -> None:
        """`on_disk` is a listing of the working tree that the caller already has, and knows to be recent enough."""
        self.root = workspace.root
        self.git = workspace.git
        self.why_no_git = workspace.why_no_git
        self.prefix = self.git.prefix if self.git else ""
        self.cache = workspace.cache
        self.registry = workspace.registry
        self.formats = self.registry.formats
        self.kinds = self.registry.kinds
        self.now = moment_or_now(now)
        self.bugs: list[str] = []
        self.remarks: list[str] = []
        self.loader = Loader(self.registry, self.cache, self.bugs)
        self.hides_personal = False
        """Whether to act as if there were no personal notes, so that not even an error message names one."""
        self._workspace = workspace
        self._on_disk = on_disk
        self._buffers = workspace.buffers.copy()
        self._usage: dict[tuple[str, str], dict[str, Usage]] = {}

    def require_git(self, purpose: str) -> Git:
        if self.git is None:
            raise UsageError(f"{purpose} needs git, but {self.why_no_git}")
        return self.git

    def working_tree(self, *, ignored_memories: bool = True) -> Snapshot:
        on_disk = self._on_disk or worktree_snapshot(self.root, self.git, ignored_memories=ignored_memories)
        return on_disk.with_buffers(self._buffers) if self._buffers else on_disk

    def parse(self, format: Format, path: str, data: bytes) -> Document | None:
        return self.loader.parse(format, path, blob_id(data), lambda: data)

    def usage_in(self, format: Format, base: str) -> Mapping[str, Usage]:
        if format.read_usage and (format.name, base) not in self._usage:
            self._usage[format.name, base] = {}
            try:
                self._usage[format.name, base] = format.read_usage(base, partial(read_working_file, self.root))
            except UsageError as error:
                self.remarks.append(str(error))
        return self._usage.get((format.name, base), {})

    def read(self, snapshot: Snapshot, path: str) -> bytes | None:
        """A file of settings. One that was never added counts, with a remark, for anything but a commit."""
        if snapshot.kind(path) == "file":
            return snapshot.read(path)
        data = None if snapshot.source == "commit" else read_working_file(self.root, path)
        if data is not None and snapshot.source == "index":
            self.remarks.append(f"{path} counts here, but git does not track it, so it will not in a push or in CI")
        return data

    def config(self, snapshot: Snapshot) -> Config:
        try:
            if file := self._workspace.config_file:
                return parse_config(str(file), file.read_bytes(), self.registry)
            return find_config(lambda path: self.read(snapshot, path), self.registry)
        except OSError as error:
            raise UsageError(f"the config {error.filename} can't be read: {error.strerror}") from error

    def context(self, snapshot: Snapshot | None = None, config: Config | None = None) -> Context:
        """The notes of a snapshot, by default the working tree, with all that a rule needs to judge them."""
        snapshot = snapshot or self.working_tree()
        config = config or self.config(snapshot)
        return Context(self, snapshot, self._store(snapshot, config), config, partial(self.read, snapshot))

    def context_like(self, other: Context, snapshot: Snapshot) -> Context:
        """Another snapshot under the same settings, so that only the files differ."""
        return Context(self, snapshot, self._store(snapshot, other.config), other.config, other.read_setting)

    def from_root(self, path: StrPath) -> str:
        """A path that the user gave: from the current folder if that is in the project, else from the root."""
        here = Path.cwd().resolve()
        starts = (here,) if here.is_relative_to(self.root) else (here, self.root)
        for start in starts:
            given = Path(os.path.normpath(start / path))
            for spelling in (given, given.parent.resolve() / given.name, given.resolve()):
                if spelling.is_relative_to(self.root):
                    return spelling.relative_to(self.root).as_posix()
        raise UsageError(f"{path} is outside the root, {self.root}")

    def _store(self, snapshot: Snapshot, config: Config) -> Store:
        store = self.loader.store(snapshot, config)
        return store.mapped(lambda note: note, keep=lambda note: not note.personal) if self.hides_personal else store


@contextmanager
def request_to(workspace: Workspace, now: datetime | None = None, on_disk: Snapshot | None = None) -> Iterator[Project]:
    try:
        yield Project(workspace, now, on_disk)
    finally:
        workspace.trim()


@contextmanager
def open_project(
    root: StrPath | None = None,
    config: StrPath | None = None,
    now: datetime | None = None,
    cache: bool = True,
) -> Iterator[Project]:
    """A workspace for one request. The cache is saved on leaving."""
    workspace = Workspace(root, config, use_cache=cache)
    yield Project(workspace, now)
    if cache:
        workspace.trim()
        workspace.save()
