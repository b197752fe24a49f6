"""The staleness report as JSON. Its keys are a public contract."""

from msgspec.structs import asdict

from haive_lint.output.escaping import json_text
from haive_lint.output.json import VERSION, finding_data
from haive_lint.staleness.model import Entry, Report
from haive_lint.staleness.rendering import remarks
from haive_lint.syntax.dates import utc_timestamp


def render(report: Report) -> str:
    data = {
        "version": VERSION,
        "date": utc_timestamp(report.now),
        "commit": report.commit or None,
        "summary": {"notes": len(report.notes), **{str(state): report.count(state) for state in report.states}},
        "broken": [{**_note(entry), "findings": _findings(entry)} for entry in report.broken],
        "queue": [{**_note(entry), **_review(entry)} for entry in report.queue],
        "waiting": [{**_note(entry), **_review(entry)} for entry in report.waiting],
        "passages": {"always_loaded": asdict(report.always_loaded), "all": asdict(report.passages)},
        "ages": {tally.label.replace("–", "-"): tally.notes for tally in report.ages},
        "statuses": {tally.label: tally.notes for tally in report.statuses},
        "uncovered": [{"folder": gap.folder, "commits": gap.commits, "owners": gap.owners} for gap in report.gaps],
        "notes": [_note(entry) for entry in report.notes],
        "remarks": list(remarks(report)),
    }
    return json_text(data)


def _note(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.id,
        "path": entry.path,
        "title": entry.title,
        "state": entry.state,
        "age_days": entry.age_days,
        "commits": entry.commits,
        "score": entry.review and entry.review.score,
        "owners": entry.owners,
    }


def _findings(entry: Entry) -> list[dict[str, object]]:
    return [{**finding_data(each), "baselined": each.fingerprint in entry.baselined} for each in entry.findings]


def _review(entry: Entry) -> dict[str, object]:
    review, excerpt = entry.review, entry.excerpt
    assert review and excerpt
    return {
        "line": excerpt.line,
        "end_line": excerpt.end_line,
        "headings": excerpt.headings,
        "text": excerpt.text,
        "reasons": review.reasons,
        "changed_in": review.commits,
        "command": review.command or None,
        "advice": review.advice,
    }
