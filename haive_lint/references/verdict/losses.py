"""The one comparison: a claim is lost if it is false today, and was true when it was written or is declared."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from haive_lint.model.note import Note
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference
from haive_lint.model.text import Span, Value
from haive_lint.references.context import Context
from haive_lint.references.copies import in_every_copy, is_repeated
from haive_lint.references.dating.anchors import current_version
from haive_lint.references.dating.timeline import Dates, dates_of
from haive_lint.references.dating.versions import Origin
from haive_lint.references.kind import Claim, Loss, Missing, proofs
from haive_lint.references.lookups import Lookups
from haive_lint.references.paths.anchors import ANCHOR_RULES
from haive_lint.references.verdict.origins import before_it_was_written, likely_origins, may_have_been_true

_NOT_IN_PROSE = ("anchor", "sensor", "related", "wiki", "evidence")


def false_claims(note: Note, context: Context, rule: str) -> Iterator[Claim[Any]]:
    """Yield the claims of a note that one rule reports, that are being checked, and that are false today."""
    lookups = context.shared(Lookups)
    return (claim for claim in _wanted(note, context, (rule,)) if lookups.now(claim).is_false)


def losses_in(note: Note, context: Context, rule: str) -> Iterator[Loss[Any] | Skip]:
    for claim in false_claims(note, context, rule):
        # Copies share their body, but each has its own header.
        is_told_elsewhere = claim.value.span.start >= note.body_start and is_repeated(claim.value, note, context)
        if not is_told_elsewhere and (loss := context.shared(_Losses).of(claim)):
            yield loss


def loss_of(reference: Reference, note: Note, context: Context) -> Loss[Any] | Skip | None:
    lookups = context.shared(Lookups)
    claim = lookups.claim(reference, note)
    return context.shared(_Losses).of(claim) if claim and lookups.now(claim).is_false else None


def loss_at(span: Span, note: Note, context: Context) -> Loss[Any] | None:
    """Return the loss behind a problem. Of several on the same words, one that can be followed is preferred."""
    found = (each for each in context.shared(_Losses).found[note.path, span] if each.reference.form != "evidence")
    return min(found, key=lambda each: each.kind.follow is None, default=None)


def broken_anchors(note: Note, context: Context) -> list[Value]:
    losses = (loss_of(each, note, context) for each in note.declared if each.rule in ANCHOR_RULES)
    return [loss.value for loss in losses if isinstance(loss, Loss)]


def dates_of_claim(claim: Claim[Any], context: Context) -> Dates:
    return context.shared(_Losses).dates([claim])[0]


def prepare_losses(rules_by_note: Iterable[tuple[Note, Sequence[str]]], context: Context) -> None:
    """Do in bulk what is slow one by one: searching today's code, dating, and searching old code."""
    lookups, losses = context.shared(Lookups), context.shared(_Losses)
    by_note = [list(_wanted(note, context, rules)) for note, rules in rules_by_note]
    lookups.expect(claim for claims in by_note for claim in claims)
    for claims in by_note:
        false = [each for each in claims if each.reference.form not in _NOT_IN_PROSE and lookups.now(each).is_false]
        if false and context.history.available:
            false = [each for each in false if may_have_been_true(each, context)]
            for claim, dates in zip(false, losses.dates(false), strict=True):
                for origins in (likely_origins, before_it_was_written) if claim.kind.searches_old_code else ():
                    for origin in origins(claim, dates, context):
                        lookups.expect_then(claim, origin)


def _wanted(note: Note, context: Context, rules: Sequence[str]) -> Iterator[Claim[Any]]:
    # Without a commit, nothing that is inferred from prose can have been true.
    claims = (
        each for each in context.shared(Lookups).claims(note) if context.snapshot.commits or each.reference.declared
    )
    return (claim for claim in claims if claim.rule in rules and context.is_wanted(note, claim.reference))


class _Losses:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._lookups = context.shared(Lookups)
        self._verdicts: dict[tuple[str, Reference], Loss[Any] | Skip | None] = {}
        self._dates: dict[tuple[str, Reference], Dates] = {}
        self.found: dict[tuple[str, Span], list[Loss[Any]]] = defaultdict(list)

    def of(self, claim: Claim[Any]) -> Loss[Any] | Skip | None:
        """For a claim that is false today."""
        if (key := (claim.note.path, claim.reference)) not in self._verdicts:
            verdict = self._verdicts[key] = self._judge(claim)
            if isinstance(verdict, Loss):
                self.found[claim.note.path, claim.value.span].append(verdict)
        return self._verdicts[key]

    def dates(self, claims: Sequence[Claim[Any]]) -> list[Dates]:
        """For claims of one note."""
        if undated := [each for each in claims if (each.note.path, each.reference) not in self._dates]:
            dates = dates_of(undated, current_version(undated[0].note, self._context), self._context)
            self._dates.update(zip(((each.note.path, each.reference) for each in undated), dates, strict=True))
        return [self._dates[each.note.path, each.reference] for each in claims]

    def _judge(self, claim: Claim[Any]) -> Loss[Any] | Skip | None:
        now = self._lookups.now(claim).matches
        for copy, origin in self._origins(claim) if self._context.snapshot.commits else ():
            if proofs(then := self._lookups.then(copy, origin)):
                verdict = claim.kind.describe(claim, then, now, self._context)
                if isinstance(verdict, Missing):
                    return replace(_as_loss(claim, verdict), origin=origin, then=then, dated=copy)
                if verdict or claim.reference.declared:
                    return verdict
        verdict = claim.kind.describe(claim, (), now, self._context) if claim.reference.declared else None
        return _as_loss(claim, verdict) if isinstance(verdict, Missing) else verdict

    def _origins(self, claim: Claim[Any]) -> Iterator[tuple[Claim[Any], Origin]]:
        context = self._context
        if claim.reference.form in _NOT_IN_PROSE:
            origins = claim.kind.origins if claim.kind.origins and context.history.available else None
            yield from ((claim, origin) for origin in origins(claim, context)) if origins else ()
        elif context.history.available and may_have_been_true(claim, context):
            # Any copy of the note may be the oldest.
            for note, reference in in_every_copy(claim.reference, claim.note, context):
                copy = replace(claim, note=note, reference=reference)
                yield from ((copy, origin) for origin in likely_origins(copy, self.dates([copy])[0], context))
            yield from ((claim, origin) for origin in before_it_was_written(claim, self.dates([claim])[0], context))


def _as_loss(claim: Claim[Any], missing: Missing) -> Loss[Any]:
    return Loss(claim.note, claim.reference, claim.kind, claim.query, missing)
