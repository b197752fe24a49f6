"""One pass over one snapshot: what is to be reported, after suppressions, the base and the baseline."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.baseline import read_baseline
from haive_lint.engine.comparison import describe_change, old_fingerprints
from haive_lint.engine.evaluation import Hit, advised, checked_in_full, evaluate
from haive_lint.engine.identity import already_known, fingerprinted
from haive_lint.engine.narrowing import notes_about
from haive_lint.engine.suppression import unsuppressed
from haive_lint.engine.watched import Survey
from haive_lint.model.finding import Skipped
from haive_lint.model.note import Note
from haive_lint.references.context import Context
from haive_lint.repo.snapshot import Snapshot
from haive_lint.rules import Rule
from haive_lint.workspace.project import Project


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
    survey: Survey | None = None
    """If a change was checked."""


def judge(project: Project, context: Context, scope: Scope, notes: Sequence[Note] | None = None) -> Verdict:
    """`notes` limits the check to some of the store's notes."""
    if notes is None:
        notes = notes_about(scope.paths, context) if scope.paths else context.store.notes
    paths, rules = {note.path for note in notes}, scope.rules
    whole_files = [note for note in context.store.notes if note.path in paths]
    survey, change = None, None
    if scope.bases:
        # What is new against all the bases of a merge is new against the first.
        survey, change = Survey(project, context), describe_change(project, context, scope.bases[0])
        change = replace(change, suspects=survey.suspects(change))
    found, skipped = evaluate(project, context, rules, whole_files, change)
    in_full = checked_in_full(whole_files, change, context)
    hits = list(fingerprinted(unsuppressed(found, skipped, context, rules, in_full, project.registry)))
    accepted = already_known(hits, read_baseline(context), context.store) if scope.use_baseline else set()
    old = old_fingerprints(project, context, hits, scope.bases, rules)
    shown = [hit for hit in hits if hit.fingerprint not in old and hit.fingerprint not in accepted]
    skipped = [*context.store.unread, *skipped, *_unread_in_silence(notes, shown)]
    if scope.advise:
        shown = list(advised(project, context, shown, skipped))
    return Verdict(context, notes, shown, skipped, len(accepted - old), survey)


def _unread_in_silence(notes: Sequence[Note], shown: Sequence[Hit]) -> list[Skipped]:
    """An unreadable note whose finding is old, accepted or not selected was still not checked."""
    reported = {hit.note.path for hit in shown if hit.rule.name == "syntax"}
    silent = (note for note in notes if not note.readable and note.path not in reported)
    reason = "the note can't be read, so nothing in it was checked"
    return [Skipped(note.path, "syntax", note.path, reason, note.personal) for note in silent]
