"""What differs between two versions of some code, name by name. Layout and moves make no difference."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from typing import Literal

from msgspec import Struct

from haive_lint.model.patterns import last_name
from haive_lint.symbols.changed_lines import Side, may_redefine, sides_of, tokens_of, values_in
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.outline import Definition
from haive_lint.symbols.shape import shapes
from haive_lint.symbols.sources import Sources
from haive_lint.symbols.words import folded, names_in, parts_in

Kind = Literal["signature", "definition", "removed", "value", "file", "use", "comment"]
"""Its definition differs, at the top or further in; the file has lost it; a line that sets or lists it differs.

The others are only hints: it is a changed file's name, or stands in a changed line of code, or in a changed comment.
"""
Blobs = Mapping[str, tuple[str, str]]
"""Paths, each with its blob before and after."""

_LARGEST_COMPARED = 400_000


class Alteration(Struct, frozen=True, array_like=True, gc=False):
    name: str
    """Folded."""
    kind: Kind
    path: str


class Difference(Struct, frozen=True):
    alterations: list[Alteration]
    parts: Counter[str]
    """The plain words in the changed lines and in their files' paths."""
    old_lines: list[str]
    """The code and comments that are no longer there, which is what a passage may still repeat."""


def difference(blobs: Blobs, sources: Sources) -> Difference:
    """Line by line, with no parsing. `changed_definitions` adds what that can't see."""
    sides = {path: _sides(sources, *pair) for path, pair in sorted(blobs.items())}
    moved = {line for old, _ in sides.values() for line in old.lines}
    moved &= {line for _, new in sides.values() for line in new.lines}
    kept = {name for _, new in sides.values() for name in new.names}
    found = Difference([], Counter(), [])
    for path, (old, new) in sides.items():
        lines, comments = (old.lines | new.lines) - moved, "\n".join(old.comments ^ new.comments)
        used = names_in("\n".join(lines))
        by_kind: dict[Kind, Iterable[str]] = {
            "removed": (used & old.names) - kept,
            "value": names_in("\n".join(values_in(lines))) if language_of(path) else used,
            "file": names_in(last_name(path).rsplit(".", 1)[0]) if lines or not all(blobs[path]) else (),
            "use": used,
            "comment": names_in(comments) - used,
        }
        found.alterations.extend(Alteration(name, kind, path) for kind, names in by_kind.items() for name in names)
        found.old_lines.extend((old.lines - moved) | (old.comments - new.comments))
        if lines or comments:
            found.parts.update(parts_in("\n".join((*lines, comments, path, path, path))))
    return found


def changed_definitions(path: str, old: str, new: str, wanted: Set[str], sources: Sources) -> list[Alteration]:
    """Of the `wanted` folded names, those that both blobs define, and differently."""
    old_text, new_text = _text(sources, old), _text(sources, new)
    if not (old_text and new_text and language_of(path) and may_redefine(old_text, new_text, wanted)):
        return []
    before = _definitions(sources, path, old)
    suspects = [each for each in before if folded(each.name) in wanted and not _is_kept(each, old_text, new_text)]
    after = _definitions(sources, path, new) if suspects else ()
    found = []
    for each in suspects:
        namesakes = [other for other in after if other.name == each.name]
        if each.role == "type" and (methods := _members(each, before)):
            # The passage is about the class, and not about the insides of each of its methods.
            if namesakes and all(_members(other, after) != methods for other in namesakes):
                found.append(Alteration(folded(each.name), "definition", path))
        elif namesakes and not {*shapes(sources, path, old, each.name)} <= {*shapes(sources, path, new, each.name)}:
            is_same_top = any(_top(other, new_text) == _top(each, old_text) for other in namesakes)
            found.append(Alteration(folded(each.name), "definition" if is_same_top else "signature", path))
    return found


def _sides(sources: Sources, old: str, new: str) -> tuple[Side, Side]:
    old_text, new_text = _text(sources, old), _text(sources, new)
    return sides_of("", "") if old_text is None or new_text is None else sides_of(old_text, new_text)


def _text(sources: Sources, blob: str) -> str | None:
    """None for what is not text, or so large that a tool must have written it."""
    text = sources.text(blob) if blob else ""
    return text if text is not None and len(text) <= _LARGEST_COMPARED else None


def _definitions(sources: Sources, path: str, blob: str) -> tuple[Definition, ...]:
    outline = sources.outline(path, blob)
    return outline.definitions if outline else ()


def _is_kept(definition: Definition, old_text: str, new_text: str) -> bool:
    """Whether the new text has it down to the start of the next line of text, so that nothing was added at its end."""
    following = old_text[definition.span.end :]
    gap = len(following) - len(following.lstrip())
    code = old_text[definition.span.start : definition.span.end + gap + 1]
    return code in new_text if following.strip() else new_text.endswith(code)


def _members(owner: Definition, definitions: Iterable[Definition]) -> set[str]:
    """The names in a type that has methods; for any other, none."""
    members = [each for each in definitions if each.containers[-1:] == (owner.name,)]
    return {each.name for each in members} if any(each.role == "function" for each in members) else set()


def _top(definition: Definition, text: str) -> str:
    """A function's signature, or the whole of anything else."""
    has_body = definition.role == "function" and definition.body_at > definition.name_at
    return tokens_of(text[definition.name_at : definition.body_at if has_body else definition.span.end])
