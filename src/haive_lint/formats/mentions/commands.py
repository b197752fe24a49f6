"""What a shell command names: files, package scripts, make targets and tests."""

import posixpath
import re
from collections.abc import Iterator

from haive_lint.formats.mentions.runners import RUNNERS, run_by
from haive_lint.formats.mentions.words import as_path, as_symbols, part
from haive_lint.model.mention import Mention
from haive_lint.model.text import Span, Value

_TOKEN = re.compile(
    r"""\\\r?\n|(?P<comment>\#[^\r\n]*+)|(?P<line_end>[\r\n])|(?P<joint>&&|\|\|?|;)"""
    r"""|(?P<word>"[^"\r\n]*+"|'[^'\r\n]*+'|[^\s;|&]++)"""
)
_LEAD = re.compile(r"[$>%❯]|\(|sudo|time|env|[A-Z_][A-Z0-9_]*+=.*+")
_HEREDOC = re.compile(r"<<-?\s*+['\"]?(?P<end>[A-Z]\w*+)")
_COMMAND_LINE = re.compile(
    r"(?<![^\r\n])[ \t]*+(?:\$ |\./|(?:cd|npm|npx|pnpm|yarn|bun|node|deno|make|just|task|go|cargo"
    r"|python3?|pytest|uv|poetry|bash|sh|docker|git|bundle|dotnet|mvn|gradle|mix|php|ruby) )"
)
# What these are given need not exist: they make it, remove it, or speak of another machine, branch or time.
_NAMES_NO_FILE = {"mkdir", "touch", "rm", "rmdir", "mv", "echo", "printf", "tee", "git", "gh", "curl", "wget", "ssh"}
_GIT_ON_FILES = {"git add", "git blame", "git diff"}
_OUTPUT_FLAGS = {">", ">>", "2>", "-o", "--out", "--output", "--outfile", "--outdir", "--out-dir"}
# "Make" starts many a sentence, so it is a command only after "run".
_BARE_COMMAND = re.compile(r"\b(?:npm|pnpm|yarn|bun) run [\w:-]*\w|(?<=\b[Rr]un )(?:make|npm|pnpm|yarn) [\w:-]*\w")
_TEST_FLAGS = {"-run", "-bench", "-k"}


def starts_like_a_command(text: str, block: Span) -> bool:
    """Whether any line of a block with no language does."""
    return bool(_COMMAND_LINE.search(text, block.start, block.end))


def in_bare_commands(text: str, block: Span) -> Iterator[Mention]:
    """Commands in running text, with nothing to mark them as code."""
    for command in _BARE_COMMAND.finditer(text, block.start, block.end):
        yield from in_commands(text, Span(*command.span()))


def in_commands(text: str, source: Span, *, wrapped: bool = False) -> Iterator[Mention]:
    """With `wrapped`, a line end is only a space."""
    folder = line_folder = ""
    for words, ends_line in _commands(text, source, wrapped):
        program = words[0].text
        if program == "cd" and len(words) > 1:
            if words[1].text.strip("./-"):
                yield Mention("path", words[1], folder)
            folder = posixpath.normpath(posixpath.join(folder, words[1].text))[:300]
        elif program not in _NAMES_NO_FILE or " ".join(word.text for word in words[:2]) in _GIT_ON_FILES:
            run = list(run_by(words, folder)) if program in RUNNERS else []
            taken = {mention.value.span for mention in run}
            yield from run
            yield from (each for each in _operands(words, folder) if each.value.span not in taken)
        if ends_line:
            # In a list of commands to pick from, `cd web && make` says nothing of the next line.
            folder = line_folder = folder if program == "cd" else line_folder


def _commands(text: str, source: Span, wrapped: bool) -> Iterator[tuple[list[Value], bool]]:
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
                words.append(_unwrapped(Value(word, Span(*token.span()))))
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
    return part(word, start, max(start, end))


def _operands(words: list[Value], folder: str) -> Iterator[Mention]:
    if words[0].text in ("cp", "ln"):
        words = words[:-1]
    for before, word in zip(["", *(word.text for word in words)], words, strict=False):
        flag, operand = before, word
        if word.text.startswith("-") and "=" in word.text:
            flag = word.text.partition("=")[0]
            operand = _unwrapped(part(word, len(flag) + 1, len(word.text)))
        if flag in _TEST_FLAGS:
            # These flags take a pattern, so only a whole test's name is a claim.
            yield from (each for each in as_symbols(operand) if each.value.text.startswith(("Test", "test_", "Bench")))
        elif flag not in _OUTPUT_FLAGS:
            yield from as_path(operand, folder)
