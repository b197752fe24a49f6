"""The words of a note that are shaped like a path."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.model.reference import InferredForm, Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value, matched
from haive_lint.syntax.markdown import Prose, within
from haive_lint.syntax.runners import run_by
from haive_lint.syntax.shell import CALL, Command, commands_in, has_several_words
from haive_lint.syntax.stated_folders import stated_folders
from haive_lint.syntax.tree_drawings import is_tree, tree_entries

_LONGEST = 300
# `\w` leaves out the accents of a decomposed letter.
_LETTER = r"\w\u0300-\u036f\u3099\u309a"
_WORD = regex(
    rf"(?:(?<![{_LETTER}@~$%/\\.:{{}}<*+-])|(?<=#file:))(?=[{_LETTER}*-]*+[./@])[{_LETTER}@./*+-]++(?![\\{{])"
)
_ASCII_WORD = regex(r"[\w@./*+-]++", re.ASCII)
_PATH = regex(rf"[\w@.*\[(/][{_LETTER}@.*?+\[\](){{}},/-]*+")
_IMPORT = regex(r"@[\w.][\w./-]*+")
_ROUTE = regex(r"/[\w-]++")
_PLACE_IN_FILE = regex(r"(?<=\w)(?:::?|#)(?P<place>[\w:.,()-]*+)$")
_EXTENSION = regex(r"\.[a-z][a-z0-9]{0,9}$")
_TWO_WORDS = regex(r"[^\W\d_]++/[^\W\d_]++")
_SOURCE_FOLDER = regex(r"(?:apps?|bin|cmd|crates|docs?|internal|lib|packages|pkg|scripts|src|tests?|tools)/")
_NAMED_FILE = regex(r"[A-Z][a-z]+file|LICENSE|CODEOWNERS|justfile|\.\w[\w.-]*+")
FILE_ENDING = regex(
    r"\.(?:[cm]?[jt]sx?|py[i]?|go|rs|rb|java|kts?|swift|cs|php|[ch](?:pp)?|cc|exs?|lua|dart|vue|svelte|sh|ps1|sql"
    r"|md[cx]?|rst|txt|jsonc?|ya?ml|toml|ini|cfg|xml|html|s?css|lock|csv|png|svg|proto|env|example)$"
)
_LINK_LABEL_END = regex(r"[`*_]*+\]\(")
_FOLDER = regex(r"[\w-]++`\s(?:folder|directory)\b")
_SPACED_PATH = regex(r"[\w .-]++(?:/[\w ./-]++(?<=[\w/])|(?<=\.md))")
_COMMENT = regex(r"(?<!\S)(?://|#) [^\r\n]*+")
TEST_FLAGS = {"-run", "-bench", "-k"}


class PathDetails(NamedTuple):
    is_program: bool = False
    """A shell runs it, and so looks for a name with no `/` on the PATH."""
    is_optional: bool = False
    """Its command goes on without it."""
    stated_folders: tuple[str, ...] = ()


def details_of(path: Reference) -> PathDetails:
    return as_record(PathDetails, path.details)


def find_paths(prose: Prose) -> Iterator[Reference]:
    for reference, _ in paths_with_places(prose):
        # A path that labels a link stands or falls with that link.
        if reference.form in ("entry", "import") or not _LINK_LABEL_END.match(prose.text, reference.value.span.end):
            if folders := stated_folders(prose, reference.value.span.start):
                yield replace(reference, details=details_of(reference)._replace(stated_folders=folders))
            else:
                yield reference


@lru_cache(maxsize=2)
def paths_with_places(prose: Prose) -> list[tuple[Reference, Value | None]]:
    """Each path with what stands behind it, as `12` does in `a.py:12` and `total` in `a.py::total`."""
    found = [each for word in _running_words(prose) for each in _in_running_text(word)]
    found += (each for code in prose.code_spans for each in _in_code_span(code, prose.text))
    found += (each for command in commands_in(prose) for each in _in_command(command))
    for block in prose.code_blocks:
        if is_tree(prose.text, block):
            found += (
                (Reference("path", name, "entry", folder), None)
                for name, folder in tree_entries(prose.text, block.content)
            )
        elif not block.is_markdown:
            found += (each for word in _in_comments(prose.text, block.content) for each in _as_path(word, "word"))
    return found


def _in_comments(text: str, block: Span) -> Iterator[Value]:
    for comment in _COMMENT.finditer(text, block.start, block.end):
        words = map(matched, _WORD.finditer(text, *comment.span()))
        yield from (word for word in words if "/" in word.text.strip("/") and FILE_ENDING.search(word.text))


def _running_words(prose: Prose) -> Iterator[Value]:
    destinations = [destination.span for destination in prose.destinations]
    for block in prose.blocks:
        for match in _WORD.finditer(prose.text, block.start, block.end):
            if prose.in_code_span(match.start()) or within(destinations, match.start()):
                continue
            yield matched(match)
            # Chinese and Japanese put no space around a path, yet a path may hold their letters too.
            if not match[0].isascii():
                yield from map(matched, _ASCII_WORD.finditer(prose.text, *match.span()))


def _in_running_text(word: Value) -> Iterator[tuple[Reference, Value | None]]:
    word = _without_emphasis(word.part(0, len(word.text.rstrip("."))))
    written = word.text
    if written.startswith("@"):
        if 1 < len(written) <= _LONGEST:
            yield Reference("path", word.part(1, len(written)), "import"), None
    elif "/" not in written:
        if FILE_ENDING.search(written) and "*" not in written:
            yield Reference("path", word, "name"), None
    elif not _TWO_WORDS.fullmatch(written) or _SOURCE_FOLDER.match(written):
        yield from _as_path(word, "word")


def _in_code_span(code: Value, text: str) -> Iterator[tuple[Reference, Value | None]]:
    if _FOLDER.match(text, code.span.start) or (has_several_words(code) and _SPACED_PATH.fullmatch(code.text)):
        yield Reference("path", code), None
    elif not has_several_words(code) and not CALL.fullmatch(code.text) and not code.text.endswith("()"):
        yield from _as_path(code, "code")
        if _IMPORT.fullmatch(code.text) and FILE_ENDING.search(code.text):
            yield Reference("path", code.part(1, len(code.text)), "import"), None


def _in_command(command: Command) -> Iterator[tuple[Reference, Value | None]]:
    moved, targets = command.folder_operand, {reference.value.span for reference in run_by(command)}
    if moved and moved.text.strip("./-"):
        yield Reference("path", moved, folder=command.folder), None
    for flag, operand in command.operands():
        if flag not in TEST_FLAGS and operand.span not in targets and operand != moved:
            for path, place in _as_path(operand, "word", command.runs_in):
                yield (
                    replace(path, details=PathDetails(is_program=True)) if operand is command.words[0] else path,
                    place,
                )


def _as_path(word: Value, form: InferredForm, folder: str = "") -> Iterator[tuple[Reference, Value | None]]:
    """A path, less the line number, the name or Go's `/...` behind it."""
    if len(word.text) > _LONGEST:
        return
    place = _PLACE_IN_FILE.search(word.text)
    written = (word.text[: place.start()] if place else word.text).removesuffix("...")
    if not (_PATH.fullmatch(written) and written.strip("./*")) or _ROUTE.fullmatch(written):
        return
    if "/" in written or ("*" not in written and (_EXTENSION.search(written) or _NAMED_FILE.fullmatch(written))):
        start = 1 if written.startswith("@") and form != "code" else 0
        reference = Reference("path", word.part(start, len(written)), form, folder)
        yield reference, word.part(*place.span("place")) if place else None


def _without_emphasis(word: Value) -> Value:
    written = word.text
    start = 0 if written.startswith(("*/", "**/", "*.")) else len(written) - len(written.lstrip("*"))
    is_glob = written.endswith(("/*", "/**")) and not start
    end = len(written) if is_glob else len(written.rstrip("*").rstrip("."))
    if written.startswith("_") and written.endswith("_"):
        start, end = len(written) - len(written.lstrip("_")), len(written.rstrip("_"))
    return word.part(start, max(start, end))
