"""Globs over `/`-separated paths, matched without backtracking."""

import fnmatch
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

Matcher = Callable[[str], object]
_MOST_ALTERNATIVES = 1000


def is_glob(path: str) -> bool:
    return "*" in path or "?" in path


def literal_folder(pattern: str) -> str:
    """The folder that holds every match, with a trailing `/`, or nothing for the root."""
    literal = re.split(r"[*?\[{]", pattern, maxsplit=1)[0]
    return literal[: literal.rfind("/") + 1]


@lru_cache(maxsize=4096)
def glob_matcher(pattern: str, *, extended: bool = False) -> Matcher:
    """Match whole paths against `*`, `?` and `**`. `extended` adds `[a-z]` and `{a,b}`, which are else literal."""
    patterns = _expand_braces(pattern) if extended else [pattern]
    alternatives = [(_longest_literal(each), _compile(each, extended)) for each in patterns]
    return lambda path: any(
        literal in path and _match_segments(segments, path.split("/")) for literal, segments in alternatives
    )


def covers(patterns: Iterable[str], path: str) -> bool:
    """Whether a config pattern names the path or a folder above it. One with no `/` matches at any depth."""
    return any(_covering_matcher(pattern)(path) for pattern in patterns)


@lru_cache(maxsize=1024)
def _covering_matcher(pattern: str) -> Matcher:
    trimmed = pattern.rstrip("/")
    rooted = trimmed.removeprefix("./").lstrip("/") if "/" in trimmed else f"**/{trimmed}"
    itself, below = glob_matcher(rooted, extended=True), glob_matcher(f"{rooted}/**", extended=True)
    return lambda path: itself(path) or below(path)


def _expand_braces(pattern: str) -> list[str]:
    if "{" not in pattern:
        return [pattern]
    import bracex

    try:
        return bracex.expand(pattern, limit=_MOST_ALTERNATIVES)
    except (bracex.ExpansionLimitException, RecursionError):
        return [pattern]


def _longest_literal(pattern: str) -> str:
    """Text that every match holds. Looking for it rules out most paths at once."""
    before_class, after_class = pattern.partition("[")[0], pattern.rpartition("]")[2]
    return max(re.split(r"[*?/\[]", f"{before_class}/{after_class}"), key=len)


def _compile(pattern: str, extended: bool) -> list[Matcher | None]:
    """One matcher for each segment; None stands for any number of segments."""
    segments: list[Matcher | None] = []
    for segment in pattern.split("/"):
        if segment.startswith("**"):
            segments.append(None)
        if segment != "**":
            literal_brackets = segment if extended else segment.replace("[", "[[]")
            segments.append(re.compile(fnmatch.translate(literal_brackets)).match)
        if segment.endswith("**") and segment != "**":
            segments.append(None)
    return [*segments, bool] if pattern.endswith("/**") else segments


def _match_segments(segments: list[Matcher | None], parts: list[str]) -> bool:
    consumed: Iterable[int] = [0]
    for segment in segments:
        if segment is None:
            consumed = range(min(consumed), len(parts) + 1)
        else:
            consumed = [count + 1 for count in consumed if count < len(parts) and segment(parts[count])]
        if not consumed:
            return False
    return len(parts) in consumed
