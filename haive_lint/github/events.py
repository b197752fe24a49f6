"""The parts of a workflow's event that haive-lint reads."""

import re
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from haive_lint.errors import UsageError

CommitId = Annotated[str, Meta(pattern="^[0-9a-f]{40,64}$")]


class Repository(Struct, frozen=True):
    full_name: str = ""
    default_branch: str = ""


class Branch(Struct, frozen=True):
    sha: CommitId
    ref: str = ""
    repo: Repository | None = None
    """None for a fork that was deleted."""


class PullRequest(Struct, frozen=True):
    number: int
    head: Branch
    base: Branch
    state: str = "open"


class MergeGroup(Struct, frozen=True):
    head_sha: CommitId
    base_sha: CommitId
    head_ref: str = ""


class PushedCommit(Struct, frozen=True):
    id: CommitId
    distinct: bool = True
    """No earlier push brought it."""


class Event(Struct, frozen=True):
    pull_request: PullRequest | None = None
    merge_group: MergeGroup | None = None
    before: CommitId | None = None
    after: CommitId | None = None
    base_ref: str | None = None
    """The branch at whose commit a new ref was made."""
    commits: tuple[PushedCommit, ...] = ()
    repository: Repository = Repository()

    @property
    def pull_request_number(self) -> int | None:
        if self.pull_request:
            return self.pull_request.number
        # A merge queue names its pull request only in its branch: gh-readonly-queue/main/pr-12-COMMIT.
        queued = self.merge_group and re.search(r"/pr-(\d+)-[0-9a-f]+$", self.merge_group.head_ref)
        return int(queued[1]) if queued else None


def read_event(file: str) -> Event:
    try:
        return msgspec.json.decode(Path(file).read_bytes().removeprefix(b"\xef\xbb\xbf"), type=Event)
    except OSError as error:
        raise UsageError(f"the event in {file} can't be read: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UsageError(f"{file} is not an event of GitHub's: {error}") from error
