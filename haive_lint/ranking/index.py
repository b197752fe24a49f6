"""The one index of terms, which scores texts with BM25."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from haive_lint.ranking import weights
from haive_lint.ranking.terms import query_terms, terms
from haive_lint.repo.cache import Cache
from haive_lint.repo.snapshot import blob_id

_RELEVANT_SHARE = 0.4
_PROMINENT = 0.025
"""The share of a text that a word must make up, if it is the only one that the text has of several."""


class TermIndex:
    """Scores come in the order of the texts. 1 is what a text of average length gets for each term once."""

    def __init__(self, counts: Sequence[Mapping[str, int]]) -> None:
        self._counts = counts
        self._lengths = [sum(each.values()) for each in counts]
        self._usual_length = sum(self._lengths) / max(len(counts), 1)

    def scores(self, query: str) -> list[float]:
        return self.scores_for(self.query_weights(query))

    def scores_for(self, wanted: Mapping[str, float]) -> list[float]:
        """Return the scores for some terms, each with its weight."""
        return [self._bm25(wanted, *each) for each in zip(self._counts, self._lengths, strict=True)]

    def are_relevant(self, query: str) -> list[bool]:
        """Whether each text holds much of a short query, or several telling words of a long one."""
        wanted = self.query_weights(query)
        rarest = max(wanted.values(), default=0)
        needed = min(_RELEVANT_SHARE, rarest)

        def is_relevant(counts: Mapping[str, int], length: int) -> bool:
            held = wanted.keys() & counts.keys()
            if len(held) == 1 < len(wanted) and sum(counts[term] for term in held) < _PROMINENT * length:
                return False
            return math.fsum(wanted[term] for term in held) >= needed or len(held) >= len(wanted) / 2

        return [is_relevant(*each) for each in zip(self._counts, self._lengths, strict=True)]

    def holds(self, place: int, term: str) -> bool:
        return term in self._counts[place]

    def query_weights(self, query: str) -> dict[str, float]:
        """Return the query's terms by their rarity, adding up to 1."""
        rarity = self.rarities(query_terms(query))
        total = sum(rarity.values())
        return {term: value / total for term, value in rarity.items()}

    def rarities(self, wanted: Collection[str]) -> dict[str, float]:
        """Return the inverse document frequency of some terms."""
        as_set = set(wanted)
        holders = Counter(term for counts in self._counts for term in counts.keys() & as_set)
        return {term: math.log((len(self._counts) + 1) / (holders[term] + 0.5)) for term in wanted}

    def _bm25(self, wanted: Mapping[str, float], counts: Mapping[str, int], length: int) -> float:
        held, saturation, penalty = wanted.keys() & counts.keys(), weights.SATURATION, weights.LENGTH_PENALTY
        if not held:
            return 0.0
        damping = saturation * (1 - penalty + penalty * length / self._usual_length)
        # fsum gives the same bits in any order, and a set's order differs from run to run.
        return math.fsum(wanted[term] * counts[term] * (saturation + 1) / (counts[term] + damping) for term in held)


def term_counts(name: str, rest: str, cache: Cache) -> dict[str, int]:
    key = blob_id(f"{name}\0{rest}".encode(errors="surrogatepass"))
    table = cache.table("terms", dict[str, int])
    counts: dict[str, int] = table.get(key, lambda: dict(Counter([*set(terms(name))] * weights.NAME + terms(rest))))
    return counts
