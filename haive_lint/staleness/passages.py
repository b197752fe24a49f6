"""Dating each passage of the notes that carry no date of their own, and ranking those that are due."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum, log2

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.evaluation import is_switched_off
from haive_lint.engine.privacy import public_text
from haive_lint.model.finding import Finding
from haive_lint.model.note import Note, Passage
from haive_lint.model.problem import Problem
from haive_lint.model.text import Span
from haive_lint.model.wording import counted
from haive_lint.ranking.bearing import is_described
from haive_lint.ranking.passage_words import Described, described
from haive_lint.references.context import Context
from haive_lint.references.reviews.last_review import last_review_of
from haive_lint.repo.commits import Commit
from haive_lint.staleness.beneath import Beneath, Sign
from haive_lint.staleness.drift import commits_behind, drifted_passages
from haive_lint.staleness.model import Excerpt, Review
from haive_lint.syntax.directives import without_directives
from haive_lint.syntax.passages import MOST_LINES, line_range, says_nothing

PASSAGE_DRIFT = "passage-drift"

_DRIFT_WEIGHT = 1.7
_CLAIMS_WEIGHT = 0.15
_AGE_WEIGHT = 0.2
_NEGLECT_WEIGHT = 1.0
"""For a file with a proved fault, which seldom comes alone."""
_NESTED, _ON_DEMAND = 0.85, 0.7
"""What a passage keeps of its score if an agent reads it only in one folder, or only on demand."""
_SCALE = 4
"""It brings the scores to the size of a memory's."""
_MOST_NAMES = 3
_MOST_COMMITS = 3
_SECONDS_A_DAY = 24 * 60 * 60


class Dated(Struct, frozen=True):
    """A passage, or several that follow each other, and what has happened since it was last written or reviewed."""

    passage: Passage
    written: Commit
    age_days: int
    is_certain: bool
    """False if a shallow clone hides the commit, so that it may be older."""
    signs: tuple[Sign, ...]
    score: float
    is_due: bool


class PassageDates:
    def __init__(self, notes: Sequence[Note], context: Context, counts_age: bool) -> None:
        """History must be available."""
        self._context = context
        self._counts_age = counts_age
        passages = described((note for note in notes if is_described(note, context)), context)
        self._beneath = Beneath(passages, context)
        self._by_path: dict[str, list[Described]] = defaultdict(list)
        for each in passages:
            if not says_nothing(excerpt_of(each.note, each.passage, context).text):
                self._by_path[each.note.path].append(each)

    def of(self, note: Note, findings: Sequence[Finding], is_broken: bool) -> list[Dated]:
        drift = dict(drift_signs(note, findings, self._context))
        return [self._dated(each, drift.get(each.passage), is_broken) for each in self._by_path[note.path]]

    def _dated(self, described: Described, drift: Sign | None, is_broken: bool) -> Dated:
        context, note = self._context, described.note
        written = last_review_of(described.passage, note, context)
        age_days = days_since(written, context)
        signs = (*([drift] if drift else ()), *self._beneath.signs(described, written))
        # The more of the code a passage names, the more of it can be wrong.
        claims = sum(form != "word" for _, form in described.words.names.values())
        age = log2(1 + age_days / context.config.decay_days)
        score = fsum(sign.weight for sign in signs) + _CLAIMS_WEIGHT * log2(1 + claims) + _AGE_WEIGHT * age
        if is_broken:
            score += _NEGLECT_WEIGHT
        if not note.always_loaded:
            score *= _NESTED if note.kind == "instructions" else _ON_DEMAND
        is_old = self._counts_age and age_days > context.config.decay_days
        is_due = drift is not None or (is_old and not is_switched_off("decay", note.path, context))
        is_certain = bool(written.parents) or not context.history.is_shallow
        return Dated(described.passage, written, age_days, is_certain, signs, _SCALE * score, is_due)


