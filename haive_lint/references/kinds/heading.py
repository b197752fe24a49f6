"""A link's fragment, which leads to a heading of a Markdown file."""

from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from haive_lint.model.reference import Reference
from haive_lint.model.wording import nearest
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Match, Missing, contrary, proof
from haive_lint.references.kinds.shared import FileDetails, PlaceInFile, file_of, place_in_file, stands_by_its_file
from haive_lint.symbols.headings import fragments, public_fragments
from haive_lint.syntax.markdown import Prose
from haive_lint.trees.tree import Tree


def find(prose: Prose) -> Iterator[Reference]:
    for link in prose.destinations:
        file, _, fragment = link.text.partition("#")
        if fragment and ":" not in file and (not file or file.endswith((".md", ".mdx", ".mdc"))):
            yield Reference("heading", link.part(len(file) + 1, len(link.text)), details=FileDetails(unquote(file)))


def lookup(place: PlaceInFile, tree: Tree) -> Iterator[Match[frozenset[str]]]:
    """A match's value is the file's fragments, of which a new one may be the heading's successor."""
    if (path := file_of(place, tree, by_name=False)) and (found := tree.fact(fragments, path)) is not None:
        is_there = unquote(place.text).lower() in found
        yield proof(path, found) if is_there else contrary(path, tree.fact(public_fragments, path))


def describe(
    claim: Claim[PlaceInFile],
    then: Sequence[Match[frozenset[str]]],
    now: Sequence[Match[frozenset[str]]],
    context: Context,
) -> Missing:
    path, fragment = now[0].path, claim.query.text
    successor = nearest(fragment, set(now[0].value or ()).difference(then[0].value or ())) or ""
    return Missing(f"{path} no longer has the heading `#{fragment}`", (path,), successor=successor)


KIND = Kind(
    names=("heading",), find=find, query=place_in_file, lookup=lookup, describe=describe, stands_at=stands_by_its_file
)
