"""What a passage names, and the commits that came after its last review."""

from bisect import bisect_left
from itertools import takewhile
from operator import attrgetter
from typing import Any

from haive_lint.model.note import Note, Passage
from haive_lint.model.reference import Reference
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim
from haive_lint.references.lookups import Lookups
from haive_lint.references.paths.places import places_of
from haive_lint.repo.commits import Commit
from haive_lint.symbols.languages import ending_of
from haive_lint.symbols.words import has_name, is_code, parts_of

_START = attrgetter("value.span.start")


def mentions_in(passage: Passage, note: Note) -> tuple[Reference, ...]:
    start, end = (bisect_left(note.mentions, at, key=_START) for at in (passage.span.start, passage.span.end))
    return note.mentions[start:end]


def is_nowhere(claim: Claim[Any], context: Context) -> bool:
    """Tell whether the repository has no trace of a name or a path, even in a test, a string or `.gitignore`."""
    outcome, text = context.shared(Lookups).now(claim), claim.value.text
    if not outcome.is_false or " " in text or any(match.path for match in outcome.matches):
        return False
    # Without an ending, words with a slash are as often a route or a choice, such as `Linux/macOS`.
    is_a_file = (ending_of(text) or text.endswith("/")) and not context.snapshot.is_ignored(claim.note.from_root(text))
    may_be_missing = claim.reference.kind != "path" or bool(is_a_file)
    return may_be_missing and not any(context.tree.search(is_code, has_name, parts_of(text), text))


def commits_after(review: Commit, path: str, context: Context) -> list[Commit]:
    """Those that changed a file, newest first. Commits can share a second, so their order in the history decides."""
    rank = context.history.graph.rank
    return list(takewhile(lambda each: rank[each.id] < rank[review.id], context.history.touching(path)))


def paths_named(passage: Passage, note: Note, context: Context) -> list[str]:
    """The files and folders that a passage names or links to, and that are there."""
    links = (link.reference for link in note.links if passage.span.holds(link.target.span.start))
    references = (each for each in (*mentions_in(passage, note), *links) if each.kind == "path")
    return list(dict.fromkeys(filter(None, (_path_of(each, note, context) for each in references))))


def _path_of(reference: Reference, note: Note, context: Context) -> str:
    snapshot = context.snapshot
    for place in places_of(reference, note):
        if place.path not in ("", ".") and snapshot.exists(place.path):
            return place.path
    ending = reference.value.text.strip("/")
    found = list(context.tree.ending_in(ending))
    return found[0] if len(found) == 1 else ""
