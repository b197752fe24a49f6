"""From bytes to a document: what every format needs before and around its own reader."""

import posixpath
import re

from msgspec.structs import replace

from haive_lint.formats.api import MEGABYTE, Format
from haive_lint.formats.decoding import UTF8, WINDOWS, Decoded, decode
from haive_lint.formats.markdown import scan_markdown
from haive_lint.formats.private import find_private_anywhere
from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Document, Note
from haive_lint.model.problem import Fault, Problem
from haive_lint.model.text import BOM, FILE_START, Span

_CONFLICT_MARKER = re.compile(r"^\ufeff?(<{7}|={7}|>{7})(?= |\r?$)", re.MULTILINE)


def read_document(format: Format, path: str, data: bytes) -> Document | None:
    """None if the file belongs to another tool. Bad input gives a `syntax` fault, never an exception."""
    decoded = decode(data)
    if format.recognises and not format.recognises(path, decoded.text):
        return None
    problem = _size_problem(format, data) or _damage(data, decoded) or _conflict(decoded.text)
    document = unreadable_document(format, path, problem) if problem else format.read(path, decoded.text)
    document = _with_all_private_text(document, decoded.text)
    if problem or decoded.encoding == UTF8:
        return document
    first, *others = document.notes
    faults = (Fault("syntax", _encoding_problem(path, decoded)), *first.faults)
    return replace(document, notes=(replace(first, faults=faults), *others))


def unreadable_document(format: Format, path: str, problem: Problem) -> Document:
    stem = posixpath.splitext(posixpath.basename(path))[0]
    outline = format.outline(path) if format.outline else Note(path, format.name, id=stem, kind="")
    return Document(path, (replace(outline, readable=False, faults=(Fault("syntax", problem),)),))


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


def _damage(data: bytes, decoded: Decoded) -> Problem | None:
    if (at := decoded.text.find("\0")) != -1:
        return Problem(Span(at, at + 1), "encoding", "the file is not text: it holds a NUL byte")
    if decoded.encoding is None:
        at = max(decoded.text.find("\ufffd"), 0)
        return Problem(Span(at, at + 1), "encoding", "the file is not valid UTF-8", "save it as UTF-8")
    return None


def _conflict(text: str) -> Problem | None:
    if "<<<<<<<" not in text:
        return None
    prose = scan_markdown(text)
    markers = [match for match in _CONFLICT_MARKER.finditer(text) if not prose.in_code_block(match.start(1))]
    if not re.search("<=>", "".join(match[1][0] for match in markers)):
        return None
    first = next(match for match in markers if match[1][0] == "<")
    return Problem(Span(*first.span(1)), first[1], "the file holds merge conflict markers", "resolve the conflict")


def _encoding_problem(path: str, decoded: Decoded) -> Problem:
    if decoded.encoding == WINDOWS:
        at = next(index for index, character in enumerate(decoded.text) if not character.isascii())
        guess = Fix("save it as UTF-8, reading it as Windows-1252", to_utf8=(path,))
        return Problem(Span(at, at + 1), "encoding", "the file is not UTF-8; it looks like Windows-1252", fix=guess)
    drop_mark = (Edit(path, Span(0, 1), ""),) if decoded.text.startswith(BOM) else ()
    fix = Fix("save it as UTF-8", drop_mark, safe=True, to_utf8=(path,))
    name = str(decoded.encoding)[:6].upper()
    return Problem(FILE_START, "encoding", f"the file is saved as {name}, but agents read it as UTF-8", fix=fix)
