"""The files, modules and packages that a hook, a server or a skill has its tool run."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from haive_lint.model.reference import DeclaredForm, Reference, Start
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value, matched
from haive_lint.syntax.package_words import modules_in, packages_in
from haive_lint.syntax.path_words import PathDetails
from haive_lint.syntax.shell import Command, commands_of

_STARTS: dict[Start, str] = {
    "project": r"(?:CLAUDE|GEMINI|CURSOR)_PROJECT_DIR|workspaceFolder|PWD",
    "plugin": r"(?:CLAUDE_|CURSOR_)?PLUGIN_ROOT",
    "skill": r"CLAUDE_SKILL_DIR",
}
_NAMES = "|".join(f"(?P<{start}>{names})" for start, names in _STARTS.items())
_VARIABLE = rf"\$(?:\{{?(?:{_NAMES})\b(?::-[^}}]{{0,200}}+)?\}}?|\(git rev-parse --show-toplevel[^)]{{0,200}}+\))"
_PREFIX = regex(rf'"{_VARIABLE.replace("?P<", "?P<quoted_")}"/|{_VARIABLE}/?')
_IN_PROSE = regex(rf"""{_VARIABLE}"?/(?P<path>[\w.@+/-]*[\w/])(?![\w.-]*+[<{{$*\[])""")
_FILLER = "\ue000"
_PATH = regex(r"[\w.][\w\u0300-\u036f.@+ /-]*+")
_SCRIPT = regex(r"\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|go)$")
_INTERPRETER = regex(r"(?:ba|z)?sh|python[\d.]*+|node|tsx|ruby|perl|php|pwsh|bun|deno|uv|go")
# What follows `||` runs if a command fails. Anything but a failing exit makes up for that.
_CARRIES_ON = regex(r"\|\|(?![^|]*?\b(?:exit [1-9]|false\b))|;\s*+(?:true|exit 0)\b")
_SHELLS = ("sh", "bash", "dash", "zsh")


def paths_behind_variables(text: str, span: Span) -> Iterator[Reference]:
    """As in `${CLAUDE_SKILL_DIR}/scripts/run.py`."""
    for match in _IN_PROSE.finditer(text, span.start, span.end):
        yield Reference("path", matched(match, "path"), "argument", start=_start_of(match))


def paths_in_command(line: str, is_guarded: bool = False) -> Iterator[Reference]:
    """Of a shell's command line. The spans count in that line. A guarded line goes on if a file is missing."""
    filled, starts = _filled(line)
    commands = commands_of(filled)
    is_guarded = is_guarded or any(command.program in ("[", "[[", "test", "if") for command in commands)
    for command in commands:
        is_optional = is_guarded or bool(_CARRIES_ON.search(line, command.words[:3][-1].span.end))
        if _runs_a_line([word.text for word in command.words]):
            inner = command.words[2]
            found = paths_in_command(inner.span.of(line), is_optional)
            yield from (replace(each, value=_moved(each.value, inner.span.start)) for each in found)
        else:
            yield from _paths(command, starts, is_optional)


def paths_in_words(words: Sequence[str], folder: str) -> Iterator[tuple[int, Reference]]:
    """Of a program and its arguments, which no shell reads: each with the number of the word that it counts in."""
    if _runs_a_line(words) and not folder:
        yield from ((2, each) for each in paths_in_command(words[2]))
        return
    filled, starts = _filled("\0".join(word.replace("\0", "\ufffd") for word in words))
    values = [matched(word) for word in re.finditer(r"(?<![^\0])[^\0]*+", filled)]
    for each in _paths(Command(values, _filled(folder)[0]), starts, is_optional=False):
        number = bisect_right(values, each.value.span.start, key=lambda word: word.span.start) - 1
        yield number, replace(each, value=_moved(each.value, -values[number].span.start))


def _runs_a_line(words: Sequence[str]) -> bool:
    """As `sh -c LINE` does."""
    return len(words) > 2 and words[0].rpartition("/")[2] in _SHELLS and words[1] in ("-c", "-lc")


def _paths(command: Command, starts: dict[int, Start], is_optional: bool) -> Iterator[Reference]:
    moved, runs_in = command.folder_operand, command.runs_in
    for _, word in command.operands():
        path = word.part(len(word.text) - len(word.text.lstrip(_FILLER)), len(word.text))
        start = starts.get(path.span.start, "")
        folder = (command.folder if word == moved else runs_in).lstrip(_FILLER)
        # A bare path starts at the project, unless the command runs somewhere that can't be told from here.
        is_placed = not folder or _PATH.fullmatch(folder)
        is_shaped = _PATH.fullmatch(path.text) and (
            start or word == moved or "/" in path.text or _SCRIPT.search(path.text)
        )
        if is_shaped and path.text.strip("./") and (start or is_placed):
            form: DeclaredForm = "opened" if _is_run(word, command) and not is_optional else "argument"
            details = PathDetails(is_program=word is command.words[0], is_optional=is_optional)
            yield (reference := Reference("path", path, form, "" if start else folder, details, start))
            if details.is_program and "/" in word.text.replace(_FILLER, "/"):
                yield replace(reference, kind="executable")
    yield from packages_in(command)
    yield from (replace(each, folder=each.folder.lstrip(_FILLER)) for each in modules_in(command))


def _is_run(word: Value, command: Command) -> bool:
    """Whether a word is the program, or the script that an interpreter is given."""
    words = (each for each in command.words if each.text != "run")
    first = next(words)
    if word is first:
        return word.text.startswith(_FILLER) or ("/" in word.text and bool(_SCRIPT.search(word.text)))
    return bool(_INTERPRETER.fullmatch(first.text) and next(words, None) == word and _SCRIPT.search(word.text))


def _filled(line: str) -> tuple[str, dict[int, Start]]:
    """The line with a filler for each variable that names a folder, and which folder that is, by where it ends."""
    starts = {match.end(): _start_of(match) for match in _PREFIX.finditer(line)}
    return _PREFIX.sub(lambda match: _FILLER * len(match[0]), line), starts


def _start_of(variable: re.Match[str]) -> Start:
    groups = variable.groupdict()
    return next((start for start in _STARTS if groups[start] or groups.get(f"quoted_{start}")), "project")


def _moved(value: Value, by: int) -> Value:
    return Value(value.text, Span(value.span.start + by, value.span.end + by))
