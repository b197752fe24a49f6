"""Bytes to text, in a way that can be undone byte for byte."""

import codecs

from msgspec import Struct

UTF8 = "utf-8"
WINDOWS = "cp1252"

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SNIFFED_BYTES = 64


class Decoded(Struct, frozen=True):
    text: str
    """With its BOM and its line ends."""
    encoding: str | None
    """None if no encoding fits, so that `text` has holes and must never be written back."""


def decode(data: bytes) -> Decoded:
    wide = _wide_encoding(data)
    for encoding in [wide] if wide else [UTF8, WINDOWS]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding != WINDOWS or not _is_partly_utf8(data):
            return Decoded(text, encoding)
    return Decoded(data.decode(wide or UTF8, errors="replace"), None)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:_SNIFFED_BYTES]
    for zeros, letters, encoding in ((start[1::2], start[::2], "utf-16-le"), (start[::2], start[1::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros) and 0 not in letters:
            return encoding
    return None


def _is_partly_utf8(data: bytes) -> bool:
    """Read as Windows-1252, the UTF-8 parts of a mixed file would turn into nonsense."""
    return not data.decode(UTF8, errors="ignore").isascii()
