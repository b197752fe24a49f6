"""Where a path leads from. It depends on how the path is written, and on where its note lies."""

import posixpath
from typing import NamedTuple

from haive_lint.model.note import Note
from haive_lint.model.patterns import any_covers, at_any_depth, joined, last_name
from haive_lint.model.reference import Reference
from haive_lint.syntax.links import file_of
from haive_lint.syntax.path_words import details_of

_TEMPLATE_FOLDERS = {"assets", "boilerplate", "fixtures", "__fixtures__", "stubs", "template", "templates", "testdata"}


class Destination(NamedTuple):
    start: str
    path: str
    """In normal form and from the root."""


def path_in(reference: Reference) -> str:
    """The path as written, less what only its form needs."""
    if reference.form in ("link", "knowns"):
        return file_of(reference.value)
    if reference.form == "load-glob" and not reference.start:
        return at_any_depth(reference.value.text).text
    return reference.value.text


def places_of(reference: Reference, note: Note, written_in: str = "") -> list[Destination]:
    """Each place that a path may lead to, likeliest first. `written_in` is where the note's file really is, or was."""
    written = path_in(reference)
    if reference.form in ("anchor", "sensor"):
        return [Destination(note.base, note.from_root(written))]
    if reference.form == "knowns":
        return [Destination(note.base, joined(note.base, name)) for name in (written, f"{written}.known.md")]
    path = written_in or note.path
    return [Destination(start, joined(start, written)) for start in _starts(reference, note, path)]


def base_at(path: str, note: Note) -> str:
    """The folder that a note governed when it was at `path`."""
    below = note.path.removeprefix(note.base)
    return path.removesuffix(below) if f"/{path}".endswith(f"/{below}") else note.base


def loads_for(note: Note, path: str) -> bool:
    """Whether one of a note's load globs is meant for a file, even if its tool would match it only at the top."""
    return path.startswith(note.base) and any_covers((glob.text for glob in note.load_globs), path[len(note.base) :])


def is_template(note: Note) -> bool:
    """Whether a note is there to be copied into another project, or to be a test's input."""
    folders = note.base.split("/")
    if skill := note.skill_folder:
        # The skill's own name says nothing, but the folders above and below it do.
        folders = [*skill.split("/")[:-2], *note.path.removeprefix(skill).split("/")[:-1]]
    is_sample = bool(skill) and not note.tools and "examples" in folders
    return note.instruction and (is_sample or not _TEMPLATE_FOLDERS.isdisjoint(folders))


def is_elsewhere(path: str, note: Note) -> bool:
    """Whether a path in a template or a plugin means one in the project that will use it."""
    if note.plugin_folder is not None:
        # A plugin at the root has only its own folders, such as `skills/`, to itself.
        return not path.startswith(note.plugin_folder or f"{note.path.partition('/')[0]}/")
    return is_template(note) and not path.startswith(note.skill_folder or note.base)


def is_in_users_project(reference: Reference, note: Note) -> bool:
    """A plugin's hooks and skills run in whichever project installs it."""
    return note.plugin_folder is not None and reference.start in ("", "project")


def is_followed(reference: Reference, note: Note) -> bool:
    """Whether it is an import that a tool replaces with its file."""
    return reference.form == "import" and any(each.span == reference.value.span for each in note.imports)


def _starts(reference: Reference, note: Note, path: str) -> list[str]:
    """Agents try the project's root too, and some editors take a nested rule's globs from there."""
    written, own, base = reference.value.text, posixpath.dirname(path), base_at(path, note)
    skill = [] if note.skill_folder is None else [_as_then(note.skill_folder, note, path)]
    plugin = [] if note.plugin_folder is None else [_as_then(note.plugin_folder, note, path)]
    if written.startswith("/") or reference.form == "load-glob":
        return [base, ""]
    if is_followed(reference, note):
        return [own]
    if reference.start or note.kind == "config":
        known = {"skill": skill or [own], "plugin": plugin}.get(reference.start) or [base]
        return [posixpath.join(known[0], reference.folder)]
    is_from_own = reference.form in ("link", "import") or written.startswith("../")
    folders = [own, *skill, base, ""] if is_from_own else [*skill, base, own, ""]
    below = [reference.folder]
    if reference.form == "entry" and reference.folder:
        # The top of a drawing is often the project's name.
        below.append(reference.folder.partition("/")[2])
    elif reference.folder:
        # A block of commands is often a list to pick from, so a `cd` may not hold for the next line.
        below.append("")
    starts = [posixpath.join(folder, each) for each in below for folder in folders]
    # A project that moves into a folder often says so once, and leaves its paths as they were.
    stated = details_of(reference).stated_folders
    return starts + [posixpath.join(folder, each, reference.folder) for each in stated for folder in (base, "")]


def _as_then(folder: str, note: Note, path: str) -> str:
    """Where one of the folders above a note was when the note was at `path`."""
    if path.startswith(folder):
        return folder
    if folder == note.skill_folder and last_name(path) == "SKILL.md":
        # A skill of its own has become a page of another.
        return posixpath.dirname(path)
    return "/".join(path.split("/")[: -1 - note.path.removeprefix(folder).count("/")])
