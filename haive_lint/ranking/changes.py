"""Which passages speak of what a change of code alters. The changed lines are the query."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from haive_lint.model.note import Note
from haive_lint.ranking import weights
from haive_lint.ranking.index import TermIndex, term_counts
from haive_lint.ranking.terms import WORD, term_pairs, terms
from haive_lint.references.context import Context
from haive_lint.references.paths.places import loads_for
from haive_lint.repo.snapshot import Snapshot
from haive_lint.symbols.roles import is_peripheral
from haive_lint.symbols.words import is_code

_MOST_FILES = 300
_LARGEST_COMPARED = 400_000
"""A tool must have written a larger file."""
_MOST_WORDS_NAMED = 3


class Ranked(NamedTuple):
    at: int
    """Its place among the passages."""
    score: float
    wording: str
    """The words of it that count for most."""


def ranked_for_change(
    passages: Sequence[Note], paths: Collection[str], base: Snapshot, context: Context
) -> list[Ranked]:
    """Return, best first, the passages that share two neighbouring terms with the changed lines or their paths.

    Each of `passages` is a note whose body is one passage.
    """
    old, new, around = _changed_text(paths, base, context)
    changed, old_pairs = Counter(terms(f"{old}\n{new}\n{around}")), term_pairs(old)
    if not changed:
        return []
    all_pairs, pairs = old_pairs | term_pairs(f"{new}\n{around}"), [term_pairs(each.body) for each in passages]
    index = TermIndex(
        [
            term_counts("", each.body, context.cache) | dict.fromkeys(its_pairs & old_pairs, 1)
            for each, its_pairs in zip(passages, pairs, strict=True)
        ]
    )
    counts = {term: count / (count + weights.HALF_SATURATION) for term, count in changed.items()}
    counts |= dict.fromkeys(old_pairs, weights.OLD_WORDING)
    # The query is a text too, so a term's rarity counts for it as it does for the passage.
    wanted = {term: counts[term] * rarity**2 for term, rarity in index.rarities(counts).items()}
    found = (
        Ranked(at, score * _scope(passages[at], paths), _wording(passages[at].body, wanted))
        for at, score in enumerate(index.scores_for(wanted))
        if not all_pairs.isdisjoint(pairs[at])
    )
    return sorted(found, key=lambda each: -each.score)


def _changed_text(paths: Collection[str], base: Snapshot, context: Context) -> tuple[str, str, str]:
    """Return the lines that go, those that come, and the paths and the lines that they stand under."""
    code = (path for path in paths if is_code(path) and path not in context.store.documents)
    old, new, around = set[str](), set[str](), list[str]()
    for path in sorted(code, key=lambda path: (is_peripheral(path), path))[:_MOST_FILES]:
        blobs = (base.files.get(path, ""), context.history.current_blob(path))
        texts = [(context.sources.text(blob) or "") if blob else "" for blob in blobs]
        if max(map(len, texts)) <= _LARGEST_COMPARED:
            before, after = (set(map(str.strip, text.splitlines())) for text in texts)
            old |= before - after
            new |= after - before
            around += (path, *sorted({line for text in texts for line in _enclosing(text, before ^ after)}))
    # A line that only moves to another file says nothing new.
    return "\n".join(sorted(old - new)), "\n".join(sorted(new - old)), "\n".join(around)


def _enclosing(text: str, changed: set[str]) -> Iterator[str]:
    """Yield the unchanged lines that a changed one is indented under, such as its function's first."""
    above: list[tuple[int, str]] = []
    for line in filter(str.strip, text.splitlines()):
        depth, stripped = len(line) - len(line.lstrip()), line.strip()
        while above and above[-1][0] >= depth:
            above.pop()
        if stripped in changed:
            yield from (each for _, each in above if each not in changed)
        above.append((depth, stripped))


def _scope(note: Note, paths: Collection[str]) -> float:
    """Return how likely it is that a note is about these files at all."""
    if note.kind == "instructions" and not note.load_globs:
        return 1 if any(path.startswith(note.base) for path in paths) else weights.PARTLY_IN_SCOPE
    is_loaded = any(loads_for(note, path) for path in paths) if note.load_globs else note.always_loaded
    return weights.PARTLY_IN_SCOPE if is_loaded or not note.instruction else weights.ON_DEMAND


def _wording(text: str, wanted: dict[str, float]) -> str:
    shared = {word: sum(wanted.get(term, 0) for term in terms(word)) for word in set(WORD.findall(text))}
    best = sorted(filter(shared.get, shared), key=lambda word: (-shared[word], word))[:_MOST_WORDS_NAMED]
    return ", ".join(f"`{word}`" for word in best)
