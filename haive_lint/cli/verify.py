"""`haive-lint verify`"""

import argparse

from haive_lint.cli.options import project_from
from haive_lint.cli.output import FINDINGS, OK, emit, remark
from haive_lint.commands.verify import verify_notes
from haive_lint.output.escaping import printable
from haive_lint.references.evidence.recording import first_time_remarks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="NOTE", help="an id, a path, or PATH:LINE for one passage")


def run(arguments: argparse.Namespace) -> int:
    with project_from(arguments) as project:
        outcome = verify_notes(project, arguments.ids)
    for note in outcome.verified:
        for place in [f"{note.path}:{lines}" for lines in outcome.places.get(note.path, ())] or [note.path]:
            line = f"verified {place}, which is no longer marked stale" if note.stale else f"verified {place}"
            emit(f"{printable(line)}\n")
    for each in first_time_remarks(outcome.changes):
        remark(each)
    for hit in outcome.obstacles:
        remark(f"`{hit.note.id}` is not verified, because an anchor is broken: {hit.problem.message}", label="error")
    if outcome.obstacles:
        remark("mend the anchors first; `haive-lint check --fix` follows code that moved")
    return FINDINGS if outcome.obstacles else OK
