"""Which files git passes through a filter, read from the attribute files so that a hook starts no process for it."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from haive_lint.model.patterns import Pattern, at_any_depth
from haive_lint.model.regexes import regex
from haive_lint.repo.git import Git, decode_path
from haive_lint.repo.snapshot import Snapshot

_LINE = regex(r'\s*+(?:"(?P<quoted>[^"]++)"|(?P<bare>[^\s#]\S*+))\s(?P<attributes>.*)')
_MACRO = "[attr]"


class Filters:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._rules_above = cache(self._read_rules)

    def of(self, path: str) -> str:
        """Return the name of the filter that is set for a file, such as `git-crypt`, or nothing."""
        snapshot = self._snapshot
        if snapshot.git is None:
            return ""
        from_top = snapshot.prefix + (snapshot.resolve(path) or path)
        rules = self._rules_above(snapshot.git, posixpath.dirname(from_top))
        matching = (name for folder, pattern, name in reversed(rules) if pattern.matches(from_top[len(folder) :]))
        return next(matching, "")

    def _read_rules(self, git: Git, folder: str) -> list[tuple[str, Pattern, str]]:
        """Return the lines that set or unset a filter in a folder, weakest first, each with where it starts from."""
        starts = ["", *(f"{folder[:at]}/" for at, character in enumerate(f"{folder}/") if at and character == "/")]
        files = [(start, self._gitattributes(git, f"{start}.gitattributes")) for start in starts]
        files.append(("", _on_disk(git.common_dir / "info" / "attributes")))
        lines = [(start, *line) for start, content in files for line in _lines(content)]
        macros = {pattern.removeprefix(_MACRO): words for _, pattern, words in lines if pattern.startswith(_MACRO)}
        return [
            (start, at_any_depth(pattern), attribute.partition("=")[2])
            for start, pattern, words in lines
            # In an attribute file, a folder's name does not cover what is in the folder.
            if not (pattern.startswith(_MACRO) or pattern.endswith("/"))
            for word in words
            for attribute in macros.get(word, [word])
            if attribute.lstrip("-!").partition("=")[0] == "filter"
        ]

    def _gitattributes(self, git: Git, from_top: str) -> bytes:
        snapshot, path = self._snapshot, from_top.removeprefix(git.prefix)
        # `git add` goes by the file on disk, even if that is not staged.
        if snapshot.source != "index" and from_top.startswith(git.prefix) and path in snapshot.files:
            with suppress(OSError):
                return snapshot.read(path)
        return _on_disk(git.top / from_top)


def _lines(content: bytes) -> Iterator[tuple[str, list[str]]]:
    for line in decode_path(content).splitlines():
        if match := _LINE.match(line):
            yield match["quoted"] or match["bare"], match["attributes"].split()


def _on_disk(file: Path) -> bytes:
    with suppress(OSError):
        if file.is_file() and not file.is_symlink():
            return file.read_bytes()
    return b""
