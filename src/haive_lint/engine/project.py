"""One run's surroundings: the root, its repository, the plugins, the cache and the clock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from haive_lint.cache import Cache
from haive_lint.engine.config import find_config, find_root, parse_config
from haive_lint.engine.loading import Loader
from haive_lint.engine.plugins import load_registry
from haive_lint.errors import UsageError
from haive_lint.model.config import Config
from haive_lint.repo.git import Git, GitError, open_git
from haive_lint.repo.listing import worktree_snapshot
from haive_lint.repo.snapshot import Snapshot
from haive_lint.repo.writing import read_working_file
from haive_lint.rules.api import Context
from haive_lint.version import __version__

StrPath = str | os.PathLike[str]


class Project:
    def __init__(self, root: Path, config_file: Path | None, now: datetime, use_cache: bool, may_fork: bool) -> None:
        self.root = root
        self.now = now
        self.registry = load_registry()
        self.bugs: list[str] = []
        self.remarks: list[str] = []
        self.git: Git | None = None
        self.why_no_git = ""
        try:
            self.git = open_git(root)
        except GitError as error:
            self.why_no_git = "this is not a git repository" if "not a git repository" in str(error) else str(error)
        self.prefix = self.git.prefix if self.git else ""
        folder = self.git.git_dir / "haive-lint" if self.git and use_cache else None
        self.cache = Cache(folder, (__version__, *self.registry.versions))
        self.loader = Loader(self.registry, self.cache, self.bugs, may_fork)
        self._config_file = config_file

    def require_git(self, purpose: str) -> Git:
        if self.git is None:
            raise UsageError(f"{purpose} needs git, but {self.why_no_git}")
        return self.git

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
            if self._config_file:
                return parse_config(str(self._config_file), self._config_file.read_bytes(), self.registry)
            return find_config(lambda path: self.read(snapshot, path), self.registry)
        except OSError as error:
            raise UsageError(f"the config {error.filename} can't be read: {error.strerror}") from error

    def context(self, snapshot: Snapshot | None = None, config: Config | None = None) -> Context:
        """The notes of a snapshot, by default the working tree, with all that a rule needs to judge them."""
        snapshot = snapshot or worktree_snapshot(self.root, self.git)
        config = config or self.config(snapshot)
        store = self.loader.store(snapshot, config)
        return Context(snapshot, store, config, self.now, self.cache, partial(self.read, snapshot))

    def context_like(self, other: Context, snapshot: Snapshot) -> Context:
        """Another snapshot under the same settings, so that only the files differ."""
        store = self.loader.store(snapshot, other.config)
        return Context(snapshot, store, other.config, self.now, self.cache, other.read_setting)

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


@contextmanager
def open_project(
    root: StrPath | None = None,
    config: StrPath | None = None,
    now: datetime | None = None,
    cache: bool = True,
    may_fork: bool = False,
) -> Iterator[Project]:
    """The cache is saved on leaving. Only the command forks, since a library must not fork its caller."""
    if root is not None and not os.path.isdir(root):
        raise UsageError(f"the root {root} is not a folder")
    now = now or datetime.now(UTC)
    project = Project(
        find_root(Path.cwd()) if root is None else Path(root).resolve(),
        None if config is None else Path(config),
        now if now.tzinfo else now.replace(tzinfo=UTC),
        cache,
        may_fork,
    )
    yield project
    project.cache.save()
