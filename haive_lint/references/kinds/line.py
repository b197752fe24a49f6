"""A line of a file that the text cites by its number, as in `src/tax.py:12`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.wording import nearest
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Loss, Match, Missing
from haive_lint.references.kinds.shared import FileDetails, PlaceInFile, file_of, place_in_file, stands_by_its_file
from haive_lint.references.verdict.blame import changed_trail
from haive_lint.symbols.declarations import lines_around
from haive_lint.symbols.languages import language_of
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.path_words import paths_with_places
from haive_lint.tracking.trail import Trail
from haive_lint.trees.tree import Tree

_LINE = regex(r"L?(\d++)")
_SHORTEST_TELLING_LINE = 12
_SAME_LINE = 0.8


class Cited(NamedTuple):
    line: str
    nearby: tuple[str, ...]


def find(prose: Prose) -> Iterator[Reference]:
    for path, place in paths_with_places(prose):
        if place and (line := _LINE.match(place.text)):
            yield Reference("line", place.part(*line.span(1)), details=FileDetails(path.value.text))


def lookup(place: PlaceInFile, tree: Tree) -> Iterator[Match[Cited]]:
    """A number says nothing of what should be there, so no line agrees by itself."""
    if (path := file_of(place, tree)) and (lines := tree.fact(lines_around, path, int(place.text))):
        yield Match(path, agrees=False, proves=len(lines[0]) >= _SHORTEST_TELLING_LINE, value=Cited(*lines))


def describe(
    claim: Claim[PlaceInFile], then: Sequence[Match[Cited]], now: Sequence[Match[Cited]], context: Context
) -> Missing | None:
    path, number, before, after = now[0].path, claim.query.text, then[0].value, now[0].value
    assert before and after
    # A reader finds code that has only slipped a few lines.
    if before.line in after.nearby or nearest(before.line, after.nearby, _SAME_LINE):
        return None
    # A line of a note may be private, and one of a config may hold a secret.
    evidence = f"it was `{before.line[:80]}`" if language_of(path) else ""
    complaint = f"line {number} of {path} no longer holds the code that it did"
    return Missing(complaint, (path, then[0].path), evidence=evidence, subject=f"{path}:{number}")


def follow(loss: Loss[PlaceInFile], context: Context) -> Trail:
    text = context.sources.text(context.history.current_blob(loss.missing.paths[0])) or ""
    numbers = (
        [at for at, line in enumerate(text.split("\n"), 1) if loss.then[0].value.line == line.strip()]
        if loss.then[0].value
        else []
    )
    successor = str(numbers[0]) if len(numbers) == 1 else ""
    return changed_trail(replace(loss, missing=replace(loss.missing, successor=successor)), context)


KIND = Kind(
    names=("line",),
    find=find,
    query=place_in_file,
    lookup=lookup,
    describe=describe,
    follow=follow,
    stands_at=stands_by_its_file,
)
