"""Reading commits and what each one changed."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from haive_lint.repo.blobs import SUBMODULE
from haive_lint.repo.cache import Cache
from haive_lint.repo.git import Git
from haive_lint.repo.listing import EXECUTABLE_MODE

Changes = dict[str, tuple[str, str]]
"""Paths from the root, each with its blob before and after. The blob of a missing file is empty."""

_DIFF = ("diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--relative")
_BLOBS_BY_MODE = {"000000": "", "160000": SUBMODULE}


class Commit(Struct, frozen=True, array_like=True, gc=False):
    id: str
    """Empty for the changes that are not committed yet."""
    parents: tuple[str, ...]
    time: int
    """When it was committed, in seconds since 1970."""
    authored: int
    """When it was first made, which a rebase or a cherry-pick keeps."""
    author: str
    subject: str
    changes: Changes
    """Against the first parent, so a merge repeats the changes of the branch that it brings in."""
    no_longer_executable: list[str] = []
    """The executable files that it deleted or took the executable bit from. The latter need not be in `changes`."""

    @property
    def is_merge(self) -> bool:
        return len(self.parents) > 1

    @property
    def label(self) -> str:
        """What follows "in" in a message."""
        return f'{self.id[:7]} "{self.subject}"' if self.id else "the uncommitted changes"


def read_commits(git: Git, heads: Sequence[str], cache: Cache) -> list[Commit]:
    """The heads and their ancestors, children first. Only the commits that the cache lacks are diffed."""
    lines = git.run("rev-list", "--date-order", "--parents", *heads, "--").decode().splitlines()
    table = cache.table("commits", Commit)
    # The parents are part of the key, because the oldest commit of a shallow clone gains them later.
    keys = {line: f"{git.prefix} {line}" for line in lines}
    fresh = dict(_diff_commits(git, [line for line, key in keys.items() if key not in table]))

    def read(line: str) -> Commit:
        return fresh.get(line) or dict(_diff_commits(git, [line]))[line]

    return [table.get(key, partial(read, line)) for line, key in keys.items()]


def read_changes(git: Git, before: str, after: str) -> Changes:
    changes: Changes = {}
    fields = iter(git.records(*_DIFF, before, after, "--"))
    for record in fields:
        _add_change(changes, record, next(fields))
    return changes


def _diff_commits(git: Git, lines: list[str]) -> Iterator[tuple[str, Commit]]:
    """Each line is a commit's id, then its parents' ids."""
    if not lines:
        return
    by_id = {line.partition(" ")[0]: line for line in lines}
    pairs = "".join(" ".join(line.split()[:2]) + "\n" for line in lines)
    arguments = (*_DIFF, "--stdin", "--root", "--always", "--format=%H%n%ct%n%at%n%an%n%s")
    fields = iter(git.records(*arguments, stdin=pairs.encode()))
    changes: Changes = {}
    no_longer_executable: list[str] = []
    for field in fields:
        record = field.lstrip("\n")
        if record.startswith(":"):
            _add_change(changes, record, path := next(fields))
            if record.startswith(EXECUTABLE_MODE, 1) and record.split(" ")[1] != EXECUTABLE_MODE:
                no_longer_executable.append(path)
            continue
        commit, time, authored, author, subject = record.encode(errors="replace").decode().split("\n", 4)
        changes, no_longer_executable = {}, []
        line = by_id[commit]
        parents, times = tuple(line.split()[1:]), (int(time or 0), int(authored or 0))
        yield line, Commit(commit, parents, *times, author, subject, changes, no_longer_executable)


def _add_change(changes: Changes, record: str, path: str) -> None:
    old_mode, new_mode, old, new, _ = record[1:].split(" ")
    before, after = _BLOBS_BY_MODE.get(old_mode, old), _BLOBS_BY_MODE.get(new_mode, new)
    if before != after:
        changes[path] = before, after
