"""`search`, from a query to ranked hits."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from haive_lint.briefing.corpus import all_passages, shown_notes, unreadable_files
from haive_lint.briefing.lexical import Index
from haive_lint.briefing.literal import literal_scores, tokenize_query
from haive_lint.briefing.order import best_first
from haive_lint.briefing.semantic import blend, meanings
from haive_lint.briefing.snippets import snippet
from haive_lint.briefing.task_matches import refined
from haive_lint.briefing.trust import trust_in, usual_labels
from haive_lint.errors import UsageError
from haive_lint.ranking.terms import query_terms, terms
from haive_lint.workspace.project import Project

Mode = Literal["ranked", "literal", "semantic"]
DEFAULT_LIMIT = 10


class SearchHit(Struct, frozen=True, kw_only=True):
    id: str
    path: str
    line: int
    end_line: int
    headings: tuple[str, ...]
    kind: str
    title: str
    score: float
    trust: str
    snippet: str


class Found(Struct, frozen=True):
    notes: tuple[SearchHit, ...]
    """Best first, up to the limit."""
    matched: int
    """How many passages did."""
    searched: int
    """How many notes were."""
    unreadable: tuple[str, ...]
    usual_labels: tuple[str, ...] = ()


def search(
    project: Project, query: str, mode: Mode = "ranked", limit: int = DEFAULT_LIMIT, personal: bool = False
) -> Found:
    if not query.strip():
        raise UsageError("the query is empty")
    context = project.context()
    whole = shown_notes(context, personal)
    notes = all_passages(whole, context)
    index = Index(notes, context.cache)
    ranked = index.scores(query)
    if mode == "literal":
        scores = literal_scores(notes, query)
    else:
        scores = blend(ranked, meanings(query, notes, context.cache)) if mode == "semantic" else ranked
        scores = refined(query, notes, scores, context)
    matching = sorted((at for at, score in enumerate(scores) if score), key=lambda at: -ranked[at])
    order = best_first(notes, {at: scores[at] for at in matching}, context)
    chosen = [notes[at] for at in order[:limit]]
    matches = _matcher(query, mode)
    hits = (
        SearchHit(
            id=note.id,
            path=note.path,
            line=note.passages[0].line,
            end_line=note.passages[0].end_line,
            headings=note.passages[0].headings,
            kind=note.kind,
            title=note.title,
            score=round(scores[at], 3),
            trust=trust.label,
            snippet=snippet(note, matches),
        )
        for at, note, trust in zip(order, chosen, trust_in(project, context, chosen, advise=False), strict=False)
    )
    return Found(tuple(hits), len(order), len(whole), unreadable_files(context, personal), usual_labels(context))


def _matcher(query: str, mode: Mode) -> Callable[[str], set[str]]:
    if mode == "literal":
        tokens = tokenize_query(query)
        return lambda word: {token for token in tokens if token in word.lower()}
    wanted = set(query_terms(query))
    return lambda word: wanted.intersection(terms(word))
