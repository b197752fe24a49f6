"""From a task to the commits and the code that share its words, and from those to their notes."""

from collections import Counter
from collections.abc import Sequence

from haive_lint.briefing.semantic import relative
from haive_lint.model.note import Note
from haive_lint.ranking.index import TermIndex, term_counts
from haive_lint.ranking.terms import terms
from haive_lint.references.context import Context

_OWN_COMMITS, _COMMITS_TO_ITS_CODE, _ITS_CODE = 0.15, 0.1, 0.08
"""What each bridge can add to the best match's 1. They settle the order of near equals, and no more."""
_MOST_COMMITS = 1000
_MOST_CANDIDATES = 30
_LARGEST_READ = 200_000
_CROWD_PENALTY = 0.25


def bridged(query: str, notes: Sequence[Note], scores: Sequence[float], context: Context) -> list[float]:
    """The scores, with the likeliest memories' raised. An instruction file's commits say nothing of one passage."""
    best = sorted((at for at, score in enumerate(scores) if score), key=lambda at: -scores[at])[:_MOST_CANDIDATES]
    places = [at for at in best if not notes[at].instruction]
    raised = list(scores)
    if len(best) < 2 or not places:
        return raised
    memories = [notes[at] for at in places]
    own, of_code = _by_commits(query, memories, context)
    bridges = ((_OWN_COMMITS, own), (_COMMITS_TO_ITS_CODE, of_code), (_ITS_CODE, _by_code(query, memories, context)))
    for weight, found in bridges:
        for at, score in zip(places, relative(found), strict=True):
            raised[at] += weight * score * scores[best[0]]
    return raised


def _by_commits(query: str, notes: Sequence[Note], context: Context) -> tuple[list[float], list[float]]:
    """For each note, the best match among the commits that wrote it, and among those to its anchored files."""
    history, documents = context.history, context.store.documents
    commits = [commit for commit in history.commits[:_MOST_COMMITS] if len(commit.parents) == 1]
    matches = TermIndex([Counter(terms(commit.subject)) for commit in commits]).scores(query)
    wrote: dict[str, float] = {}
    changed: dict[str, float] = {}
    for commit, match in zip(commits, matches, strict=True):
        written = [path for path in commit.changes if path in documents] if match else []
        for path in written:
            wrote[path] = max(wrote.get(path, 0), match / len(written) ** 0.5)
        for path in commit.changes if match else ():
            # A commit to many files, or a file with many commits, tells less.
            crowd = (len(commit.changes) * len(history.graph.touching[path])) ** _CROWD_PENALTY
            changed[path] = max(changed.get(path, 0), match / crowd)
    return (
        [wrote.get(note.path, 0) for note in notes],
        [max((changed.get(path, 0) for path in note.anchored_paths), default=0) for note in notes],
    )


def _by_code(query: str, notes: Sequence[Note], context: Context) -> list[float]:
    """For each note, the best match among its anchored files."""
    history = context.history
    files = sorted({path for note in notes for path in note.anchored_paths if path in context.snapshot.files})
    texts = ((context.sources.text(history.current_blob(path)) or "")[:_LARGEST_READ] for path in files)
    index = TermIndex([term_counts("", text, context.cache) for text in texts])
    matches = dict(zip(files, index.scores(query), strict=True))
    return [
        max(
            (matches.get(path, 0) / len(note.anchored_paths) ** _CROWD_PENALTY for path in note.anchored_paths),
            default=0,
        )
        for note in notes
    ]
