"""Whether a passage has been read, and whether its evidence still holds."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from typing import Literal

from msgspec import Struct, json

from haive_lint.formats.evidence.entries import Search
from haive_lint.references.context import Context
from haive_lint.references.evidence.drift import first_commit_with, has_drifted
from haive_lint.references.evidence.placing import Statement, entries_in, statements_by_section
from haive_lint.references.evidence.sections import Section, digests_in
from haive_lint.references.reviews.last_review import last_review_of
from haive_lint.repo.commits import Commit
from haive_lint.symbols.searches import PatternError
from haive_lint.syntax.dates import iso_date
from haive_lint.syntax.directives import is_of_one_passage

State = Literal["changed", "unreviewed", "backed", "read"]
"""Some of its evidence has changed; a sentence of it was never read; it has evidence that holds; it has none."""

Dates = dict[str, datetime]
"""When each sentence was last read, by its digest."""


class Standing(Struct, frozen=True):
    state: State
    read: datetime | None
    """When all of it had last been read."""
    backed: list[Statement]
    changed: list[Statement]


def standing_of(section: Section, context: Context) -> Standing:
    searched = [each for each in context.shared(statements_by_section).get(section, ()) if each.entry.evidence]
    changed = [each for each in searched if any(_has_drifted(search, context) for search in each.entry.evidence)]
    backed = [each for each in searched if each not in changed]
    read = max(filter(None, (_recorded_reading(section, context), _commented_reading(section, context))), default=None)
    state: State = "changed" if changed else "unreviewed" if read is None else "backed" if backed else "read"
    return Standing(state, read, backed, changed)


def last_reviewed(section: Section, context: Context) -> Commit:
    """Return the commit that last wrote a passage, or recorded a reading of it. History must be available."""
    read, written = _recorded_reading(section, context), last_review_of(section.passage, section.note, context)
    if not read:
        return written
    date, digests = re.escape(json.encode(read).decode()), "|".join(each.digest for each in section.sentences)
    recorded = first_commit_with(f'"date":{date}.*(?:{digests})', context)
    return context.history.graph.newest([written, recorded]) or written


def _has_drifted(search: Search, context: Context) -> bool:
    """A pattern that can't be run backs nothing, so its statement needs a reader again."""
    with suppress(PatternError):
        return has_drifted(search, context)
    return True


def _recorded_reading(section: Section, context: Context) -> datetime | None:
    by_path, moved = context.shared(_readings)
    own = by_path.get(section.note.path, {})
    dates = [own.get(each.digest) or moved.get(each.digest) for each in section.sentences] if by_path else []
    return min(filter(None, dates)) if dates and all(dates) else None


def _readings(context: Context) -> tuple[dict[str, Dates], Dates]:
    """Return the dates of each file's sentences, and of those that have left their files and may be in any other."""
    by_path: dict[str, Dates] = defaultdict(dict)
    for entry in sorted(entries_in(context), key=lambda each: each.date):
        by_path[entry.path] |= dict.fromkeys(entry.read.split(), entry.date)
    moved: Dates = {}
    for path, dates in by_path.items():
        kept = digests_in(path, context)
        moved |= {digest: date for digest, date in dates.items() if digest not in kept}
    return by_path, moved


def _commented_reading(section: Section, context: Context) -> datetime | None:
    """A `reviewed` comment is about the passage that it stands in or just below, or else about the whole file."""
    span, text = section.passage.span, section.shown
    own = (
        each
        for each in context.store.documents[section.note.path].reviews
        if not is_of_one_passage(each)
        or (span.start <= each.span.start and not text[span.end : each.span.start].strip())
    )
    days = (each.text.partition(".")[0] if is_of_one_passage(each) else each.text for each in own)
    return max(filter(None, map(iso_date, days)), default=None)
