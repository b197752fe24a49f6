"""Checking the searches that a reader gives as evidence."""

import posixpath
from collections.abc import Iterator, Sequence
from itertools import islice

from haive_lint.formats.evidence.entries import Search
from haive_lint.model.wording import first_few
from haive_lint.references.context import Context
from haive_lint.references.evidence.drift import found_now
from haive_lint.references.evidence.results import is_note_in, texts_in, with_result
from haive_lint.review.answers import Evidence, Refused
from haive_lint.review.outcome import Place
from haive_lint.symbols.searches import LARGEST_FILE, LONGEST_PATTERN, MOST_MATCHES, PatternError, compiled

MOST_SEARCHES = 8
_MOST_PLACES = 3


def checked_searches(evidence: Sequence[Evidence], own_path: str, context: Context) -> list[Search]:
    """Return each search with its result. Raises Refused."""
    if not evidence:
        raise Refused("it has no `evidence`; give a search that bears it out, or answer `unknown`")
    if len(evidence) > MOST_SEARCHES:
        raise Refused(f"it has more than {MOST_SEARCHES} searches; keep those that decide it")
    return list(dict.fromkeys(_checked(each, own_path, context) for each in evidence))


def places_of(searches: Sequence[Search], context: Context) -> Iterator[Place]:
    """Yield where each search matches, for a person to look."""
    for search in searches:
        lines = context.tree.lines_matching(search.paths, search.pattern) if search.pattern else {}
        found = found_now(search, context)
        places = (Place(path, line) for path in found for line, _ in lines.get(path, [(0, "")]))
        yield from islice(places, _MOST_PLACES)


def _checked(evidence: Evidence, own_path: str, context: Context) -> Search:
    glob = posixpath.normpath(evidence.paths)
    if not evidence.paths or glob.startswith(("/", "../")) or glob == ".." or len(glob) > LONGEST_PATTERN:
        raise Refused("`paths` must be a path or a short glob from the root, and stay inside it")
    search = Search("**" if glob == "." else glob, evidence.pattern or "", count=evidence.count)
    named = f"the search for `{search.pattern}` in {glob}" if search.pattern else f"the search for {glob}"
    try:
        if search.pattern and compiled(search.pattern).search(b""):
            raise Refused(f"{named} matches the empty text, and so anything")
    except PatternError as error:
        raise Refused(f"{named} is not one that RE2 can run: {error}") from error
    files, found = context.tree.tracked(search.paths), found_now(search, context)
    texts = texts_in(found)
    if search.pattern and not files:
        raise Refused(f"{named} finds nothing, as no tracked file is there; `**/` reaches into folders")
    in_notes = (
        search.pattern and not (texts or evidence.absent) and context.tree.texts_matching(search.paths, search.pattern)
    )
    if (
        in_notes
        or [*found] == [own_path]
        or (search.pattern and all(is_note_in(context.store, path) for path in files))
    ):
        raise Refused(f"{named} rests on a note, which is no evidence; search the code")
    if evidence.absent and texts:
        raise Refused(f"{named} is marked `absent`, but matches in {first_few([*found], _MOST_PLACES)}")
    if not (texts or evidence.absent):
        raise Refused(f"{named} finds nothing in the tracked files of up to {LARGEST_FILE // 2**20} MB")
    if len(texts) > MOST_MATCHES:
        raise Refused(f"{named} has more than {MOST_MATCHES:,} matches; match only the deciding text")
    if evidence.count not in (None, len(texts)):
        raise Refused(f"{named} has {len(texts)} matches, and not {evidence.count}")
    return with_result(search, found)
