"""The passages that a reader is asked about. None spans two headings."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from haive_lint.model.note import Note, Passage, is_current
from haive_lint.model.regexes import regex
from haive_lint.model.text import Lines
from haive_lint.references.context import Context
from haive_lint.references.copies import copies_of, repeated_text
from haive_lint.syntax.directives import blank_directives
from haive_lint.syntax.passages import cut_passages, says_nothing
from haive_lint.syntax.statements import Sentence, Words, sentences_in

_NOT_A_LINE_END = regex(r"[^\r\n]")
_MAY_BE_A_HEADING = regex(r"\n {0,3}(?:#|==|--)")


class Section:
    def __init__(self, note: Note, passage: Passage, shown: str) -> None:
        """`shown` is the text of its file, with spaces for all that a reader does not see."""
        self.note = note
        self.passage = passage
        self.shown = shown
        self.heading = "".join(passage.headings[-1:])

    @property
    def text(self) -> str:
        """Return what a reader is shown."""
        lines = self.passage.span.of(self.shown).lstrip("\ufeff").splitlines()
        return "\n".join(map(str.rstrip, lines)).strip("\n")

    @cached_property
    def words(self) -> Words:
        return Words(self.shown, self.passage.span)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences_in(self.shown, self.passage.span)


def sections_in(path: str, context: Context) -> list[Section]:
    """Return those of a file's passages that make claims about today's code. A copy of another note has none."""
    known = context.shared(_known)
    if path not in known:
        known[path] = list(_cut(path, context)) if path in context.store.documents else []
    return known[path]


def digests_in(path: str, context: Context) -> set[str]:
    """Return the digest of each sentence in a file's sections."""
    return {sentence.digest for section in sections_in(path, context) for sentence in section.sentences}


def sections_of(note: Note, context: Context) -> list[Section]:
    sections = sections_in(note.path, context)
    # A graph's file may hold thousands of notes.
    first = bisect_left(sections, note.span, key=lambda each: each.note.span)
    return sections[first : bisect_right(sections, note.span, key=lambda each: each.note.span)]


def all_sections(context: Context) -> Iterator[Section]:
    return (section for path in context.store.documents for section in sections_in(path, context))


def _cut(path: str, context: Context) -> Iterator[Section]:
    document = context.store.documents[path]
    notes = [note for note in document.notes if is_current(note) and not note.personal]
    listing = context.snapshot.listing
    if not notes or path in listing.ignored or (path in listing.untracked and ".local." in path):
        return
    if notes[0].generated_from or copies_of(notes[0], context)[0].path != path:
        return
    text = context.text(path)
    shown, lines = blank_directives(text), Lines(text)
    for span in (*document.private, *repeated_text(notes[0], context)):
        shown = shown[: span.start] + _NOT_A_LINE_END.sub(" ", span.of(shown)) + shown[span.end :]
    for note in sorted(notes, key=lambda each: each.span):
        for passage in _passages(note, lines, context):
            if not says_nothing(passage.span.of(shown).lstrip("\ufeff")):
                yield Section(note, passage, shown)


def _passages(note: Note, lines: Lines, context: Context) -> Iterator[Passage]:
    if note.source:
        first, last = (lines.position(offset).line for offset in (note.source.start, note.source.end))
        yield Passage(note.source, first, last, (note.title or note.id,))
    # A short note is one passage, whatever headings it has.
    elif len(note.passages) == 1 and note.prose and _MAY_BE_A_HEADING.search(note.prose.of(lines.text)):
        yield from cut_passages(context.prose(note), lines, note.prose, at_every_heading=True)
    else:
        yield from note.passages


def _known(context: Context) -> dict[str, list[Section]]:
    return {}
