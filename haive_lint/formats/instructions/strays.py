"""The files that lie where their tool does not look."""

import posixpath

from haive_lint.formats.instructions.demands import source_of_layout
from haive_lint.formats.instructions.layout import locate, plugin_folder, skill_folder, stem_of
from haive_lint.formats.instructions.places import SKILL, Place
from haive_lint.formats.instructions.sources import resting_on
from haive_lint.formats.instructions.tools import TOOLS
from haive_lint.model.fix import Fix, Move
from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.problem import Problem
from haive_lint.repo.snapshot import Snapshot

_PAGES_FOR_PEOPLE = ("readme", "index", "contributing", "template", "agents", "claude", "_")
_LOOK_ONE_FOLDER_DEEP = ("claude", "gemini")


def stray_problem(note: Note, snapshot: Snapshot) -> Problem | None:
    place, base = locate(note.path, snapshot.files)
    problem = _misplaced(note, place, base, snapshot) if place.tools else None
    return problem and resting_on(source_of_layout(place.tools[0], place.kind), problem)


def _misplaced(note: Note, place: Place, base: str, snapshot: Snapshot) -> Problem | None:
    label = TOOLS[place.tools[0]].label
    if place.belongs and not note.tools:
        is_for_people = note.kind != "instructions" and last_name(note.path).lower().startswith(_PAGES_FOR_PEOPLE)
        target = base + place.belongs.format(stem_of(note.path))
        if posixpath.dirname(note.path).startswith(posixpath.dirname(target)) and note.kind == "rule":
            target = posixpath.join(posixpath.dirname(note.path), last_name(target))
        if is_for_people or snapshot.exists(target):
            return None
        # Only there does a file system that ignores letter case find it.
        where = " on Linux" if target.lower() == note.path.lower() else ""
        message = f"{label} does not load this file{where}: it looks for {place.belongs.format('NAME')}"
        return Problem(note.span, "place", message, fix=_move(note, target))
    if note.path == f"{base}.roorules" and snapshot.under(f"{base}.roo/rules"):
        return Problem(note.span, "place", f"{label} does not load this file while .roo/rules/ holds any")
    if note.kind == "skill" and place.tools[0] in _LOOK_ONE_FOLDER_DEEP and _lies_too_deep(note.path, base, snapshot):
        folder = place.glob.partition("/*")[0]
        message = f"{label} does not load this skill: it looks for {folder}/NAME/{SKILL}"
        return Problem(note.span, "place", message, "move the skill's folder there, or link to it from there")
    return None


def _move(note: Note, target: str) -> Fix | None:
    if posixpath.splitext(target)[1] == ".toml":
        return None
    if note.kind != "instructions" and not note.body_start:
        doubt = "it may also need a header"
    elif posixpath.dirname(target) != posixpath.dirname(note.path):
        doubt = "its paths may start from its present folder"
    else:
        doubt = ""
    return Fix(f"move it to {target}", safe=not doubt, moves=(Move(note.path, target),), doubt=doubt)


def _lies_too_deep(path: str, base: str, snapshot: Snapshot) -> bool:
    """A skill inside another is one of its pages, and a plugin among the skills has its own layout."""
    folder, files = posixpath.dirname(path), snapshot.files
    is_part = skill_folder(f"{folder}.md", files) is not None or len(plugin_folder(path, files) or "") > len(base)
    is_linked = any(path.startswith(f"{snapshot.resolve(link)}/{SKILL}") for link in snapshot.listing.symlinks)
    return path.removeprefix(base).count("/") > len((".claude", "skills", "NAME")) and not is_part and not is_linked
