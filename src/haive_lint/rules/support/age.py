"""When a note was last read, verified or written."""

from datetime import datetime, timedelta

from haive_lint.formats.haive.layout import NAME
from haive_lint.formats.haive.usage import USAGE_FILE, Usage, parse_usage
from haive_lint.model.note import Note
from haive_lint.repo.writing import read_working_file
from haive_lint.rules.api import Context


def usage_of(note: Note, context: Context) -> Usage:
    """This machine's read counts, which may touch decay and ranking only."""
    return context.shared(_usage_by_base).get(note.base, {}).get(note.id, Usage())


def last_attended(note: Note, context: Context) -> datetime | None:
    moments = (note.created, note.verified, note.last_read, usage_of(note, context).last_read_at)
    return max(filter(None, moments), default=None)


def is_decayed(note: Note, context: Context) -> bool:
    moment = last_attended(note, context) if note.decays and not note.historical else None
    return moment is not None and is_overdue(context.now - moment, context.config.decay_days)


def is_overdue(age: timedelta, days: int) -> bool:
    return age > timedelta(days=days)


def _usage_by_base(context: Context) -> dict[str, dict[str, Usage]]:
    usage = {}
    for base in sorted({note.base for note in context.store.notes if note.format == NAME}):
        data = read_working_file(context.snapshot.root, base + USAGE_FILE)
        try:
            usage[base] = parse_usage(data) if data else {}
        except ValueError as error:
            context.history.remarks.append(f"{base}{USAGE_FILE} can't be read, so no reads are counted: {error}")
    return usage
