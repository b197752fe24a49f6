"""The lines of the evidence file. Each holds one statement that a reader judged, and never any text of the code."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from haive_lint.model.text import Lines, Span

FILE = ".haive-lint-evidence.jsonl"
VERSION = 1


class Search(Struct, frozen=True, omit_defaults=True):
    paths: str
    """A file, a folder or a glob, from the root."""
    pattern: str = ""
    """In RE2's syntax. Without one, the search matches the paths themselves."""
    absent: bool = False
    count: int | None = None
    """If it is given, a text that matches twice counts twice."""
    found: int = 0
    """How many different texts it matched."""
    digest: str = ""


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The lines are sorted, so the order of these fields keeps those of one passage together."""

    version: int
    path: str
    under: str = ""
    """The last heading above the statement."""
    quote: str = ""
    """With single spaces. It is empty in a line that only says that a passage was read."""
    sentence: str = ""
    """The digest of the sentence in which the quote starts."""
    verdict: Literal["true", "unknown"]
    date: Annotated[datetime, Meta(tz=True)]
    evidence: tuple[Search, ...] = ()
    read: str = ""
    """The digests of all the sentences that were read with it, with spaces between."""


class Damage(Struct, frozen=True):
    """A line that is no entry. It is kept as it is."""

    number: int
    span: Span
    text: str
    cause: str


class _Versioned(Struct):
    version: int


def read_entries(text: str) -> Iterator[Entry | Damage]:
    lines = Lines(text)
    for number in range(1, len(lines) + 1):
        if (line := lines.span(number).of(text)).strip():
            try:
                yield _entry(line)
            except (DecodeError, RecursionError) as error:
                yield Damage(number, lines.span(number), line, str(error))


def render_entries(entries: Iterable[Entry | Damage], newline: str = "\n") -> bytes:
    lines = {each.text if isinstance(each, Damage) else json.encode(each).decode() for each in entries}
    return "".join(line + newline for line in sorted(lines)).encode()


def _entry(line: str) -> Entry:
    if (version := json.decode(line, type=_Versioned).version) != VERSION:
        raise DecodeError(f"it has the format version {version}, which needs a newer haive-lint")
    entry = json.decode(line, type=Entry)
    return replace(entry, quote=" ".join(entry.quote.split()))
