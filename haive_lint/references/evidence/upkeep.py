"""Keeping the lines of the evidence file up with the notes and the code."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from haive_lint.formats.evidence.entries import Entry, Search
from haive_lint.model.patterns import Pattern
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.evidence.drift import difference_of, found_now
from haive_lint.references.evidence.placing import Statement, entries_in, statements_by_section
from haive_lint.references.evidence.recording import entry_for, rewritten
from haive_lint.references.evidence.results import with_result
from haive_lint.references.evidence.sections import Section, all_sections, sections_in
from haive_lint.repo.writing import FileChange
from haive_lint.symbols.searches import PatternError


def kept_up(before: Context, after: Context) -> list[FileChange]:
    """Return the change that follows moved statements and code, and drops the lines whose statements are gone.

    The two differ at most by fixes, and a statement keeps its evidence through those.
    """
    statements = {each.entry: each for found in before.shared(statements_by_section).values() for each in found}
    renamed = {
        pair for path in {each.path for each in entries_in(before)} for pair in _fixed_sentences(path, before, after)
    }
    digests, entries = dict(renamed), []
    for entry in entries_in(before):
        read = " ".join(digests.get(each, each) for each in entry.read.split())
        if entry in statements:
            entries.append(replace(_followed(statements[entry], before, after), read=read))
        elif _is_out_of_sight(entry.path, before):
            entries.append(entry)
        elif not entry.quote and (path := _home_of(read.split(), entry.path, after)):
            entries.append(replace(entry, path=path, read=read))
    return rewritten(entries, before) if entries != entries_in(before) else []


def accepting_today(search: Search, context: Context) -> Search | None:
    """Return a search with the result that it has now. One that has lost all its matches backs nothing any more."""
    try:
        difference = difference_of(search, context)
    except PatternError:
        return None
    if difference is None:
        return search
    widened = _covering(search, difference.now)
    return with_result(widened, found_now(widened, context)) if difference.now else None


def _followed(statement: Statement, before: Context, after: Context) -> Entry:
    entry, section, span = statement
    if fixed := _as_fixed(section, before, after):
        old, new = (each.passage.span.of(each.shown) for each in (section, fixed))
        span = _carried(span, old, new, section.passage.span.start, fixed.passage.span.start)
    evidence = [_following_moves(each, before) for each in entry.evidence]
    return entry_for(fixed or section, span, entry.verdict, entry.date, evidence)


def _following_moves(search: Search, context: Context) -> Search:
    try:
        difference = difference_of(search, context)
    except PatternError:
        return search
    # A file that had other matches already would change the result, so such a move is only followed in the watch.
    moved = _covering(search, difference.now) if difference and difference.moved_to else search
    return moved if moved == search or difference_of(moved, context) is None else search


def _covering(search: Search, found: Iterable[str]) -> Search:
    """Return the search over its own files and those outside them that have its matches now."""
    outside = sorted(path for path in found if not Pattern(search.paths).covers(path))
    globs = outside if len(outside) == len(list(found)) else [search.paths, *outside]
    return replace(search, paths=globs[0] if len(globs) == 1 else f"{{{','.join(globs)}}}") if outside else search


def _as_fixed(section: Section, before: Context, after: Context) -> Section | None:
    """A fix adds and removes no passage, so one keeps its number."""
    old, new = (sections_in(section.note.path, each) for each in (before, after))
    return new[old.index(section)] if len(old) == len(new) and section.shown != new[0].shown else None


def _fixed_sentences(path: str, before: Context, after: Context) -> Iterator[tuple[str, str]]:
    for section in sections_in(path, before):
        if (fixed := _as_fixed(section, before, after)) and len(fixed.sentences) == len(section.sentences):
            pairs = zip(section.sentences, fixed.sentences, strict=True)
            yield from ((old.digest, new.digest) for old, new in pairs if old.digest != new.digest)


def _carried(span: Span, old: str, new: str, old_start: int, new_start: int) -> Span:
    """Return where a part of a text is after an edit of it. An edit that overlaps the part is taken into it."""
    start, end = span.start - old_start, span.end - old_start
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if old != new else [("equal", 0, end, 0, end)]
    first = next(b + start - a if tag == "equal" else b for tag, a, a_end, b, _ in steps if start < a_end)
    last = next(b + end - a if tag == "equal" else b_end for tag, a, a_end, b, b_end in steps if end <= a_end)
    return Span(new_start + first, new_start + last)


def _is_out_of_sight(path: str, context: Context) -> bool:
    """A file that was not read, as when it is excluded or has a conflict, may still hold its statements."""
    document = context.store.documents.get(path)
    return not document.notes[0].readable if document else context.snapshot.kind(path) == "file"


def _home_of(digests: Sequence[str], path: str, context: Context) -> str | None:
    """Return the file that has a reading's sentences: its own, if that has any of them."""
    for sections in (sections_in(path, context), all_sections(context)):
        if home := next((each for each in sections if any(said.digest in digests for said in each.sentences)), None):
            return home.note.path
    return None
