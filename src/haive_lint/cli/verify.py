"""`haive-lint verify`"""

import argparse

from haive_lint.cli.options import project_from
from haive_lint.cli.output import FINDINGS, OK, emit, remark
from haive_lint.engine.verify import verify_notes
from haive_lint.reports.escaping import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="a memory's id, or its path")


def run(arguments: argparse.Namespace) -> int:
    with project_from(arguments) as project:
        outcome = verify_notes(project, arguments.ids)
    for note in outcome.verified:
        emit(printable(f"verified {note.path}" + ", which is no longer marked stale" * note.stale) + "\n")
    for hit in outcome.obstacles:
        remark(f"`{hit.note.id}` is not verified, because an anchor is broken: {hit.problem.message}", label="error")
    if outcome.obstacles:
        remark("mend the anchors first; `haive-lint check --fix` follows code that moved")
    return FINDINGS if outcome.obstacles else OK
