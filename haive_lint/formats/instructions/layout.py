"""What a path says about an agent's file: its place, the folder that it governs, and its skill or plugin."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache, lru_cache

from haive_lint.formats.instructions.places import (
    DOCUMENT,
    LOOSE_SKILL,
    LOOSE_SKILL_FILE,
    MARKETPLACE,
    PLACES,
    PLUGIN_MANIFESTS,
    SKILL,
    Place,
)
from haive_lint.formats.instructions.records import is_named_as_record, is_named_as_work_log
from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.regexes import regex

NAME = "instructions"
CALLED = ("skill", "skill-file", "command", "subagent")
"""The kinds of file that load when they are called by name, and that are passed from project to project."""
MARKDOWN = (".md", ".mdc", ".mdx", ".markdown")

_NOT_PROSE = ("config", "code", "document")
_PROJECT_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod")
# Agents write these stores themselves, and keep the records of their work beside what still holds.
_KEEPS_RECORDS = (".serena/memories/", ".claude/agent-memory/", ".kiro/steering/")
_ARCHIVES = {"archive", "archived"}
_SHELF = regex(r"(?i)[._]*+(?:archived?|backup|deprecated|disabled)(?:[-_](?:skills|commands|agents))?_*+")
_SHELF_DEPTH = 3
_FOLDERS_REMEMBERED = 256
_INNERMOST_BRACES = regex(r"\{([^{}]*+)\}")


def is_instruction_path(path: str, files: Container[str]) -> bool:
    return locate(path, files)[0].kind not in _NOT_PROSE and "/node_modules/" not in f"/{path}"


def locate(path: str, files: Container[str] = ()) -> tuple[Place, str]:
    """A file's place, and the folder that it governs. Without `files`, only by what its own path shows."""
    folder = path[: path.rfind("/") + 1]
    name = path[len(folder) :]
    for base, glob, place in (*_rows_above(folder), *_rows_from(folder, name)):
        if _matches(glob, path[len(base) :]) and _holds_in(base, place, files):
            return place, base
    if name == SKILL:
        return LOOSE_SKILL, ""
    return (LOOSE_SKILL_FILE if path.endswith(".md") and skill_folder(path, files) is not None else DOCUMENT), ""


def outline(path: str, files: Container[str] = ()) -> Note:
    place, base = locate(path, files)
    kind = place.kind
    tools = tuple(tool for tool in place.tools if not place.in_plugin or tool in _plugin_tools(base, files))
    extra = {"tool": place.tools[0] if place.tools else ""}
    if kind == "module-context":
        extra["module"] = posixpath.basename(posixpath.dirname(path))
    loads_at_once = kind in ("instructions", "memory-bank") and not base and not place.belongs
    return Note(
        path,
        NAME,
        id=path,
        kind=kind,
        # Text moves freely between these files, and its findings stay the same ones.
        key=NAME,
        base=base,
        historical=_is_a_record(path.removeprefix(base), kind) or _is_shelved(path, base, kind),
        instruction=True,
        always_loaded=kind == "project-context" or loads_at_once,
        extra=extra,
        tools=() if place.belongs else tools,
    )


def stem_of(path: str) -> str:
    """A file's name less its ending, as `review` is of `review.prompt.md`. A skill goes by its folder."""
    if last_name(path).lower() in ("skill.md", "skills.md"):
        return last_name(posixpath.dirname(path))
    return re.sub(r"(?:\.(?:prompt|agent|chatmode|instructions))?\.\w++$", "", last_name(path))


def skill_folder(path: str, files: Container[str]) -> str | None:
    """The folder of the skill that a file is part of. A project that is itself a skill has other files too."""
    folder = next((each for each in folders_above(path) if each + SKILL in files), None)
    if folder is None or path == folder + SKILL or path.startswith(f"{folder}references/"):
        return folder
    return None if not folder or any(folder + name in files for name in _PROJECT_MANIFESTS) else folder


def folders_above(path: str) -> tuple[str, ...]:
    """Nearest first, each with a trailing `/`, and last the root, which is empty."""
    return _with_those_above(path[: path.rstrip("/").rfind("/") + 1]) if path else ()


def package_folder(path: str, files: Container[str]) -> str:
    return next((each for each in folders_above(path) if _has_any(each, _PROJECT_MANIFESTS, files)), "")


