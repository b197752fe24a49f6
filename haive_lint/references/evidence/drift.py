"""How the result of a recorded search differs from what its reader saw. Code that only moved makes no difference."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from haive_lint.formats.evidence.entries import FILE, Search
from haive_lint.references.context import Context
from haive_lint.references.evidence.results import Found, digest_of, found_by, found_elsewhere, is_note_in, texts_in
from haive_lint.references.verdict.blame import breaking_commit
from haive_lint.repo.commits import Commit
from haive_lint.symbols.searches import matches_in
from haive_lint.trees.past import CommitFiles
from haive_lint.trees.tree import Tree

_MOST_COMMITS_TRIED = 10


class Difference(NamedTuple):
    now: Found
    """The matches in its own files, and in those that the others may have moved to."""
    before: Found | None
    """None if no commit shows what the reader saw, as after a squash."""
    origin: Commit | None
    moved_to: tuple[str, ...] = ()
    """The files that hold the rest of its matches, if they have only moved."""


def may_have_moved(search: Search, found: Found) -> bool:
    texts = texts_in(found)
    return bool(search.pattern) and (len(set(texts)) < search.found or len(texts) < (search.count or 0))


def difference_of(search: Search, context: Context) -> Difference | None:
    """Return None if the search still gives its recorded result."""
    known = context.shared(_known)
    if search not in known:
        known[search] = _compared(search, context)
    return known[search]


def has_drifted(search: Search, context: Context) -> bool:
    difference = difference_of(search, context)
    return difference is not None and not difference.moved_to


def found_now(search: Search, context: Context) -> Found:
    return found_by(search, context.tree, partial(is_note_in, context.store))


def _found_at(search: Search, commit: Commit, context: Context) -> Found:
    tree = Tree(CommitFiles(commit, context.history, ()), context.history.paths) if commit.id else context.tree
    return found_by(search, tree, partial(is_note_in, context.store))


def _holds_at(search: Search, commit: Commit, context: Context) -> bool:
    return digest_of(search, texts_in(_found_at(search, commit, context))) == search.digest


def changing_commit(search: Search, context: Context) -> Commit | None:
    """Return the commit that gave a search another result."""
    difference = difference_of(search, context)
    if difference is None or difference.origin is None:
        return None
    paths = {*difference.now, *(difference.before or ())}
    return breaking_commit(difference.origin, paths, lambda each: not _holds_at(search, each, context), context.history)


def _compared(search: Search, context: Context) -> Difference | None:
    is_note = partial(is_note_in, context.store)
    now = found_now(search, context)
    if digest_of(search, texts_in(now)) == search.digest:
        return None
    origin = next((each for each in _likely_origins(search, context) if _holds_at(search, each, context)), None)
    before = _found_at(search, origin, context) if origin else None
    elsewhere = found_elsewhere(search, context.tree, is_note) if may_have_moved(search, now) else {}
    # A file that had the same text already, as a test may, is not where the code went.
    gained = {path: new for path, texts in elsewhere.items() if (new := _gained(search, path, texts, origin, context))}
    for paths in (*([path] for path in gained), list(gained)):
        if digest_of(search, texts_in({**now, **{path: gained[path] for path in paths}})) == search.digest:
            return Difference({**now, **{path: gained[path] for path in paths}}, before, origin, tuple(paths))
    # One file that gained a match is where the code went as it changed. Many such files only show a loose pattern.
    return Difference({**now, **gained} if origin and len(gained) == 1 else now, before, origin)


def _gained(search: Search, path: str, texts: list[str], origin: Commit | None, context: Context) -> list[str]:
    old = matches_in(context.history.content(origin, path) or b"", search.pattern) if origin else []
    return list((Counter(texts) - Counter(text for _, text in old)).elements())


def _likely_origins(search: Search, context: Context) -> Iterator[Commit]:
    """Yield the last commit, and then the one that recorded the result and those just before it."""
    history = context.history
    if history.available:
        yield from map(history.graph.by_id.__getitem__, history.head.parents)
        recorded = first_commit_with(re.escape(f'"digest":"{search.digest}"'), context)
        yield from islice(history.graph.first_parents(recorded), _MOST_COMMITS_TRIED)


def first_commit_with(pattern: str, context: Context) -> Commit:
    """Return the commit since which the evidence file has matched a pattern. It has no id if that is not committed."""
    history, wanted = context.history, re.compile(pattern.encode())
    versions = [each for each in history.graph.touching.get(FILE, ()) if history.graph.leads_to(each, history.head)]
    having = bisect_left(versions, True, key=lambda each: not wanted.search(history.read(each.changes[FILE][1]) or b""))
    return versions[having - 1] if having else history.head


def _known(context: Context) -> dict[Search, Difference | None]:
    return {}
