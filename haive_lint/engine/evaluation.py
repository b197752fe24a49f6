"""Running rules over notes. A crash costs one rule's verdict on one note, and no more."""

import traceback
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.errors import UsageError
from haive_lint.model.finding import Skipped
from haive_lint.model.note import Note
from haive_lint.model.patterns import any_covers
from haive_lint.model.problem import Problem, Skip
from haive_lint.references.context import Change, Context
from haive_lint.references.verdict.losses import prepare_losses
from haive_lint.rules import Rule
from haive_lint.workspace.progress import with_progress
from haive_lint.workspace.project import Project

CRASH = "crash"


class Hit(Struct, frozen=True):
    rule: Rule
    note: Note
    problem: Problem
    fingerprint: str = ""
    private: bool = False
    """It points into a private block."""


def evaluate(
    project: Project, context: Context, rules: Sequence[Rule], notes: Sequence[Note], change: Change | None = None
) -> tuple[list[Hit], list[Skipped]]:
    """With a `change`, only the notes and the references that it may have affected are checked."""
    hits: list[Hit] = []
    skipped: list[Skipped] = []
    in_full = {note.path for note in checked_in_full(notes, change, context)}
    edited, suspects = (change.paths, change.suspects) if change else ((), {})
    if change:
        context = context.narrowed(
            lambda note, reference: note.path in in_full or reference.value.text in suspects.get(note.path, ()),
            context.bases,
        )
    # A fault in this is met again by a rule, which reports it for the note that has it.
    with suppress(Exception):
        wanted = (note for note in notes if note.path in in_full or note.path in suspects)
        prepare_losses(((note, [rule.name for rule in rules if rule.applies(note)]) for note in wanted), context)
    faults: dict[str, list[tuple[Note, Problem]]] = defaultdict(list)
    for note in notes:
        for fault in note.faults if note.path in in_full or note.path in edited else ():
            if not (fault.about_crlf and context.snapshot.has_crlf_from_checkout(note.path)):
                faults[fault.rule].append((note, fault.problem))
    for rule in rules:
        crashes: list[tuple[Note, Exception]] = []
        found = [Hit(rule, note, problem) for note, problem in faults[rule.name] if rule.applies(note)]
        for note in with_progress(notes, rule.name) if rule.check else ():
            try:
                if rule.applies(note) and (note.path in in_full or _is_affected(rule, note, change, context)):
                    found += _check(rule, note, context, skipped)
            except UsageError:
                raise
            except Exception as error:
                crashes.append((note, error))
        found += _crash_hits(project, rule, crashes, skipped)
        hits += (hit for hit in found if not is_switched_off(rule.name, hit.note.path, context))
    return hits, skipped


def checked_in_full(notes: Sequence[Note], change: Change | None, context: Context) -> Sequence[Note]:
    """Return the notes on which every rule runs. Whether an ignore comment is unused depends on every verdict."""
    if change is None:
        return notes
    touched = (note for note in notes if change.notes_changed or note.path in change.suspects)
    return [note for note in touched if context.store.documents[note.path].suppressions]


def advised(project: Project, context: Context, hits: Sequence[Hit], skipped: list[Skipped]) -> Iterator[Hit]:
    for hit in with_progress(hits, "Finding fixes"):
        try:
            advise = hit.rule.advise if hit.problem.subject != CRASH and not hit.problem.doubt else None
            yield replace(hit, problem=advise(hit.problem, hit.note, context)) if advise else hit
        except Exception as error:
            reason = f"no fix was looked for: {_describe(project, hit.rule, error)}"
            skipped.append(Skipped(hit.note.path, hit.rule.name, hit.problem.subject, reason, hit.note.personal))
            yield hit


def is_switched_off(rule: str, path: str, context: Context) -> bool:
    ignores = context.config.per_path_ignores
    return any(rule in rules and any_covers([pattern], path) for pattern, rules in ignores.items())


def _is_affected(rule: Rule, note: Note, change: Change | None, context: Context) -> bool:
    affected = rule.affected_by_edit if change and note.path in change.paths else rule.affected
    return change is None or affected is None or affected(note, change, context)


def _check(rule: Rule, note: Note, context: Context, skipped: list[Skipped]) -> Iterator[Hit]:
    for result in rule.check(note, context) if rule.check else ():
        if isinstance(result, Problem):
            yield Hit(rule, note, result)
        elif not isinstance(result, Skip):
            raise TypeError(f"it yielded a {type(result).__name__}, not a Problem or a Skip")
        elif not is_switched_off(rule.name, note.path, context):
            skipped.append(Skipped(note.path, rule.name, result.subject, result.reason, note.personal))


def _crash_hits(
    project: Project, rule: Rule, crashes: list[tuple[Note, Exception]], skipped: list[Skipped]
) -> Iterator[Hit]:
    """One finding says that the rule is broken; `skipped` lists every note that it left unchecked."""
    if not crashes:
        return
    first, error = crashes[0]
    message = _describe(project, rule, error)
    skipped += (Skipped(note.path, rule.name, note.id, "the rule crashed", note.personal) for note, _ in crashes)
    advice = f"report it to the rule's author; `--ignore {rule.name}` turns it off"
    yield Hit(rule, first, Problem(first.span, CRASH, message, advice, severity="error"))


def _describe(project: Project, rule: Rule, error: Exception) -> str:
    if rule.name not in project.registry.third_party and not isinstance(error, UsageError):
        project.bugs.append("".join(traceback.format_exception(error)))
    return f"the rule `{rule.name}` crashed: {type(error).__name__}: {error}"
