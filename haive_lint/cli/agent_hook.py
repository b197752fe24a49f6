"""`haive-lint agent-hook`"""

import argparse
import json
import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING

from haive_lint.agents.answering import answer, root_for
from haive_lint.agents.checkout import Checkout
from haive_lint.agents.clients import CLIENTS
from haive_lint.agents.events import read_event
from haive_lint.cli.output import OK, emit, report_bugs
from haive_lint.repo.snapshot import Snapshot
from haive_lint.workspace.root import given_root

if TYPE_CHECKING:
    from haive_lint.workspace.project import Project


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("client", metavar="CLIENT", choices=CLIENTS, help=", ".join(CLIENTS))


def run(arguments: argparse.Namespace) -> int:
    client, event = CLIENTS[arguments.client], read_event(sys.stdin.buffer.read())
    moment = client.events.get(event.hook_event_name)
    if moment is None or (moment == "file" and not event.files()):
        return OK
    root = given_root(arguments.root or root_for(event))
    with ExitStack() as closing:

        def open_project(snapshot: Snapshot) -> "Project":
            from haive_lint.workspace.project import request_to
            from haive_lint.workspace.workspace import Workspace

            workspace = Workspace(root, arguments.config, use_cache=not arguments.no_cache, git=snapshot.git)
            closing.callback(workspace.save)
            project = closing.enter_context(request_to(workspace, arguments.now, snapshot))
            closing.callback(report_bugs, project.bugs)
            return project

        if reply := answer(Checkout(root, open_project), client, event):
            emit(json.dumps(reply) + "\n")
    return OK
