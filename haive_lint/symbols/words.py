"""The words in code of any language, found without parsing it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from haive_lint.model.regexes import regex

LARGEST_SEARCHED = 1024 * 1024
_SNIFFED_BYTES = 8000
_NOT_CODE = (
    *(".md", ".mdc", ".mdx", ".rst", ".txt", ".adoc", "rules", "changelog", ".patch", ".diff", ".log", ".csv"),
    *(".lock", "-lock.json", "-lock.yaml", ".sum", ".map", ".min.js", ".snap", ".golden", ".jsonl", "/code-map.json"),
    *(".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".mp4", ".woff2"),
)
_CODE_AS_TEXT = regex(r"CMakeLists\.txt$|requirements")
_DATA = (".json", ".yaml", ".yml", ".toml", ".xml", ".html", ".css", ".po")
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "plugin.json")
_SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256))
_COMMENT = regex(rb"(?:^[^\S\n]*+(?:\*|--)[^\S\n]|(?<!\S)(?://|#[ #]|/\*)).*", re.MULTILINE)


def is_code(path: str) -> bool:
    """Config and data count: a name that lives on there is still in use."""
    return not path.lower().endswith(_NOT_CODE) or (path.endswith(".txt") and bool(_CODE_AS_TEXT.search(path)))


def may_define(path: str) -> bool:
    return is_code(path) and (not path.lower().endswith(_DATA) or path.rpartition("/")[2] in _MANIFESTS)


def words_in(code: bytes, limit: int | None = LARGEST_SEARCHED) -> list[bytes]:
    return [] if b"\0" in code[:limit] else code[:limit].translate(_SEPARATORS).split()


def holds_word(code: bytes, word: str) -> bool:
    """Whether `words_in` would give it."""
    wanted = word.encode()
    return any(wanted in words_in(line) for line in _lines_with(code, wanted))


def code_lines_with(code: bytes, text: str) -> Iterator[bytes]:
    """The lines that have a text, less their comments. It spares going over the whole of a large file."""
    wanted = text.encode()
    lines = _lines_with(_without_docstrings(code), wanted) if wanted in code else ()
    return (_COMMENT.sub(b"", line) for line in lines)


def has_name(path: str, code: bytes, name: str) -> bool:
    """Tell whether a name, or a phrase such as `--dry-run`, stands whole in a file and outside its comments."""
    joining = rb"\w" if name.isidentifier() else rb"\w-"
    wanted = name.encode()
    return any(_stands_whole(line, wanted, joining) for line in code_lines_with(code, name))


def has_match(path: str, code: bytes, pattern: str, word: str) -> bool:
    """Tell whether a line that has a word matches a pattern, outside its comments."""
    return any(
        re.search(pattern.replace("WORD", re.escape(word)).encode(), line) for line in code_lines_with(code, word)
    )


def has_word_anywhere(path: str, code: bytes, word: str) -> bool:
    """Tell whether a file of any sort has a word, if only in a comment."""
    return holds_word(code, word)


def parts_of(phrase: str) -> tuple[str, ...]:
    """The words that a file must have, to have a phrase."""
    return tuple(word.decode() for word in words_in(phrase.encode(errors="replace")))


def _stands_whole(line: bytes, text: bytes, joining: bytes) -> bool:
    """The pattern leaves the text out, so that it is compiled once and not for each name."""
    joins, at = re.compile(b"[%b]" % joining).match, line.find(text)
    while at != -1 and ((at and joins(line, at - 1)) or joins(line, at + len(text))):
        at = line.find(text, at + 1)
    return at != -1


@lru_cache(maxsize=8)
def _without_docstrings(code: bytes) -> bytes:
    pieces = code[:LARGEST_SEARCHED].replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b'"""')
    for at in range(1, len(pieces) - 1, 2):
        before = pieces[at - 1].rstrip()
        if before.endswith((b":", b"doc")) or (at == 1 and not before):
            pieces[at] = b"\n"
    return b'"""'.join(pieces)


def _lines_with(code: bytes, text: bytes) -> Iterator[bytes]:
    at = code.find(text, 0, LARGEST_SEARCHED)
    while at != -1 and b"\0" not in code[:_SNIFFED_BYTES]:
        end = code.find(b"\n", at)
        end = len(code) if end == -1 else end
        yield code[code.rfind(b"\n", 0, at) + 1 : end]
        at = code.find(text, end + 1, LARGEST_SEARCHED)
