"""What `check` and `hook` share: their options, and how a result is shown."""

import argparse
from typing import get_args

from haive_lint.cli.options import comma_separated
from haive_lint.cli.output import BUG, FINDINGS, OK, emit, remark, report_bugs, save, wants_colour
from haive_lint.engine.check import Request
from haive_lint.engine.privacy import publishable
from haive_lint.engine.targets import Target
from haive_lint.errors import UsageError
from haive_lint.model.finding import FailOn, Result
from haive_lint.output import registry, text
from haive_lint.output.phrases import fold


def add_check_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes")
    parser.add_argument("--unsafe-fixes", action="store_true", help="with --fix or --diff: also the fixes that guess")
    parser.add_argument("--diff", action="store_true", help="print what --fix would change, and write nothing")
    for option, meaning in (("--select", "run only these rules"), ("--ignore", "leave these rules out")):
        parser.add_argument(option, metavar="A,B", type=comma_separated, action="extend", help=meaning)
    parser.add_argument("--fail-on", choices=get_args(FailOn), help="the lowest level that exits 1 (default: error)")
    parser.add_argument("--format", choices=registry.FORMATS, default="text", help="what to print (default: text)")
    parser.add_argument(
        "--report",
        metavar="FORMAT:FILE",
        type=_report_file,
        action="append",
        default=[],
        help="also write a report to a file; may be repeated",
    )


def request_from(arguments: argparse.Namespace, target: Target) -> Request:
    if arguments.diff and arguments.format != "text":
        raise UsageError(f"--diff takes standard output; use --report {arguments.format}:FILE beside it")
    return Request(
        target=target,
        select=arguments.select,
        ignore=arguments.ignore or (),
        fail_on=arguments.fail_on,
        fix=arguments.fix,
        unsafe_fixes=arguments.unsafe_fixes,
        diff=arguments.diff,
    )


def show(result: Result, arguments: argparse.Namespace) -> int:
    """Print and save a result, and give its exit code."""
    if arguments.diff:
        emit(result.diff)
        remark(text.last_line(result, *fold(result)))
    elif arguments.format == "text":
        emit(text.render(result, colour=wants_colour()))
    else:
        emit(registry.render(arguments.format, result if arguments.format == "json" else publishable(result)))
    for each in result.remarks:
        # Text output has just said what was not checked, on the same terminal.
        if arguments.diff or arguments.format != "text" or each not in result.unchecked:
            remark(each)
    for format, file in arguments.report:
        save(file, registry.render(format, publishable(result)))
    report_bugs(result.bugs)
    return BUG if result.bugs else FINDINGS if result.failed else OK


def _report_file(text: str) -> tuple[str, str]:
    format, _, file = text.partition(":")
    if format not in registry.FORMATS or not file:
        raise argparse.ArgumentTypeError(f"write FORMAT:FILE, with a FORMAT from {', '.join(registry.FORMATS)}")
    return format, file
