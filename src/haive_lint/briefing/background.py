"""What holds whatever the task: Dive's blocks, the contexts, and a role's firmest learnings and preferences."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from haive_lint.briefing.constitution import constitution_lines, is_constitution, suggestion_lines
from haive_lint.briefing.evidence import module_files
from haive_lint.briefing.focus import Focus
from haive_lint.briefing.records import CONSTITUTION, REQUEST, SUGGESTIONS, Pick
from haive_lint.briefing.terms import terms
from haive_lint.formats.role.layout import NAME as ROLE
from haive_lint.model.note import Note

_HIGH_PRIORITY_COUNT = 3
_MOST_LEARNINGS = 10


def is_context(note: Note) -> bool:
    return is_constitution(note) or (note.instruction and note.kind in ("project-context", "module-context"))


def context_picks(notes: Sequence[Note], task: str, focus: Focus) -> Iterator[Pick]:
    notes = list(filter(is_context, notes))
    for constitution in _governing([note for note in notes if note.kind == CONSTITUTION], focus)[:1]:
        yield from _dive_blocks(constitution, task)
    for note in _governing([note for note in notes if note.kind == "project-context"], focus):
        yield Pick(note, "the project's context")
    for note in (note for note in notes if note.kind == "module-context"):
        name = note.extra["module"]
        if module_files(name, note.base, focus):
            yield Pick(note, f"files of the module `{name}` are touched")
        elif terms(name) and set(terms(name)) <= set(terms(task)):
            yield Pick(note, f"the task names the module `{name}`")


def role_picks(notes: Sequence[Note]) -> Iterator[Pick]:
    notes = [note for note in notes if note.format == ROLE]
    firm = [note for note in notes if note.kind == "learning" and note.extra["count"] >= _HIGH_PRIORITY_COUNT]
    for note in sorted(firm, key=lambda note: (-note.extra["count"], note.body))[:_MOST_LEARNINGS]:
        yield Pick(note, f"a high-priority learning, used {note.extra['count']:,} times")
    for note in notes:
        if note.kind == "preference":
            yield Pick(note, f"a standing preference ({note.extra['category']})")


def _governing(notes: list[Note], focus: Focus) -> list[Note]:
    """Those of the root, or of a folder with a file in focus, nearest first. A lone one governs wherever it is."""
    nearest_first = sorted(notes, key=lambda note: -len(note.base))
    return [note for note in nearest_first if len(notes) == 1 or not note.base or focus.covered_by(note.base)]


def _dive_blocks(constitution: Note, task: str) -> Iterator[Pick]:
    yield Pick(
        replace(constitution, body="\n".join(constitution_lines(constitution.extra))), "the project's constitution"
    )
    blocks = (
        (SUGGESTIONS, "\n".join(suggestion_lines(constitution.extra, task)), "the task sets off a trigger"),
        (REQUEST, task.strip(), "the task"),
    )
    for kind, text, reason in blocks:
        if text:
            yield Pick(Note(constitution.path, constitution.format, id=kind, kind=kind, body=text), reason)
