"""The interface of a format, built in or not."""

from collections.abc import Callable, Container, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from haive_lint.model.note import Document, Note

MEGABYTE = 1024 * 1024


class Format(Struct, frozen=True, kw_only=True):
    name: str
    endings: tuple[str, ...]
    """How the lower-cased names of its files end. No other file is offered to `claims`."""
    claims: Callable[[str, Container[str]], bool]
    """Whether a path could be one of its files, given every path in the snapshot."""
    read: Callable[[str, str], Document]
    """From a path and its decoded text. It must be pure, because its result is cached."""
    recognises: Callable[[str, str], bool] | None = None
    """For names that other tools use too: whether the text is this format's. The text may be cut or damaged."""
    could_start: Callable[[str, bytes], bool] | None = None
    """For a format that claims very many files: whether one that starts so is worth reading. The answer is cached."""
    owned: Callable[[Sequence[str], Callable[[str], str]], Container[str]] | None = None
    """For files known by the company they keep: which claimed paths are its own, given the start of any's text."""
    outline: Callable[[str], Note] | None = None
    """What the path alone says of a note. It stands in for a file that can't be read."""
    json_schema: Callable[[], dict[str, Any]] | None = None
    starter: Callable[[datetime], dict[str, str]] | None = None
    """The files of a new, valid store, by path, as of a moment. `init --format` writes them."""
    max_bytes: int = 2 * MEGABYTE
    catch_all: bool = False
    """It yields to any other format that takes the file, and takes the files that `include` adds."""
