"""What a `package.json`, a Makefile, a justfile or a Taskfile lets one run."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import NamedTuple

from haive_lint.model.regexes import regex
from haive_lint.repo.blobs import LARGEST_READ
from haive_lint.syntax.decoding import as_source, legible

_MAKE_RULE = regex(r"(?P<targets>[^\s:=#][^:=#]*+)::?+(?!=)(?P<needs>[^#]*+)")
_MAKE_INCLUDE = regex(r"^[-s]?include[ \t]++([^#\n]*+)", re.MULTILINE)
_MAKE_ASSIGNMENT = regex(r"^([\w-]++)[ \t]*+[:?+]{0,2}=([^#\n]*+)", re.MULTILINE)
_MAKE_VARIABLE = regex(r"\$[({][^(){}]*+[)}]")
_JUST_RECIPE = regex(r"(?:alias\s++|@)?(?P<targets>[\w-]++)(?P<needs>[^:]*+:(?!=)[^#]*+|(?=\s*+:=).*+)")
_JUST_INCLUDE = regex(r"""^import\??[ \t]++["']([^"'\n]++)""", re.MULTILINE)
_BINARIES = {
    "typescript": "tsc",
    "@playwright/test": "playwright",
    "@biomejs/biome": "biome",
    "@changesets/cli": "changeset",
}


class Manifest(NamedTuple):
    commands: dict[str, str] = {}
    """What each name runs."""
    patterns: tuple[str, ...] = ()
    """Globs for other names that may run too: pattern rules, aliases, included namespaces."""
    includes: tuple[str, ...] = ()
    """Globs for the files that it takes in, from its own folder."""
    package: str = ""
    binaries: frozenset[str] = frozenset()
    """What its dependencies likely install, which most package managers run like a script."""
    with_parameters: frozenset[str] = frozenset()
    """The names that take the words behind them as their arguments."""

    def may_run(self, name: str) -> bool:
        return name in self.commands or any(fnmatchcase(name, pattern) for pattern in self.patterns)


UNREADABLE = Manifest(patterns=("*",))


def runner_of(path: str) -> str | None:
    """The kind of reference that a file answers."""
    name = posixpath.basename(path).lower()
    if name == "package.json":
        return "script"
    if name in ("makefile", "gnumakefile") or name.endswith((".mk", ".make")) or name.startswith("makefile."):
        return "make"
    if name == "justfile" or name.endswith((".just", ".justfile")):
        return "just"
    return "task" if name.startswith("taskfile.") and name.endswith((".yml", ".yaml")) else None


def is_runner_file(path: str) -> bool:
    return runner_of(path) is not None


def read_manifest(path: str, content: bytes, runner: str) -> Manifest:
    """A file that can't be read may run anything, so nothing is called gone because of it."""
    try:
        return _READERS[runner](manifest_text(content))
    except ValueError:
        return UNREADABLE


def manifest_text(data: bytes) -> str:
    """Raises ValueError for a file so large that only its start was read."""
    if len(data) > LARGEST_READ:
        raise ValueError("the file is too large")
    return as_source(legible(data).encode())


def _read_package(text: str) -> Manifest:
    try:
        package = json.loads(text)
        scripts = {name: str(command) for name, command in package.get("scripts", {}).items()}
        needs = [name for key in ("dependencies", "devDependencies") for name in package.get(key, {})]
        binaries = {_BINARIES.get(name) or name.lstrip("@").removesuffix("/cli").rpartition("/")[2] for name in needs}
        # What runs before and after a script is part of what it does, and so is its name if it asks for that.
        commands = {
            name: " ".join(filter(None, (scripts.get(f"pre{name}"), command, scripts.get(f"post{name}")))).replace(
                "npm_lifecycle_event", name
            )
            for name, command in scripts.items()
        }
        return Manifest(commands, package=str(package.get("name", "")), binaries=frozenset(binaries))
    except (ValueError, AttributeError, TypeError, RecursionError):
        return UNREADABLE


def _read_makefile(text: str) -> Manifest:
    rules = _recipes(text, _MAKE_RULE)
    variables: dict[str, list[str]] = defaultdict(list)
    for name, value in _MAKE_ASSIGNMENT.findall(text.replace("\\\n", " ")):
        variables[name] += value.split()
    # A lone `%` is there to swallow arguments. A target that is only declared phony does nothing.
    patterns = [each for name in rules if name != "%" for each in _expanded(name, variables) if each != name]
    if "%" in rules:
        patterns += rules.get(".PHONY", "").split()
    includes = (_MAKE_VARIABLE.sub("*", name) for line in _MAKE_INCLUDE.findall(text) for name in line.split())
    # A recipe that uses its target's name does something else under another.
    commands = {name: re.sub(r"\$[({]?[@*]", name.replace("\\", ""), recipe) for name, recipe in rules.items()}
    return Manifest(commands, tuple(patterns), tuple(includes))


def _expanded(target: str, variables: dict[str, list[str]]) -> list[str]:
    """A target as globs. A variable stands for its words if they are plain, and else for anything."""
    words = variables.get(target[2:-1]) if _MAKE_VARIABLE.fullmatch(target) else None
    if words and not any("$" in word for word in words):
        return words
    return [_MAKE_VARIABLE.sub("*", target).replace("%", "*")]


def _read_justfile(text: str) -> Manifest:
    modules = tuple(re.findall(r"^mod\??[ \t]++([\w-]++)", text, re.MULTILINE))
    recipes = _recipes(text, _JUST_RECIPE)
    with_parameters = frozenset(name for name, recipe in recipes.items() if not recipe.startswith(":"))
    return Manifest(recipes, modules, tuple(_JUST_INCLUDE.findall(text)), with_parameters=with_parameters)


def _recipes(text: str, heading: re.Pattern[str]) -> dict[str, str]:
    """Each name that starts a line, with what it needs and the indented lines below it."""
    recipes: dict[str, list[str]] = defaultdict(list)
    names: list[str] = []
    size = 0
    for line in text.replace("\\\n", " ").split("\n"):
        if rule := heading.match(line):
            names = rule["targets"].split()
        elif line[:1] not in ("", " ", "\t", "#"):
            names = []
        # Each name of a rule gets its own copy of the recipe.
        size += len(names) * (len(rule["needs"] if rule else line) + 1)
        if size > LARGEST_READ:
            raise ValueError("the recipes are too large")
        for name in names if not line.lstrip().startswith("#") else ():
            recipes[name] += (rule["needs"] if rule else line).split()
    return {name: " ".join(words) for name, words in recipes.items()}


def _read_taskfile(text: str) -> Manifest:
    # A hook imports this module for `is_runner_file`, and seldom needs the YAML parser.
    from haive_lint.symbols.taskfiles import read_taskfile

    return read_taskfile(text)


_READERS: dict[str, Callable[[str], Manifest]] = {
    "script": _read_package,
    "make": _read_makefile,
    "just": _read_justfile,
    "task": _read_taskfile,
}
