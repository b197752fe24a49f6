"""What holds whatever the task: Dive's blocks, the contexts, and a role's firmest learnings and preferences."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from haive_lint.briefing.evidence import module_files
from haive_lint.briefing.focus import Focus
from haive_lint.briefing.records import CONSTITUTION, REQUEST, SUGGESTIONS, Pick
from haive_lint.briefing.terms import terms
from haive_lint.model.note import Note

CONTEXT_KINDS = (CONSTITUTION, "project-context", "module-context")

_HIGH_PRIORITY_COUNT = 3
_MOST_LEARNINGS = 10


def context_picks(notes: Sequence[Note], task: str, focus: Focus) -> Iterator[Pick]:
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
    firm = [note for note in notes if note.kind == "learning" and note.extra.get("count", 0) >= _HIGH_PRIORITY_COUNT]
    for note in sorted(firm, key=lambda note: (-note.extra["count"], note.body))[:_MOST_LEARNINGS]:
        yield Pick(note, f"a high-priority learning, used {note.extra['count']:,} times")
    for note in notes:
        if note.kind == "preference" and note.format == "role":
            yield Pick(note, f"a standing preference ({note.extra['category']})")


def _governing(notes: list[Note], focus: Focus) -> list[Note]:
    """Those of the root, or of a folder with a file in focus, nearest first. A lone one governs wherever it is."""
    nearest_first = sorted(notes, key=lambda note: -len(note.base))
    return [note for note in nearest_first if len(notes) == 1 or not note.base or focus.covered_by(note.base)]


def _dive_blocks(constitution: Note, task: str) -> Iterator[Pick]:
    def block(kind: str, lines: Iterator[str], reason: str) -> Pick:
        note_id = constitution.id if kind == CONSTITUTION else kind
        return Pick(replace(constitution, id=note_id, kind=kind, title="", body="\n".join(lines)), reason)

    yield block(CONSTITUTION, _constitution_lines(constitution.extra), "the project's constitution")
    suggestions = block(SUGGESTIONS, _suggestion_lines(constitution.extra, task), "the task sets off a trigger")
    yield from [suggestions] if suggestions.note.body else []
    yield from [block(REQUEST, iter([task.strip()]), "the task")] if task.strip() else []


def _constitution_lines(header: dict[str, Any]) -> Iterator[str]:
    for label, key in (("Project Goal", "project_goal"), ("Persona", "persona")):
        if header[key]:
            yield f"{label}: {header[key].strip()}"
    skills = (": ".join(filter(None, (each["name"], each["description"]))) for each in header["always_on_skills"])
    lists = {
        "Always-On Skills": [f"- {skill}" for skill in skills],
        "Behavioral Rules": [f"{number}. {rule}" for number, rule in enumerate(header["behavioral_rules"], 1)],
        "Dynamic State": [f"- {key}: {_spelt(value)}" for key, value in header["dynamic_state"].items()],
    }
    for label, items in lists.items():
        yield from (f"{label}:", *items) if items else ()


def _suggestion_lines(header: dict[str, Any], task: str) -> Iterator[str]:
    """As in Dive, an intent is any substring of the task, and the trigger with the most of them comes first."""

    def hits(trigger: dict[str, Any]) -> int:
        return sum(intent.lower() in task.lower() for intent in trigger["intent"])

    for trigger in sorted(filter(hits, header["skill_triggers"]), key=hits, reverse=True):
        if trigger["skill_to_suggest"] and trigger["suggestion_prompt"]:
            yield f"- {trigger['skill_to_suggest']}: {trigger['suggestion_prompt']}"


def _spelt(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
