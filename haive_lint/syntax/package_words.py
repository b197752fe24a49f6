"""The words that may name a package of a workspace, or a module that a command runs."""

from collections.abc import Iterator
from typing import NamedTuple

from haive_lint.model.patterns import last_name
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import matched
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.shell import Command, commands_in

_SCOPED = r"@[a-z0-9][\w-]*+/\w[\w-]*+(?:\.\w[\w-]*+)*+"
_NAME = rf"{_SCOPED}|[A-Za-z][\w-]*+"
_GRADLE = r"(?::[\w-]++)+"
_ANYWHERE = regex(rf"(?<![\w/.@-]){_SCOPED}(?![*{{<$])")
_MARKED = regex(rf"[A-Za-z][\w-]{{2,}}+|{_GRADLE}")
# `...` and `^` add a package's dependents or dependencies, and `!` leaves it out.
_FILTER = rf"\A!?(?:\.\.\.\^?)?({_NAME})(?:\^?\.\.\.)?\Z"
_PLAIN = rf"\A({_NAME})\Z"
_NX = ("-p", "--project", "--projects", "--exclude", "run", "build", "test", "lint", "serve", "e2e")
_MODULE = r"\A([A-Za-z_]\w*+(?:\.[A-Za-z_]\w*+)*+)"


class Selector(NamedTuple):
    """How a program is told which package to work in."""

    after: tuple[str, ...]
    """The flags and words that the name may follow. If there are none, any word may hold it."""
    pattern: str
    manifests: tuple[str, ...] = ("package.json",)
    spellings: tuple[str, ...] = ("whole",)
    takes_folders: bool = False
    takes_dependencies: bool = False


SELECTORS = {
    "npm": Selector(("-w", "--workspace"), _PLAIN, takes_folders=True),
    "pnpm": Selector(("-F", "--filter", "--filter-prod"), _FILTER, spellings=("whole", "short")),
    "yarn": Selector(("workspace", "focus", "--from", "--include", "--exclude"), _PLAIN),
    "bun": Selector(("-F", "--filter"), _FILTER),
    "turbo": Selector(("-F", "--filter", "prune"), _FILTER),
    "lerna": Selector(("--scope", "--ignore"), _PLAIN),
    "rush": Selector(("-t", "--to", "-o", "--only", "--from"), _PLAIN, spellings=("whole", "short")),
    "nx": Selector(_NX, rf"(?:\A|,)({_NAME})(?=[:,]|\Z)", ("package.json", "project.json")),
    "deno": Selector(("-f", "--filter"), _PLAIN, ("package.json", "deno.json"), ("whole", "short")),
    "cargo": Selector(("-p", "--package", "--exclude"), _PLAIN, ("Cargo.toml",), takes_dependencies=True),
    "uv": Selector(("--package",), _PLAIN, ("pyproject.toml",), ("whole", "module", "dashed")),
    "melos": Selector(("--scope", "--ignore"), _PLAIN, ("pubspec.yaml",)),
    "mix": Selector(("--app",), _PLAIN, ("mix.exs",)),
    **dict.fromkeys(("mvn", "mvnw"), Selector(("-pl", "--projects", "-rf"), r":([\w.-]++)", ("pom.xml",))),
    **dict.fromkeys(
        ("gradle", "gradlew"),
        Selector((), rf"\A({_GRADLE}):\w++\Z", ("settings.gradle", "settings.gradle.kts"), takes_folders=True),
    ),
}

_PYTHON = regex(r"python[\d.]*+|py|uv|coverage")
_SERVERS = ("uvicorn", "gunicorn", "hypercorn", "daphne", "granian")
_RUN_AFTER = {
    "python": dict.fromkeys(("-m", "--module"), "main") | {"unittest": "import"},
    "celery": dict.fromkeys(("-A", "--app"), "import"),
    "flask": dict.fromkeys(("-A", "--app"), "import"),
    "cargo": {"--bin": "bin", "--example": "examples", "--test": "tests", "--bench": "benches"},
}
"""By program and flag, what the next word is: a Python module that is run or imported, or a Cargo target's folder."""


class PackageDetails(NamedTuple):
    program: str = ""
    """Its key in `SELECTORS`, if a command selects it."""


class ModuleDetails(NamedTuple):
    role: str
    """One of the values in `_RUN_AFTER`."""


def find_packages(prose: Prose) -> Iterator[Reference]:
    selected = {each.value.span: each for command in commands_in(prose) for each in packages_in(command)}
    yield from selected.values()
    marked = [code for code in prose.code_spans if _MARKED.fullmatch(code.text)]
    for name in (*marked, *map(matched, _ANYWHERE.finditer(prose.text))):
        if name.span not in selected:
            yield Reference("package", name)


def packages_in(command: Command) -> Iterator[Reference]:
    """One program may start another, as in `pnpm turbo run build --filter web`."""
    program = ""
    for before, word in command.flagged_words():
        if before == "--":
            program = ""
        selector = SELECTORS.get(program)
        if selector and (before in selector.after or not selector.after):
            for name in regex(selector.pattern).finditer(word.text):
                yield Reference("package", word.part(*name.span(1)), details=PackageDetails(program))
        elif last_name(word.text) in SELECTORS:
            program = last_name(word.text)


def modules_in(command: Command) -> Iterator[Reference]:
    program = ""
    for before, word in command.flagged_words():
        role = _RUN_AFTER.get(program, {}).get(before) or ("import" if program in _SERVERS and ":" in word.text else "")
        pattern = _PLAIN if program == "cargo" else _MODULE + r"(?::[\w()]++)?\Z"
        if role and (name := regex(pattern).match(word.text)):
            yield Reference("module", word.part(*name.span(1)), "word", command.runs_in, ModuleDetails(role))
        # What follows a module is its own, as the `-m` of `python -m pytest -m slow` is.
        started = "python" if _PYTHON.fullmatch(last_name(word.text)) else last_name(word.text)
        if started in (*_RUN_AFTER, *_SERVERS):
            program = started
        elif (role == "main" and started != "unittest") or started == "pytest" or started.endswith(".py"):
            program = ""
