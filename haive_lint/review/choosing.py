"""Which passages need a reader, and in what order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import groupby, islice

from msgspec.structs import replace

from haive_lint.engine.evaluation import is_switched_off
from haive_lint.model.note import LINKED
from haive_lint.model.patterns import Pattern
from haive_lint.ranking.changes import ranked_for_change
from haive_lint.ranking.passages import paths_named
from haive_lint.ranking.signs import signs_of, urgency
from haive_lint.references.context import Context
from haive_lint.references.evidence.sections import Section, sections_in
from haive_lint.references.evidence.standing import last_reviewed, standing_of
from haive_lint.references.paths.places import is_template
from haive_lint.references.reviews.age import is_overdue
from haive_lint.repo.snapshot import Snapshot
from haive_lint.syntax.decoding import decode
from haive_lint.syntax.statements import plain

_ORDER = ("changed", "unreviewed", "read")


def ids_of(context: Context) -> dict[str, Section]:
    """Return every passage that a reader may be asked about, by an id that changes with its words."""
    by_id, seen = {}, Counter[str]()
    for path in context.store.documents:
        for section in (each for each in sections_in(path, context) if not is_template(each.note)):
            words = f"{path}\0{plain(section.text)}"
            by_id[sha256(f"{words}\0{seen[words]}".encode(errors="replace")).hexdigest()[:10]] = section
            seen[words] += 1
    return by_id


def is_due(section: Section, context: Context) -> bool:
    """A passage whose evidence holds never comes due by age."""
    standing = standing_of(section, context)
    if standing.state != "read" or standing.read is None:
        return standing.state != "backed"
    ages = "decay" not in context.config.ignore and not is_switched_off("decay", section.note.path, context)
    return ages and is_overdue(context.now - standing.read, context.config.decay_days)


def most_urgent(due: Sequence[Section], limit: int, context: Context) -> list[Section]:
    """Changed evidence comes first, then what was never read, then what is old. In each, always-loaded text leads."""

    def group_of(section: Section) -> tuple[int, bool, bool]:
        note = section.note
        return _ORDER.index(standing_of(section, context).state), not note.always_loaded, note.kind == LINKED

    # Scoring a passage takes its history, so only the groups that the limit reaches are scored.
    groups = (group for _, group in groupby(sorted(due, key=group_of), group_of))
    ranked = (each for group in groups for each in sorted(group, key=lambda each: -_score(each, context)))
    return list(islice(ranked, limit))


def borne_on(sections: Sequence[Section], base: Snapshot, context: Context) -> Iterator[Section]:
    """Yield the passages that a change writes, whose evidence or files it touches, or that speak of what it alters."""
    changed = context.snapshot.changed_from(base)
    code = [path for path in changed if path not in context.store.documents]
    as_notes = [replace(each.note, body=each.text) for each in sections]
    speaking = {each.at for each in ranked_for_change(as_notes, code, base, context)}
    old_words = {path: _words_at(base, path) for path in changed & context.store.documents.keys()}
    for at, section in enumerate(sections):
        note, old = section.note, old_words.get(section.note.path)
        searches = (each for said in standing_of(section, context).changed for each in said.entry.evidence)
        watched = (
            *paths_named(section.passage, note, context),
            *note.anchored_paths,
            *(each.paths for each in searches),
        )
        named = (Pattern(each) for each in watched if context.snapshot.kind(each) != "folder")
        is_written = old is not None and plain(section.text) not in old
        if is_written or at in speaking or any(pattern.covers(path) for pattern in named for path in code):
            yield section


def _words_at(base: Snapshot, path: str) -> str:
    return plain(decode(base.read(path))) if base.kind(path) == "file" else ""


def _score(section: Section, context: Context) -> float:
    note = section.note
    has_history = context.history.available and not note.source
    signs = signs_of(section.passage, note, last_reviewed(section, context), context) if has_history else ()
    return urgency(note, signs, has_faults=False)
