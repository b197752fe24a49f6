"""The options that several commands share."""

import argparse
import re
from contextlib import AbstractContextManager
from datetime import datetime
from typing import TYPE_CHECKING

from haive_lint.syntax.dates import iso_date

if TYPE_CHECKING:
    from haive_lint.workspace.project import Project


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.allow_abbrev = False
    group = parser.add_argument_group("options of every command")
    group.add_argument("--root", metavar="DIR", help="the project (default: the nearest folder with .ai/ or .git)")
    group.add_argument("--config", metavar="FILE", help="the config (default: .haive-lint.toml, else pyproject.toml)")
    group.add_argument("--now", metavar="ISO-DATE", type=_moment, help="take this for the date and time")
    group.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def add_change_options(parser: argparse.ArgumentParser, verb: str) -> None:
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--staged", action="store_true", help=f"{verb} what is staged")
    change.add_argument("--since", metavar="REF", help=f"{verb} what changed since the merge base with REF")


def project_from(arguments: argparse.Namespace) -> "AbstractContextManager[Project]":
    from haive_lint.workspace.project import open_project

    return open_project(arguments.root, arguments.config, arguments.now, cache=not arguments.no_cache)


def comma_separated(text: str) -> list[str]:
    """A comma between the braces of a glob is part of it."""
    names = [name.strip() for name in re.split(r",(?![^{}]*+\})", text) if name.strip()]
    if not names:
        raise argparse.ArgumentTypeError("it names nothing")
    return names


def _moment(text: str) -> datetime:
    if moment := iso_date(text):
        return moment
    raise argparse.ArgumentTypeError(f"`{text}` is not an ISO date, such as 2026-03-02 or 2026-03-02T09:30:00Z")