def days_since(commit: Commit, context: Context) -> int:
    return max(int(context.now.timestamp() - commit.time) // _SECONDS_A_DAY, 0)


def drift_problems(note: Note, context: Context) -> Iterator[Problem]:
    for passage, (ground, *_) in drifted_passages(note, context) if context.history.available else ():
        message = f"`{ground.written}` changed in {ground.alteration.path} after this passage was last reviewed"
        yield Problem(passage.span, ground.written, message, severity="notice")


def drift_signs(note: Note, findings: Sequence[Finding], context: Context) -> Iterator[tuple[Passage, Sign]]:
    """For the passages that have a finding, so that the config and ignore comments apply."""
    lines = {finding.line for finding in findings if finding.rule == PASSAGE_DRIFT}
    for passage, grounds in drifted_passages(note, context) if lines else ():
        if passage.line in lines:
            first, *others = grounds
            more = ", ".join(f"`{each.written}`" for each in others[: _MOST_NAMES - 1])
            reason = f"`{first.written}` changed in `{first.alteration.path}`" + (more and f"; {more} changed too")
            commits = list(commits_behind(first, last_review_of(passage, note, context), context))
            yield passage, Sign(_DRIFT_WEIGHT * log2(1 + len(grounds)), reason, commits)


def rows_of(dated: Sequence[Dated]) -> list[Dated]:
    """The due passages. Short ones that follow each other are read together, so the most urgent takes in the others."""
    waiting = {at: each for at, each in enumerate(dated) if each.is_due}
    rows = []
    for at in sorted(waiting, key=lambda at: -dated[at].score):
        if at not in waiting:
            continue
        row, first, last = waiting.pop(at), at, at
        while fitting := [each for each in (first - 1, last + 1) if each in waiting and _fit(row, waiting[each])]:
            nearest = max(fitting, key=lambda each: dated[each].score)
            row, first, last = _joined(row, waiting.pop(nearest)), min(first, nearest), max(last, nearest)
        rows.append(row)
    return rows


def review_of_passage(row: Dated, note: Note) -> Review:
    passage = row.passage
    signs = sorted(row.signs, key=lambda sign: -sign.weight)[:_MOST_NAMES]
    age = f"last written or reviewed {'' if row.is_certain else 'at least '}{counted(row.age_days, 'day')} ago"
    place = shlex.quote(f"{note.path}:{line_range(passage.line, passage.end_line)}")
    reasons, commits = (*(sign.reason for sign in signs), age), telling_commits([sign.commits for sign in signs])
    return Review(round(row.score, 2), reasons, f"haive-lint verify {place}", "if it is still true", commits)


def telling_commits(causes: Sequence[Sequence[Commit]]) -> tuple[str, ...]:
    """The first commit of each cause, then the next ones."""
    in_turn = (commits[at] for at in range(_MOST_COMMITS) for commits in causes if at < len(commits))
    return tuple(dict.fromkeys(commit.label for commit in in_turn))[:_MOST_COMMITS]


def excerpt_of(note: Note, passage: Passage, context: Context) -> Excerpt:
    text = without_directives(public_text(note.path, passage.span, context))
    return Excerpt(passage.line, passage.end_line, passage.headings, "\n".join(text.lstrip("\ufeff").splitlines()))


def _fit(one: Dated, other: Dated) -> bool:
    first, last = sorted((one.passage, other.passage), key=lambda each: each.line)
    return last.end_line - first.line < MOST_LINES


def _joined(row: Dated, other: Dated) -> Dated:
    """It keeps the headings and the date of the more urgent one."""
    first, last = sorted((row.passage, other.passage), key=lambda each: each.line)
    passage = Passage(Span(first.span.start, last.span.end), first.line, last.end_line, row.passage.headings)
    reasons = {sign.reason for sign in row.signs}
    return replace(
        row, passage=passage, signs=(*row.signs, *(each for each in other.signs if each.reason not in reasons))
    )
