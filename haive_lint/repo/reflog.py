"""Telling the commits that one author made in this clone from those that were there already, or were brought in."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from haive_lint.model.regexes import regex
from haive_lint.repo.git import Git

# How git describes a new commit, and one that came from another repository.
_MADE = regex(
    r"commit|(?:cherry-pick|revert|am): |[^:]*\((?:pick|reword|edit|squash|fixup|continue)\): |[^:]*: Merge made by"
)
_FETCHED = regex(r"(?:fetch|pull)\b")


class Branches(Struct, frozen=True):
    tips: dict[str, str]
    """Each local branch's commit, by the branch's full name."""
    current: frozenset[str]
    """The branch that is checked out here, if there is one."""


def local_branches(git: Git) -> Branches:
    listed = git.ask("for-each-ref", "--format=%(objectname) %(refname) %(HEAD)", "refs/heads") or ""
    rows = [line.split(" ") for line in listed.split("\n") if line]
    return Branches({name: tip for tip, name, *_ in rows}, frozenset(row[1] for row in rows if "*" in row))


def published_tips(git: Git) -> list[str]:
    return (git.ask("rev-parse", "--remotes", "--tags") or "").split()


def built_on(
    git: Git, head: str, old_tips: Collection[str], own: Collection[str], others: Collection[str]
) -> list[str]:
    """Return the newest ancestors of `head` that the author did not make.

    The author's commits are those that `old_tips` don't reach, and that either the reflog of HEAD or of an `own` branch
    shows being made, or that came neither from a remote nor from one of the `others` branches. The second test is
    needed because a reflog expires, and is deleted with its branch or worktree.
    """
    if not (new := _commits_beyond(git, head, old_tips)):
        return [head]
    branches = local_branches(git)
    made = {commit for commit, _, action in _entries(git, "HEAD", *own) if _MADE.match(action)}
    brought = [
        *published_tips(git),
        "FETCH_HEAD",
        *_fetched(git),
        *(name for name in others if name not in branches.current),
    ]
    authored = (made & new.keys()) | _commits_beyond(git, head, [*old_tips, *brought]).keys()
    reached = [head]
    for commit in reached:
        if commit in authored:
            reached += [parent for parent in new[commit] if parent not in reached]
    return [commit for commit in reached if commit not in authored]


def _commits_beyond(git: Git, head: str, tips: Iterable[str]) -> dict[str, list[str]]:
    """Return the commits that `head` reaches and `tips` don't, each with its parents. A tip may no longer exist."""
    revisions = "".join(f"^{tip}\n" for tip in tips).encode(errors="surrogateescape")
    listed = git.run("rev-list", "--parents", "--ignore-missing", head, "--stdin", stdin=revisions).decode()
    return {commit: parents for commit, *parents in map(str.split, listed.splitlines())}


def _fetched(git: Git) -> Iterator[str]:
    for commit, parents, action in _entries(git, "HEAD", "--branches"):
        if _FETCHED.match(action) and "(finish)" not in action:
            yield from parents[1:] if _MADE.match(action) else [commit]


def _entries(git: Git, *refs: str) -> Iterator[tuple[str, list[str], str]]:
    """Yield the commit, its parents and git's description, for each entry in the reflogs of `refs`."""
    for entry in git.records("log", "--walk-reflogs", "--ignore-missing", "-z", "--format=%H %P\t%gs", *refs, "--"):
        ids, _, action = entry.partition("\t")
        commit, *parents = ids.split()
        yield commit, parents, action
