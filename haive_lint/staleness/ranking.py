"""Why a note is due for review, and how urgently."""

import shlex
from collections.abc import Iterator, Sequence
from math import log2

from haive_lint.model.finding import Finding
from haive_lint.model.note import Note
from haive_lint.model.wording import counted
from haive_lint.references.context import Context
from haive_lint.references.reviews.age import expiry_in_words
from haive_lint.references.verdict.losses import broken_anchors
from haive_lint.staleness.churn import Churn
from haive_lint.staleness.model import Review
from haive_lint.staleness.passages import PASSAGE_DRIFT

DRIFT, DECAY, EXPIRED = "anchor-drift", "decay", "expired"
REVIEW_POINTS = {DRIFT: 200, PASSAGE_DRIFT: 10, "stale-status": 100, EXPIRED: 100, DECAY: 0}
"""The rules whose findings call for a reader and not a repair."""

_MOST_QUOTED = 2


def review_of(note: Note, findings: Sequence[Finding], churn: Churn, age_days: int, context: Context) -> Review:
    age = age_days / context.config.decay_days
    evidence = max(REVIEW_POINTS[finding.rule] for finding in findings)
    score = evidence + churn.weight + log2(1 + age)
    return Review(round(score, 2), tuple(_reasons(note, findings, churn, context)), *_remedy(note, findings, context))


def _reasons(note: Note, findings: Sequence[Finding], churn: Churn, context: Context) -> Iterator[str]:
    signs = sorted((each for each in findings if each.rule != DECAY), key=lambda each: -REVIEW_POINTS[each.rule])
    yield from (finding.message for finding in signs[:_MOST_QUOTED])
    if len(signs) > _MOST_QUOTED:
        yield f"and {counted(len(signs) - _MOST_QUOTED, 'more such finding')}"
    if churn.commits:
        share = f"{churn.rewritten:.0%}" if churn.rewritten >= 0.01 else "under 1%"
        yield f"{share} of `{churn.path}` changed since the note did, in {counted(churn.commits, 'commit')}"
    elif context.formats[note.format].record_review and not (note.anchor.paths or note.anchor.symbols):
        yield "it has no anchor, so only a reader can tell whether it holds"
    yield from (finding.message for finding in findings if finding.rule == DECAY)
    if condition := expiry_in_words(note):
        yield f"it expires when: {condition}"


def _remedy(note: Note, findings: Sequence[Finding], context: Context) -> tuple[str, str]:
    """A command, and advice."""
    expiry = next((finding for finding in findings if finding.rule == EXPIRED), None)
    if expiry is None and context.formats[note.format].record_review:
        if broken_anchors(note, context):
            return "", "mend its anchors, or set `status: deprecated`"
        return f"haive-lint verify {shlex.quote(note.id)}", "if it is still true"
    finding = expiry or findings[0]
    if finding.fix is None:
        return "", finding.help or "bring it up to date, or remove it"
    unsafe = "" if finding.fix.safe else " --unsafe-fixes"
    return f"haive-lint check --fix{unsafe} {shlex.quote(note.path)}", f"to {finding.fix.title}"
