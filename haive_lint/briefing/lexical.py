"""BM25 over a note's name, anchors and body, with role memory's boosts for tags."""

import math
from collections.abc import Iterable, Mapping, Sequence

from haive_lint.model.note import Note
from haive_lint.ranking import weights
from haive_lint.ranking.index import TermIndex, term_counts
from haive_lint.ranking.terms import query_terms
from haive_lint.repo.cache import Cache

_LABEL_KEYS = ("module", "domain", "topic", "category", "description")


class Index(TermIndex):
    """Of notes, whose tags count too."""

    def __init__(self, notes: Sequence[Note], cache: Cache) -> None:
        super().__init__([_terms_of_note(note, cache) for note in notes])
        self._notes = notes

    def scores(self, query: str) -> list[float]:
        return self._boosted(super().scores(query), self.query_weights(query))

    def shares(self, query: str) -> list[float]:
        """How much of the query each note holds, with its tag boost: the scale of role memory's own scores."""
        wanted = query_terms(query)
        shares = dict.fromkeys(wanted, 1 / max(len(wanted), 1))
        held = (len(shares.keys() & counts.keys()) / max(len(wanted), 1) for counts in self._counts)
        return self._boosted(held, shares)

    def _boosted(self, scores: Iterable[float], shares: Mapping[str, float]) -> list[float]:
        """A tag is related if it stands beside a named one on some note. One word of a long query boosts little."""
        named: dict[str, float] = {}
        for tag in {tag for note in self._notes for tag in note.tags}:
            if (parts := set(query_terms(tag))) and parts <= shares.keys():
                named[tag] = math.fsum(shares[part] for part in parts)
        boosts = {tag: weights.EXACT_TAG * share for tag, share in named.items()}
        for note in self._notes:
            share = max((named.get(tag, 0) for tag in note.tags), default=0)
            boosts.update((tag, max(boosts.get(tag, 0), weights.RELATED_TAG * share)) for tag in note.tags)
        best = (max((boosts[tag] for tag in note.tags), default=0) for note in self._notes)
        return [score and score + boost for score, boost in zip(scores, best, strict=True)]


def _terms_of_note(note: Note, cache: Cache) -> dict[str, int]:
    headings = (heading for passage in note.passages[:1] for heading in passage.headings)
    name = " ".join((note.id, note.title, *headings, *note.tags))
    labels = (note.written(key) or str(note.extra.get(key) or "") for key in _LABEL_KEYS)
    rest = " ".join((*(each.text for each in (*note.anchor.paths, *note.anchor.symbols)), *labels, note.body))
    return term_counts(name, rest, cache)
