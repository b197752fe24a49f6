"""What is remembered of a conversation from one hook to the next. It is kept in the repository's git folder."""

import hashlib
import os
import time
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec import Struct

from haive_lint.errors import UsageError
from haive_lint.repo.git import Git
from haive_lint.repo.writing import read_working_file

T = TypeVar("T")

_FOLDER = "haive-lint-conversations"
_SECONDS_KEPT = 30 * 24 * 60 * 60


class Authorship(Struct, frozen=True, kw_only=True):
    """What tells the agent's commits from other people's. It holds for all the worktrees of a clone."""

    start: tuple[str, ...]
    """The commit that was checked out when its work began, if there was one."""
    old_tips: frozenset[str]
    """Commits that it did not make, and so neither their ancestors."""
    own: dict[str, str] = {}
    """The branches that it made or worked on, each with the commit at which it left them."""
    others: frozenset[str] = frozenset()
    """The other branches that were there when its turn began."""


class Progress(Struct, frozen=True, kw_only=True):
    """What the agent has been told about one working tree."""

    known: frozenset[str] = frozenset()
    """The findings that it did not cause or was told of, for as long as they stay unmended."""
    checked: str = ""
    """The stamp of the working tree when it was last checked."""
    left: str = ""
    """The stamp of the working tree when the agent stopped. It is empty while the agent is at work."""
    left_at: tuple[str, ...] = ()
    """The commit that was checked out then."""
    loop_count: int = 0
    """How many follow-ups Cursor had counted then."""


class Conversation:
    def __init__(self, git: Git, client: str, name: str, subagent: str) -> None:
        self.client = client
        self._folder = git.common_dir / _FOLDER
        self._authorship_file = f"{digest(client, name)}.authorship"
        self._progress_file = f"{digest(git.git_dir.name, git.prefix, client, name)}.progress"
        self._shown_file = f"{digest(git.prefix, client, name, subagent)}.shown"

    def authorship(self) -> Authorship | None:
        return self._read(self._authorship_file, Authorship)

    def save_authorship(self, authorship: Authorship) -> None:
        self._write(self._authorship_file, authorship)

    def progress(self) -> Progress | None:
        return self._read(self._progress_file, Progress)

    def save_progress(self, progress: Progress) -> None:
        self._write(self._progress_file, progress)

    def shown(self) -> set[str]:
        """The keys of the passages that are in the agent's context."""
        return self._read(self._shown_file, set[str]) or set()

    def save_shown(self, keys: set[str]) -> None:
        self._write(self._shown_file, keys)

    def remove_old_ones(self) -> None:
        with suppress(OSError):
            for file in self._folder.iterdir():
                if time.time() - file.stat().st_mtime > _SECONDS_KEPT:
                    file.unlink()

    def _write(self, name: str, value: object) -> None:
        """Hooks run side by side, so each has a draft of its own, and the last to finish wins."""
        draft = self._folder / f"{name}.{os.getpid()}.tmp"
        try:
            self._folder.mkdir(exist_ok=True)
            draft.write_bytes(msgspec.json.encode(value))
            draft.replace(self._folder / name)
        except OSError as error:
            raise UsageError(f"could not write to {self._folder}: {error.strerror}") from error

    def _read(self, name: str, kind: type[T]) -> T | None:
        try:
            return msgspec.json.decode(read_working_file(self._folder, name) or b"", type=kind)
        except msgspec.DecodeError:
            return None


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()[:32]
