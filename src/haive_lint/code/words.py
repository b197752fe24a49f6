"""Which of some names a file holds, whatever its language."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from haive_lint.repo.history import History
from haive_lint.repo.snapshot import blob_id

_LARGEST = 1024 * 1024
_NOT_CODE = (
    *(".md", ".mdc", ".mdx", ".rst", ".txt", ".adoc", "rules", "changelog", ".patch", ".diff", ".log", ".csv"),
    *(".lock", "-lock.json", "-lock.yaml", ".sum", ".map", ".min.js", ".snap", ".golden", ".jsonl", "/code-map.json"),
    *(".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".mp4", ".woff2"),
)
_DATA = (".json", ".yaml", ".yml", ".toml", ".xml", ".html", ".css", ".po")
_SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256))
_COMMENT = re.compile(rb"(?:^[^\S\n]*+(?:\*|--)[^\S\n]|(?<!\S)(?://|#[ #]|/\*)).*", re.MULTILINE)


def is_code(path: str) -> bool:
    """Config and data count: a name that lives on there is still in use."""
    return not path.lower().endswith(_NOT_CODE)


def may_define(path: str) -> bool:
    return is_code(path) and not path.lower().endswith(_DATA)


class WordFinder:
    """One pass over a file answers for every name, and is cached by the file's content."""

    def __init__(self, names: Iterable[str], history: History) -> None:
        self._names = frozenset(name.encode() for name in names)
        self._key = blob_id(b" ".join(sorted(self._names)))[:16]
        self._history = history
        self._found = history.cache.table("names", tuple[str, ...])

    def anywhere(self, blob: str) -> tuple[str, ...]:
        """The names that stand in a file as whole words."""
        return self._remembered("anywhere", blob, self._among)

    def outside_comments(self, blob: str) -> tuple[str, ...]:
        """Several times slower than `anywhere`."""

        def search(code: bytes) -> tuple[str, ...]:
            return self._among(_COMMENT.sub(b"", code.replace(b"\r", b"\n")))

        return self._remembered("code", blob, search)

    def _among(self, code: bytes) -> tuple[str, ...]:
        words = () if b"\0" in code else code.translate(_SEPARATORS).split()
        return tuple(sorted(word.decode() for word in self._names.intersection(words)))

    def _remembered(self, way: str, blob: str, search: Callable[[bytes], tuple[str, ...]]) -> tuple[str, ...]:
        def compute() -> tuple[str, ...]:
            code = self._history.read(blob)
            if code is None:
                raise FileNotFoundError(blob)
            return search(code[:_LARGEST])

        found: tuple[str, ...] = ()
        # What this clone lacks today it may hold tomorrow, so that answer is not kept.
        with suppress(FileNotFoundError):
            found = self._found.get(f"{self._key} {way} {self._history.fingerprint(blob)}", compute)
        return found
