"""Which script, target or recipe a command line runs."""

from collections.abc import Iterator
from typing import NamedTuple

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Value
from haive_lint.syntax.shell import Command

RUNNERS: dict[str, str] = {
    "npm": "script",
    "pnpm": "script",
    "yarn": "script",
    "bun": "script",
    "make": "make",
    "gmake": "make",
    "just": "just",
    "task": "task",
    "deno": "script",
    "mise": "mise",
}

_NAME = regex(r"\w[\w:./-]{0,200}+")
_PACKAGE_FLAGS = {"--filter", "-F", "--workspace", "workspace"}
_EVERY_PACKAGE_FLAGS = {"-r", "--recursive", "--workspaces", "-ws"}
_OTHER_FILE_FLAGS = {"-f", "--file", "--justfile", "--taskfile"}
_ROOT_FLAGS = {"-w", "--workspace-root"}
_RUN = {"run", "run-script"}
# These run a task only behind such a word.
_VERBS = {"deno": {"task"}, "mise": {"run", "r"}}
_NPM_SHORTHANDS = {"test", "start", "stop", "restart"}
_EVERY_MANAGER_S = "add audit create exec help i info init install link list outdated pack patch publish remove unlink"
_EVERY_MANAGER_S += " up update upgrade version why"
# These are the program's own, even where a script has the name.
_OWN_COMMANDS = {
    "pnpm": (
        f"{_EVERY_MANAGER_S} access adduser approve-builds bin bugs c cache cat-file cat-index ci completion config "
        "dedupe deprecate dist-tag dlx docs doctor edit env fetch find-hash get home ignored-builds import "
        "install-test it la licenses ll ln login logout ls m multi owner patch-commit patch-remove ping pkg prefix "
        "profile prune recursive repo rm root s se search self-update set show star stars store team token un "
        "uninstall unpublish v view whoami approve catalog change fund lane pack-app peers permissions pipeline "
        "runtime sbom set-script shim stage undeprecate unstar with"
    ),
    "yarn": (
        f"{_EVERY_MANAGER_S} autoclean bin cache check config constraints dedupe dlx explain global import licenses "
        "login logout node npm owner patch-commit plugin policies rebuild search set stage tag team unplug "
        "upgrade-interactive versions workspaces"
    ),
    "bun": (f"{_EVERY_MANAGER_S} a build c ci completions dedupe discord feedback pm prune repl rm test x"),
}
# A script of such a name wins, and without one the program does that job itself.
_BUILT_IN_SCRIPTS = {"bun": ("check", "fmt", "lint")}


class RunDetails(NamedTuple):
    program: str
    package: str
    """The workspace package that it is run in, or `*` for any."""
    operands_before: tuple[str, ...]
    """Such as `run`, or a recipe that may take it as an argument."""
    stated_folders: tuple[str, ...] = ()
    sentence: tuple[str, ...] = ()
    """The words of its sentence, in lower case. One may be the name of the folder that it is meant for."""
    at_root: bool = False
    """Whether it is run in the root of its workspace, from whichever package."""

    def is_built_in(self, name: str) -> bool:
        return not self.operands_before and name in _BUILT_IN_SCRIPTS.get(self.program, ())


def run_by(command: Command) -> Iterator[Reference]:
    words, program, moved, package = command.words, command.program, command.folder_operand, ""
    if program not in RUNNERS:
        return
    operands: list[Value] = []
    rest, at_root = iter(words[1:]), False
    for word in rest:
        flag, equals, value = word.text.partition("=")
        # npm reads its own flags anywhere. The others hand all that follows the script's name to the script.
        if flag == "--" or ((program in _OWN_COMMANDS or program in _VERBS) and _names(program, operands)):
            break
        if flag == "--if-present" or (flag in _OTHER_FILE_FLAGS and RUNNERS[program] != "script"):
            return
        if flag in _PACKAGE_FLAGS or (flag, program) == ("-w", "npm"):
            package = value if equals else next(rest, word).text
        elif flag in _EVERY_PACKAGE_FLAGS:
            package = "*"
        elif flag in _ROOT_FLAGS and program == "pnpm":
            at_root = True
        elif not (equals or flag.startswith("-") or flag.isdigit() or word == moved):
            operands.append(word)
    for name in _names(program, operands):
        if _NAME.fullmatch(name.text) and not (RUNNERS[program] == "script" and "/" in name.text):
            before = tuple(each.text for each in operands[: operands.index(name)])
            details = RunDetails(program, package, before, at_root=at_root)
            yield Reference(RUNNERS[program], name, "word", command.runs_in, details)


def _needs_run(program: str, script: str) -> bool:
    """Whether a package manager takes a script's name for something else, unless `run` comes first."""
    return script not in _NPM_SHORTHANDS if program == "npm" else script in _OWN_COMMANDS.get(program, "").split()


def _names(program: str, operands: list[Value]) -> list[Value]:
    first = operands[0].text if operands else ""
    if program in _VERBS:
        return operands[1:2] if first in _VERBS[program] else []
    if RUNNERS[program] != "script":
        return operands
    if first in _RUN:
        return operands[1:2]
    return [] if _needs_run(program, first) else operands[:1]
