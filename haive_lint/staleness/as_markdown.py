"""The staleness report as Markdown, for a job summary or an issue."""

from collections.abc import Iterable, Iterator, Sequence

from haive_lint.output.escaping import markdown_cell, markdown_code, markdown_prose, shortened
from haive_lint.output.markdown import SUMMARY_BYTES, brief_prose, bullets, file_link, gist
from haive_lint.output.phrases import advice
from haive_lint.staleness.gaps import RECENT_COMMITS
from haive_lint.staleness.model import Entry, Report, Tally
from haive_lint.staleness.rendering import (
    COVERAGE,
    MOST_FINDINGS_OF_A_NOTE,
    commit_address,
    coverage_rows,
    files_address,
    headline,
    queue_lead,
    remarks,
)

_LONGEST_NAME = 100
_LONGEST_COMMAND = 400
_LONGEST_GIST = 300
_BAR_WIDTH = 20
_MOST_BARS = 10
_LEAST_ROOM = 300


def render(report: Report, limit: int = SUMMARY_BYTES) -> str:
    """At most `limit` bytes, which lose the last waiting rows first, and then the mildest broken notes."""
    opening, queue, closing = _opening(report) + _coverage(report), "", ""
    if _size(opening + (section := _queue(report))) + _LEAST_ROOM <= limit:
        queue = section
    for section in (_charts(report), _gaps(report), _remarks(report)):
        if _size(opening + queue + closing + section) + _LEAST_ROOM <= limit:
            closing += section
    opening += _broken(report, limit - _size(opening + queue + closing)) + queue
    return opening + _waiting(report, limit - _size(opening + closing)) + closing


def _size(text: str) -> int:
    return len(text.encode())


def _opening(report: Report) -> str:
    commit = f" at {markdown_code(report.commit[:7])}" if report.commit else ""
    opening = f"## Staleness report\n\n**{headline(report)}** As of {report.now.date()}{commit}.\n"
    counts = [f"{report.count(state):,}" for state in report.states]
    return f"{opening}\n{_head(*map(str.title, report.states))}{_row(*counts)}" if report.notes else opening


def _broken(report: Report, room: int) -> str:
    head = "\n### Broken\n\n"
    items = ["\n  - ".join(_faults(entry, _name(entry, report))) for entry in report.broken]
    return head + bullets(items, room - _size(head)) if items else ""


def _faults(entry: Entry, name: str) -> Iterator[str]:
    yield f"{name} (ask {_who(entry.owners)})" if entry.owners else name
    for finding in entry.findings[:MOST_FINDINGS_OF_A_NOTE]:
        label = f"{finding.severity} {markdown_code(finding.rule)}, line {finding.line}"
        if finding.fingerprint in entry.baselined:
            label += ", in the baseline"
        yield "<br>".join((f"{label}: {brief_prose(finding.message)}", *map(brief_prose, advice(finding, quote="`"))))
    if (rest := len(entry.findings) - MOST_FINDINGS_OF_A_NOTE) > 0:
        yield f"and {rest:,} more"


def _queue(report: Report) -> str:
    rows = []
    for rank, entry in enumerate(report.queue, 1):
        assert entry.review and entry.excerpt
        why = "<br>".join(
            (*map(brief_prose, entry.review.reasons), *(_commit(each, report) for each in entry.review.commits))
        )
        what = f"{_name(entry, report)}<br>{brief_prose(gist(entry.excerpt.text, _LONGEST_GIST))}"
        command = markdown_code(shortened(entry.review.command, _LONGEST_COMMAND))
        remedy = f"{brief_prose(entry.review.advice)}{command and ':<br>'}{command}"
        rows.append(_row(str(rank), what, why, _who(entry.owners), remedy))
    head = _head("#", "Passage", "Why", "Who", "To clear it")
    return f"\n### Read these first\n\n{queue_lead(report)}\n\n{head}{''.join(rows)}" if rows else ""


def _coverage(report: Report) -> str:
    rows = (
        _row(label, *(_share(getattr(each, key), each.total) for key in COVERAGE))
        for label, each in coverage_rows(report)
    )
    return (table := "".join(rows)) and f"\n{_head('Passages', *map(str.capitalize, COVERAGE.values()))}{table}"


def _share(count: int, total: int) -> str:
    return f"{count:,} ({count / total:.0%})" if count else "0"


def _commit(label: str, report: Report) -> str:
    commit, _, subject = label.partition(" ")
    address = commit_address(label, report)
    return f"[{commit}]({address}) {brief_prose(subject)}" if address else brief_prose(label)


def _waiting(report: Report, room: int) -> str:
    head = f"\n<details><summary>{len(report.waiting):,} more can wait</summary>\n\n"
    reasons = ((entry, entry.review.reasons[0]) for entry in report.waiting if entry.review and entry.review.reasons)
    items = [f"{_name(entry, report).replace('<br>', ', ')}: {brief_prose(reason)}" for entry, reason in reasons]
    return f"{head}{bullets(items, room - _LEAST_ROOM)}\n</details>\n" if items and room > 2 * _LEAST_ROOM else ""


def _charts(report: Report) -> str:
    charts = (("Days since read, verified or written", report.ages), ("Status", report.statuses[:_MOST_BARS]))
    tables = "".join(f"\n{_head(title, 'Notes', '')}{_bars(tallies)}" for title, tallies in charts if tallies)
    return tables and f"\n### Age and status\n{tables}"


def _bars(tallies: Sequence[Tally]) -> str:
    most = max(tally.notes for tally in tallies)
    return "".join(
        _row(_short(tally.label), f"{tally.notes:,}", "█" * -(-tally.notes * _BAR_WIDTH // most)) for tally in tallies
    )


def _gaps(report: Report) -> str:
    head = _head("Folder", f"Commits, of the last {RECENT_COMMITS}", "Who")
    rows = "".join(_row(file_link(gap.folder, ""), f"{gap.commits:,}", _who(gap.owners)) for gap in report.gaps)
    return rows and f"\n### Much changed, and no note covers it\n\n{head}{rows}"


def _remarks(report: Report) -> str:
    lines = "".join(f"- {brief_prose(remark)}\n" for remark in remarks(report))
    return lines and f"\n### Not checked\n\n{lines}"


def _name(entry: Entry, report: Report) -> str:
    lines = (entry.excerpt.line, entry.excerpt.end_line) if entry.excerpt else ()
    link = file_link(report.result.prefix + entry.path, files_address(report), *lines)
    return link if entry.title == entry.id and entry.id in entry.path else f"{_short(entry.title)}<br>{link}"


def _who(owners: Iterable[str]) -> str:
    """A team's name is in a code span, so that a nightly edit of the issue notifies nobody."""
    return ", ".join(markdown_code(shortened(each, _LONGEST_NAME)) if "@" in each else _short(each) for each in owners)


def _short(text: str) -> str:
    return markdown_prose(shortened(text, _LONGEST_NAME))


def _head(*titles: str) -> str:
    return f"{_row(*titles)}|{'---|' * len(titles)}\n"


def _row(*cells: str) -> str:
    return f"| {' | '.join(map(markdown_cell, cells))} |\n"
