"""Dating each passage of the notes that carry no date of their own, and ranking those that are due."""

import shlex
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.privacy import public_text
from haive_lint.model.finding import Finding
from haive_lint.model.note import Note, Passage
from haive_lint.model.problem import Problem
from haive_lint.model.text import Span
from haive_lint.model.wording import counted
from haive_lint.ranking.changed_definitions import changed_definitions
from haive_lint.ranking.passages import speaks_of_today
from haive_lint.ranking.signs import Sign, sign_of_definitions, signs_of, urgency
from haive_lint.references.context import Context
from haive_lint.references.reviews.last_review import last_review_of
from haive_lint.repo.commits import Commit
from haive_lint.staleness.model import Excerpt, Review
from haive_lint.syntax.directives import without_directives
from haive_lint.syntax.passages import MOST_LINES, line_range, says_nothing

PASSAGE_DRIFT = "passage-drift"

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


def dated_passages(
    note: Note, findings: Sequence[Finding], has_faults: bool, ages: bool, context: Context
) -> list[Dated]:
    """`ages` says whether a passage comes due by its age alone. History must be available."""
    drift, decay_days, dated = dict(drift_signs(note, findings, context)), context.config.decay_days, []
    for passage in note.passages if speaks_of_today(note, context) else ():
        if says_nothing(excerpt_of(note, passage, context).text):
            continue
        written = last_review_of(passage, note, context)
        age_days = days_since(written, context)
        signs = (*([drift[passage]] if passage in drift else ()), *signs_of(passage, note, written, context))
        score = _SCALE * urgency(passage, note, signs, age_days / decay_days, has_faults)
        is_certain = bool(written.parents) or not context.history.is_shallow
        is_due = passage in drift or (ages and age_days > decay_days)
        dated.append(Dated(passage, written, age_days, is_certain, signs, score, is_due))
    return dated


def days_since(commit: Commit, context: Context) -> int:
    return max(int(context.now.timestamp() - commit.time) // _SECONDS_A_DAY, 0)


def drift_problems(note: Note, context: Context) -> Iterator[Problem]:
    for passage, ((name, path), *_) in changed_definitions(note, context) if context.history.available else ():
        message = f"`{name}` changed in {path} after this passage was last reviewed"
        yield Problem(passage.span, name, message, severity="notice")


def drift_signs(note: Note, findings: Sequence[Finding], context: Context) -> Iterator[tuple[Passage, Sign]]:
    """For the passages that have a finding, so that the config and ignore comments apply."""
    lines = {finding.line for finding in findings if finding.rule == PASSAGE_DRIFT}
    for passage, changed in changed_definitions(note, context) if lines else ():
        if passage.line in lines:
            yield passage, sign_of_definitions(changed, last_review_of(passage, note, context), context)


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
