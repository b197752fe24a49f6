"""The evidence file. It is read as a format, so that a damaged line is a finding like any other."""

from msgspec.structs import replace

from haive_lint.formats.api import MEGABYTE, Format
from haive_lint.formats.evidence.entries import FILE, Damage, read_entries
from haive_lint.model.note import Document, Note
from haive_lint.model.problem import Fault, Problem

NAME = "evidence"
_LONGEST_SUBJECT = 200


def _outline(path: str) -> Note:
    return Note(path, NAME, id=path, kind=NAME, container=True)


def _read(path: str, text: str) -> Document:
    damaged = (each for each in read_entries(text) if isinstance(each, Damage))
    return Document(path, (replace(_outline(path), faults=tuple(map(_fault, damaged))),))


def _fault(line: Damage) -> Fault:
    message = f"line {line.number} can't be read, so its statement is not watched: {line.cause}"
    advice = "restore the line from git, or delete it and run `haive-lint review`"
    return Fault("syntax", Problem(line.span, line.text[:_LONGEST_SUBJECT], message, advice))


FORMAT = Format(
    name=NAME,
    endings=(FILE,),
    claims=lambda path, files: path == FILE,
    read=_read,
    outline=_outline,
    max_bytes=64 * MEGABYTE,
)
