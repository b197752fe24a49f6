"""The shell commands in a note: in code spans, in shell blocks and in running text."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value, matched
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.tree_drawings import PLAIN, SHELLS, is_tree

CALL = regex(r"(?P<name>[\w$.:#]++)\(.*\);?", re.DOTALL)
_LONGEST_FOLDER = 300
_TOKEN = regex(
    r"""\\(?:\r\n?|\n)|(?P<comment>\#[^\r\n]*+)|(?P<line_end>[\r\n])|(?P<joint>&&|\|\|?|;)"""
    r"""|(?P<word>"[^"\r\n]*+"|'[^'\r\n]*+'|[^\s;|&]++)"""
)
_LEAD = regex(r"[$>%❯]|\(|sudo|time|env|[A-Z_][A-Z0-9_]*+=.*+")
_HEREDOC = regex(r"<<-?\s*+['\"]?(?P<end>[A-Z]\w*+)")
_COMMAND_LINE = regex(
    r"(?<![^\r\n])[ \t]*+(?:\$ |\./|(?:cd|npm|npx|pnpm|yarn|bun|node|deno|make|just|task|go|cargo"
    r"|python3?|pytest|uv|poetry|bash|sh|docker|git|bundle|dotnet|mvn|gradle|mix|php|ruby) )"
)
# What these are given need not exist: they make it, remove it, or speak of another machine, branch or time.
_NAMES_NO_FILE = {"mkdir", "touch", "rm", "rmdir", "mv", "echo", "printf", "tee", "git", "gh", "curl", "wget", "ssh"}
_GIT_ON_FILES = {"git add", "git blame", "git diff"}
_OUTPUT_FLAGS = {">", ">>", "2>", "-o", "--out", "--output", "--outfile", "--outdir", "--out-dir"}
_FOLDER_FLAGS = {
    "npm": ("--prefix", "-C"),
    "pnpm": ("--dir", "-C"),
    "task": ("--dir", "-d"),
    **dict.fromkeys(("make", "gmake", "git", "go", "poetry"), ("-C",)),
}
# "Make" starts many a sentence, so it is a command only after "run".
_BARE_COMMAND = regex(r"\b(?:npm|pnpm|yarn|bun) run [\w:-]*\w|(?<=\b[Rr]un )(?:make|npm|pnpm|yarn) [\w:-]*\w")


class Command(Struct, frozen=True):
    words: list[Value]
    folder: str
    """Where an earlier `cd` has taken it."""

    @property
    def program(self) -> str:
        return self.words[0].text

    @property
    def folder_operand(self) -> Value | None:
        """The word that says where it runs, as `web` does in `cd web` and in `uv --directory web run main.py`."""
        if self.program in ("cd", "pushd"):
            return self.words[1] if len(self.words) > 1 else None
        flags = {"--directory", "--cwd", *_FOLDER_FLAGS.get(self.program, ())}
        return next((operand for flag, operand in _with_flags(self.words) if flag in flags), None)

    @property
    def runs_in(self) -> str:
        """The folder that its other operands start from."""
        moved = self.folder_operand
        return posixpath.normpath(posixpath.join(self.folder, moved.text)) if moved else self.folder

    def flagged_words(self) -> Iterator[tuple[str, Value]]:
        """Each word, after the word or the `--flag=` before it."""
        return _with_flags(self.words)

    def operands(self) -> Iterator[tuple[str, Value]]:
        """Each word that must name something that is there, after the word or the `--flag=` before it."""
        words = self.words[:-1] if self.program in ("cp", "ln") else self.words
        if self.program not in _NAMES_NO_FILE or " ".join(word.text for word in words[:2]) in _GIT_ON_FILES:
            yield from (each for each in _with_flags(words) if each[0] not in _OUTPUT_FLAGS)


@lru_cache(maxsize=2)
def commands_in(prose: Prose) -> list[Command]:
    """Each kind of reference asks for them in turn."""
    return list(_all_commands(prose))


def _all_commands(prose: Prose) -> Iterator[Command]:
    text = prose.text
    for block in prose.blocks:
        for bare in _BARE_COMMAND.finditer(text, block.start, block.end):
            if not prose.in_code_span(bare.start()):
                yield from _commands(text, Span(*bare.span()))
    for code in prose.code_spans:
        if has_several_words(code):
            yield from _commands(text, code.span, wrapped=True)
    for fence in prose.code_blocks:
        content = fence.content
        is_shell = fence.language in SHELLS or (
            fence.language in PLAIN and _COMMAND_LINE.search(text, content.start, content.end)
        )
        if is_shell and not is_tree(text, fence):
            yield from _commands(text, content)


def commands_of(line: str) -> list[Command]:
    """Of a shell's command line."""
    return list(_commands(line, Span(0, len(line))))


def has_several_words(code: Value) -> bool:
    """Whether a code span is more than one word or one call."""
    return len(code.text.split(maxsplit=1)) > 1 and not CALL.fullmatch(code.text)


def _commands(text: str, source: Span, *, wrapped: bool = False) -> Iterator[Command]:
    """With `wrapped`, a line end is only a space."""
    folder = line_folder = former = ""
    outer: list[str] = []
    for words, ends_line in _split(text, source, wrapped):
        first, last = words[0], words[-1]
        if text[max(first.span.start - len("( "), source.start) : first.span.start].rstrip().endswith("("):
            outer.append(folder)
        yield Command(words, folder)
        is_cd = first.text in ("cd", "pushd", "popd")
        if is_cd:
            folder, former = _changed_to(words, folder, former), folder
        if outer and text[last.span.end : last.span.end + len('")')].lstrip("\"'").startswith(")"):
            folder = outer.pop()
        if ends_line:
            # In a list of commands to pick from, `cd web && make` says nothing of the next line.
            folder = line_folder = folder if is_cd else line_folder


def _changed_to(words: list[Value], folder: str, former: str) -> str:
    target = words[1].text if len(words) > 1 else "~"
    if words[0].text == "popd" or target == "-":
        return former
    return target if target == "~" else posixpath.normpath(posixpath.join(folder, target))[:_LONGEST_FOLDER]


def _split(text: str, source: Span, wrapped: bool) -> Iterator[tuple[list[Value], bool]]:
    """The words of each command, and whether it is the last on its line."""
    words: list[Value] = []
    heredoc_end = ""
    for token in _TOKEN.finditer(text, source.start, source.end):
        if word := token["word"]:
            if heredoc_end:
                heredoc_end = "" if word == heredoc_end else heredoc_end
            elif word.startswith("<<") and (heredoc := _HEREDOC.match(text, token.start(), source.end)):
                heredoc_end = heredoc["end"]
            elif words or not _LEAD.fullmatch(word):
                words.append(_unwrapped(matched(token)))
        elif words and (token["joint"] or (token["line_end"] and not wrapped)):
            yield words, not token["joint"]
            words = []
    if words:
        yield words, True


def _unwrapped(word: Value) -> Value:
    """Less its quotes, or the bracket of a subshell."""
    written = word.text
    start = len(written) - len(written.lstrip("\"'("))
    end = len(written.rstrip("\"'," if "(" in written[start:] else "\"',)"))
    return word.part(start, max(start, end))


def _with_flags(words: list[Value]) -> Iterator[tuple[str, Value]]:
    for before, word in zip(["", *(word.text for word in words)], words, strict=False):
        flag, equals, _ = word.text.partition("=")
        is_joined = equals and flag.startswith("-")
        yield (flag, _unwrapped(word.part(len(flag) + 1, len(word.text)))) if is_joined else (before, word)
