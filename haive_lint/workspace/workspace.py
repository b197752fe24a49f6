"""What lasts as long as the process: the root, its repository, the plugins, the cache and an editor's buffers."""

import os
from pathlib import Path

from haive_lint.repo.cache import SPARE_ENTRIES, Cache
from haive_lint.repo.git import Git, GitError, open_git, why_no_git
from haive_lint.repo.listing import worktree_snapshot
from haive_lint.repo.snapshot import Snapshot
from haive_lint.workspace.installation import CACHE_FOLDER, own_version
from haive_lint.workspace.plugins import load_registry
from haive_lint.workspace.root import find_root, given_root

StrPath = str | os.PathLike[str]


class Workspace:
    """Threads may share one. It holds nothing that an edit, a commit or a checkout could make untrue."""

    def __init__(
        self,
        root: StrPath | None = None,
        config_file: StrPath | None = None,
        *,
        use_cache: bool = True,
        spare_entries: int = SPARE_ENTRIES,
        git: Git | None = None,
    ) -> None:
        """`git` is the root's, if it is open."""
        self.root = find_root(Path.cwd()) if root is None else given_root(root)
        self.config_file = None if config_file is None else Path(config_file)
        self._use_cache = use_cache
        self._open_repository(git)
        # The plugins' versions are part of the main cache's seal, so the list of plugins is kept apart from it.
        self._plugin_cache = Cache(self._cache_folder(), [own_version()])
        self.registry = load_registry(self._plugin_cache)
        self._open_cache()
        self.buffers: dict[str, bytes] = {}
        """An editor's unsaved text, by its path from the root. A request sees them as they were when it began."""
        self._spare_entries = spare_entries

    def look_for_repository(self) -> bool:
        """Open the repository again if one was made or removed since. Return whether the root now has another."""
        before = self.git and self.git.git_dir
        if self.git and _nearest_dot_git(self.root) == self._dot_git:
            return False
        self._open_repository(None)
        if (self.git and self.git.git_dir) == before:
            return False
        self._open_cache()
        return True

    def on_disk(self) -> Snapshot:
        """The working tree as it is now, without the buffers."""
        return worktree_snapshot(self.root, self.git)

    def trim(self) -> None:
        """Forget what the latest request did not need, beyond a bound."""
        self.cache.trim(self._spare_entries)

    def save(self) -> None:
        self._plugin_cache.trim()
        self._plugin_cache.save()
        self.cache.save()

    def _open_repository(self, git: Git | None) -> None:
        dot_git = _nearest_dot_git(self.root)
        self.git: Git | None
        try:
            self.git, self.why_no_git = git or open_git(self.root), ""
        except GitError as error:
            self.git, self.why_no_git = None, why_no_git(error)
        self._dot_git = dot_git

    def _cache_folder(self) -> Path | None:
        return self.git.git_dir / CACHE_FOLDER if self.git and self._use_cache else None

    def _open_cache(self) -> None:
        self.cache = Cache(self._cache_folder(), (own_version(), *self.registry.versions))


def _nearest_dot_git(root: Path) -> Path | None:
    return next((folder for folder in (root, *root.parents) if os.path.lexists(folder / ".git")), None)
