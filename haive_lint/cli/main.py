"""The `haive-lint` command: the table of commands, and the one place where failures become exit codes."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from haive_lint.cli.output import BAD_USAGE, BUG, INTERRUPTED, OK, emit, remark, report_bugs, wants_colour
from haive_lint.errors import UsageError
from haive_lint.output.terminal import NOTHING_NEW, checked, coloured, plain
from haive_lint.repo.hook_environment import is_committing

COMMANDS = {
    "check": "find notes that are no longer true, and mend them",
    "hook": "check what a commit or a push changes; for git hooks",
    "files": "list what agents load, what it costs, and what they skip",
    "review": "have an agent check what can't be proved, and watch its evidence",
    "verify": "say that a note is still true",
    "brief": "print the notes that matter for a task or a change",
    "search": "search the notes",
    "report": "write the staleness report",
    "graph": "draw the notes and their links",
    "new": "write a new memory",
    "init": "set up the config, the hooks and the workflows, or a new store",
    "install": "install plain git hooks, for teams without pre-commit",
    "agent-hook": "answer one event of a coding agent's hooks, read from standard input",
    "mcp": "serve the notes to an agent, over the Model Context Protocol",
    "lsp": "serve an editor, as a language server",
    "github": "check, comment and report; what the GitHub Action runs",
    "rules": "list the rules",
    "explain": "show a rule's manual page",
    "schema": "print a format's JSON Schema",
}

_PLAIN_HOOKS = (["hook"], ["hook", "--fix"])


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if next((word for word in words if word in COMMANDS), None) != "agent-hook":
        return _exit_code(words)
    # Agents take the exit code 2 for an order to block, and that is argparse's code as well as ours.
    with suppress(SystemExit):
        _exit_code(words)
    return OK


def run() -> NoReturn:
    """The process's entry point."""
    if sys.getfilesystemencoding() != "utf-8":
        # Notes name files in UTF-8, whatever the locale says, and Python can only be told so as it starts.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-P", "-m", "haive_lint", *sys.argv[1:]])
    # A run builds many small records and few cycles, so collecting costs much and frees little.
    gc.set_threshold(200_000, 50, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A diff applies only with its own line ends.
            errors = "surrogateescape" if stream is sys.stdout else "replace"
            stream.reconfigure(encoding="utf-8", errors=errors, newline="")
    status = main()
    # Nothing is worth collecting now that the process is ending.
    gc.freeze()
    sys.exit(status)


def _exit_code(words: list[str]) -> int:
    try:
        status = _answer(words)
        sys.stdout.flush()
    except UsageError as error:
        remark(str(error), label="error")
        return BAD_USAGE
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception:
        import traceback

        report_bugs([traceback.format_exc()])
        return BUG
    return status


def _answer(words: list[str]) -> int:
    # Most of a hook's time would go on imports, so none is made before it is known to be needed.
    if words in _PLAIN_HOOKS and is_committing(os.environ):
        from haive_lint.workspace.untouched import untouched_notes

        if notes := untouched_notes():
            paint = coloured if wants_colour() else plain
            emit(f"{checked(notes, paint(NOTHING_NEW, 'good'))}.\n")
            return OK
    from haive_lint.cli.dispatch import dispatch

    return dispatch(words, COMMANDS)
