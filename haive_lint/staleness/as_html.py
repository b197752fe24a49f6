"""The staleness report as one page that needs no other file and no network."""

import base64
import hashlib
import re
from functools import partial
from math import inf
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from haive_lint.model.wording import counted
from haive_lint.output.escaping import printable, shortened
from haive_lint.output.phrases import advice
from haive_lint.staleness.gaps import RECENT_COMMITS
from haive_lint.staleness.model import STATES, Entry, Report
from haive_lint.staleness.rendering import (
    COVERAGE,
    MOST_FINDINGS_OF_A_NOTE,
    commit_address,
    coverage_rows,
    files_address,
    headline,
    place_of,
    queue_lead,
    remarks,
)
from haive_lint.version import __version__

_FOLDER = Path(__file__).with_name("page")
_LONGEST_TEXT = 400
_LONGEST_LINE = 5000
_MOST_ROWS = 2000
_MOST_BROKEN = 200


def render(report: Report) -> str:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_harmless,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(prose=_prose, verbatim=_verbatim, counted=counted, number="{:,}".format)
    style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("style.css", "table.js"))
    ranks = {(row.path, row.id): rank for rank, row in reversed(list(enumerate(report.due, 1)))}
    rows = sorted(report.notes, key=lambda each: (ranks.get((each.path, each.id), inf), STATES.index(each.state)))
    return environment.get_template("page.html").render(
        report=report,
        headline=headline(report),
        queue_lead=queue_lead(report),
        remarks=list(remarks(report)),
        counts={state: report.count(state) for state in report.states},
        broken=report.broken[:_MOST_BROKEN],
        rows=rows[:_MOST_ROWS],
        ranks=ranks,
        advice=advice,
        coverage=list(coverage_rows(report)),
        coverage_labels=COVERAGE,
        commit_address=partial(commit_address, report=report),
        address_of=partial(_address_of, report=report),
        place_of=place_of,
        most_findings=MOST_FINDINGS_OF_A_NOTE,
        recent_commits=RECENT_COMMITS,
        version=__version__,
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _address_of(entry: Entry, report: Report) -> Markup:
    lines = f"#L{entry.excerpt.line}-L{entry.excerpt.end_line}" if entry.excerpt else ""
    path = quote(report.result.prefix + entry.path, errors="replace")
    return Markup.escape(files_address(report) and f"{files_address(report)}{path}?plain=1{lines}")


def _harmless(value: object) -> object:
    """Escaping leaves control characters and marks that reverse the text."""
    return printable(shortened(value, _LONGEST_TEXT)) if type(value) is str else value


def _verbatim(line: str) -> Markup:
    """A line of a passage, which is often a whole paragraph."""
    return Markup.escape(printable(shortened(line.expandtabs(4), _LONGEST_LINE)))


def _prose(text: str) -> Markup:
    """Text in which only pairs of backticks have a meaning."""
    pieces = re.split("`([^`]+)`", printable(shortened(text, _LONGEST_TEXT)))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(piece) if number % 2 else piece for number, piece in enumerate(pieces))
