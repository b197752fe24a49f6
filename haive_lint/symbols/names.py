"""How a symbol is spelt, in a note and in code."""

import re
from typing import NamedTuple

from haive_lint.model.regexes import regex

_SEPARATOR = regex(r"::|->|[.#\\]")
_NAME = r"[$#~@]?[\w$]++[?!=]?"
_QUALIFIED = regex(rf"(?P<names>{_NAME}(?:(?:::|->|[.#\\]){_NAME})*+)(?P<call>\(.*\))?")
_GO_RECEIVER = regex(r"\(\*?(\w+)\)(?=\.)")
_TYPE_PARAMETERS = regex(r"(?<=\w)<[\w', ]++>")
_ARGUMENTS = regex(r"[<\[][^<\[\]>]*+[>\]]")
_MARKS = "#:*&@`'\" "
_NO_CONTAINERS = frozenset(("prototype", "exports", "module", "this", "$this", "self", "window", "globalThis"))
_SUBWORD = regex(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_DEEPEST_NESTING = 5


class Symbol(NamedTuple):
    """A symbol as a note writes it. One that is not shaped like a name, such as `--force`, is all `name`."""

    text: str
    qualifiers: tuple[str, ...]
    name: str

    def renamed(self, name: str, qualifiers: tuple[str, ...]) -> str:
        """Another symbol, spelt as this one is."""
        start = self.text.rindex(self.name, 0, len(self.text.rpartition("(")[0]) if self.text.endswith(")") else None)
        lead, tail = self.text[:start], self.text[start + len(self.name) :]
        if qualifiers != self.qualifiers:
            separators = _SEPARATOR.findall(lead) or ["."]
            lead = separators[0].join(qualifiers) + separators[-1] if qualifiers else ""
        return lead + name + tail


def read_symbol(text: str) -> Symbol:
    text = text.strip()
    match = _QUALIFIED.fullmatch(_TYPE_PARAMETERS.sub("", _GO_RECEIVER.sub(r"\1", text)))
    parts = name_parts(match["names"]) if match else ()
    return Symbol(text, parts[:-1], parts[-1]) if parts else Symbol(text, (), text)


def name_parts(source: str) -> tuple[str, ...]:
    """`Cart<T>::total` as `Cart` and `total`."""
    if source.isidentifier():
        return (source,)
    for _ in range(_DEEPEST_NESTING):
        source = _ARGUMENTS.sub("", source)
    *containers, name = (part.strip(_MARKS) for part in _SEPARATOR.split(source))
    return (*(part for part in containers if part and part not in _NO_CONTAINERS), name) if name else ()


def has_word(text: str, word: str) -> bool:
    """Whether `word` stands in the text, and not merely as part of a longer name."""
    if not word or word not in text:
        return False
    escaped = re.escape(word)
    before = rf"(?<!\w{escaped})" if re.match(r"\w", word) else ""
    after = r"(?![\w$])" if re.match(r"\w", word[-1]) else ""
    return re.search(escaped + before + after, text) is not None


def subwords(name: str) -> frozenset[str]:
    return frozenset(part.lower() for part in _SUBWORD.findall(name))


def spellings_of(name: str) -> set[str]:
    """`dry-run` as code would spell it: `dry_run`, `dryRun`, `DryRun` and `DRY_RUN`."""
    parts = [part.lower() for part in _SUBWORD.findall(name)]
    if not parts:
        return set()
    snake, pascal = "_".join(parts), "".join(map(str.capitalize, parts))
    return {snake, snake.upper(), pascal, pascal[0].lower() + pascal[1:]}
