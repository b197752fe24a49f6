"""When a note was last read, verified or written."""

from datetime import datetime, timedelta

from haive_lint.model.note import Note
from haive_lint.references.context import Context
from haive_lint.references.evidence.placing import entries_in
from haive_lint.references.evidence.sections import sections_of
from haive_lint.references.evidence.standing import Standing, standing_of


def last_attended(note: Note, context: Context) -> datetime | None:
    """A reader's review counts if it took in every passage."""
    read = [each.read for each in _standings(note, context)]
    reviewed = min(filter(None, read)) if read and all(read) else None
    moments = (note.created, note.verified, note.last_read, context.usage_of(note).last_read_at, reviewed)
    return max(filter(None, moments), default=None)


def is_decayed(note: Note, context: Context) -> bool:
    """A note that was read whole, and whose evidence holds, does not age."""
    states = {each.state for each in _standings(note, context)}
    is_backed = "backed" in states and states <= {"backed", "read"}
    moment = last_attended(note, context) if note.decays and not (note.historical or is_backed) else None
    return moment is not None and is_overdue(context.now - moment, context.config.decay_days)


def expiry_in_words(note: Note) -> str:
    """An `expires_when` that is a condition and not a date, which only a reader can judge."""
    written = note.written("expires_when").strip()
    return "" if note.expires or written in ("null", "~") else written


def is_overdue(age: timedelta, days: int) -> bool:
    return age > timedelta(days=days)


def _standings(note: Note, context: Context) -> list[Standing]:
    has_lines = note.path in context.shared(_paths_with_evidence)
    return [standing_of(each, context) for each in sections_of(note, context)] if has_lines else []


def _paths_with_evidence(context: Context) -> set[str]:
    return {each.path for each in entries_in(context)}
