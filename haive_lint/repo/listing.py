"""Taking a snapshot of the working tree, the index or a commit."""

import os
import stat
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from haive_lint.repo.git import Git
from haive_lint.repo.revisions import pending_parents
from haive_lint.repo.snapshot import Listing, Snapshot, read_if_same

EXECUTABLE_MODE = "100755"
_SYMLINK_MODE = "120000"
_SUBMODULE_MODE = "160000"
_EMPTY_BLOBS = {
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
}
# Read even where it is git-ignored, as personal memories are.
_MEMORY_FOLDER = ".ai/memories"
_NEVER_WALKED = {".git", ".hg", ".svn", ".venv", "__pycache__", "node_modules"}


def commit_snapshot(git: Git, commit: str | None) -> Snapshot:
    """A commit's files, by its id. None gives the empty tree that comes before a first commit."""
    listing = _commit_listing(git, commit) if commit else Listing({})
    return Snapshot(git.root, git, "commit", listing, (commit,) if commit else ())


def index_snapshot(git: Git) -> Snapshot:
    """What a commit would hold now."""
    return Snapshot(git.root, git, "index", _index_listing(git), pending_parents(git))


def staged_listings(git: Git) -> tuple[Listing, Listing]:
    """Return the files of HEAD and those that a commit would hold now. It is faster than listing each by itself."""
    options = ("--cached", "-z", "--no-abbrev", "--no-renames", "--relative")
    records = git.records("diff-index", *options, "HEAD", "--")
    changes = {path: record[1:].split(" ") for record, path in zip(records[::2], records[1::2], strict=True)}
    head = _index_listing(git, [blob for _, _, _, blob, _ in changes.values()])
    before = _listing(
        [f"{mode} {blob} 0\t{path}" for path, (mode, _, blob, _, _) in changes.items() if int(mode)], 7, 2
    )
    files = {path: blob for path, blob in head.files.items() if path not in changes} | dict(before.files)
    symlinks, submodules = head.symlinks.difference(changes), head.submodules.difference(changes)
    executables = head.executables.difference(changes) | before.executables
    return Listing(files, symlinks | before.symlinks, submodules | before.submodules, executables), head


def worktree_snapshot(root: Path, git: Git | None, *, ignored_memories: bool = True) -> Snapshot:
    """The files on disk that git tracks, or that `git add` would take on this machine."""
    if git is None:
        return _folder_snapshot(root)
    records = git.records("ls-files", "-z", "--stage", "-v")
    index = _listing([record[2:] for record in records], blob_at=7, after_blob=2)
    # Under `core.ignoreStat` git assumes that files are unchanged, and marks them with a small letter.
    assumed = (record.partition("\t")[2] for record in records if record[0] == "h")
    # Unlike `diff-files`, this leaves out a file that was only touched, as all are in a copy of a clone.
    dirty = [path for path in _ask_about_disk(git, "ls-files", "--modified") if path not in index.submodules]
    dirty += (path for path in assumed if path in index.files and read_if_same(root, path, index.files[path]) is None)
    untracked = set(git.records("ls-files", "-z", "--others", "--exclude-standard"))
    memories = _memories_on_disk(root, [*index.files, *untracked]) if ignored_memories else ()
    ignored = frozenset(path for path in memories if path not in index.files and path not in untracked)
    untracked |= ignored
    nested_repositories = {path for path in untracked if path.endswith("/")}
    on_disk = _disk_listing(root, [*dirty, *sorted(untracked - nested_repositories)])
    files = dict(index.files)
    for path in dirty:
        files.pop(path, None)
    executables = index.executables.difference(dirty) | on_disk.executables
    # Where the file system keeps no executable bit, git goes by the index.
    if executables != index.executables and git.ask("config", "--bool", "core.fileMode") == "false":
        executables = index.executables
    listing = Listing(
        {**files, **on_disk.files},
        index.symlinks.difference(dirty) | on_disk.symlinks,
        index.submodules.union(path[:-1] for path in nested_repositories),
        executables,
        frozenset(untracked),
        ignored,
    )
    return Snapshot(root, git, "worktree", listing, pending_parents(git))


