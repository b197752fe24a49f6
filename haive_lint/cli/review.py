"""`haive-lint review`"""

import argparse
import sys
from contextlib import nullcontext

from haive_lint.cli.options import project_from
from haive_lint.cli.output import BUG, FINDINGS, OK, emit, remark, report_bugs
from haive_lint.cli.reading import positive
from haive_lint.engine.diffs import unified_diff
from haive_lint.errors import UsageError
from haive_lint.model.wording import counted
from haive_lint.review.answers import LARGEST_ANSWER, passages_in
from haive_lint.review.outcome import Outcome
from haive_lint.review.question import ask
from haive_lint.review.readers import CLIENTS, Reader, by_command, require_installed
from haive_lint.review.rendering import BY_COMMAND, NOTHING_TO_ASK, as_json, as_markdown, outcome_lines
from haive_lint.review.running import DEFAULT_SECONDS, Reading, read_in_batches
from haive_lint.review.settling import settle
from haive_lint.review.targets import WorkingTree
from haive_lint.workspace.project import Project

_PRINTED, _READ = 25, 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="ask only about these notes, or the notes on this code"
    )
    parser.add_argument("--since", metavar="REF", help="ask only about what the changes since REF bear on")
    parser.add_argument(
        "--limit", metavar="N", type=positive, help=f"the most passages (default: {_PRINTED}; {_READ} with a reader)"
    )
    parser.add_argument(
        "--format",
        choices=("markdown", "json"),
        help="the form of the question (default: markdown; json for --with-command)",
    )
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--answer", metavar="FILE", help="check an answer and apply it; - is standard input")
    way.add_argument("--with", dest="client", choices=CLIENTS, help="have this client answer")
    way.add_argument("--with-command", metavar="COMMAND", help="have this command answer, from standard input")
    parser.add_argument("--diff", action="store_true", help="with --answer: print the patch, and write nothing")
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=positive,
        default=DEFAULT_SECONDS,
        help=f"a reader's time for one batch (default: {DEFAULT_SECONDS})",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.diff and arguments.answer is None:
        raise UsageError("--diff shows what an answer would change, so it needs --answer")
    if arguments.answer is not None and (arguments.paths or arguments.since or arguments.limit):
        raise UsageError("an answer names its own passages, so --answer takes no PATH, --since or --limit")
    with project_from(arguments) as project:
        if arguments.answer is not None:
            status = _take_answer(project, arguments)
        elif arguments.client or arguments.with_command is not None:
            reader = CLIENTS[arguments.client] if arguments.client else by_command(arguments.with_command)
            status = _have_answered(project, reader, arguments)
        else:
            question = ask(project, arguments.paths, arguments.since, arguments.limit or _PRINTED)
            emit((as_json if arguments.format == "json" else as_markdown)(question, BY_COMMAND))
            status = OK
    for each in dict.fromkeys(project.remarks):
        remark(each)
    report_bugs(project.bugs)
    return BUG if project.bugs else status


def _take_answer(project: Project, arguments: argparse.Namespace) -> int:
    try:
        with nullcontext(sys.stdin.buffer) if arguments.answer == "-" else open(arguments.answer, "rb") as stream:
            passages = passages_in(stream.read(LARGEST_ANSWER + 1))
    except OSError as error:
        raise UsageError(f"could not read {arguments.answer}: {error.strerror}") from error
    if not arguments.diff:
        return _show(WorkingTree(project).hand_in(passages))
    outcome, changes = settle(passages, project, project.context())
    emit(unified_diff(changes, project.prefix))
    print(*outcome_lines(outcome), "Nothing was written.", sep="\n", file=sys.stderr)
    return FINDINGS if outcome.refused else OK


def _have_answered(project: Project, reader: Reader, arguments: argparse.Namespace) -> int:
    require_installed(reader)
    question = ask(project, arguments.paths, arguments.since, arguments.limit or _READ)
    if not question.passages:
        emit(f"{NOTHING_TO_ASK}\n")
        return OK
    is_client, total = bool(arguments.client), len(question.passages)
    reading = Reading(reader, arguments.format or ("markdown" if is_client else "json"), arguments.timeout, is_client)
    remark(f"asking {reader.name} about {counted(total, 'passage')}")
    outcome = Outcome()
    try:
        for done, step in read_in_batches(WorkingTree(project), question.passages, reading):
            outcome += step
            remark(f"{done} of {total} answered")
    finally:
        # What was accepted before a failure or an interrupt is written, so it is told.
        status = _show(outcome) if outcome != Outcome() else OK
    if question.waiting:
        remark(f"{counted(question.waiting, 'more passage waits', 'more passages wait')}; run it again to go on")
    return status


def _show(outcome: Outcome) -> int:
    emit("".join(f"{line}\n" for line in outcome_lines(outcome)))
    return FINDINGS if outcome.refused else OK
