"""What holds whatever the task: a constitution, the contexts, and each format's standing notes."""

from collections.abc import Iterator, Sequence

from haive_lint.briefing.evidence import module_files
from haive_lint.briefing.focus import Focus
from haive_lint.briefing.records import BriefRequest
from haive_lint.formats.api import CONSTITUTION, Pick
from haive_lint.model.note import Note
from haive_lint.ranking.terms import is_small_talk, terms
from haive_lint.references.context import Context

OVERVIEWS = ("project-context", "module-context")


def is_context(note: Note, context: Context) -> bool:
    if note.kind == CONSTITUTION:
        return context.formats[note.format].opening_blocks is not None
    return note.instruction and note.kind in OVERVIEWS


def wants_background(request: BriefRequest, focus: Focus) -> bool:
    is_idle = request.task.strip() and is_small_talk(request.task) and not focus.paths
    return request.background and not is_idle


def context_picks(notes: Sequence[Note], task: str, focus: Focus, context: Context) -> Iterator[Pick]:
    notes = [note for note in notes if is_context(note, context)]
    for constitution in _governing([note for note in notes if note.kind == CONSTITUTION], focus)[:1]:
        if opening_blocks := context.formats[constitution.format].opening_blocks:
            yield from opening_blocks(constitution, task)
    for note in _governing([note for note in notes if note.kind == "project-context"], focus):
        yield Pick(note, "the project's context")
    for note in (note for note in notes if note.kind == "module-context"):
        name = note.extra["module"]
        if module_files(name, note.base, focus):
            yield Pick(note, f"files of the module `{name}` are touched")
        elif terms(name) and set(terms(name)) <= set(terms(task)):
            yield Pick(note, f"the task names the module `{name}`")


def standing_picks(notes: Sequence[Note], context: Context) -> Iterator[Pick]:
    for name, format in context.formats.items():
        if format.standing_picks:
            yield from format.standing_picks([note for note in notes if note.format == name])


def _governing(notes: list[Note], focus: Focus) -> list[Note]:
    """Those of the root, or of a folder with a file in focus, nearest first. A lone one governs wherever it is."""
    nearest_first = sorted(notes, key=lambda note: -len(note.base))
    return [note for note in nearest_first if len(notes) == 1 or not note.base or focus.covered_by(note.base)]
