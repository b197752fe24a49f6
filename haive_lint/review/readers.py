"""Starting a reader: a coding agent's own client, headless and read-only, or a command that the user gives."""

import os
import shutil
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from haive_lint.errors import UsageError

_LONGEST_SHOWN = 400


class Reader(NamedTuple):
    name: str
    command: tuple[str, ...] | str
    """A client's program and its arguments, or a line for the shell."""
    signing_in: str = ""


CLIENTS = {
    each.name: each
    for each in (
        Reader(
            "claude",
            ("claude", "--print", "--tools", "Read,Grep,Glob", "--strict-mcp-config", "--no-session-persistence"),
            "run `claude` and sign in, or set ANTHROPIC_API_KEY",
        ),
        Reader(
            "codex",
            (
                "codex",
                "exec",
                "--sandbox",
                "read-only",
                "--skip-git-repo-check",
                "--ephemeral",
                "--color",
                "never",
                "-",
            ),
            "run `codex login`, or set CODEX_API_KEY",
        ),
        # With nobody to ask, the default mode denies every tool that writes. `plan` lets the model leave that mode.
        Reader(
            "gemini",
            ("gemini", "--skip-trust", "--approval-mode", "default", "--extensions", "none", "--prompt", "Answer it."),
            "run `gemini` and sign in, or set GEMINI_API_KEY",
        ),
        Reader(
            "cursor",
            ("cursor-agent", "--print", "--mode", "ask", "--trust", "--output-format", "text"),
            "run `cursor-agent login`, or set CURSOR_API_KEY",
        ),
    )
}


def by_command(command: str) -> Reader:
    if not command.strip():
        raise UsageError("the reader's command is empty")
    return Reader("the reader", command)


def require_installed(reader: Reader) -> None:
    if not isinstance(reader.command, str) and shutil.which(reader.command[0]) is None:
        raise UsageError(f"`{reader.command[0]}` is not on the PATH; install it, and {reader.signing_in}")


def answer_from(reader: Reader, question: str, folder: Path, seconds: float, environment: Mapping[str, str]) -> bytes:
    """Return what a reader prints for a question on its standard input. Raises UsageError if it fails."""
    command = reader.command
    # On Windows, npm installs a client as a script that only its full name finds.
    program = command if isinstance(command, str) else [os.path.abspath(shutil.which(command[0]) or ""), *command[1:]]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        program,
        shell=isinstance(command, str),
        cwd=folder,
        env=environment,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        start_new_session=True,
    ) as process:
        try:
            answer, remarks = process.communicate(question.encode(errors="replace"), timeout=seconds)
        except subprocess.TimeoutExpired as error:
            raise UsageError(f"{reader.name} gave no answer within {seconds:g} seconds") from error
        finally:
            _stop(process)
    if process.returncode:
        said = " ".join((remarks.strip() or answer).decode(errors="replace").split())[-_LONGEST_SHOWN:]
        advice = f". If it is not signed in, {reader.signing_in}" if reader.signing_in else ""
        raise UsageError(
            f"{reader.name} failed with the exit code {process.returncode}: {said or 'no message'}{advice}"
        )
    return answer


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """A client starts programs of its own, which must not go on spending after a time limit or an interrupt."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
