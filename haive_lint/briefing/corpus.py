"""The notes that a reader may be shown, and the text of each."""

from collections.abc import Callable, Iterable
from functools import cache

from msgspec.structs import replace

from haive_lint.engine.privacy import public_store, public_text
from haive_lint.formats.api import CONSTITUTION
from haive_lint.model.note import Note, Passage, is_live
from haive_lint.model.text import LINE_END, Lines
from haive_lint.ranking.passages import mentions_in
from haive_lint.references.context import Context
from haive_lint.references.copies import copies_of, repeated_text
from haive_lint.syntax.directives import without_directives
from haive_lint.syntax.generated import without_generated
from haive_lint.syntax.passages import says_nothing


def shown_notes(context: Context, personal: bool) -> list[Note]:
    """In the order of their paths."""
    notes = public_store(context.store, personal=personal).notes
    shown = (_for_readers(note, context) for note in notes if is_live(note) and not note.container)
    # One entry among many in a file may be all private, and then nothing of it is left.
    return [note for note in shown if note.body or note.title or len(context.store.documents[note.path].notes) == 1]


def passages_of(note: Note, context: Context) -> list[Note]:
    """Each passage of a shown note as a note of its own, which has only that passage's text and mentions."""
    if not note.passages:
        lines = context.shared(_lines_by_path)(note.path)
        first, last = (lines.position(offset).line for offset in (note.span.start, note.span.end))
        return [replace(note, passages=(Passage(note.span, first, last),))]
    if len(note.passages) == 1:
        return [note]
    if note.kind == CONSTITUTION and context.formats[note.format].briefing_text:
        # Its header is part of what a reader is shown, and no passage holds that.
        return [replace(note, passages=note.passages[:1])]
    generated = repeated_text(note, context)
    parts = []
    for passage in note.passages:
        text = _tidied(public_text(note.path, passage.span, context, also_without=generated))
        if not says_nothing(text):
            parts.append(replace(note, body=text, mentions=mentions_in(passage, note), passages=(passage,)))
    return parts or [replace(note, passages=note.passages[:1])]


def all_passages(notes: Iterable[Note], context: Context) -> list[Note]:
    """A text that is kept in several files counts once."""
    sources = (note for note in notes if not _is_copy(note, context))
    return [part for note in sources for part in passages_of(note, context)]


def unreadable_files(context: Context, personal: bool) -> tuple[str, ...]:
    lost = (note for note in context.store.notes if not note.readable and (personal or not note.personal))
    return tuple(dict.fromkeys(note.path for note in lost))


def _for_readers(note: Note, context: Context) -> Note:
    if repeated_text(note, context):
        note = replace(note, body=without_generated(note.body))
    briefing_text = context.formats[note.format].briefing_text
    return replace(note, body=_tidied(briefing_text(note) if briefing_text else note.body))


def _tidied(text: str) -> str:
    return without_directives(LINE_END.sub("\n", text)).strip("\ufeff\n").rstrip()


def _is_copy(note: Note, context: Context) -> bool:
    """A copy that loads for other files is no mere copy."""
    source = copies_of(note, context)[0] if note.instruction else note
    return source.path != note.path and not (note.load_globs or source.personal)


def _lines_by_path(context: Context) -> Callable[[str], Lines]:
    return cache(lambda path: Lines(context.text(path)))