def plugin_folder(path: str, files: Container[str]) -> str | None:
    return next((each for each in folders_above(path) if _plugin_tools(each, files)), None)


def _is_a_record(path: str, kind: str) -> bool:
    # A rule or a command named `changelog` says how to write one.
    if kind in ("document", "memory", "memory-bank") and is_named_as_record(path):
        return True
    store = next(filter(path.startswith, _KEEPS_RECORDS), None)
    # A subagent's name says nothing of its memories.
    name = last_name(path) if store == ".claude/agent-memory/" else path.removeprefix(store or "")
    return store is not None and is_named_as_work_log(name)


def _is_shelved(path: str, base: str, kind: str) -> bool:
    """As in `.claude/skills/archive/ship/` or `archive/plans/CLAUDE.md`.

    A skill may itself be called `archive`, and so may the package that a file governs.
    """
    if base.count("/") > 1 and base.partition("/")[0].strip("._").lower() in _ARCHIVES:
        return True
    folders = path.removeprefix(base).split("/")[: -2 if kind.startswith("skill") else -1]
    return kind in CALLED and any(_SHELF.fullmatch(name) for name in folders[:_SHELF_DEPTH])


def _holds_in(base: str, place: Place, files: Container[str]) -> bool:
    if place.in_plugin:
        return not _plugin_tools(base, files).isdisjoint(place.tools)
    return not (place.root_only and base) and (not place.beside or _has_any(base, place.beside, files))


def _plugin_tools(folder: str, files: Container[str]) -> set[str]:
    """Return the tools for which a folder is a plugin. One in a marketplace's `plugins/` needs no manifest."""
    is_listed = folder.startswith("plugins/") and folder.count("/") == 2 and MARKETPLACE in files
    return {
        tool for name, tool in PLUGIN_MANIFESTS.items() if folder + name in files or (is_listed and name == MARKETPLACE)
    }


def _has_any(folder: str, names: tuple[str, ...], files: Container[str]) -> bool:
    return any(folder + name in files for name in names)


@lru_cache(maxsize=_FOLDERS_REMEMBERED)
def _with_those_above(folder: str) -> tuple[str, ...]:
    ends = [end + 1 for end, character in enumerate(folder) if character == "/"]
    return (*(folder[:end] for end in reversed(ends)), "")


@lru_cache(maxsize=_FOLDERS_REMEMBERED)
def _rows_above(folder: str) -> list[tuple[str, str, Place]]:
    """The rows that start at one of the folders on the way, outermost first."""
    names = zip(reversed(folders_above(folder)), folder.split("/"), strict=False)
    rows = (row for base, name in names for row in _rows_from(base, name))
    return [(base, glob, place) for base, glob, place in rows if _may_lead_to(glob, folder.removeprefix(base))]


def _may_lead_to(glob: str, folder: str) -> bool:
    fixed = glob.partition("*")[0]
    return fixed.startswith(folder) or folder.startswith(fixed)


def _rows_from(base: str, name: str) -> list[tuple[str, str, Place]]:
    return [(base, glob, place) for glob, place in _rows().get(_first_word(name), ())]


@cache
def _rows() -> dict[str, list[tuple[str, Place]]]:
    """By how they start, since every Markdown and JSON file is looked up on every commit."""
    rows = defaultdict(list)
    for place in PLACES:
        for glob in _expanded(place.glob):
            rows[_first_word(glob.partition("/")[0])].append((glob, place))
    return rows


def _first_word(name: str) -> str:
    return name.partition("-")[0]


def _expanded(glob: str) -> Iterator[str]:
    if (braces := _INNERMOST_BRACES.search(glob)) is None:
        yield glob
        return
    for choice in braces[1].split(","):
        yield from _expanded(glob[: braces.start()] + choice + glob[braces.end() :])


def _matches(glob: str, path: str) -> bool:
    """The table's globs are plain enough to spare a hook the glob library, and most need no pattern at all."""
    if "*" not in glob:
        return path == glob
    may_match = path.startswith(glob.partition("*")[0]) and path.endswith(glob.rpartition("*")[2])
    return may_match and bool(_regex(glob).fullmatch(path))


@cache
def _regex(glob: str) -> re.Pattern[str]:
    return re.compile(re.escape(glob).replace(r"\*\*/", "(?:.+/)?").replace(r"\*", "[^/]+"))
