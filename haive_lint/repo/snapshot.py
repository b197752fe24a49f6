"""The files of a working tree, an index or a commit, behind one interface."""

import os
import posixpath
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Literal, NamedTuple

from haive_lint.model.patterns import Pattern
from haive_lint.repo.git import Git
from haive_lint.repo.ignores import IgnoreRules

Source = Literal["worktree", "index", "commit"]
PathKind = Literal["file", "folder", "missing", "outside", "submodule"]

_MOST_LINK_HOPS = 40


class Listing(NamedTuple):
    files: Mapping[str, str]
    """Each file and symlink with git's blob id, which is empty where the content is not known to be git's."""
    symlinks: frozenset[str] = frozenset()
    submodules: frozenset[str] = frozenset()
    executables: frozenset[str] = frozenset()
    untracked: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    """The untracked files that are listed though git ignores them, and so exist on this machine only."""


class Snapshot:
    """Paths are from the root, with `/`, and exact in letter case on any file system.

    A snapshot never changes: a file on disk is read once, so an edit in the middle of a request is not seen.
    """

    def __init__(
        self,
        root: Path,
        git: Git | None,
        source: Source,
        listing: Listing,
        commits: tuple[str, ...] = (),
        overlay: Mapping[str, bytes] | None = None,
    ) -> None:
        self.root = root
        self.git = git
        self.prefix = git.prefix if git else ""
        self.source = source
        self.listing = listing
        self.files = listing.files
        self.commits = commits
        """Where its history starts: the commit itself, or the parents of the commit it would become."""
        self._overlay = overlay or {}
        self._from_disk: dict[tuple[str, int | None], bytes] = {}

    def read(self, path: str, limit: int | None = None) -> bytes:
        """A file's bytes, at most `limit`. Symlinks are followed inside the root only. Raises OSError."""
        real = self.resolve(path)
        if real is None or real not in self.files:
            raise FileNotFoundError(2, "no such file inside the root", path)
        return self._content(real, limit)

    def content_id(self, path: str, limit: int | None = None) -> str:
        """Names the very bytes that `read` gives, unlike a blob id, which is the same under any `core.autocrlf`."""
        real = self.resolve(path) or path
        if self.source != "worktree" and (blob := self.files.get(real)):
            return blob
        return blob_id(self.read(path, limit))

    def resolve(self, path: str) -> str | None:
        """The normal form of a path, with symlinks followed; None if it leaves the root. The root is empty."""
        if path in self.files and path not in self.listing.symlinks:
            return path
        for _ in range(_MOST_LINK_HOPS):
            path = posixpath.normpath(path)
            if path == ".." or path.startswith(("/", "../")):
                return None
            link = next((each for each in _with_parents(path) if each in self.listing.symlinks), None)
            if link is None:
                return "" if path == "." else path
            target = self._content(link, None).decode(errors="surrogateescape")
            path = posixpath.join(posixpath.dirname(link), target) + path[len(link) :]
        return None

    def kind(self, path: str) -> PathKind:
        """What a path is. `submodule` means inside one, where nothing is known."""
        real = self.resolve(path)
        if real is None:
            return "outside"
        if real in self.files:
            return "file"
        if not real or real in self.listing.submodules or self._holds_anything(real):
            return "folder"
        return "submodule" if any(each in self.listing.submodules for each in _with_parents(real)) else "missing"

    def exists(self, path: str) -> bool:
        return self.kind(path) in ("file", "folder")

    def under(self, folder: str) -> list[str]:
        """Every file below a folder, in order."""
        real = self.resolve(folder)
        if not real:
            return [] if real is None else self.paths
        return self.paths[bisect_left(self.paths, f"{real}/") : bisect_left(self.paths, f"{real}0")]

    def matching(self, pattern: str, *, extended: bool = False) -> Iterator[str]:
        """The files that a glob matches, in order. With `extended`, `[a-z]` and `{a,b}` count too."""
        rest, below = self._below_its_folder(pattern, extended)
        return (path for path, relative in below if rest.matches(relative))

    def files_named(self, pattern: str) -> Iterator[str]:
        """The files that a file's path, a folder or a glob stands for, with symlinks followed."""
        kind = self.kind(pattern)
        if kind == "file":
            yield self.resolve(pattern) or pattern
        elif kind == "folder":
            yield from self.under(pattern)
        elif not Pattern(pattern).is_literal:
            rest, below = self._below_its_folder(pattern, extended=True)
            yield from (path for path, relative in below if rest.covers(relative))

    def _below_its_folder(self, pattern: str, extended: bool) -> tuple[Pattern, Iterator[tuple[str, str]]]:
        """A glob's folder may be a symlink, so the rest of it is matched from where that leads."""
        folder = Pattern(pattern).folder
        real = self.resolve(folder)
        skipped = len(real) + 1 if real else 0
        return Pattern(pattern[len(folder) :], extended), ((path, path[skipped:]) for path in self.under(folder))

    def is_tracked(self, path: str) -> bool:
        real = path if path in self.files else self.resolve(path)
        return self.git is not None and real in self.files and real not in self.listing.untracked

    def is_ignored(self, path: str, *, as_file: bool = False) -> bool:
        """Whether a tracked `.gitignore` covers the path. A missing one could be a folder too, unless `as_file`."""
        return self._ignore_rules.cover(self.prefix + posixpath.normpath(path), as_file)

    def changed_from(self, other: "Snapshot") -> frozenset[str]:
        """Return the paths that were added or removed, or whose content or mode may differ."""
        theirs, relinked = other.files, self.listing.symlinks ^ other.listing.symlinks
        differing = [path for path, blob in self.files.items() if not blob or theirs.get(path) != blob]
        submodules = self.listing.submodules ^ other.listing.submodules
        modes = self.listing.executables ^ other.listing.executables
        return frozenset((*differing, *(theirs.keys() - self.files.keys()), *submodules, *relinked, *modes))

    def with_changes(self, changes: Mapping[str, bytes | None]) -> "Snapshot":
        """This snapshot with some files replaced, added or (for None) removed. Nothing is written."""
        written = {path: content for path, content in changes.items() if content is not None}
        files = {path: blob for path, blob in self.files.items() if path not in changes} | dict.fromkeys(written, "")
        listing = self.listing._replace(files=files, symlinks=self.listing.symlinks - changes.keys())
        changed = Snapshot(self.root, self.git, self.source, listing, self.commits, {**self._overlay, **written})
        changed._from_disk = self._from_disk
        return changed

    def with_buffers(self, buffers: Mapping[str, bytes]) -> "Snapshot":
        """This snapshot as it would be if an editor saved its buffers."""
        saved = {
            real: content
            for path, content in buffers.items()
            if (real := self.resolve(path)) and (real in self.files or not self.is_ignored(real, as_file=True))
        }
        if self.git and (unlisted := sorted(saved.keys() - self.files.keys())):
            # Only git knows this machine's own excludes.
            for path in self.git.records("ls-files", "-z", "-o", "--ignored", "--exclude-standard", "--", *unlisted):
                saved.pop(path, None)
        changed = self.with_changes(saved)
        changed.listing = changed.listing._replace(
            untracked=self.listing.untracked | (saved.keys() - self.files.keys())
        )
        return changed

    def has_crlf_from_checkout(self, path: str) -> bool:
        """Whether a file's CRLF line ends are ones that git does not store, as under `core.autocrlf`."""
        real = self.resolve(path) or path
        # git leaves the line ends alone in a file that it already holds with CRLF.
        if (
            not self.git
            or self.source != "worktree"
            or b"\r\n" in (self.git.read_object(f":{self.prefix}{real}") or b"")
        ):
            return False
        if self.files[real]:
            return True
        hashed = partial(
            self.git.run, "hash-object", "--stdin", stdin=self.read(real), environment=self.git.without_filters()
        )
        return hashed(f"--path={real}") != hashed("--no-filters")

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self.files)

    def _holds_anything(self, folder: str) -> bool:
        prefix = f"{folder}/"
        first = bisect_left(self.paths, prefix)
        if first < len(self.paths) and self.paths[first].startswith(prefix):
            return True
        return any(submodule.startswith(prefix) for submodule in self.listing.submodules)

    def _content(self, path: str, limit: int | None) -> bytes:
        if path in self._overlay:
            return self._overlay[path][:limit]
        blob = self.files[path]
        if self.source == "worktree":
            try:
                return self._read_once(path, limit)
            except FileNotFoundError:
                # A sparse checkout leaves a file out of the folder, but not out of the project.
                if not blob:
                    raise
        content = self.git.read_object(blob, limit) if self.git else None
        if content is None:
            raise FileNotFoundError(2, "this clone does not hold its content", path)
        return content

    def _read_once(self, path: str, limit: int | None) -> bytes:
        if (path, None) in self._from_disk:
            return self._from_disk[path, None][:limit]
        if (path, limit) in self._from_disk:
            return self._from_disk[path, limit]
        content = _read_from_disk(os.path.join(self.root, path), path in self.listing.symlinks, limit)
        return self._from_disk.setdefault((path, limit if len(content) == limit else None), content)

    @cached_property
    def _ignore_rules(self) -> IgnoreRules:
        return IgnoreRules(self._gitignore_in)

    def _gitignore_in(self, folder_from_top: str) -> bytes | None:
        path = f"{folder_from_top}.gitignore"
        if self.git and not path.startswith(self.prefix):
            return self.git.read_object(f"{self.commits[0] if self.source == 'commit' else ''}:{path}")
        path = path.removeprefix(self.prefix)
        counts = self.is_tracked(path) if self.git else path in self.files
        return self._content(path, None) if counts and path not in self.listing.symlinks else None


def blob_id(content: bytes) -> str:
    # Loading OpenSSL would add a tenth to the time of a hook that has nothing to hash.
    from hashlib import sha1

    return sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def read_if_same(root: Path, path: str, blob: str, limit: int | None = None) -> bytes | None:
    """Return a working file's content, if it is exactly a blob's and no longer than `limit`."""
    try:
        content = _read_from_disk(os.path.join(root, path), False, limit)
    except OSError:
        return None
    return content if blob_id(content) == blob else None


def _with_parents(path: str) -> Iterator[str]:
    """The folders above a path from the top down, then the path."""
    end = path.find("/")
    while end != -1:
        yield path[:end]
        end = path.find("/", end + 1)
    yield path


def _read_from_disk(file: str, is_symlink: bool, limit: int | None) -> bytes:
    # Under `core.symlinks=false`, git writes a link as a plain file that holds its target.
    if is_symlink and os.path.islink(file):
        return os.fsencode(os.readlink(file).replace(os.sep, "/"))
    with open(file, "rb", opener=_open_no_link) as stream:
        return stream.read(limit if limit is not None and os.fstat(stream.fileno()).st_size > limit else -1)


def _open_no_link(file: str, flags: int) -> int:
    return os.open(file, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))
