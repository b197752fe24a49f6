"""`haive-lint hook`"""

import argparse
import os
import sys

from msgspec.structs import replace

from haive_lint.cli.checking import add_check_options, request_from, show
from haive_lint.cli.options import project_from
from haive_lint.cli.output import OK
from haive_lint.engine.check import run_check
from haive_lint.engine.hook_targets import hook_target, push_targets


def configure(parser: argparse.ArgumentParser) -> None:
    add_check_options(parser)
    parser.add_argument("--push", metavar="REMOTE", help="as git's pre-push hook: check the refs on standard input")


def run(arguments: argparse.Namespace) -> int:
    with project_from(arguments) as project:
        pushing = arguments.push is not None
        targets = push_targets(project, arguments.push, sys.stdin) if pushing else [hook_target(project, os.environ)]
        is_as_configured = not (arguments.no_cache or arguments.config or arguments.select or arguments.ignore)
        requests = [replace(request_from(arguments, target), is_plain_hook=is_as_configured) for target in targets]
        results = [run_check(project, request) for request in requests]
    return max((show(result, arguments) for result in results), default=OK)
