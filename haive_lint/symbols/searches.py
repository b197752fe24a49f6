"""Running the pattern of a recorded search. It comes from a model or a repository, so RE2 runs it, in linear time."""

from functools import lru_cache
from itertools import islice
from typing import Any

from haive_lint.syntax.decoding import as_source

LARGEST_FILE = 1024 * 1024
LONGEST_PATTERN = 500
MOST_MATCHES = 1000


class PatternError(ValueError):
    """RE2 does not take a pattern."""


def matches_in(content: bytes, pattern: str) -> list[tuple[int, str]]:
    """Return the line and the text of each match. The text has single spaces, so that layout makes no difference."""
    if len(content) > LARGEST_FILE or b"\0" in content:
        return []
    source, found, line, done = as_source(content).encode(), [], 1, 0
    for match in islice(compiled(pattern).finditer(source), MOST_MATCHES + 1):
        line, done = line + source.count(b"\n", done, match.start()), match.start()
        found.append((line, " ".join(match[0].decode(errors="replace").split())))
    return found


@lru_cache(maxsize=256)
def compiled(pattern: str) -> Any:
    # Most hooks run no search.
    import re2

    if len(pattern) > LONGEST_PATTERN:
        raise PatternError(f"it is longer than {LONGEST_PATTERN} characters")
    options = re2.Options()
    options.log_errors, options.never_capture = False, True
    try:
        return re2.compile(f"(?m){pattern}".encode(errors="replace"), options)
    except re2.error as error:
        raise PatternError(error.args[0].decode(errors="replace").replace("(?m)", "", 1)) from error
