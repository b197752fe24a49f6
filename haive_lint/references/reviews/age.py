"""When a note was last read, verified or written."""

from datetime import datetime, timedelta

from haive_lint.model.note import Note
from haive_lint.references.context import Context


def last_attended(note: Note, context: Context) -> datetime | None:
    moments = (note.created, note.verified, note.last_read, context.usage_of(note).last_read_at)
    return max(filter(None, moments), default=None)


def is_decayed(note: Note, context: Context) -> bool:
    moment = last_attended(note, context) if note.decays and not note.historical else None
    return moment is not None and is_overdue(context.now - moment, context.config.decay_days)


def expiry_in_words(note: Note) -> str:
    """An `expires_when` that is a condition and not a date, which only a reader can judge."""
    written = note.written("expires_when").strip()
    return "" if note.expires or written in ("null", "~") else written


def is_overdue(age: timedelta, days: int) -> bool:
    return age > timedelta(days=days)
