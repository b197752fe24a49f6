"""Running git so that neither its config nor a hook's environment changes the answer."""

import os
import subprocess
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO

from haive_lint.errors import UsageError

OBJECTS_AT_ONCE = 50
NEUTRAL_SETTINGS = (
    "color.ui=never",
    "core.fsmonitor=false",
    "core.ignoreCase=false",
    "core.quotePath=false",
    "diff.algorithm=myers",
    "diff.ignoreSubmodules=dirty",
    "diff.orderFile=" + os.devnull,
    "diff.relative=false",
    "diff.renameLimit=5000",
    "grep.column=false",
    "grep.fullName=false",
    "grep.lineNumber=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
    "submodule.recurse=false",
)
_OPTIONS = tuple(part for setting in NEUTRAL_SETTINGS for part in ("-c", setting))
_NEUTRAL_ENVIRONMENT = {
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
_LOCATING_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
_PATHSPEC_VARIABLES = ("GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS")


class GitError(UsageError):
    """git refused, or is not there."""


class Git:
    """One repository. Commands run in `root`, which may lie below the top, so paths are from the root."""

    def __init__(self, root: Path, top: Path, git_dir: Path, common_dir: Path, environment: Mapping[str, str]) -> None:
        self.root = root
        self.top = top
        self.git_dir = git_dir
        self.common_dir = common_dir
        self.environment = {**environment, "GIT_DIR": str(git_dir), "GIT_WORK_TREE": str(top)}
        self.prefix = "" if root == top else f"{root.relative_to(top).as_posix()}/"
        self._reader_lock = threading.Lock()

    @staticmethod
    def command(*arguments: str) -> list[str]:
        return ["git", *_OPTIONS, *arguments]

    def run(self, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
        return _run(arguments, self.root, {**self.environment, **(environment or {})}, stdin)

    def ask(self, *arguments: str) -> str | None:
        """The trimmed answer, or None if git says no."""
        try:
            return decode_path(self.run(*arguments)).strip()
        except GitError:
            return None

    def records(self, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> list[str]:
        """The answer to a command with `-z`."""
        return decode_path(self.run(*arguments, stdin=stdin, environment=environment)).split("\0")[:-1]

    def without_filters(self) -> dict[str, str]:
        """The environment for a command that looks at working files, and must run no program of the repository's."""
        keys = (self.ask("config", "--name-only", "--get-regexp", r"^filter\.") or "").splitlines()
        filters = sorted({key.rpartition(".")[0] for key in keys})
        off = (("clean", ""), ("process", ""), ("required", "false"))
        return with_settings(self.environment, [(f"{name}.{key}", value) for name in filters for key, value in off])

    def commit_id(self, revision: str) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    @property
    def is_shallow(self) -> bool:
        return (self.common_dir / "shallow").exists()

    def read_object(self, name: str, limit: int | None = None) -> bytes | None:
        """An object by id or as `COMMIT:./PATH`, cut to `limit` bytes."""
        # The process that serves objects reads the index only once, and takes its names a line at a time.
        if name.startswith(":") or "\n" in name:
            found = self.ask("rev-parse", "--verify", "--quiet", name)
            return self.read_object(found, limit) if found else None
        return self.read_objects([name], limit)[0]

    def read_objects(self, names: Sequence[str], limit: int | None) -> list[bytes | None]:
        """At most `OBJECTS_AT_ONCE`, which fit in a pipe. Asking for them together spares a wait for each."""
        contents: list[bytes | None] = []
        with self._reader_lock:
            try:
                while len(contents) < len(names):
                    contents += self._ask_reader(names[len(contents) :], limit)
            except BaseException:
                # Half an answer is still in the pipe, and the next caller would take it for its own.
                self._drop_reader()
                raise
        return contents

    def _ask_reader(self, names: Sequence[str], limit: int | None) -> Iterator[bytes | None]:
        process = self._object_reader
        assert process.stdin and process.stdout
        process.stdin.write("".join(f"{name}\n" for name in names).encode(errors="surrogateescape"))
        process.stdin.flush()
        for _ in names:
            header = process.stdout.readline().split()
            yield _content(process.stdout, int(header[-1]), limit) if header and header[-1].isdigit() else None
            if not header:
                # In a partial clone, git gives up at an object that it may not fetch.
                self._drop_reader()
                return

    def _drop_reader(self) -> None:
        """Have the next read start a process of its own."""
        vars(self).pop("_object_reader", None)

    @cached_property
    def _object_reader(self) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(
            self.command("cat-file", "--batch"),
            cwd=self.root,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl-C at a question must not end it, as the run goes on. It ends when its input closes.
            start_new_session=True,
        )
        weakref.finalize(self, _stop, process)
        return process


def with_settings(environment: Mapping[str, str], settings: Sequence[tuple[str, str]]) -> dict[str, str]:
    """The variables that give git more settings than it has in an environment."""
    first = int(environment.get("GIT_CONFIG_COUNT") or 0)
    variables = {"GIT_CONFIG_COUNT": str(first + len(settings))}
    for number, (key, value) in enumerate(settings, start=first):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables


def decode_path(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def why_no_git(error: GitError) -> str:
    """Of an error from `open_git`, to follow "needs git, but"."""
    return "this is not a git repository" if "not a git repository" in str(error) else str(error)


def open_git(root: Path) -> Git:
    """The repository that holds `root`. Raises GitError, with git's reason, if there is none to use."""
    inherited = {name: value for name, value in os.environ.items() if name not in _PATHSPEC_VARIABLES}
    # A hook in a linked worktree gets GIT_DIR alone, which makes git take any folder for the top.
    environment = {name: value for name, value in inherited.items() if name not in _LOCATING_VARIABLES}
    environment |= _NEUTRAL_ENVIRONMENT
    try:
        top, git_dir, common_dir = _locate(root, environment)
    except GitError as error:
        if "dubious ownership" in str(error):
            # Going on as if there were no repository would pass every dead reference.
            advice = f"if you trust it, run `git config --global --add safe.directory {root}`"
            raise UsageError(f"git refuses this repository, as it belongs to another user; {advice}") from error
        if "GIT_DIR" not in inherited:
            raise
        top, git_dir, common_dir = _locate(Path.cwd(), inherited | _NEUTRAL_ENVIRONMENT)
    if not root.is_relative_to(top):
        raise GitError("not a git repository")
    if index := inherited.get("GIT_INDEX_FILE"):
        here = Path.cwd().resolve()
        index_file = (top / index).resolve()
        if index_file.is_relative_to(git_dir) or (here.is_relative_to(top) and os.path.isabs(index)):
            environment["GIT_INDEX_FILE"] = str(index_file)
    return Git(root, top, git_dir, common_dir, environment)


def _locate(folder: Path, environment: Mapping[str, str]) -> tuple[Path, Path, Path]:
    questions = ("--show-toplevel", "--absolute-git-dir", "--git-common-dir")
    answers = decode_path(_run(("rev-parse", *questions), folder, environment)).split("\n")[:-1]
    if len(answers) != len(questions):
        # A folder's name holds a newline, so the answers can't be told apart.
        answers = [decode_path(_run(("rev-parse", question), folder, environment))[:-1] for question in questions]
    top, git_dir, common_dir = ((folder / answer).resolve() for answer in answers)
    return top, git_dir, common_dir


def _run(arguments: tuple[str, ...], folder: Path, environment: Mapping[str, str], stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            Git.command(*arguments), cwd=folder, env=environment, input=stdin, capture_output=True, check=False
        )
    except (OSError, ValueError) as error:
        raise GitError("git is not on the PATH" if isinstance(error, FileNotFoundError) else str(error)) from error
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
        raise GitError(f"git {arguments[0]} failed: {reason}")
    return done.stdout


def _content(stream: IO[bytes], size: int, limit: int | None) -> bytes:
    content = stream.read(size if limit is None else min(size, limit))
    unread = size + 1 - len(content)
    while unread and (chunk := stream.read(min(unread, 1 << 20))):
        unread -= len(chunk)
    return content


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.communicate()
