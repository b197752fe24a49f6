"""One text kept in several files, so that one mistake in it is reported once."""

import posixpath
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from haive_lint.model.note import LINKED, Note, is_current
from haive_lint.model.patterns import Pattern
from haive_lint.model.reference import Reference
from haive_lint.model.text import Span, Value
from haive_lint.references.context import Context
from haive_lint.syntax.generated import generated_from
from haive_lint.syntax.markdown import within

_USUAL_SOURCES = ("AGENTS.md", "CLAUDE.md")


def copies_of(note: Note, context: Context) -> list[Note]:
    """The instruction files that say the very same for the same folder, with the likeliest source first."""
    return context.shared(_copies).get(note.path, [note]) if note.instruction else [note]


def is_repeated(value: Value, note: Note, context: Context) -> bool:
    """Whether a reference is reported elsewhere: in the file that this one copies, or is generated from."""
    if copies_of(note, context)[0].path != note.path:
        return True
    if not is_generated(value.span, note, context):
        return False
    return context.shared(_first_sayings).get((note.base, value.text)) != (note.path, value.span)


def in_every_copy(reference: Reference, note: Note, context: Context) -> Iterator[tuple[Note, Reference]]:
    yield note, reference
    copies = [] if reference.declared else copies_of(note, context)
    if len(copies) > 1:
        # The note may have been narrowed to some of its passages.
        mentions = next(copy.mentions for copy in copies if copy.path == note.path)
        index = mentions.index(reference, bisect_left(mentions, reference.value.span, key=attrgetter("value.span")))
        for copy in copies:
            if (
                copy.path != note.path
                and index < len(copy.mentions)
                and copy.mentions[index].value.text == reference.value.text
            ):
                yield copy, copy.mentions[index]


def is_generated(span: Span, note: Note, context: Context) -> bool:
    return within(context.store.documents[note.path].generated, span.start)


def repeated_text(note: Note, context: Context) -> tuple[Span, ...]:
    """A generated block repeats other notes, and would be found beside each. A whole file may be the only copy."""
    generated = context.store.documents[note.path].generated
    if generated and generated[0] == Span(0, len(text := context.text(note.path))) and not note.generated_from:
        source = generated_from(text, generated[0])
        return generated if source and any(map(Pattern(source.rstrip("/")).covers, context.store.documents)) else ()
    return generated


def _copies(context: Context) -> dict[str, list[Note]]:
    def likeliest_source(note: Note) -> tuple[bool, bool, bool, str]:
        is_written_by_a_tool = bool(context.store.documents[note.path].generated)
        return is_written_by_a_tool, note.kind == LINKED, not note.path.endswith(_USUAL_SOURCES), note.path

    by_text: dict[tuple[str, ...], list[Note]] = defaultdict(list)
    for note in sorted((note for note in context.store.notes if note.instruction), key=likeliest_source):
        # The same import, or the same path from a skill's folder, names another file in another folder.
        is_tied = note.imports or any(each.start for each in note.mentions)
        folder = posixpath.dirname(note.path) if is_tied else note.base
        by_text[folder, *(note.body.lstrip("\ufeff").split() or [note.path])].append(note)
    return {note.path: notes for notes in by_text.values() for note in notes}


def _first_sayings(context: Context) -> dict[tuple[str, str], tuple[str, Span]]:
    """Where each reference is first written by hand; failing that, first generated."""
    by_hand: dict[tuple[str, str], tuple[str, Span]] = {}
    generated: dict[tuple[str, str], tuple[str, Span]] = {}
    # A page that is only linked has no errors, so it can't stand in for an instruction.
    for note in sorted(context.store.notes, key=lambda note: note.kind == LINKED):
        is_source = is_current(note) and not note.personal and copies_of(note, context)[0] is note
        for value in (each.value for each in note.references) if is_source else ():
            sayings = generated if note.kind == LINKED or is_generated(value.span, note, context) else by_hand
            sayings.setdefault((note.base, value.text), (note.path, value.span))
    return generated | by_hand
