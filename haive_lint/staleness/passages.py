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
from haive_lint.ranking.signs import Sign, sign_of_definitions, sign_of_evidence, signs_of, urgency
from haive_lint.references.context import Context
from haive_lint.references.evidence.sections import sections_of
from haive_lint.references.evidence.standing import last_reviewed, standing_of
from haive_lint.repo.commits import Commit
from haive_lint.staleness.model import Excerpt, Review
from haive_lint.syntax.directives import without_directives
from haive_lint.syntax.passages import MOST_LINES, line_range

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
    later_headings: tuple[str, ...] = ()
    """Those of the passages that are joined to the first."""

    @property
    def title(self) -> str:
        others = (each for each in dict.fromkeys(self.later_headings) if each not in self.passage.headings)
        return "; ".join(filter(None, (" > ".join(self.passage.headings), *others)))


def dated_passages(
    note: Note, findings: Sequence[Finding], has_faults: bool, ages: bool, context: Context
) -> list[Dated]:
    """`ages` says whether a passage comes due by its age alone. History must be available."""
    drift, dated = list(drift_signs(note, findings, context)), []
    for section in sections_of(note, context):
        passage, written = section.passage, last_reviewed(section, context)
        age_days, drifts = days_since(written, context), [sign for its, sign in drift if its == passage]
        signs = (*drifts, *signs_of(passage, note, written, context))
        is_certain = bool(written.parents) or not context.history.is_shallow
        is_old = ages and age_days > context.config.decay_days and standing_of(section, context).state != "backed"
        score = _SCALE * urgency(note, signs, has_faults)
        dated.append(Dated(passage, written, age_days, is_certain, signs, score, bool(drifts) or is_old))
    return dated


def days_since(commit: Commit, context: Context) -> int:
    return max(int(context.now.timestamp() - commit.time) // _SECONDS_A_DAY, 0)


def drift_problems(note: Note, context: Context) -> Iterator[Problem]:
    for section, ((name, path), *_) in changed_definitions(note, context) if context.history.available else ():
        message = f"`{name}` changed in {path} after this passage was last reviewed"
        yield Problem(section.passage.span, name, message, severity="notice")


def drift_signs(note: Note, findings: Sequence[Finding], context: Context) -> Iterator[tuple[Passage, Sign]]:
    """Yield changed evidence and changed definitions, where they have a finding, so that ignore comments apply."""
    messages = {finding.subject: finding.message for finding in findings if finding.rule == PASSAGE_DRIFT}
    for section in sections_of(note, context) if messages else ():
        for each in (each for each in standing_of(section, context).changed if each.entry.quote in messages):
            yield section.passage, sign_of_evidence(each, messages[each.entry.quote], context)
    lines = {finding.line for finding in findings if finding.rule == PASSAGE_DRIFT}
    for section, changed in changed_definitions(note, context) if lines else ():
        if section.passage.line in lines:
            yield section.passage, sign_of_definitions(changed, last_reviewed(section, context), context)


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
    """It keeps the date of the more urgent one, and the headings of the one that its text starts with."""
    first, last = sorted((row, other), key=lambda each: each.passage.line)
    span = Span(first.passage.span.start, last.passage.span.end)
    passage = Passage(span, first.passage.line, last.passage.end_line, first.passage.headings)
    reasons = {sign.reason for sign in row.signs}
    signs = (*row.signs, *(each for each in other.signs if each.reason not in reasons))
    later = (*first.later_headings, *last.passage.headings[-1:], *last.later_headings)
    return replace(row, passage=passage, signs=signs, later_headings=later)
