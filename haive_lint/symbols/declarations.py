"""What the lines of a file seem to declare, in any language and without parsing it."""

import re

from haive_lint.model.regexes import regex
from haive_lint.symbols.names import subwords
from haive_lint.symbols.words import code_lines_with, has_match, has_name
from haive_lint.syntax.decoding import as_source

# A line that starts with a declaring word, or with the name itself.
_DECLARING = regex(
    rb"(?:[ \t]*+(?:async|class|const|data|def\w*+|enum|export|fn|fun|func|function|interface|internal|macro_rules!|mod"
    rb"|module|private|proc|protected|pub|public|static|struct|sub|trait|type|val)\b[^\n={]{0,80}?(?<=[ \t.]))?\Z"
)
# What stands before its name where click, typer, argparse, commander, yargs, cobra, clap or a switch declares one.
_BEFORE_A_STRING = regex(
    r"""(?:(?:@(?P<group>\w++)\.)?(?:[cC]ommand|group|add_parser|Command::new)\(\s*+(?:name\s*+=\s*+)?"""
    r"""|(?:\bname\s*+[=:]|\bUse:|\bcase|\bcommand:|[aA]lias(?:es)?\W{1,12})\s*+)["'`]\Z"""
)
_BEFORE_A_FUNCTION = regex(r"@(?:(?P<group>\w++)\.)?(?:command|group)\(.*+\n(?:\s*+@.*+\n)*+\s*+(?:async )?def \Z")
_BEFORE_A_VARIANT = regex(r"(?P<group>)///.*+\n(?:\s*+#\[.*+\n)*+\s*+\Z")
_RUST_ITEMS = ("const ", "enum ", "fn ", "macro_rules! ", "mod ", "mut ", "static ", "struct ", "trait ", "type ")
_RUST_EXPORT = regex(r"pub\S* use [^;]*+")
_LITERAL = regex(r"""[^=\n]*+=\s*+(\d[\d_.]*+|"[^"\n]*+"|'[^'\n]*+')(?: as const)?[;,]?[ \t]*+(?:$|#|//)""", re.M)
_TYPE = regex(r"(?m)^(?:export |pub |public )?(?:class|struct|type) (\w++)")
_AS_DATA = r"""["']WORD["']|^\W*+(?:\w++\.)*+WORD\b"""
_NEAR_LINES = 5


def seems_to_declare(path: str, code: bytes, name: str) -> bool:
    wanted = name.encode()
    for line in code_lines_with(code, name):
        before, _, after = line.partition(wanted)
        if _DECLARING.match(before) and not (after[:1].isalnum() or after[:1] == b"_"):
            return True
    return False


def uses_name(path: str, code: bytes, name: str) -> bool:
    """A data file may speak of anything, so there a name of several words counts only as a whole string or key."""
    if path.endswith((".json", ".toml")) and not name.isupper() and len(subwords(name)) > 1:
        return has_match(path, code, _AS_DATA, name)
    return has_name(path, code, name)


def exports(path: str, code: bytes, name: str) -> bool:
    """Tell whether a file declares a name. A Rust file may also export it from another, or export a whole module."""
    if not path.endswith(".rs"):
        return seems_to_declare(path, code, name)
    text = as_source(code)
    is_declared = any(text.endswith(_RUST_ITEMS, 0, each.start()) for each in re.finditer(rf"{name}\b", text))
    return is_declared or any("*" in use or name in re.split(r"\W", use) for use in _RUST_EXPORT.findall(text))


def command_groups(path: str, code: bytes, word: str) -> tuple[str, ...]:
    """Return, for each declaration of a subcommand, the group that its decorator names or else the empty string."""
    text, groups = as_source(code), []
    ways = (
        (word, ('"', "'", "`"), _BEFORE_A_STRING, 80),
        (word.replace("-", "_"), ("def ",), _BEFORE_A_FUNCTION, 1000),
        (as_variant(word), ("  ",), _BEFORE_A_VARIANT, 300),
    )
    for spelling, signs, before, reach in ways:
        starts = (each.start() for each in re.finditer(rf"{spelling}(?![\w-])", text))
        found = (before.search(text, max(at - reach, 0), at) for at in starts if text.endswith(signs, 0, at))
        groups += [each["group"] or "" for each in found if each]
    return tuple(groups)


def as_variant(word: str) -> str:
    return word.title().replace("-", "")


def literal_value(path: str, code: bytes, name: str) -> str:
    """Return the one number or string that a file sets a constant to, as it is written, or else the empty string."""
    text = as_source(code)
    starts = (each for each in re.finditer(rf"{name}\b", text) if _opens_a_definition(text, each.start()))
    values = {value[1] for each in starts if (value := _LITERAL.match(text, each.end()))}
    return values.pop() if len(values) == 1 else ""


def count_types(path: str, code: bytes, suffix: str) -> int:
    """Count the top-level types whose names end in a suffix."""
    return sum(name.endswith(suffix) and name != suffix for name in _TYPE.findall(as_source(code)))


def lines_around(path: str, code: bytes, number: int) -> tuple[str, tuple[str, ...]]:
    """Return one line, and the few around it in which a reader would still find it."""
    lines = [line.strip() for line in as_source(code).split("\n", number + _NEAR_LINES)[: number + _NEAR_LINES]]
    return lines[number - 1] if 0 < number <= len(lines) else "", tuple(lines[max(number - 1 - _NEAR_LINES, 0) :])


def _opens_a_definition(text: str, at: int) -> bool:
    """Only modifiers and a type may stand before a name that is being defined."""
    return bool(re.fullmatch(r"[ \t]*+(?:[\w()<>\[\]]++ ++)*+", text[text.rfind("\n", 0, at) + 1 : at]))
