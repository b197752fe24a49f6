"""Which commits a change is compared with."""

import os

from haive_lint.errors import UsageError
from haive_lint.repo.git import Git


def pending_parents(git: Git) -> tuple[str, ...]:
    """The parents that a commit made now would have."""
    head = git.commit_id("HEAD")
    try:
        merged = (git.git_dir / "MERGE_HEAD").read_text().split()
    except OSError:
        # git runs the pre-merge-commit hook before it writes MERGE_HEAD, and names the other side only here.
        named = (name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_"))
        # Windows gives the names of variables in capitals, so the ids are taken as git spells them.
        merged = sorted(filter(None, map(git.commit_id, named)))
    return (head, *(commit for commit in merged if commit != head)) if head else ()


def require_commit(git: Git, revision: str) -> str:
    commit = git.commit_id(revision)
    if commit is None:
        raise UsageError(f"`{revision}` is not a commit in this repository{_if_shallow(git)}")
    return commit


def merge_base(git: Git, revision: str, *heads: str) -> str:
    """Where `heads`, taken as merged into one, left `revision`."""
    commit = require_commit(git, revision)
    base = git.ask("merge-base", commit, *heads) if heads else None
    if not base:
        raise UsageError(f"`{revision}` shares no history with this branch{_if_shallow(git)}")
    return base


def published_bases(git: Git, commit: str, remote: str | None, known: str | None = None) -> tuple[str, ...]:
    """The newest ancestors of `commit` that the remote has: what a push of it builds on.

    `known` is where the remote says its branch stands, which its tracking branches may not show yet.
    """
    configured = remote in (git.ask("remote") or "").split("\n")
    published = [f"--remotes={remote}" if configured else "--remotes"]
    if known and git.commit_id(known):
        published.append(known)
    listed = git.run("rev-list", "--boundary", commit, "--not", *published, "--").decode().split()
    if not listed:
        return (commit,)
    boundary = [line[1:] for line in listed if line.startswith("-")]
    return tuple(git.run("merge-base", "--independent", *boundary).decode().split()) if boundary else ()


def _if_shallow(git: Git) -> str:
    return "; this clone is shallow, so run `git fetch --unshallow` (or set `fetch-depth: 0`)" if git.is_shallow else ""
