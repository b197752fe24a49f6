"""What happened before a snapshot."""

import posixpath
import sys
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from haive_lint.model.patterns import Pattern
from haive_lint.repo.blobs import SUBMODULE, Blobs
from haive_lint.repo.cache import Cache, Table
from haive_lint.repo.commit_graph import CommitGraph
from haive_lint.repo.commits import Changes, Commit, read_changes, read_commits
from haive_lint.repo.git import GitError, decode_path
from haive_lint.repo.listing import commit_snapshot
from haive_lint.repo.paths import PathIndex
from haive_lint.repo.snapshot import Listing, Snapshot

SHALLOW = (
    "this clone is shallow, so history is missing and older moves and changes are not seen; "
    "run `git fetch --unshallow` (or set `fetch-depth: 0`)"
)


class History(Blobs):
    """The past of one snapshot. Making one costs nothing: git is asked only when a question needs it."""

    def __init__(self, snapshot: Snapshot, cache: Cache) -> None:
        super().__init__(snapshot, cache)
        self.cache = cache
        self.remarks: list[str] = []
        self._for_this_request = Cache()

    @property
    def available(self) -> bool:
        return bool(self.commits)

    @property
    def is_shallow(self) -> bool:
        """If so, the oldest commit seems to add every file."""
        return self.snapshot.git is not None and self.snapshot.git.is_shallow

    @cached_property
    def is_complete(self) -> bool:
        """False for a partial clone, which may gain the content of older files later."""
        git = self.snapshot.git
        return git is not None and not any((git.common_dir / "objects" / "pack").glob("*.promisor"))

    @property
    def prefix(self) -> str:
        """Where the root lies in the repository. Paths start there, so a cache key that holds one needs it."""
        return self.snapshot.prefix

    def table(self, name: str, kind: Any) -> Table[Any]:
        """Return a table for answers about commits. It is not saved in a clone that may gain more history later."""
        is_final = self.is_complete and not self.is_shallow
        return (self.cache if is_final else self._for_this_request).table(name, kind)

    @cached_property
    def commits(self) -> list[Commit]:
        """Every commit behind the snapshot: newest first, and never a parent before its child."""
        git = self.snapshot.git
        if git is None or not self.snapshot.commits:
            return []
        if self.is_shallow:
            self.gaps.append(SHALLOW)
        try:
            return read_commits(git, self.snapshot.commits, self.cache)
        except GitError as error:
            self.gaps.append(f"history can't be read, so moves and changes are not seen: {error}")
            return []

    @cached_property
    def head(self) -> Commit:
        """The snapshot as a commit with no id, whose changes are those not committed yet."""
        git, files = self.snapshot.git, self.snapshot.files
        parents = self.snapshot.commits if self.available else ()
        listing = commit_snapshot(git, parents[0]).listing if git and parents else Listing({})
        before, submodules = listing.files, self.snapshot.listing.submodules
        changes = {path: (blob, "") for path, blob in before.items() if path not in files}
        changes |= dict.fromkeys(listing.submodules - submodules, (SUBMODULE, ""))
        changes |= dict.fromkeys(submodules - listing.submodules, ("", SUBMODULE))
        for path, blob in files.items():
            if blob != before.get(path):
                changes[path] = before.get(path, ""), self.current_blob(path)
        no_longer_executable = sorted(listing.executables - self.snapshot.listing.executables)
        return Commit("", parents, sys.maxsize, sys.maxsize, "", "", changes, no_longer_executable)

    @cached_property
    def graph(self) -> CommitGraph:
        """The commits and `head`."""
        return CommitGraph([self.head, *self.commits])

    @cached_property
    def paths(self) -> PathIndex:
        """Every file and folder there has been."""
        return PathIndex(self.graph.touching)

    def find(self, prefix: str) -> Commit | None:
        """The one commit in this history whose id starts so."""
        prefix = prefix.strip().lower()
        found = [commit for commit in self.commits if commit.id.startswith(prefix)] if len(prefix) >= 4 else []
        return found[0] if len(found) == 1 else None

    def as_of(self, moment: datetime) -> Commit | None:
        """Where this branch stood at a moment. None before its first commit."""
        latest = moment.timestamp()
        return next((commit for commit in self.graph.first_parents(self.head) if commit.time <= latest), None)

    def touching(self, path: str) -> list[Commit]:
        """The commits that added, edited or deleted a file, newest first. Merges and `head` are left out."""
        return [commit for commit in self.graph.touching.get(path, ()) if commit.id and not commit.is_merge]

    def blob(self, commit: Commit | None, path: str) -> str:
        """Names a file's content for `read` and `fingerprint`. Empty if there is no such file. No commit means now."""
        return self.graph.blob(commit, path) if commit and commit.id else self.current_blob(path)

    def content(self, commit: Commit, path: str) -> bytes | None:
        return self.read(self.blob(commit, path))

    def changes(self, parent: Commit, child: Commit) -> Changes:
        """What differs between a commit and any one of its parents."""
        git = self.snapshot.git
        if child.parents[0] == parent.id or git is None:
            return child.changes
        if child.id:
            table = self.cache.table("merges", Changes)
            key = f"{git.prefix} {parent.id} {child.id}"
            changes: Changes = table.get(key, lambda: read_changes(git, parent.id, child.id))
            return changes
        before = commit_snapshot(git, parent.id).files
        pairs = ((path, (before.get(path, ""), self.current_blob(path))) for path in {**before, **self.snapshot.files})
        return {path: blobs for path, blobs in pairs if blobs[0] != blobs[1]}

    def files_with_word(self, commit: Commit, word: str) -> list[str]:
        """The files that may hold a word. For `head`, every file with uncommitted changes is among them."""
        git, searched = self.snapshot.git, commit.id or next(iter(commit.parents), "")

        def search() -> list[str]:
            if git is None or not searched or not word.isprintable():
                return []
            found = git.ask("grep", "-lwFz", "-e", word, searched, "--")
            return [record.partition(":")[2] for record in (found or "").split("\0")[:-1]]

        table = self.cache.table("holders", list[str])
        paths = set(table.get(f"{self.prefix} {searched} {word}", search) if self.is_complete else search())
        return sorted(paths if commit.id else (paths | commit.changes.keys()) & self.snapshot.files.keys())

    def ever_named(self, path: str) -> list[str]:
        """Every file there has been that a path names: itself, those below it, or those that it matches as a glob."""
        if path in self.graph.touching:
            return [path, *self.paths.under(path)]
        pattern = Pattern(path)
        if pattern.is_literal:
            return self.paths.under(path)
        return list(filter(pattern.covers, self.paths.under(pattern.folder[:-1])))

    def files_at(self, commit: Commit, path: str) -> Iterator[str]:
        """The files that a file's path, a folder or a glob named at a commit."""
        return (each for each in self.ever_named(path) if self.blob(commit, each))

    def resolve(self, commit: Commit, path: str) -> str | None:
        """Return where a path led at a commit, or None if it left the root. A path into a submodule ends there."""
        path = posixpath.normpath(path)
        for end in (at for at, character in enumerate(path) if character == "/"):
            # Only a link or a submodule can have a blob and still have something below it.
            if path[:end] in self.graph.touching and (blob := self.blob(commit, path[:end])):
                target = posixpath.join(posixpath.dirname(path[:end]), decode_path(self.read(blob) or b""))
                path = path[:end] if blob == SUBMODULE else posixpath.normpath(target + path[end:])
                break
        return None if path == ".." or path.startswith(("/", "../")) else "" if path == "." else path

    def existed(self, commit: Commit, path: str) -> bool:
        return any(self.files_at(commit, path))
