"""Which of some names a file's code uses, whatever its language."""

import re
from collections.abc import Iterable
from contextlib import suppress

from haive_lint.repo.history import History
from haive_lint.repo.snapshot import blob_id

_LARGEST = 1024 * 1024
_NOT_CODE: tuple[str, ...] = (
    ".md",
    ".mdc",
    ".mdx",
    ".rst",
    ".txt",
    ".adoc",
    ".lock",
    ".sum",
    ".map",
    ".min.js",
    ".snap",
    ".golden",
)
_NOT_CODE += (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".mp4", ".woff2", ".csv", ".jsonl", ".log")
_NOT_CODE += (".patch", ".diff", "-lock.json", "-lock.yaml", "/code-map.json", "rules", "changelog")
_SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256))
_COMMENT = re.compile(rb"(?:\n[ \t]*+(?:\*|--)\s|\s//|\s#[ #]|\s/\*)[^\n]*+")


def is_code(path: str) -> bool:
    return not path.lower().endswith(_NOT_CODE)


class WordFinder:
    """One pass over a file answers for every name, and is cached by the file's content."""

    def __init__(self, names: Iterable[str], history: History) -> None:
        self._names = frozenset(name.encode(errors="replace") for name in names)
        self._key = blob_id(b" ".join(sorted(self._names)))[:16]
        self._history = history
        self._found = history.cache.table("words", tuple[str, ...])

    def in_blob(self, blob: str) -> tuple[str, ...]:
        """The names that stand in it as whole words, outside comments."""
        key = f"{self._key} {self._history.fingerprint(blob)}"
        found: tuple[str, ...] = ()
        # What this clone lacks today it may hold tomorrow, so that answer is not kept.
        with suppress(FileNotFoundError):
            found = self._found.get(key, lambda: self._search(blob))
        return found

    def _search(self, blob: str) -> tuple[str, ...]:
        code = self._history.read(blob, _LARGEST)
        if code is None:
            raise FileNotFoundError(blob)
        if b"\0" in code:
            return ()
        words = _COMMENT.sub(b"", b"\n" + code).translate(_SEPARATORS).split()
        return tuple(sorted(word.decode() for word in self._names.intersection(words)))
