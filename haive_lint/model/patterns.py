"""What a path, a folder or a glob names, and how one is spelt."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from haive_lint.model.regexes import regex

_GLOB = regex(r"[*?]|\{[^{}]*+,")
_SPECIAL = regex(r"[*?\[{\\]")


class Pattern(NamedTuple):
    """A file, a folder or a glob, in normal form and from the root."""

    text: str
    extended: bool = True
    """Whether `[a-z]` and `{a,b}` count. They always match themselves too, as in a route's folder `[id]`."""

    @property
    def folder(self) -> str:
        """The folder that holds every match, with a trailing `/`, or nothing for the root."""
        literal = _SPECIAL.split(self.text, maxsplit=1)[0]
        return literal[: literal.rfind("/") + 1]

    @property
    def is_literal(self) -> bool:
        return not _SPECIAL.search(self.text)

    def matches(self, path: str) -> bool:
        """Whether it names this very path."""
        return path == self.text or _matcher(self, "")(path)

    def covers(self, path: str) -> bool:
        """Whether it names the path, or a folder above it."""
        return self.text in ("", ".", path) or path.startswith(f"{self.text}/") or _matcher(self, "/**")(path)


def is_glob(path: str) -> bool:
    return bool(_GLOB.search(path))


@lru_cache(maxsize=1024)
def at_any_depth(pattern: str) -> Pattern:
    """A pattern as a config or a rule file's header writes it: one with no `/` inside matches at any depth."""
    trimmed = pattern.rstrip("/")
    return Pattern(trimmed.removeprefix("./").lstrip("/") if "/" in trimmed else f"**/{trimmed}")


def any_covers(patterns: Iterable[str], path: str) -> bool:
    return any(at_any_depth(pattern).covers(path) for pattern in patterns)


def last_name(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def joined(start: str, written: str) -> str:
    """Where a path leads from a folder, in normal form."""
    return posixpath.normpath(posixpath.join(start, written.lstrip("/")))


def respelt(written: str, new: str, start: str) -> str:
    """A path from the root as seen from the folder `start`, with the `./` and the slashes that `written` has."""
    spelling = posixpath.relpath(f"/{new}", f"/{start}")
    if written.startswith("/"):
        spelling = f"/{spelling}"
    elif written.startswith("./") and not spelling.startswith("../"):
        spelling = f"./{spelling}"
    return f"{spelling}/" if written.endswith("/") else spelling


@lru_cache(maxsize=4096)
def _matcher(pattern: Pattern, below: str) -> Callable[[str], bool]:
    """Most paths lack some text that every match holds. Those need neither the library nor its import."""
    if pattern.is_literal:
        return lambda path: False
    outside_brackets = re.sub(r"[\[{\\].*[\]}]|[\[{\\].*", "*", pattern.text)
    literal = max(re.split(r"[*?/]", outside_brackets), key=len)
    return lambda path: literal in path and _compiled(pattern, below)(path)


@lru_cache(maxsize=4096)
def _compiled(pattern: Pattern, below: str) -> Callable[[str], bool]:
    from wcmatch import glob

    # hAIve lets `**.ts` reach into folders.
    text = re.sub(r"(?<![^/])\*\*(?=[^/*])", "**/*", pattern.text)
    literal = re.sub(r"[\[{\\]", r"\\\g<0>", text)
    readings = {literal, text, re.sub(r"(?<!\\)\[", r"\\[", text)} if pattern.extended else {literal}
    flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX | glob.CASE
    try:
        return glob.compile([*readings, *(reading + below for reading in readings)], flags=flags).match
    except Exception:
        # The braces expand too far or nest too deep. wcmatch does not export the class that it raises for that.
        return glob.compile([literal, literal + below], flags=flags).match
