"""The values that a file gives to a key, in TOML, JSON, YAML, INI, XML, a Makefile, a `.env` file or code."""

import re

from haive_lint.symbols.words import code_lines_with
from haive_lint.syntax.decoding import decode, legible

_SCALAR = r"""(?:"([^"\\$]*+)"|'([^'\\$]*+)'|([\w.+-][\w./@:+-]*+))[ \t]*+(?:[,;)}]|</|\Z)"""


def values_of_key(path: str, content: bytes, key: str) -> list[str | None]:
    """Return each distinct value without its quotes. None stands for one that is not a single number or string."""
    name = re.escape(key)
    setting = re.compile(rf"""(?:(?<![\w-]){name}["']?[ \t]*+(?:[:?]?=(?!=)|:)|<{name}>)[ \t]*+(?:{_SCALAR})?""")
    lines = (decode(line).rstrip() for line in code_lines_with(legible(content).encode(), key))
    found = (each for line in lines if not line.lstrip().startswith(("#", ";")) for each in setting.finditer(line))
    return list(dict.fromkeys(each[each.lastindex] if each.lastindex else None for each in found))
