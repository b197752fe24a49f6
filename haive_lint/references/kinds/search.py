"""A search that a reader recorded as the evidence for a statement. It must go on giving the same result."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from haive_lint.formats.evidence.entries import Search
from haive_lint.model.problem import Skip
from haive_lint.model.reference import as_record
from haive_lint.model.wording import first_few, shortened
from haive_lint.references.context import Context
from haive_lint.references.evidence.drift import difference_of, may_have_moved
from haive_lint.references.evidence.results import Found, digest_of, found_by, found_elsewhere, is_note_in, texts_in
from haive_lint.references.kind import MISSING, Claim, Kind, Match, Missing, proof
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.searches import PatternError
from haive_lint.trees.tree import Tree

_MOST_SHOWN = 3
_LONGEST_SHOWN = 80


def lookup(search: Search, tree: Tree) -> Iterator[Match[None]]:
    def is_note(path: str) -> bool:
        # Asking for the notes makes the result depend on each of them, and source code is never one.
        store = None if language_of(path) else tree.notes()
        return store is not None and is_note_in(store, path)

    with suppress(PatternError):
        found = found_by(search, tree, is_note)
        if digest_of(search, texts_in(found)) == search.digest:
            yield proof(search.paths)
        elif may_have_moved(search, found):
            # History decides whether it moved. Reading these here has them watched.
            found_elsewhere(search, tree, is_note)
    yield MISSING


def describe(
    claim: Claim[Search], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context
) -> Missing | Skip | None:
    search = claim.query
    try:
        difference = difference_of(search, context)
    except PatternError as error:
        return Skip(claim.value.text, f"its recorded pattern can't be run: {error}")
    if difference is None or difference.moved_to:
        return None
    # The text of a config may hold a secret, and so is never shown.
    configs = sorted(context.store.documents.keys() & {*difference.now, *(difference.before or ())})
    is_withheld = configs and search.pattern
    how = (
        f"it matches other text in {configs[0]}"
        if is_withheld
        else _how_it_differs(search, difference.before, difference.now)
    )
    return Missing(
        f'the evidence for "{shortened(claim.value.text, _LONGEST_SHOWN)}" has changed: {how}', (search.paths,)
    )


def _how_it_differs(search: Search, before: Found | None, now: Found) -> str:
    """Return the matches that went and those that came."""
    if before is None and not search.absent:
        texts = texts_in(now)
        counts = f" ({len(texts)} matches, and not {search.count})" if texts and search.count is not None else ""
        return f"{search.paths} now has {_shown(texts) or 'no match'}{counts}"
    old, new = (Counter(texts_in(each)) for each in (before or {}, now))
    lost, gained = ({*(a - b)} if search.count is not None else a.keys() - b for a, b in ((old, new), (new, old)))
    holders = (path for found in (now, before or {}) for path, texts in found.items() if {*texts} & {*lost, *gained})
    where = first_few(sorted(set(holders)), _MOST_SHOWN) if search.pattern else "the repository"
    # Long matches, and long paths, may differ only near their ends.
    shared = posixpath.commonprefix([*lost, *gained])
    start = max(len(shared) - _LONGEST_SHOWN // 2, 0) if len({*lost, *gained}) > 1 or not search.pattern else 0
    if lost and gained:
        return f"{where} had {_shown(lost, start)}, and now has {_shown(gained, start)}"
    counts = "" if search.count is None else f", so there are {new.total()} and not {old.total()}"
    return (
        f"{where} no longer has {_shown(lost, start)}{counts}"
        if lost
        else f"{where} now has {_shown(gained, start)}{counts}"
    )


def _shown(texts: Iterable[str], start: int = 0) -> str:
    parts = (f"…{text[start:]}" if start and len(text) > _LONGEST_SHOWN else text for text in sorted(set(texts)))
    return first_few([f"`{shortened(part, _LONGEST_SHOWN).replace('`', chr(39))}`" for part in parts], _MOST_SHOWN)


KIND = Kind(
    names=("search",),
    query=lambda reference, note, path: as_record(Search, reference.details),
    lookup=lookup,
    describe=describe,
)
