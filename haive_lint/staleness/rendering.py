"""The staleness report's formats, and what they say in the same words."""

from collections.abc import Iterator
from importlib import import_module
from string import hexdigits

from haive_lint.model.wording import counted
from haive_lint.output.phrases import skipped_lines
from haive_lint.staleness.model import STATES, Coverage, Entry, Report
from haive_lint.syntax.passages import line_range

FORMATS = ("markdown", "html", "json")
MOST_FINDINGS_OF_A_NOTE = 5
COVERAGE = {
    "wrong": "known to be wrong",
    "changed": "evidence changed",
    "backed": "backed by evidence",
    "read": "read, with no evidence",
    "unreviewed": "unreviewed",
}
_MOST_REMARKS = 10


def render(format: str, report: Report) -> str:
    text: str = import_module(f"haive_lint.staleness.as_{format}").render(report)
    return text


def headline(report: Report) -> str:
    if not report.notes:
        return "No notes were found."
    if not report.needs_review:
        undated = report.count("undated")
        doubt = f", but nothing dates the last review of {undated:,}" if undated else ""
        return f"Nothing to review in {counted(len(report.notes), 'note')}{doubt}."
    verbs = {
        "broken": ("is broken", "are broken"),
        "drifted": ("has drifted", "have drifted"),
        "due": ("is due", "are due"),
    }
    *others, last = (counted(report.count(state), *verbs[state]) for state in STATES[:3] if report.count(state))
    line = f"Of {counted(len(report.notes), 'note')}, {', '.join(others)}{' and ' * bool(others)}{last}."
    if baselined := sum(len(entry.baselined) for entry in report.broken):
        line += f" That counts {counted(baselined, 'finding')} in the baseline."
    return line


def queue_lead(report: Report) -> str:
    order = "Ranked by what has changed under each since it was written or reviewed, and by age."
    return f"{order} `haive-lint review` has your agent check and correct them."


def coverage_rows(report: Report) -> Iterator[tuple[str, Coverage]]:
    if report.always_loaded.total not in (0, report.passages.total):
        yield "In every prompt", report.always_loaded
    if report.passages.total:
        yield "In all notes", report.passages


def commit_address(label: str, report: Report) -> str:
    """Return the link for a commit's label, which starts with its id unless the change is not committed."""
    commit = label.partition(" ")[0]
    return f"{report.address}/commit/{commit}" if report.address and set(commit) <= set(hexdigits) else ""


def files_address(report: Report) -> str:
    return f"{report.address}/blob/{report.commit}/" if report.address and report.commit else ""


def place_of(entry: Entry) -> str:
    return f"{entry.path}:{line_range(entry.excerpt.line, entry.excerpt.end_line)}" if entry.excerpt else entry.path


def remarks(report: Report) -> Iterator[str]:
    """What could not be checked."""
    lines = [*report.remarks, *skipped_lines([skip for skip in report.result.skipped if not skip.private])]
    yield from lines[:_MOST_REMARKS]
    if len(lines) > _MOST_REMARKS:
        yield f"and {len(lines) - _MOST_REMARKS:,} more, which `haive-lint check` lists"
