"""The notes that a reader may be shown, and the text of each that may be shown."""

import re

from msgspec.structs import replace

from haive_lint.briefing.constitution import constitution_lines, is_constitution
from haive_lint.formats.body import read_body
from haive_lint.formats.private import without
from haive_lint.formats.role.layout import NAME as ROLE
from haive_lint.formats.withholding import public
from haive_lint.model.note import Note
from haive_lint.rules.api import Context, is_live

_OUR_COMMENT = re.compile(r"<!--\s*+haive-lint:[^<>]*+>\n?")


def shown_notes(context: Context, personal: bool) -> list[Note]:
    """In the order of their paths. Everything in this package starts from here, so nothing else can leak."""
    notes = (note for note in context.store.notes if is_live(note) and not note.container)
    shown = (_for_readers(note, context) for note in notes if personal or not note.personal)
    return [note for note in shown if note.body or note.title or note.format != ROLE]


def unreadable_files(context: Context, personal: bool) -> tuple[str, ...]:
    lost = (note for note in context.store.notes if not note.readable and (personal or not note.personal))
    return tuple(dict.fromkeys(note.path for note in lost))


def _for_readers(note: Note, context: Context) -> Note:
    body = note.body
    if context.store.documents[note.path].generated:
        # A generated block repeats other notes, and would be found beside each of them.
        body = without(body, read_body(body).generated)
    if is_constitution(note):
        body = "\n".join((*constitution_lines(note.extra), body))
    body = _OUR_COMMENT.sub("", public(body).replace("\r\n", "\n").replace("\r", "\n")).strip("\ufeff\n").rstrip()
    return replace(note, title=public(note.title), body=body, tags=tuple(map(public, note.tags)))
