"""Questions about the shape of a history, answered without git."""

import heapq
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from haive_lint.repo.commits import Commit

_REMEMBERED_ROUTES = 64

Edge = tuple[Commit, Commit]
"""A parent and its child."""


class CommitGraph:
    def __init__(self, commits: Sequence[Commit]) -> None:
        """Children come before their parents."""
        self.commits = commits
        self.by_id = {commit.id: commit for commit in commits}
        self.rank = {commit.id: rank for rank, commit in enumerate(commits)}
        """By id, how many commits come before it in the list."""
        self._routes = lru_cache(_REMEMBERED_ROUTES)(self._find_route)

    @cached_property
    def touching(self) -> dict[str, list[Commit]]:
        """Every path there has been, with the commits that changed it, newest first."""
        index = defaultdict(list)
        for commit in self.commits:
            for path in commit.changes:
                index[path].append(commit)
        return dict(index)

    def newest(self, commits: Iterable[Commit | None]) -> Commit | None:
        """By their order in history, which clocks may not agree with."""
        return min(filter(None, commits), key=lambda commit: self.rank[commit.id], default=None)

    def last_change(self, commit: Commit, path: str) -> Commit | None:
        """The commit itself or the nearest of its first parents that changed a file."""
        return next((each for each in self.touching.get(path, ()) if self.leads_to(each, commit)), None)

    def blob(self, commit: Commit, path: str) -> str:
        last = self.last_change(commit, path)
        return last.changes[path][1] if last else ""

    def versions_at(self, commits: Sequence[Commit], paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """For each path in turn, the blobs that it has at any of some commits."""
        places = sorted(self._intervals[commit.id].start for commit in commits)
        for path in paths:
            waiting = places.copy()
            for commit in self.touching[path]:
                later = self._intervals[commit.id]
                first, last = bisect_left(waiting, later.start), bisect_left(waiting, later.stop)
                if first < last and commit.changes[path][1]:
                    yield path, commit.changes[path][1]
                del waiting[first:last]
                if not waiting:
                    break

    def leads_to(self, older: Commit, newer: Commit) -> bool:
        """Whether first parents alone lead back from `newer` to `older`, or the two are one."""
        return self._intervals[newer.id].start in self._intervals[older.id]

    def first_parents(self, commit: Commit) -> Iterator[Commit]:
        yield commit
        while commit.parents:
            commit = self.by_id[commit.parents[0]]
            yield commit

    def route(self, older: Commit, newer: Commit) -> list[Edge]:
        """One way from a commit to its descendant, by first parents where they lead there. Else it is empty."""
        return self._routes(older.id, newer.id)

    def _find_route(self, start: str, end: str) -> list[Edge]:
        older, newer = self.by_id[start], self.by_id[end]
        descendants = {older.id}
        for commit in reversed(self.commits[self.rank[newer.id] : self.rank[older.id]]):
            if not descendants.isdisjoint(commit.parents):
                descendants.add(commit.id)
        edges = []
        while newer.id in descendants and newer.id != older.id:
            parent = self.by_id[next(each for each in newer.parents if each in descendants)]
            edges.append((parent, newer))
            newer = parent
        return edges[::-1]

    def merge_base(self, one: Commit, other: Commit) -> Commit | None:
        sides = defaultdict(int, {one.id: 1})
        sides[other.id] |= 2
        waiting = sorted(self.rank[each] for each in sides)
        while waiting:
            commit = self.commits[heapq.heappop(waiting)]
            if sides[commit.id] == 3:
                return commit
            for parent in commit.parents:
                if parent not in sides:
                    heapq.heappush(waiting, self.rank[parent])
                sides[parent] |= sides[commit.id]
        return None

    @cached_property
    def _intervals(self) -> dict[str, range]:
        """First parents make a tree. Each commit's interval holds those of the commits that grew from it."""
        sizes = dict.fromkeys(self.by_id, 1)
        for commit in self.commits:
            if commit.parents:
                sizes[commit.parents[0]] += sizes[commit.id]
        intervals = {}
        next_free: dict[str | None, int] = {None: 0}
        for commit in reversed(self.commits):
            parent = commit.parents[0] if commit.parents else None
            start = next_free[parent]
            next_free[parent], next_free[commit.id] = start + sizes[commit.id], start + 1
            intervals[commit.id] = range(start, start + sizes[commit.id])
        return intervals
