"""Which single words are shaped like a path, an import or a symbol."""

import re
from collections.abc import Iterator

from haive_lint.model.mention import Mention
from haive_lint.model.text import Span, Value

_LONGEST = 300
# `\w` leaves out the accents of a decomposed letter.
_LETTER = r"\w\u0300-\u036f\u3099\u309a"
_WORD = re.compile(
    rf"(?:(?<![{_LETTER}@~$%/\\.:{{}}<*+-])|(?<=#file:))(?=[{_LETTER}*-]*+[./@])[{_LETTER}@./*+-]++(?![\\{{])"
)
_ASCII_WORD = re.compile(r"[\w@./*+-]++", re.ASCII)
_PATH = re.compile(rf"[\w@.*\[(/][{_LETTER}@.*?+\[\](){{}},/-]*+")
_IMPORT = re.compile(r"@[\w.][\w./-]*+")
_ROUTE = re.compile(r"/[\w-]++")
_PLACE_IN_FILE = re.compile(r"(?<=\w)(?:::?|#)(?P<place>[\w:.,()-]*+)$")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,9}$")
_CALL = re.compile(r"(?P<name>[\w$.:#]++)\(.*\);?", re.DOTALL)
_QUALIFIED_NAME = re.compile(r"[@.]?[\w$]++(?:(?:\.|::|#|->)[\w$]++)*+[!?]?(?:<[\w, ]*+>)?")
_NAME = re.compile(r"(?<![\w$])[^\W\d][\w$]{2,}+")
_BARE_CALL = re.compile(r"(?<![\w$])[A-Za-z_]\w*+(?=\(\))", re.ASCII)
_USED_NAME = re.compile(r"(?<![\w$])[^\W\d][\w$]*+(?=\()|(?<=<)[A-Z]\w*+(?= )|^[A-Z][A-Z0-9_]*+(?= = )")
_TWO_WORDS = re.compile(r"[^\W\d_]++/[^\W\d_]++")
_SOURCE_FOLDER = re.compile(r"(?:apps?|bin|cmd|crates|docs?|internal|lib|packages|pkg|scripts|src|tests?|tools)/")
_NAMED_FILE = re.compile(r"[A-Z][a-z]+file|LICENSE|CODEOWNERS|justfile|\.\w[\w.-]*+")
_FILE_ENDING = re.compile(
    r"\.(?:[cm]?[jt]sx?|py[i]?|go|rs|rb|java|kts?|swift|cs|php|[ch](?:pp)?|cc|exs?|lua|dart|vue|svelte|sh|ps1|sql"
    r"|md[cx]?|rst|txt|jsonc?|ya?ml|toml|ini|cfg|xml|html|s?css|lock|csv|png|svg|proto|env|example)$"
)


def part(word: Value, start: int, end: int) -> Value:
    return Value(word.text[start:end], Span(word.span.start + start, word.span.start + end))


def in_running_text(text: str, block: Span) -> Iterator[Mention]:
    for match in _WORD.finditer(text, block.start, block.end):
        # Chinese and Japanese put no space around a path, yet a path may hold their letters too.
        inner = () if match[0].isascii() else _ASCII_WORD.finditer(text, *match.span())
        for each in (match, *inner):
            yield from _in_bare_word(Value(each[0], Span(*each.span())))
    for match in _BARE_CALL.finditer(text, block.start, block.end):
        yield from as_symbols(Value(match[0], Span(*match.span())), any_word=True)


def in_expression(code: Value) -> Iterator[Mention]:
    """What some words of code call, draw or set, as in `await total(order)`, `<Cart />` or `LIMIT = 10`."""
    for match in _USED_NAME.finditer(code.text):
        yield from as_symbols(part(code, *match.span()), any_word=True)


def in_word(word: Value) -> Iterator[Mention]:
    """A word that is marked as code."""
    if len(word.text) > _LONGEST:
        return
    if call := leading_call(word):
        word = call
    name = word.text.removesuffix("()")
    if name == word.text:
        yield from as_path(word, partial=True)
        if _IMPORT.fullmatch(name) and _FILE_ENDING.search(name):
            yield Mention("import", part(word, 1, len(name)))
    if _QUALIFIED_NAME.fullmatch(name) and (name != word.text or not _FILE_ENDING.search(name.partition(":")[0])):
        yield from as_symbols(word, any_word=name.isalnum(), called=name != word.text)


def leading_call(code: Value) -> Value | None:
    """`name()` for `name(some, arguments)`. The span is right up to the bracket."""
    match = _CALL.fullmatch(code.text)
    return Value(f"{match['name']}()", code.span) if match else None


def as_path(word: Value, folder: str = "", *, partial: bool = False) -> Iterator[Mention]:
    """A path, less the line number or Go's `/...` behind it. A name behind it is a symbol."""
    if len(word.text) > _LONGEST:
        return
    place = _PLACE_IN_FILE.search(word.text)
    written = (word.text[: place.start()] if place else word.text).removesuffix("...")
    if not (_PATH.fullmatch(written) and written.strip("./*")) or _ROUTE.fullmatch(written):
        return
    if "/" in written or ("*" not in written and (_EXTENSION.search(written) or _NAMED_FILE.fullmatch(written))):
        start = int(written.startswith("@") and not partial)
        yield Mention("path", part(word, start, len(written)), folder, partial=partial)
        if place and _FILE_ENDING.search(written) and not written.endswith((".md", ".html")):
            yield from as_symbols(part(word, *place.span("place")))


def as_symbols(word: Value, *, any_word: bool = False, called: bool = False) -> Iterator[Mention]:
    """Each part of a qualified name that could not be an ordinary word, unless `any_word` will do."""
    for match in _NAME.finditer(word.text):
        name = match[0]
        is_called = called and word.text.startswith("(", match.end())
        if is_called or "_" in name or (name.isascii() and (any_word or not (name.islower() or name.isupper()))):
            yield Mention("symbol", part(word, *match.span()))


def _in_bare_word(word: Value) -> Iterator[Mention]:
    word = _without_emphasis(part(word, 0, len(word.text.rstrip("."))))
    written = word.text
    if written.startswith("@"):
        if 1 < len(written) <= _LONGEST:
            yield Mention("import", part(word, 1, len(written)))
    elif "/" not in written:
        if _FILE_ENDING.search(written) and "*" not in written:
            yield Mention("name", word)
    elif not _TWO_WORDS.fullmatch(written) or _SOURCE_FOLDER.match(written):
        yield from as_path(word)


def _without_emphasis(word: Value) -> Value:
    written = word.text
    start = 0 if written.startswith(("*/", "**/", "*.")) else len(written) - len(written.lstrip("*"))
    is_glob = written.endswith(("/*", "/**")) and not start
    end = len(written) if is_glob else len(written.rstrip("*").rstrip("."))
    if written.startswith("_") and written.endswith("_"):
        start, end = len(written) - len(written.lstrip("_")), len(written.rstrip("_"))
    return part(word, start, max(start, end))
