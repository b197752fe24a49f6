"""What a bare YAML scalar means."""

import re

from haive_lint.formats.dates import yaml_timestamp

_WORDS: dict[str, object] = {
    spelling: meaning
    for word, meaning in (("", None), ("~", None), ("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
OLD_BOOLEANS = {"yes": True, "on": True, "no": False, "off": False}
"""Booleans in YAML 1.1, strings since."""

_DECIMAL = re.compile(r"[-+]?(?:(?:0|[1-9][0-9_]*+)(?:\.[0-9_]*+)?|\.[0-9][0-9_]*+)(?:[eE][-+]?[0-9]++)?")
_OTHER_NUMBER = re.compile(
    r"[-+]?(?:0b[01_]++|0x[0-9a-fA-F_]++|0[0-7_]++|[1-9][0-9_]*+(?::[0-5]?[0-9])++|\.(?:inf|Inf|INF|nan|NaN|NAN))"
)


def js_yaml_meaning(text: str) -> object:
    """The type that js-yaml 3, which hAIve loads headers with, gives a bare scalar."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "0123456789+-." or text.endswith("_"):
        return text
    if _DECIMAL.fullmatch(text):
        number = float(text.replace("_", ""))
        return int(number) if number.is_integer() else number
    if _OTHER_NUMBER.fullmatch(text):
        # Only the type matters: no header holds a number in another base on purpose.
        return 1
    return yaml_timestamp(text) or text


def is_string_everywhere(text: str) -> bool:
    """Whether every YAML parser takes these bare characters for a string."""
    return isinstance(js_yaml_meaning(text), str) and text.lower() not in OLD_BOOLEANS and not text.isdigit()
