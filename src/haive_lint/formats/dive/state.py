"""Reading `dynamic_state`, and the smallest edits that update it."""

import math
import re
from collections import abc
from typing import Any

from haive_lint.errors import UsageError
from haive_lint.formats.dive.frontmatter import FENCE
from haive_lint.formats.dive.keys import winning_entry
from haive_lint.formats.dive.values import is_empty, json_of
from haive_lint.formats.edits import line_end, line_start, newline_of, spell
from haive_lint.formats.header import Header, find_header
from haive_lint.formats.scalars import pyyaml_meaning
from haive_lint.formats.tree import MAX_DEPTH, Entry, Mapping, Scalar
from haive_lint.formats.yaml import YamlError, parse_yaml
from haive_lint.model.fix import Edit, spliced
from haive_lint.model.text import Lines, Span, Style

_KEY = "dynamic_state"
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def state_of(path: str, text: str) -> dict[str, Any]:
    entry = winning_entry(_parse(path, text)[1], _KEY)
    state = {} if entry is None or is_empty(entry.value) else json_of(entry.value)
    if not isinstance(state, dict):
        raise UsageError(f"`{_KEY}` in {path} is not a map; `haive-lint check` shows where")
    return state


def with_state(path: str, text: str, updates: abc.Mapping[str, object]) -> str:
    """Each edit is read back, so that an alias or an odd layout ends in an error and not in a damaged file."""
    state = state_of(path, text)
    for key, value in updates.items():
        spelt = _source({key: value}, "flow")
        if key in state and spelt == _source({key: state[key]}, "flow", checked=False):
            continue
        header, root = _parse(path, text)
        state[key] = value
        expected = _summary(root, state)
        text = spliced(text, [_edit(path, text, header, root, key, value)])
        try:
            is_sound = _summary(_parse(path, text)[1], state_of(path, text)) == expected
        except UsageError:
            is_sound = False
        if not is_sound:
            raise UsageError(f"`{key}` can't be set in {path} without harm to the rest of the header")
    return text


def _parse(path: str, text: str) -> tuple[Header, Mapping]:
    header = find_header(text)
    if header is None or header.closing is None:
        raise UsageError(f"{path} has no header between two `---` lines")
    try:
        root = parse_yaml(text, header.content, pyyaml_meaning)
    except YamlError as error:
        line = Lines(text).position(error.offsets[0]).line
        raise UsageError(f"the header of {path} is not valid YAML, on line {line}: {error}") from error
    if not isinstance(root, Mapping):
        raise UsageError(f"the header of {path} holds no keys")
    return header, root


def _summary(root: Mapping, state: dict[str, Any]) -> str:
    """All that the header says, spelt out, since Python takes `1` and `True` for equal."""
    own = winning_entry(root, _KEY)
    others = {entry.key.text: json_of(entry.value) for entry in root.entries if entry is not own}
    return _source([others, state], "flow", checked=False)


def _edit(path: str, text: str, header: Header, root: Mapping, key: str, value: object) -> Edit:
    holder = winning_entry(root, _KEY)
    if holder is None and root.flow:
        return _appended(path, text, root, _KEY, {key: value})
    if holder is None:
        indent, newline = _indent(text, root), newline_of(text)
        lines = f"{indent}{_KEY}:{newline}{indent}  {_pair(key, value, 'plain')}{newline}"
        return Edit(path, Span(header.content.end, header.content.end), lines)
    state = holder.value
    if isinstance(state, Mapping) and state.entries:
        entry = state.entry(key)
        return _replaced(path, text, entry, value, state.flow) if entry else _appended(path, text, state, key, value)
    if root.flow:
        return _replaced(path, text, holder, {key: value}, in_flow=True)
    end = line_end(text, state.span.end)
    below = f"{newline_of(text)}{_indent(text, root)}  {_pair(key, value, 'plain')}"
    return Edit(path, Span(holder.key.span.end, end), f":{text[state.span.end : end]}{below}")


def _replaced(path: str, text: str, entry: Entry, value: object, in_flow: bool) -> Edit:
    old = entry.value
    bare: Style = "flow" if in_flow else "plain"
    is_beside_key = old.span.start < line_end(text, entry.key.span.end) and old.span.start < old.span.end
    if is_beside_key:
        keeps_quotes = isinstance(old, Scalar) and old.style in ("single", "double") and isinstance(value, str)
        return Edit(path, old.span, _source(value, old.style if isinstance(old, Scalar) and keeps_quotes else bare))
    end = line_end(text, entry.key.span.end)
    remark = re.search(r"\s#.*", text[entry.key.span.end : end]) if old.span.end > end else None
    return Edit(path, Span(entry.key.span.end, old.span.end), f": {_source(value, bare)}{remark[0] if remark else ''}")


def _appended(path: str, text: str, mapping: Mapping, key: str, value: object) -> Edit:
    if mapping.flow:
        end = text.rindex("}", 0, mapping.span.end) if not mapping.entries else mapping.entries[-1].value.span.end
        return Edit(path, Span(end, end), f"{', ' * bool(mapping.entries)}{_pair(key, value, 'flow')}")
    end = line_end(text, mapping.span.end)
    return Edit(path, Span(end, end), f"{newline_of(text)}{_indent(text, mapping)}{_pair(key, value, 'plain')}")


def _indent(text: str, mapping: Mapping) -> str:
    start = mapping.entries[-1].key.span.start
    return " " * (start - line_start(text, start))


def _pair(key: str, value: object, style: Style) -> str:
    return f"{_source(key, style)}: {_source(value, style)}"


def _source(value: object, style: Style, *, checked: bool = True, depth: int = 0) -> str:
    """A value on one line, as PyYAML reads it back. `checked` refuses what Dive could not."""

    def inner(item: object) -> str:
        return _source(item, "flow", checked=checked, depth=depth + 1)

    if depth > MAX_DEPTH + 2:
        raise UsageError(f"the state nests deeper than the limit of {MAX_DEPTH} levels")
    if isinstance(value, str):
        if checked and FENCE in value:
            raise UsageError(f"Dive ends the header at any `---`, so the state can't hold {value!r}")
        return _string(value, style)
    if value is None or isinstance(value, int):
        return "null" if value is None else str(value).lower()
    if isinstance(value, float) and (math.isfinite(value) or not checked):
        return repr(value) if "." in repr(value) else repr(value).replace("e", ".0e")
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inner, value))}]"
    if isinstance(value, abc.Mapping) and all(isinstance(key, str) for key in value):
        return "{" + ", ".join(f"{inner(key)}: {inner(item)}" for key, item in value.items()) + "}"
    raise UsageError(f"the state holds only JSON values with string keys, and not {value!r}")


def _string(text: str, style: Style) -> str:
    """JSON would write an emoji as two surrogates, which PyYAML does not join."""
    if text.isprintable():
        return spell(text, "single" if text[:1].isdigit() and style != "double" else style)
    escaped = (_ESCAPES.get(each) or (each if each.isprintable() else f"\\U{ord(each):08x}") for each in text)
    return f'"{"".join(escaped)}"'
