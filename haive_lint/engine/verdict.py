"""One pass over one snapshot: what is to be reported, after suppressions, the base and the baseline."""

from collections.abc import Sequence

from msgspec import Struct

from haive_lint.engine.baseline import read_baseline
from haive_lint.engine.comparison import describe_change, old_fingerprints
from haive_lint.engine.evaluation import Hit, advised, evaluate
from haive_lint.engine.identity import already_known, fingerprinted
from haive_lint.engine.narrowing import notes_about
from haive_lint.engine.suppression import unsuppressed
from haive_lint.model.finding import Skipped
from haive_lint.model.note import Note
from haive_lint.references.context import Change, Context
from haive_lint.repo.snapshot import Snapshot
from haive_lint.rules import Rule
from haive_lint.workspace.project import Project
from haive_lint.workspace.warming import warming


class Scope(Struct, frozen=True, kw_only=True):
    rules: Sequence[Rule]
    bases: Sequence[Snapshot] = ()
    paths: Sequence[str] = ()
    """From the root. Only the notes that they concern are reported."""
    use_baseline: bool = True
    advise: bool = True


class Verdict(Struct, frozen=True):
    context: Context
    notes: Sequence[Note]
    """The notes that were checked."""
    hits: list[Hit]
    skipped: list[Skipped]
    baselined: int
    notes_changed: bool = False


def judge(project: Project, context: Context, scope: Scope, notes: Sequence[Note] | None = None) -> Verdict:
    """`notes` limits the check to some of the store's notes."""
    if notes is None:
        notes = notes_about(scope.paths, context) if scope.paths else context.store.notes
    paths = {note.path for note in notes}
    whole_files = [note for note in context.store.notes if note.path in paths]
    changes = [describe_change(project, context, base) for base in scope.bases]
    context.change = changes[0] if changes else None
    rules = scope.rules
    found, skipped = _evaluate(project, context, rules, whole_files, context.change)
    hits = list(fingerprinted(unsuppressed(found, skipped, context, rules, whole_files, project.registry)))
    accepted = already_known(hits, read_baseline(context), context.store) if scope.use_baseline else set()
    old = old_fingerprints(project, context, hits, scope.bases, rules)
    shown = [hit for hit in hits if hit.fingerprint not in old and hit.fingerprint not in accepted]
    skipped = [*context.store.unread, *skipped, *_unread_in_silence(notes, shown)]
    if scope.advise:
        shown = list(advised(project, context, shown, skipped))
    return Verdict(context, notes, shown, skipped, len(accepted - old), any(each.notes_changed for each in changes))


def _evaluate(
    project: Project, context: Context, rules: Sequence[Rule], notes: Sequence[Note], change: Change | None
) -> tuple[list[Hit], list[Skipped]]:
    slow = [rule for rule in rules if rule.parses_code]

    def look_ahead() -> None:
        list(advised(project, context, evaluate(project, context, slow, notes)[0], []))

    is_first_run = context.store.is_cold and change is None
    with warming(project.cache, project.git, look_ahead, wanted=is_first_run and bool(slow)):
        hits, skipped = evaluate(project, context, [rule for rule in rules if not rule.parses_code], notes, change)
    slow_hits, slow_skipped = evaluate(project, context, slow, notes, change)
    return hits + slow_hits, skipped + slow_skipped


def _unread_in_silence(notes: Sequence[Note], shown: Sequence[Hit]) -> list[Skipped]:
    """An unreadable note whose finding is old, accepted or not selected was still not checked."""
    reported = {hit.note.path for hit in shown if hit.rule.name == "syntax"}
    silent = (note for note in notes if not note.readable and note.path not in reported)
    reason = "the note can't be read, so nothing in it was checked"
    return [Skipped(note.path, "syntax", note.path, reason, note.personal) for note in silent]
