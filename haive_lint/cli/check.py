"""`haive-lint check`"""

import argparse

from msgspec.structs import replace

from haive_lint.cli.asking import Asker
from haive_lint.cli.checking import add_check_options, request_from, show
from haive_lint.cli.options import add_change_options, project_from
from haive_lint.engine.check import run_check
from haive_lint.engine.targets import choose_target
from haive_lint.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="report only these notes, or the notes on this code")
    add_change_options(parser, "report only the harm done by")
    add_check_options(parser)
    parser.add_argument("--interactive", action="store_true", help="with --fix or --diff: ask about each unsafe fix")
    parser.add_argument(
        "--write-baseline", action="store_true", help="accept today's findings, to report only new ones"
    )


def run(arguments: argparse.Namespace) -> int:
    request = request_from(arguments, choose_target(arguments.staged, arguments.since))
    if arguments.interactive:
        if arguments.unsafe_fixes or not (arguments.fix or arguments.diff):
            raise UsageError("--interactive asks about each unsafe fix, so it needs --fix and takes no --unsafe-fixes")
        request = replace(request, ask=Asker())
    with project_from(arguments) as project:
        result = run_check(project, replace(request, paths=arguments.paths, write_baseline=arguments.write_baseline))
    return show(result, arguments)
