"""Blending what notes mean into what they say."""

from collections.abc import Sequence

from haive_lint.errors import UsageError
from haive_lint.model.note import Note
from haive_lint.model.regexes import regex
from haive_lint.ranking import weights
from haive_lint.repo.cache import Cache
from haive_lint.workspace.extras import how_to_install

_UNRELATED, CLOSE = 0.2, 0.4
"""Cosines: texts on different subjects stay below the first, and a match must reach the second to count in full."""
_PASSAGE_WORDS = 160
_MOST_PASSAGES = 20
_WORD = regex(r"\S{1,30}")


def meanings(query: str, notes: Sequence[Note], cache: Cache) -> list[float]:
    """The cosine between the query and each note."""
    try:
        from haive_lint.briefing.embedding import similarities
    except ImportError as error:
        raise UsageError(f"--semantic lacks a package ({error}), so {how_to_install('semantic')}") from error
    return similarities(query, list(map(_passages, notes)), cache)


def blend(lexical: Sequence[float], cosines: Sequence[float]) -> list[float]:
    """Each side counts as a share of its own best score, since their scales have nothing in common."""
    meaning = [max(each - _UNRELATED, 0) for each in cosines]
    pairs = zip(relative(lexical), relative(meaning, at_least=CLOSE - _UNRELATED), strict=True)
    return [(1 - weights.MEANING) * said + weights.MEANING * meant for said, meant in pairs]


def relative(scores: Sequence[float], at_least: float = 0) -> list[float]:
    best = max((*scores, at_least)) or 1
    return [score / best for score in scores]


def _passages(note: Note) -> list[str]:
    """The model reads only so far, and one vector for a long note would blur its points."""
    words = _WORD.findall(note.body)
    starts = range(0, max(len(words), 1), _PASSAGE_WORDS)[:_MOST_PASSAGES]
    return [" ".join((note.title, *words[start : start + _PASSAGE_WORDS])) for start in starts]
