"""Finding texts that say nearly the same, without comparing every pair."""

import heapq
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from haive_lint.cache import Table
from haive_lint.repo.snapshot import blob_id

_ALIKE = 0.7
_FEWEST_PAIRS = 7
_SKETCH_SIZE = 12
_MOST_IN_A_BUCKET = 20
_MOST_COMPARED = 3
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\u0e00-\u0e7f"


def near_copies(texts: Sequence[str], sketches: Table[list[int]]) -> Iterator[tuple[int, int, float]]:
    """The number of each text that repeats an earlier one, that one's number, and how alike they are, up to 1.

    A text's sketch is the smallest hashes of its word pairs. Texts that share most pairs share much of their
    sketches, so only those that do are compared.
    """
    buckets: dict[int, list[int]] = defaultdict(list)
    for number, text in enumerate(texts):
        sketch = _cached_sketch(text, sketches)
        # A full bucket is a template's wording, which tells nothing.
        telling = [buckets[pair] for pair in sketch if len(buckets[pair]) < _MOST_IN_A_BUCKET]
        shared = Counter(earlier for bucket in telling for earlier in bucket)
        likely = [earlier for earlier, count in shared.most_common(_MOST_COMPARED) if 3 * count >= len(telling)]
        likeness, original = max(((_likeness(text, texts[each]), each) for each in likely), default=(0.0, 0))
        if likeness >= _ALIKE:
            yield number, original, likeness
            continue
        for bucket in telling:
            bucket.append(number)


def _cached_sketch(text: str, sketches: Table[list[int]]) -> list[int]:
    def sketch() -> list[int]:
        pairs = _word_pairs(text)
        return heapq.nsmallest(_SKETCH_SIZE, pairs) if len(pairs) >= _FEWEST_PAIRS else []

    return sketches.get(blob_id(text.encode(errors="replace")), sketch)


def _likeness(one: str, other: str) -> float:
    ours, theirs = _word_pairs(one), _word_pairs(other)
    return len(ours & theirs) / len(ours | theirs)


@lru_cache(maxsize=128)
def _word_pairs(text: str) -> frozenset[int]:
    """Where words are not set apart by spaces, each character counts as one."""
    word = r"\w++" if text.isascii() else rf"[^\W{_UNSPACED}]++|[{_UNSPACED}]"
    words = re.findall(word, text.casefold())
    return frozenset(map(zlib.crc32, map(str.encode, map(" ".join, pairwise(words)))))
