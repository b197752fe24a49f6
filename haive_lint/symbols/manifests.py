"""What a `package.json`, a Makefile, a justfile, a Taskfile or the config of Deno or mise lets one run."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from haive_lint.model.regexes import regex
from haive_lint.repo.blobs import LARGEST_READ
from haive_lint.syntax.decoding import as_source, legible

# Spaces may stand before a rule, as they often do before a condition or a call such as `$(error a: b)`.
_MAKE_RULE = regex(r"(?: ++(?!\$[({]\w++\s|(?:else|ifn?eq)\b))?(?P<targets>[^\s:=#][^:=#]*+)::?+(?!=)(?P<needs>[^#]*+)")
_MAKE_CATCH_ALL = regex(r"(?m)^ *+(?:%|\.DEFAULT)[ \t]*+::?+(?P<needs>[^;=\n]*+);?(?P<recipe>.*+(?:\n++[\t#].*+)*+)")
_MAKE_NO_OP = regex(r"(?:[\s@+;-]|:|true\b|#.*+)*+")
_MAKE_REFUSAL = regex(r"\$[({]error\s|(?:^|[\t;&])[@ ]*+(?:exit [1-9]\d*+|false)\s*+\Z")
_MAKE_BUILT_IN_SOURCES = ("%.c", "%.cc", "%.cpp", "%.f", "%.s")
_MAKE_INCLUDE = regex(r"^[ \t]*+[-s]?include[ \t]++([^#\n]*+)", re.MULTILINE)
_MAKE_ASSIGNMENT = regex(r"^ *+([\w-]++)[ \t]*+[:?+]{0,2}=([^#\n]*+)", re.MULTILINE)
_MAKE_VARIABLE = regex(r"\$[({][^(){}]*+[)}]")
_JUST_RECIPE = regex(r"(?:alias\s++|@)?(?P<targets>[\w-]++)(?P<needs>[^:]*+:(?!=)[^#]*+|(?=\s*+:=).*+)")
_JUST_INCLUDE = regex(r"""^import\??[ \t]++["']([^"'\n]++)""", re.MULTILINE)
_JUST_MODULE = regex(r"""(?m)^mod\??[ \t]++([\w-]++)(?:[ \t]++["']([^"'\n]++))?""")
_JUST_FALLBACK = regex(r"(?m)^set[ \t]++fallback\b(?![ \t]*+:=[ \t]*+false)")
_MISE_CONFIG = regex(r"\.?mise(?:\.[\w-]++)*\.toml")
_MISE_FOLDERS = ("mise", ".mise", ".config/mise")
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
    """Globs for other names that may run too: pattern rules and aliases."""
    includes: tuple[str, ...] = ()
    """Globs for the files that it takes in, from its own folder."""
    package: str = ""
    binaries: frozenset[str] = frozenset()
    """What its dependencies likely install, which most package managers run like a script."""
    with_parameters: frozenset[str] = frozenset()
    """The names that take the words behind them as their arguments."""
    modules: dict[str, tuple[str, ...]] = {}
    """Where the file may be that holds the names with a prefix, such as `db::`, from its own folder."""
    sources: tuple[str, ...] = ()
    """Globs for a file that makes a name run by being there, with `%` for the name."""
    falls_back: bool = False
    """Whether a name that it lacks is looked for in the folders above."""

    def may_run(self, name: str) -> bool:
        is_named = name in self.commands or name.startswith(tuple(self.modules))
        return is_named or any(fnmatchcase(name, pattern) for pattern in self.patterns)


UNREADABLE = Manifest(patterns=("*",))


def runner_of(path: str) -> str | None:
    """The kind of reference that a file answers."""
    name = posixpath.basename(path).lower()
    if name in ("package.json", "package.yaml", "deno.json", "deno.jsonc"):
        return "script"
    if _MISE_CONFIG.fullmatch(name):
        return "mise"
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
        read = _READERS.get(posixpath.basename(path)) if runner == "script" else None
        return (read or _READERS_BY_RUNNER[runner])(manifest_text(content))
    except (ValueError, AttributeError, TypeError, RecursionError):
        return UNREADABLE


def manifest_text(data: bytes) -> str:
    """Raises ValueError for a file so large that only its start was read."""
    if len(data) > LARGEST_READ:
        raise ValueError("the file is too large")
    return as_source(legible(data).encode())


def load_yaml(text: str) -> Any:
    """Raises ValueError."""
    # A hook imports this module for `is_runner_file`, and seldom needs a parser.
    from haive_lint.model.text import Span
    from haive_lint.syntax.tree import as_data
    from haive_lint.syntax.yaml import YamlError, parse_yaml

    try:
        root = parse_yaml(text, Span(0, len(text)))
    except YamlError as error:
        raise ValueError(error) from error
    # A version such as 1.20 is no number.
    return as_data(root, lambda scalar: scalar.text) if root else {}


def _read_package(package: Any) -> Manifest:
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


def _read_deno(text: str) -> Manifest:
    from haive_lint.syntax.json_additions import parse_settings
    from haive_lint.syntax.tree import as_data

    config = as_data(parse_settings(text))
    commands = {name: _what_it_runs(task) for name, task in config.get("tasks", {}).items()}
    return Manifest(commands, package=str(config.get("name", "")), falls_back=True)


def _read_mise(text: str) -> Manifest:
    from haive_lint.syntax.toml_tree import load_toml

    config = load_toml(text)
    tasks = config.get("tasks", {})
    aliases = (task.get("alias", []) for task in tasks.values() if isinstance(task, dict))
    patterns = [str(name) for each in aliases for name in (each if isinstance(each, list) else [each])]
    folders = ("mise-tasks", ".mise-tasks", *(f"{folder}/tasks" for folder in _MISE_FOLDERS))
    return Manifest(
        {name: _what_it_runs(task) for name, task in tasks.items()},
        ("*",) if "includes" in config.get("task_config", {}) else tuple(patterns),
        (".config/mise*.toml", *(f"{folder}/**/*.toml" for folder in _MISE_FOLDERS)),
        sources=tuple(f"{folder}/%{ending}" for folder in folders for ending in ("", ".*")),
        falls_back=True,
    )


def _what_it_runs(task: object) -> str:
    if isinstance(task, dict):
        return str({key: value for key, value in task.items() if key not in ("alias", "description")})
    return str(task)


def _read_makefile(text: str) -> Manifest:
    rules, joined = _recipes(text, _MAKE_RULE), text.replace("\\\n", " ")
    variables: dict[str, list[str]] = defaultdict(list)
    for name, value in _MAKE_ASSIGNMENT.findall(joined):
        variables[name] += value.split()
    patterns = [each for name in rules if name != "%" for each in _expanded(name, variables) if each != name]
    sources = list(_MAKE_BUILT_IN_SOURCES)
    for needs, recipe in _MAKE_CATCH_ALL.findall(joined):
        if "%" in needs:
            sources += (_MAKE_VARIABLE.sub("*", each) for each in needs.split() if "%" in each)
        elif _MAKE_NO_OP.fullmatch(recipe):
            # It is there to swallow arguments, which are often declared phony.
            patterns += rules.get(".PHONY", "").split() if "%" in rules else ()
        elif not _MAKE_REFUSAL.search(recipe):
            patterns.append("*")
    includes = (_MAKE_VARIABLE.sub("*", name) for line in _MAKE_INCLUDE.findall(text) for name in line.split())
    # A recipe that uses its target's name does something else under another.
    commands = {name: re.sub(r"\$[({]?[@*]", name.replace("\\", ""), recipe) for name, recipe in rules.items()}
    return Manifest(commands, tuple(patterns), tuple(includes), sources=tuple(sources))


def _expanded(target: str, variables: dict[str, list[str]]) -> list[str]:
    """A target as globs. A variable stands for its words if they are plain, and else for anything."""
    words = variables.get(target[2:-1]) if _MAKE_VARIABLE.fullmatch(target) else None
    if words and not any("$" in word for word in words):
        return words
    return [_MAKE_VARIABLE.sub("*", target).replace("%", "*")]


def _read_justfile(text: str) -> Manifest:
    places = dict(_JUST_MODULE.findall(text))
    modules = {
        f"{name}::": (
            path or f"{name}.just",
            *(f"{path or name}/{file}" for file in ("mod.just", "justfile", "Justfile", ".justfile")),
        )
        for name, path in places.items()
    }
    recipes = _recipes(text, _JUST_RECIPE)
    with_parameters = frozenset(name for name, recipe in recipes.items() if not recipe.startswith(":"))
    return Manifest(
        recipes,
        tuple(places),
        tuple(_JUST_INCLUDE.findall(text)),
        with_parameters=with_parameters,
        modules=modules,
        falls_back=bool(_JUST_FALLBACK.search(text)),
    )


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
    from haive_lint.symbols.taskfiles import read_taskfile

    return read_taskfile(text)


_READERS: dict[str, Callable[[str], Manifest]] = {
    "package.yaml": lambda text: _read_package(load_yaml(text)),
    "deno.json": _read_deno,
    "deno.jsonc": _read_deno,
}
_READERS_BY_RUNNER: dict[str, Callable[[str], Manifest]] = {
    "script": lambda text: _read_package(json.loads(text)),
    "mise": _read_mise,
    "make": _read_makefile,
    "just": _read_justfile,
    "task": _read_taskfile,
}
