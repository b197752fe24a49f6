"""Which of an agent's files do not speak of this repository as it is today, and so are not checked."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from haive_lint.formats.instructions.layout import locate, skill_folder
from haive_lint.formats.instructions.places import SKILL
from haive_lint.model.patterns import last_name
from haive_lint.repo.snapshot import Snapshot

_INSTALLABLE = ("skill", "skill-file", "command", "subagent", "mode-rule", "config")
# What these kits install is named for them.
_KITS = {
    "spec-kit": ("speckit.", "speckit-"),
    "OpenSpec": ("openspec/", "openspec-", "opsx/", "opsx-"),
    "BMAD": ("bmad/", "bmad-", "BMad/"),
    "Get Shit Done": ("gsd/", "gsd-"),
    "Task Master": ("tm/",),
    "SuperClaude": ("sc/",),
    "cc-sdd": ("kiro/", "kiro-spec", "kiro-steering", "kiro-validate"),
}
_VENDOR_FOLDERS = {"vendor", "vendored", "third_party", "third-party", ".venv", "site-packages"}
_FIXTURE_FOLDERS = {"fixtures", "__fixtures__", "testdata"}
_TEST_FOLDERS = {*_FIXTURE_FOLDERS, "test", "tests", "__tests__"}
_TEMPLATE_FOLDERS = {"template", "templates", "boilerplate"}
# Each counts as a word of a folder's name too, as in `mcp-examples`.
_EXAMPLE_WORDS = {"example", "examples", "sample", "samples", "demo", "demos"}
_SKILLS_LOCK = "skills-lock.json"


def left_out(paths: Sequence[str], snapshot: Snapshot) -> dict[str, str]:
    """Each such file, with the reason."""
    locked = dict(_locked_skills(paths, snapshot))
    return {path: reason for path in paths if (reason := _reason(path, snapshot, locked))}


def is_another_project_s(path: str) -> bool:
    """Tell whether a path leads through a folder of vendored code, of templates or of the inputs of tests."""
    folders = path.split("/")[:-1]
    return not (_VENDOR_FOLDERS | _TEMPLATE_FOLDERS | _FIXTURE_FOLDERS | {"node_modules"}).isdisjoint(folders)


def _reason(path: str, snapshot: Snapshot, locked: dict[tuple[str, str], str]) -> str:
    place, base = locate(path, snapshot.files)
    if place.kind == "plan":
        return "a plan or a spec, which tells of one piece of work"
    if place.kind not in _INSTALLABLE:
        return ""
    skill = skill_folder(path, snapshot.files)
    if skill and (source := locked.get((base, last_name(skill)))):
        return f"installed from {source}"
    if place.kind == "skill-file" and last_name(path).upper().startswith(("CHANGELOG", "LICENSE")):
        return "no instructions"
    above = set((base if place.tools else skill or "").split("/")[: None if place.tools else -2])
    if above & _VENDOR_FOLDERS:
        return "vendored"
    if above & _TEST_FOLDERS or (place.kind == "config" and above & _TEMPLATE_FOLDERS):
        return "a template, or a test's input"
    if place.kind == "config" and ("docs" in above or not _EXAMPLE_WORDS.isdisjoint(re.split("[-_./]", base.lower()))):
        return "an example, and not this project's config"
    below_its_tool = path.removeprefix(base).split("/", maxsplit=2)[-1] if place.tools else ""
    return next((f"installed by {kit}" for kit, starts in _KITS.items() if below_its_tool.startswith(starts)), "")


def _locked_skills(paths: Sequence[str], snapshot: Snapshot) -> Iterator[tuple[tuple[str, str], str]]:
    """The skills that `npx skills add` put in each project, with their sources."""
    for base in {locate(path)[1] for path in paths if last_name(path) == SKILL}:
        # If the lock is damaged, the skills are checked as the team's own.
        with suppress(OSError, ValueError, LookupError, AttributeError, TypeError, RecursionError):
            for name, entry in json.loads(snapshot.read(base + _SKILLS_LOCK))["skills"].items():
                if entry.get("sourceType") != "local":
                    yield (base, name), str(entry["source"])
