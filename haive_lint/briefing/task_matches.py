"""How well each passage answers a task in words."""

from collections.abc import Sequence

from msgspec import Struct

from haive_lint.briefing.commit_subjects import with_commit_subjects
from haive_lint.briefing.lexical import Index
from haive_lint.briefing.semantic import CLOSE, blend, meanings, relative
from haive_lint.model.note import Note
from haive_lint.ranking import weights
from haive_lint.ranking.terms import WORD, query_terms, subject_of
from haive_lint.references.context import Context

_MOST_WORDS_NAMED = 4


class Match(Struct, frozen=True):
    score: float
    """1 for the best."""
    is_relevant: bool
    """Whether the task is about anything here. If it is not, the best of some poor matches is not worth showing."""
    reason: str


def refined(query: str, passages: Sequence[Note], scores: Sequence[float], context: Context) -> list[float]:
    """Scores for words or meaning, with what the repository and the kind of note add."""
    pairs = zip(passages, scores, strict=True)
    weighed = [score * weights.OVERVIEW if note.always_loaded or note.historical else score for note, score in pairs]
    return with_commit_subjects(query, passages, weighed, context)


def task_matches(passages: Sequence[Note], task: str, semantic: bool, context: Context) -> dict[int, Match]:
    """By place in `passages`."""
    if not (subject := subject_of(task)):
        return {}
    index = Index(passages, context.cache)
    scores, relevant = index.scores(subject), any(index.are_relevant(subject))
    if semantic:
        cosines = meanings(task, passages, context.cache)
        scores = blend(scores, cosines)
        relevant = relevant or max(cosines, default=0) >= CLOSE
    scores = refined(subject, passages, scores, context)
    rarity = index.query_weights(subject)
    spellings = {word: query_terms(word)[:1] for word in WORD.findall(subject)}
    words = {first[0]: word for word, first in reversed(spellings.items()) if first and first[0] in rarity}
    rarest_first = sorted(words, key=lambda term: (-rarity[term], term))

    def reason(at: int) -> str:
        held = [words[term] for term in rarest_first if index.holds(at, term)][:_MOST_WORDS_NAMED]
        return f"matches the task ({', '.join(held)})" if held else "is close to the task in meaning"

    return {at: Match(score, relevant, reason(at)) for at, score in enumerate(relative(scores)) if score}
