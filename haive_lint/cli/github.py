"""`haive-lint github`"""

import argparse
import os
import sys

from haive_lint.cli.options import project_from
from haive_lint.cli.output import BUG, FINDINGS, OK, emit, report_bugs
from haive_lint.errors import UsageError
from haive_lint.github.action import run_action
from haive_lint.github.job import read_job
from haive_lint.output.github import annotation
from haive_lint.repo.git import with_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It takes the event from the runner's GITHUB_* variables, and the Action's inputs from INPUT_*."
    parser.add_argument("--token-from-stdin", action="store_true", help="take the token from standard input")


def run(arguments: argparse.Namespace) -> int:
    try:
        given = {"INPUT_TOKEN": sys.stdin.readline()} if arguments.token_from_stdin else {}
        job = read_job({**os.environ, **given}, log=emit)
        arguments.root, arguments.config = arguments.root or job.inputs.root, arguments.config or job.inputs.config
        # In a container job the checkout belongs to another user, and it is still the job's own.
        os.environ.update(with_settings(os.environ, [("safe.directory", "*")]))
        with project_from(arguments) as project:
            result = run_action(project, job)
    except UsageError as error:
        # An annotation shows on the run's page, where standard error does not.
        if os.environ.get("GITHUB_ACTIONS"):
            emit(annotation("error", str(error)))
        raise
    report_bugs(project.bugs)
    return BUG if project.bugs else FINDINGS if result.failed else OK
