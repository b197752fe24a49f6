"""A name that the text places in a file, as in "`calc_tax()` in `tax.py`", and that has moved to another."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Match, Missing, contrary, possible, proof, proofs
from haive_lint.references.kinds.shared import FileDetails, PlaceInFile, file_of, place_in_file, stands_by_its_file
from haive_lint.symbols.declarations import seems_to_declare
from haive_lint.symbols.definitions import presence
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.words import has_word_anywhere, may_define
from haive_lint.syntax.edits import line_start
from haive_lint.syntax.markdown import Prose
from haive_lint.trees.tree import Tree

_NAME = regex(r"(?:\w++(?:\.|::))*+(?P<name>[A-Za-z_]\w{3,}+)(?:\(.*\))?")
_PATH = regex(r"[\w./@-]++")


def find(prose: Prose) -> Iterator[Reference]:
    """Find the names on each line that names just one source file."""
    for _, spans in groupby(prose.code_spans, lambda code: line_start(prose.text, code.span.start)):
        line = list(spans)
        paths = {code.text for code in line if _PATH.fullmatch(code.text) and language_of(code.text)}
        for code in line if len(paths) == 1 else ():
            if code.text not in paths and (name := _NAME.fullmatch(code.text)):
                yield Reference("placement", code.part(*name.span("name")), details=FileDetails(min(paths)))


def lookup(place: PlaceInFile, tree: Tree) -> Iterator[Match[None]]:
    """The matches that do not agree are the other files that declare the name. With none, it is a dead symbol."""
    name, path = place.text, file_of(place, tree)
    if path is None:
        return
    if tree.fact(has_word_anywhere, path, name):
        yield possible(path)
        if tree.fact(presence, path, name) == "defined":
            yield proof(path)
    homes = tree.search(may_define, seems_to_declare, (name,), name)
    yield from (contrary(other) for other, _ in homes if other != path and language_of(other))


def describe(
    claim: Claim[PlaceInFile], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context
) -> Missing | None:
    name, path = claim.query.text, proofs(then)[0].path
    # One that was declared there already is another of that name.
    homes = [match.path for match in now if match not in then and context.sources.defines(match.path, name)]
    is_there = file_of(claim.query, context.tree) == path
    return (
        Missing(f"`{name}` is no longer in {path}, but in {homes[0]}", (path, homes[0])) if homes and is_there else None
    )


KIND = Kind(
    names=("placement",), find=find, query=place_in_file, lookup=lookup, describe=describe, stands_at=stands_by_its_file
)
