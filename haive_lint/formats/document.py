"""From bytes to a document: what every format needs before and around its own reader."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from haive_lint.formats.api import MEGABYTE, Format
from haive_lint.model.note import Document, Note
from haive_lint.model.problem import Fault, Problem
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import FILE_START, Lines, Span
from haive_lint.syntax.decoding import decode, is_utf8, legible
from haive_lint.syntax.markdown import Prose, scan_markdown, within
from haive_lint.syntax.passages import cut_passages
from haive_lint.syntax.private import find_private_anywhere

Finder = Callable[[Prose], Iterable[Reference]]

_CONFLICT_MARKER = regex(r"^\ufeff?(<{7}|={7}|>{7})(?= |\r?$)", re.MULTILINE)


def read_document(format: Format, path: str, data: bytes, finders: Sequence[Finder] = ()) -> Document | None:
    """None if the file belongs to another tool. Bad input gives a `syntax` fault, never an exception."""
    text = decode(data)
    problem = _size_problem(format, data) or _encoding_problem(data, text)
    if format.recognises and not format.recognises(path, legible(data) if problem else text):
        return None
    problem = problem or _conflict(text)
    document = unreadable_document(format, path, problem) if problem else format.read(path, text)
    return _with_prose_read(_with_all_private_text(document, text), text, finders)


def unreadable_document(format: Format, path: str, problem: Problem) -> Document:
    stem = posixpath.splitext(posixpath.basename(path))[0]
    outline = format.outline(path) if format.outline else Note(path, format.name, id=stem, kind="")
    return unreadable_outline(outline, problem)


def unreadable_outline(outline: Note, problem: Problem) -> Document:
    return Document(outline.path, (replace(outline, readable=False, faults=(Fault("syntax", problem),)),))


def _with_all_private_text(document: Document, text: str) -> Document:
    """A reader finds the private blocks of a body. Findings can also quote a header, or a file that has no body."""
    first = document.notes[0]
    if not first.readable:
        return replace(document, private=find_private_anywhere(text))
    header_end = min(first.body_start, document.private[0].start) if document.private else first.body_start
    in_header = find_private_anywhere(text[:header_end])
    return replace(document, private=(*in_header, *document.private)) if in_header else document


def _size_problem(format: Format, data: bytes) -> Problem | None:
    if len(data) <= format.max_bytes:
        return None
    message = f"the file is larger than the limit of {format.max_bytes / MEGABYTE:g} MB"
    return Problem(FILE_START, "size", message, "split it, or add it to `exclude`")


def _conflict(text: str) -> Problem | None:
    if "<<<<<<<" not in text:
        return None
    prose = scan_markdown(text)
    markers = [match for match in _CONFLICT_MARKER.finditer(text) if not prose.in_code_block(match.start(1))]
    if not re.search("<=>", "".join(match[1][0] for match in markers)):
        return None
    first = next(match for match in markers if match[1][0] == "<")
    return Problem(Span(*first.span(1)), first[1], "the file holds merge conflict markers", "resolve the conflict")


def _encoding_problem(data: bytes, text: str) -> Problem | None:
    if is_utf8(data):
        return None
    at = text.find("\0") if "\0" in text else text.find("\ufffd")
    message = "the file is not text in UTF-8: it holds a NUL byte" if "\0" in text else "the file is not valid UTF-8"
    return Problem(Span(at, at + 1), "encoding", message, "agents read it as UTF-8, so save it so")


def _with_prose_read(document: Document, text: str, finders: Sequence[Finder]) -> Document:
    """Give each note the references and the passages in its part of the file's Markdown."""
    if not any(note.prose for note in document.notes):
        return document
    prose, lines = scan_markdown(text, document.notes[0].body_start), Lines(text)
    # What the reader has found already, it knows more about.
    taken = {link.target.span.start for note in document.notes for link in note.links}
    taken |= {each.value.span.start for note in document.notes for each in note.mentions}
    found = sorted((each for find in finders for each in find(prose)), key=lambda each: each.value.span)
    mentions = [
        each
        for each in found
        if not ((at := each.value.span.start) in taken or within(document.private, at) or within(prose.comments, at))
    ]

    def completed(note: Note, span: Span) -> Note:
        first, end = (
            bisect_left(mentions, at, key=lambda each: each.value.span.start) for at in (span.start, span.end)
        )
        own = sorted((*note.mentions, *mentions[first:end]), key=lambda each: each.value.span)
        return replace(note, mentions=tuple(own), passages=tuple(cut_passages(prose, lines, span)))

    return replace(
        document, notes=tuple(completed(note, note.prose) if note.prose else note for note in document.notes)
    )
