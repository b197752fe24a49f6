"""From text to the terms that all ranking compares."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from haive_lint.model.regexes import regex

# Kana, Han, Hangul and Thai: scripts whose words can't be told apart by spaces alone.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U000323af"
_ACCENTS = "\u0300-\u036f"
_INDIC_SIGNS = "\u0900-\u0963\u0966-\u0dff"
WORD = regex(rf"[{_UNSPACED}]++|(?:[^\W{_UNSPACED}]|[{_ACCENTS}{_INDIC_SIGNS}])++")

_IS_UNSPACED = regex(f"[{_UNSPACED}]")
_ACCENT = regex(f"[{_ACCENTS}]")
_JOINT = regex(r"_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s\b)[a-z])")
_UNDECOMPOSED = str.maketrans({"æ": "ae", "đ": "d", "ı": "i", "ł": "l", "ø": "o", "œ": "oe"})
_LONGEST_STEMMED = 40
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        """
        a about am an and any are as at be been being but by can could d did do does doesn don for from had has have
        how i if in into is isn it its ll m me my of on or our re s should so some such t than that the their them
        then there these they this those to us ve was we were what when where which while who why will with would
        you your
        """,
    )
)
_SMALL_TALK = frozenset(
    re.findall(
        r"\w+",
        """
        actually again agree agreed ahead all almost already alright also amazing another anything awesome bye carry
        cheers continue cool correct didn done else everything exactly excellent fine go going good got great hello here
        hey hi hmm idea job just keep know let lets lgtm like look looking looks lot love makes maybe mind more morning
        much need never nice no nope not now oh ok okay one other perfect please proceed quite ready really right same
        second see seems sense something sorry sounds still sure thank thanks thing think thx too try understood very
        wait want way well wonderful work worked works wow wrong yeah yep yes yet
        """,
    )
)


def is_small_talk(task: str) -> bool:
    """Whether a prompt has no word that could be about a repository, as in "Thanks, looks good"."""
    return not subject_of(task)


def subject_of(task: str) -> str:
    """The words of a prompt that say what it is about."""
    words = WORD.findall(task)
    return " ".join(word for word in words if word.casefold() not in _FILLERS and word.casefold() not in _SMALL_TALK)


def terms(text: str) -> list[str]:
    """`calcTax` gives `calctax`, `calc` and `tax`. Chinese gives each character and each pair of neighbours."""
    return [term for word in WORD.findall(text) for term in _terms_of_word(word)]


def term_pairs(text: str) -> set[str]:
    """Return the terms that follow each other: `retryLimits` and "the retry limit" both give `retry limit`."""
    words = (_terms_of_word(word) for word in WORD.findall(text) if word.casefold() not in _FILLERS)
    parts = (part for each in words for part in each[1:] or each)
    return {f"{one} {other}" for one, other in pairwise(parts)}


def query_terms(query: str) -> list[str]:
    """Each term once, less the filler words and the lone characters of a longer Chinese word."""
    words = WORD.findall(query)
    telling = [word for word in words if word.casefold() not in _FILLERS] or words
    return list(dict.fromkeys(term for word in telling for term in _pairs(word) or _terms_of_word(word)))


@lru_cache(maxsize=1 << 17)
def _terms_of_word(word: str) -> tuple[str, ...]:
    if _IS_UNSPACED.match(word):
        return (*word, *_pairs(word))
    parts = [part for part in _JOINT.split(_ACCENT.sub("", unicodedata.normalize("NFKD", word))) if part]
    return tuple(map(_stem, ["".join(parts), *parts] if len(parts) > 1 else parts))


def _pairs(word: str) -> tuple[str, ...]:
    return tuple(word[index : index + 2] for index in range(len(word) - 1)) if _IS_UNSPACED.match(word) else ()


@lru_cache(maxsize=1 << 17)
def _stem(word: str) -> str:
    # It loads every language, and telling small talk needs none.
    import snowballstemmer

    folded = word.casefold().translate(_UNDECOMPOSED)
    # A stemmer keeps state, so threads can't share one.
    return str(snowballstemmer.stemmer("english").stemWord(folded)) if len(folded) <= _LONGEST_STEMMED else folded
