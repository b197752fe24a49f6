"""The one place that decides whether the fix of a lost reference is safe."""

import re
from collections.abc import Iterator
from typing import Any

from haive_lint.model.patterns import last_name
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.kind import Loss, Respelling
from haive_lint.references.lookups import Lookups
from haive_lint.references.verdict.cues import tells_of_the_past
from haive_lint.symbols.names import has_word
from haive_lint.syntax.fragments import heading_slugs
from haive_lint.tracking.trail import Place, Trail


def why_unsafe(loss: Loss[Any], trail: Trail, new: Respelling, place: Place, context: Context) -> str:
    """Return the empty string only if the move is certain and the words around the reference still hold."""
    return trail.doubt or new.doubt or next(_doubts(loss, new.text, place, context), "")


def also_names(words: str, other: str, own: str) -> bool:
    """Tell whether some words are like "use `new`, never `old`", which make no sense with `new` in both places."""
    name = other.removeprefix("./").rstrip("/")
    # An ordinary word counts only as code: "run `make lint` to check" may well become `make check`.
    whole = rf"(?<![\w/-]){re.escape(name)}" + (r"/?[`(]" if name.isalpha() else r"(?![/.]?[\w-])")
    if re.search(whole, re.sub(r"\./|\$\{?\w++\}?/", "", words)):
        return True
    return last_name(name) != last_name(own) and "." in last_name(name) and f"`{last_name(name)}`" in words


def _doubts(loss: Loss[Any], new: str, place: Place, context: Context) -> Iterator[str]:
    note, reference = loss.note, loss.reference
    if reference.kind == "id" or reference.value.span.start < note.body_start:
        return
    if not reference.declared and not note.instruction:
        yield "a memory's body may be telling history"
    text, passage = context.text(note.path), note.passage_at(loss.value.span.start)
    around = passage.span if passage else loss.value.span
    if also_names(around.of(text), new, loss.value.text):
        yield f"the text already names `{new}`, and may be telling the two apart"
    if not reference.declared and tells_of_the_past(text, loss.value.span):
        yield "the sentence may be telling history"
    if reference.kind in ("path", "address") and loss.origin:
        yield from _left_behind(loss, place.path, around, context)


def _left_behind(loss: Loss[Any], new: str, around: Span, context: Context) -> Iterator[str]:
    """A file may be split or edited as it moves, so what the text says is in it may not be in the new one."""
    assert loss.origin
    history, sources, old = context.history, context.sources, loss.missing.paths[0]
    if not (before := sources.text(history.blob(loss.origin.commit, old))):
        return
    after, lookups = sources.text(history.current_blob(new)) or "", context.shared(Lookups)
    for claim in (each for each in lookups.claims(loss.note) if around.overlaps(each.value.span)):
        name = claim.value.text
        # A name that no code has any more is a finding of its own, and did not go with another part.
        if claim.reference.kind == "symbol" and not lookups.now(claim).is_false:
            was_defined = sources.defines(old, name, loss.origin.commit)
            if (was_defined and not sources.defines(new, name)) or (
                has_word(before, name) and not has_word(after, name)
            ):
                yield f"the text also names `{name}`, which was in {old} and is not in {new}"
        elif claim.reference.kind == "line" and 0 < claim.value.span.start - loss.value.span.end <= len("#L"):
            lines = [text.split("\n")[int(name) - 1 : int(name)] for text in (before, after)]
            if list(map(str.strip, lines[0])) != list(map(str.strip, lines[1])):
                yield f"line {name} of {new} does not hold what the note cited"
    fragment = loss.value.text.partition("#")[2].lower()
    if fragment in heading_slugs(before) - heading_slugs(after):
        yield f"{new} has no heading for `#{fragment}`"
