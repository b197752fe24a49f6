"""Raising the memories that were written by a commit whose subject matches the task."""

from collections import Counter
from collections.abc import Sequence

from haive_lint.briefing.semantic import relative
from haive_lint.model.note import Note
from haive_lint.ranking import weights
from haive_lint.ranking.index import TermIndex
from haive_lint.ranking.terms import terms
from haive_lint.references.context import Context

_MOST_COMMITS = 1000
_MOST_CANDIDATES = 30


def with_commit_subjects(query: str, notes: Sequence[Note], scores: Sequence[float], context: Context) -> list[float]:
    """Raise the likeliest memories' scores. An instruction file's commits say nothing of one passage."""
    best = sorted((at for at, score in enumerate(scores) if score), key=lambda at: -scores[at])[:_MOST_CANDIDATES]
    places, raised = [at for at in best if not notes[at].instruction], list(scores)
    if len(best) > 1 and places:
        matches = _best_matches(query, context)
        for at, match in zip(places, relative([matches.get(notes[at].path, 0) for at in places]), strict=True):
            raised[at] += weights.COMMIT_SUBJECT * match * scores[best[0]]
    return raised


def _best_matches(query: str, context: Context) -> dict[str, float]:
    """Return, by a note's path, the best match among the commits that wrote it. One that wrote many tells less."""
    commits = [commit for commit in context.history.commits[:_MOST_COMMITS] if len(commit.parents) == 1]
    matches = TermIndex([Counter(terms(commit.subject)) for commit in commits]).scores(query)
    best: dict[str, float] = {}
    for commit, match in zip(commits, matches, strict=True):
        written = [path for path in commit.changes if path in context.store.documents] if match else []
        best |= {path: max(best.get(path, 0), match / len(written) ** 0.5) for path in written}
    return best
