"""Each note's state, and the rows that it puts into the queue."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from haive_lint.engine.evaluation import is_switched_off
from haive_lint.engine.privacy import publishable_by_note
from haive_lint.model.finding import Finding, Result
from haive_lint.model.note import LINKED, Note, Passage, is_current
from haive_lint.model.text import Lines
from haive_lint.model.wording import counted
from haive_lint.references.context import Context
from haive_lint.references.copies import copies_of
from haive_lint.references.evidence.sections import sections_of
from haive_lint.references.evidence.standing import last_reviewed, standing_of
from haive_lint.references.paths.anchors import ANCHOR_RULES
from haive_lint.references.reviews.age import last_attended
from haive_lint.references.reviews.anchor_drift import last_change
from haive_lint.references.reviews.last_review import last_review
from haive_lint.staleness.churn import Churns
from haive_lint.staleness.codeowners import CodeOwners
from haive_lint.staleness.model import Entry, Excerpt, Review, State
from haive_lint.staleness.passages import (
    PASSAGE_DRIFT,
    dated_passages,
    days_since,
    drift_signs,
    excerpt_of,
    review_of_passage,
    rows_of,
    telling_commits,
)
from haive_lint.staleness.people import who_to_ask
from haive_lint.staleness.ranking import DECAY, DRIFT, REVIEW_POINTS, review_of

# `verify` refuses a note while one of these stands, so it has to be mended before it can be reviewed.
_BARS_TO_REVIEW = (*ANCHOR_RULES, "syntax")

Assessed = tuple[Entry, list[Entry]]
"""A note, and its rows in the queue."""


class Assessor:
    def __init__(
        self, notes: Sequence[Note], result: Result, baselined: Sequence[Finding], context: Context, owners: CodeOwners
    ) -> None:
        self._notes = notes
        self._context = context
        self._owners = owners
        self._findings = publishable_by_note(replace(result, findings=(*result.findings, *baselined)))
        self._baselined = frozenset(finding.fingerprint for finding in baselined)
        self._counts_age = any(rule.name == DECAY for rule in result.rules)
        self._churns = Churns(context)

    def entries(self) -> Iterator[Assessed]:
        assessed = {id(note): self._assess(note) for note in self._notes}
        by_path = {entry.path: entry for entry, _ in assessed.values()}
        for note in self._notes:
            entry, rows = assessed[id(note)]
            source = by_path.get(copies_of(note, self._context)[0].path, entry) if note.instruction else entry
            if source is not entry and not entry.findings:
                # What is wrong with a copy is told of its source, but it is no fresher than that.
                state = "due" if source.state == "broken" else source.state
                entry = replace(entry, state=state, age_days=source.age_days)
            if entry.findings or rows or not note.container:
                yield entry, rows

    def _assess(self, note: Note) -> Assessed:
        findings = self._findings.pop((note.path, note.id), [])
        faults = tuple(each for each in findings if each.rule not in REVIEW_POINTS and each.severity != "notice")
        signs = [each for each in findings if each.rule in REVIEW_POINTS]
        entry = Entry(
            id=note.id,
            title=note.title or note.id,
            path=note.path,
            kind=note.kind,
            status=note.status,
            state=_state(note, faults, signs),
            age_days=None,
            commits=0,
            owners=(),
            findings=faults,
            review=None,
            baselined=self._baselined.intersection(each.fingerprint for each in faults),
        )
        if note.decays or any(each.rule != PASSAGE_DRIFT for each in signs):
            entry, rows = self._by_its_findings(note, entry, signs)
        elif not is_current(note) or note.container:
            rows = []
        elif note.passages:
            entry, rows = self._by_its_passages(note, entry, signs)
        else:
            entry, rows = self._by_its_file(note, entry)
        if rows:
            state = "due" if entry.state in ("fresh", "undated") else entry.state
            entry = replace(entry, state=state, review=rows[0].review, commits=rows[0].commits, owners=rows[0].owners)
        elif faults:
            entry = replace(entry, owners=who_to_ask(note, self._context, self._owners))
        return entry, [replace(row, state=entry.state) for row in rows]

    def _by_its_findings(self, note: Note, entry: Entry, signs: Sequence[Finding]) -> Assessed:
        """A memory has dates of its own and is reviewed whole, so it gets one row, at the passage that drifted."""
        context = self._context
        attended = last_attended(note, context) if note.decays else None
        entry = replace(entry, age_days=max((context.now - attended).days, 0) if attended else None)
        if not signs or any(each.rule in _BARS_TO_REVIEW for each in entry.findings):
            return entry, []
        churn, drift = self._churns.of(note), dict(drift_signs(note, signs, context))
        symbols = {each.subject for each in signs if each.rule == DRIFT}
        changes = [last_change(note, each, context) for each in note.anchor.symbols if each.text in symbols]
        causes = [list(filter(None, changes)), *(each.commits for each in drift.values()), churn.latest]
        review = replace(review_of(note, signs, churn, entry.age_days or 0, context), commits=telling_commits(causes))
        excerpt = self._excerpt(note, next(iter(drift), None))
        owners = who_to_ask(note, context, self._owners)
        return entry, [replace(entry, review=review, commits=churn.commits, owners=owners, excerpt=excerpt)]

    def _by_its_passages(self, note: Note, entry: Entry, signs: Sequence[Finding]) -> Assessed:
        context = self._context
        ages = self._counts_age and note.kind != LINKED and not is_switched_off(DECAY, note.path, context)
        dated = dated_passages(note, signs, bool(entry.findings), ages, context) if context.history.available else []
        if not context.history.available or not all(each.is_certain for each in dated):
            entry = _undated(entry)
        rows = [
            replace(
                entry,
                title=row.title or entry.title,
                age_days=row.age_days,
                commits=len({commit.id for sign in row.signs for commit in sign.commits}),
                owners=who_to_ask(note, context, self._owners, row.written),
                review=review_of_passage(row, note),
                excerpt=excerpt_of(note, row.passage, context),
            )
            for row in rows_of(dated)
        ]
        return replace(entry, age_days=max((each.age_days for each in dated), default=None)), rows

    def _by_its_file(self, note: Note, entry: Entry) -> Assessed:
        """One entry among many, such as a graph's node, has no review of its own. Only a recent file makes it fresh."""
        context, history = self._context, self._context.history
        if not history.available:
            return _undated(entry), []
        readings = (
            last_reviewed(each, context) for each in sections_of(note, context) if standing_of(each, context).read
        )
        written = history.graph.newest([last_review(note, context).commit, *readings]) or history.head
        entry = replace(entry, age_days=(days := days_since(written, context)))
        if days <= context.config.decay_days or not self._counts_age or is_switched_off(DECAY, note.path, context):
            return (entry if written.parents or not history.is_shallow else _undated(entry)), []
        if not (churn := self._churns.of(note)).commits:
            return _undated(entry), []
        reason = f"`{churn.path}` changed in {counted(churn.commits, 'commit')} since its file was last edited"
        commits = telling_commits([churn.latest])
        review = Review(round(churn.weight, 2), (reason,), "", "bring it up to date, or remove it", commits)
        owners, excerpt = who_to_ask(note, context, self._owners), self._excerpt(note, None)
        return entry, [replace(entry, review=review, commits=churn.commits, owners=owners, excerpt=excerpt)]

    def _excerpt(self, note: Note, passage: Passage | None) -> Excerpt:
        if passage := passage or next(iter(note.passages), None):
            return excerpt_of(note, passage, self._context)
        lines = Lines(self._context.text(note.path))
        first, last = (lines.position(offset).line for offset in (note.span.start, note.span.end))
        return Excerpt(first, last, (), "\n".join(note.body.splitlines()))


def _state(note: Note, faults: Sequence[Finding], signs: Sequence[Finding]) -> State:
    if faults:
        return "broken"
    if signs:
        return "drifted" if any(finding.rule in (DRIFT, PASSAGE_DRIFT) for finding in signs) else "due"
    return "retired" if note.retired else "fresh"


def _undated(entry: Entry) -> Entry:
    return replace(entry, state="undated") if entry.state == "fresh" else entry
