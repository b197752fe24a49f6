"""Recording a reading in the evidence file."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal

from msgspec.structs import replace

from haive_lint.errors import UsageError
from haive_lint.formats.evidence.entries import FILE, VERSION, Damage, Entry, Search, render_entries
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.evidence.placing import entries_in, evidence_lines
from haive_lint.references.evidence.sections import Section, digests_in
from haive_lint.repo.writing import FileChange, read_working_file
from haive_lint.syntax.decoding import decode, is_utf8
from haive_lint.syntax.edits import newline_of
from haive_lint.syntax.statements import digest_at, plain

_ATTRIBUTES = ".gitattributes"
# Two branches may add the file, or lines next to each other. git's own `union` driver keeps the lines of both.
_MERGE_BY_LINE = f"/{FILE} merge=union"


def moment_of_reading(context: Context) -> datetime:
    """Return the present, or a little later if a line has that date, since its date tells one reading from another."""
    moment, taken = context.now.replace(microsecond=0), {each.date for each in entries_in(context)}
    while moment in taken:
        moment += timedelta(seconds=1)
    return moment


def entry_for(
    section: Section, span: Span, verdict: Literal["true", "unknown"], date: datetime, evidence: Sequence[Search] = ()
) -> Entry:
    """With an empty span, the entry is of no statement."""
    quote = plain(span.of(section.shown))
    return Entry(
        version=VERSION,
        path=section.note.path,
        under=section.heading,
        quote=quote,
        sentence=digest_at(section.sentences, span.start) if quote else "",
        verdict=verdict,
        date=date,
        evidence=tuple(evidence),
    )


def as_read(
    section: Section, entries: Sequence[Entry], verdict: Literal["true", "unknown"], date: datetime
) -> list[Entry]:
    """Return a passage's new entries, of which the first says that all of its sentences were read."""
    first, *others = entries or [entry_for(section, Span(0, 0), verdict, date)]
    return [replace(first, read=" ".join(dict.fromkeys(each.digest for each in section.sentences))), *others]


def recorded(new: Sequence[Entry], replaced: Collection[Entry], context: Context) -> list[FileChange]:
    """Return the changes that add some entries and take others out. A reading takes the place of the earlier ones."""
    read = {(each.path, digest) for each in new for digest in each.read.split()}

    def is_outdated(entry: Entry) -> bool:
        own = digests_in(entry.path, context)
        left = [(entry.path, digest) in read for digest in entry.read.split() if digest in own]
        return bool(left) and all(left)

    paths = {each.path for each in new}
    kept = (each for each in entries_in(context) if each not in replaced)
    kept = (replace(each, read="") if each.path in paths and is_outdated(each) else each for each in kept)
    changes = rewritten([*(each for each in kept if each.quote or each.read), *new], context)
    return changes + _merge_attribute(context) if changes else []


def first_time_remarks(changes: Iterable[FileChange]) -> Iterator[str]:
    """Yield what a user should know of the files that some changes start."""
    for change in changes:
        if change.path == FILE and change.before is None:
            yield f"the evidence is in {FILE}; commit it with the notes"
        elif change.path == _ATTRIBUTES:
            yield f"{_ATTRIBUTES} now has git merge the evidence line by line; commit it too"


def rewritten(entries: Iterable[Entry], context: Context) -> list[FileChange]:
    """Return the change that leaves the file with these entries, and with its damaged lines."""
    before, document = _as_stored(FILE, context), context.store.documents.get(FILE)
    if before is not None and not (document and document.notes[0].readable):
        cause = document.notes[0].faults[0].problem.message if document else "git ignores it, or the config excludes it"
        raise UsageError(f"{FILE} can't be read, so nothing is recorded: {cause}")
    damaged = (each for each in context.shared(evidence_lines) if isinstance(each, Damage))
    after = render_entries([*entries, *damaged], newline_of(decode(before or b"")))
    return (
        [FileChange(FILE, context.snapshot.read(FILE) if document else None, after)] if after != (before or b"") else []
    )


def _merge_attribute(context: Context) -> list[FileChange]:
    before = _as_stored(_ATTRIBUTES, context)
    text = decode(before or b"")
    if context.snapshot.git is None or FILE in text or not is_utf8(before or b""):
        return []
    newline = newline_of(text)
    gap = "" if not text or text.endswith("\n") else newline
    return [FileChange(_ATTRIBUTES, before, f"{text}{gap}{_MERGE_BY_LINE}{newline}".encode())]


def _as_stored(path: str, context: Context) -> bytes | None:
    """A working tree's file counts even if git ignores it, since it would be written over."""
    snapshot = context.snapshot
    if snapshot.source == "worktree":
        return read_working_file(snapshot.root, path)
    return snapshot.read(path) if snapshot.kind(path) == "file" else None