def _ask_about_disk(git: Git, *command: str) -> list[str]:
    return git.records(*command, "-z", environment=git.without_filters())


def _memories_on_disk(root: Path, known_paths: list[str]) -> Iterator[str]:
    """Every file in the root's store, and in any other of which git knows a part."""
    bases = {"", *(path[: path.index("/.ai/") + 1] for path in known_paths if "/.ai/" in path)}
    for folder in sorted(base + _MEMORY_FOLDER for base in bases):
        if (root / folder).resolve() == root / folder:
            yield from _walk(root, f"{folder}/")


def _folder_snapshot(root: Path) -> Snapshot:
    everything = Snapshot(root, None, "worktree", _disk_listing(root, _walk(root, "")))
    ignored = [
        path
        for path in everything.files
        if f"/{_MEMORY_FOLDER}/" not in f"/{path}" and everything.is_ignored(path, as_file=True)
    ]
    return everything.with_changes(dict.fromkeys(ignored))


# A base and the history both ask for HEAD. Only an id may be passed, since what a name means can change.
@lru_cache(maxsize=2)
def _commit_listing(git: Git, commit_id: str) -> Listing:
    return _listing(git.records("ls-tree", "-r", "-z", commit_id), blob_at=12)


def _index_listing(git: Git, new_blobs: Iterable[str] | None = None) -> Listing:
    """`git add --intent-to-add` lists a file as empty. `new_blobs` are those that HEAD lacks, if they are known."""
    listing = _listing(git.records("ls-files", "-z", "--stage"), blob_at=7, after_blob=2)
    if _EMPTY_BLOBS.isdisjoint(listing.files.values() if new_blobs is None else new_blobs):
        return listing
    only_announced = set(_ask_about_disk(git, "diff-files", "--relative", "--name-only", "--diff-filter=A"))
    return listing._replace(files={path: blob for path, blob in listing.files.items() if path not in only_announced})


def _listing(records: list[str], blob_at: int, after_blob: int = 0) -> Listing:
    """Records are `MODE ... ID ...<tab>PATH` with fixed widths, and slicing them is several times faster."""
    special = [record for record in records if not record.startswith("100644")]
    symlinks, submodules, executables = (
        frozenset(record.partition("\t")[2] for record in special if record.startswith(mode))
        for mode in (_SYMLINK_MODE, _SUBMODULE_MODE, EXECUTABLE_MODE)
    )
    blobs = [record for record in records if not record.startswith(_SUBMODULE_MODE)] if submodules else records
    tab = blobs[0].index("\t") if blobs else 0
    path, blob = slice(tab + 1, None), slice(blob_at, tab - after_blob)
    return Listing({record[path]: record[blob] for record in blobs}, symlinks, submodules, executables)


def _disk_listing(root: Path, paths: Iterable[str]) -> Listing:
    files, symlinks, executables, real_folders = {}, set(), set(), {}
    for path in paths:
        file = os.path.join(root, path)
        folder = os.path.normpath(os.path.dirname(file))
        if folder not in real_folders:
            real_folders[folder] = os.path.realpath(folder) == folder
        if not real_folders[folder]:
            continue
        try:
            mode = os.lstat(file).st_mode
        except OSError:
            continue
        if stat.S_ISLNK(mode):
            symlinks.add(path)
        elif not stat.S_ISREG(mode):
            continue
        elif mode & stat.S_IXUSR:
            executables.add(path)
        files[path] = ""
    return Listing(files, frozenset(symlinks), executables=frozenset(executables))


def _walk(root: Path, folder: str) -> Iterator[str]:
    pending = [folder]
    while pending:
        folder = pending.pop()
        try:
            entries = list(os.scandir(root / folder))
        except OSError:
            continue
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield folder + entry.name
            elif entry.name not in _NEVER_WALKED:
                pending.append(f"{folder}{entry.name}/")
