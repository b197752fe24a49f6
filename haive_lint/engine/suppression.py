"""Applying ignore comments, and finding the ones that ignore nothing."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from haive_lint.engine.evaluation import Hit, is_switched_off
from haive_lint.model.finding import Skipped
from haive_lint.model.note import Note, Suppression
from haive_lint.references.context import Context
from haive_lint.rules import Rule, passage_drift, unused_ignore
from haive_lint.workspace.plugins import Registry


def unsuppressed(
    found: Sequence[Hit],
    skipped: Sequence[Skipped],
    context: Context,
    rules: Sequence[Rule],
    notes: Sequence[Note],
    registry: Registry,
) -> list[Hit]:
    used: set[tuple[str, Suppression]] = set()
    hits = [hit for hit in found if not _is_suppressed(hit, context, used)]
    if any(rule is unused_ignore.RULE for rule in rules):
        unused = list(_unused(skipped, context, rules, notes, registry, used))
        hits += (hit for hit in unused if not _is_suppressed(hit, context, used))
    documents = context.store.documents
    return [replace(hit, private=documents[hit.note.path].is_private(hit.problem.span)) for hit in hits]


def _is_suppressed(hit: Hit, context: Context, used: set[tuple[str, Suppression]]) -> bool:
    matching = [
        (hit.note.path, each)
        for each in context.store.documents[hit.note.path].suppressions
        if each.rule.text == hit.rule.name
        and each.subject in (None, hit.problem.subject)
        and (each.scope is None or each.scope.holds(hit.problem.span.start))
    ]
    used.update(matching)
    return bool(matching)


def _unused(
    skipped: Sequence[Skipped],
    context: Context,
    rules: Sequence[Rule],
    notes: Sequence[Note],
    registry: Registry,
    used: set[tuple[str, Suppression]],
) -> Iterator[Hit]:
    """A suppression is judged only if its rule ran in full, and gives the same verdict on any day."""
    own = unused_ignore.RULE
    # A comment for `passage-drift` keeps its passage out of the report's queue, which no check works out.
    judged = {rule.name for rule in rules if not rule.calendar} - {own.name, passage_drift.RULE.name}
    unsure = {(skip.path, skip.rule) for skip in skipped}
    for path in dict.fromkeys(note.path for note in notes):
        document = context.store.documents[path]
        if not document.suppressions or not own.applies(document.notes[0]) or is_switched_off(own.name, path, context):
            continue
        for each in document.suppressions:
            name = each.rule.text
            is_idle = name in judged and (path, name) not in unsure and (path, each) not in used
            if is_idle or name not in registry.rules:
                yield Hit(own, document.notes[0], unused_ignore.problem(each, document, registry.rules, context))
