"""Where each recorded statement stands today, though it may have been rewrapped, or moved to another file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import astuple

from haive_lint.formats.evidence.entries import FILE, Damage, Entry, read_entries
from haive_lint.model.note import Note
from haive_lint.model.reference import Reference
from haive_lint.model.text import Span, Value
from haive_lint.references.context import Context
from haive_lint.references.evidence.sections import Section, all_sections, sections_in
from haive_lint.syntax.statements import digest_at


class Statement(NamedTuple):
    entry: Entry
    section: Section
    span: Span

    @property
    def references(self) -> list[Reference]:
        value = Value(self.entry.quote, self.span)
        return [Reference("search", value, "evidence", details=astuple(each)) for each in self.entry.evidence]


def evidence_lines(context: Context) -> list[Entry | Damage]:
    """Get it with `context.shared`."""
    document = context.store.documents.get(FILE)
    return list(read_entries(context.text(FILE))) if document and document.notes[0].readable else []


def entries_in(context: Context) -> list[Entry]:
    return [each for each in context.shared(evidence_lines) if isinstance(each, Entry)]


def statements_by_section(context: Context) -> dict[Section, list[Statement]]:
    """Get it with `context.shared`. A merge may leave two lines for one statement, and then the later one counts."""
    latest: dict[tuple[Section, Span], Statement] = {}
    for entry in sorted(entries_in(context), key=lambda each: each.date):
        if statement := next(_places(entry, context), None):
            latest[statement.section, statement.span] = statement
    by_section = defaultdict(list)
    for statement in sorted(latest.values(), key=lambda each: each.span):
        by_section[statement.section].append(statement)
    return dict(by_section)


def recorded_searches(note: Note, context: Context) -> list[Reference]:
    """Return a reference for each search that backs one of a note's statements."""
    return context.shared(_searches).get((note.path, note.span), [])


def _searches(context: Context) -> dict[tuple[str, Span], list[Reference]]:
    by_note = defaultdict[tuple[str, Span], list[Reference]](list)
    for section, statements in context.shared(statements_by_section).items():
        by_note[section.note.path, section.note.span] += (each for said in statements for each in said.references)
    return by_note


def _places(entry: Entry, context: Context) -> Iterator[Statement]:
    """Yield its sentence in its own file, a reworded one under its heading, or its sentence elsewhere."""
    if not entry.quote:
        return
    own = sections_in(entry.path, context)
    under = [each for each in own if each.heading == entry.under]
    yield from (each for sections in (under, own) for each in _quoted(entry, sections) if _is_in_its_sentence(each))
    if len(reworded := list(_quoted(entry, under))) == 1:
        yield reworded[0]
    yield from filter(_is_in_its_sentence, _quoted(entry, all_sections(context)))


def _quoted(entry: Entry, sections: Iterable[Section]) -> Iterator[Statement]:
    return (Statement(entry, section, span) for section in sections for span in section.words.find(entry.quote))


def _is_in_its_sentence(statement: Statement) -> bool:
    return digest_at(statement.section.sentences, statement.span.start) == statement.entry.sentence
