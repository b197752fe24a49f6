"""A dependency: one word in backticks or in bold, or joined words in a code block's comment."""

from collections.abc import Iterator, Sequence

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import matched
from haive_lint.references.context import Context
from haive_lint.references.kind import MISSING, Claim, Kind, Match, Missing, possible, proof, proofs
from haive_lint.references.kinds.shared import manifests_with
from haive_lint.symbols.words import has_name, is_code, parts_of
from haive_lint.syntax.markdown import Prose
from haive_lint.trees.tree import Tree

_MARKED = regex(r"(`|\*\*)(?P<name>[A-Za-z][A-Za-z0-9]{2,}+)\1")
_COMMENT = regex(r"(?<!\S)(?:#|//) .*+")
_JOINED = regex(r"(?<![\w./-])[a-z][a-z0-9]*+(?:-[a-z][a-z0-9]*+)++(?![\w/-]|\.\w)")


def find(prose: Prose) -> Iterator[Reference]:
    for block in prose.blocks:
        for marked in _MARKED.finditer(prose.text, block.start, block.end):
            yield Reference("dependency", matched(marked, "name"))
    for block in (each.content for each in prose.code_blocks):
        for comment in _COMMENT.finditer(prose.text, block.start, block.end):
            for name in _JOINED.finditer(prose.text, *comment.span()):
                yield Reference("dependency", matched(name))


def lookup(written: str, tree: Tree) -> Iterator[Match[None]]:
    for spelling in dict.fromkeys((written.lower(), written)):
        yield from (possible(path) for path, _ in tree.search(is_code, has_name, parts_of(spelling), spelling))
    yield from map(proof, manifests_with(written.lower(), tree))
    yield MISSING


def describe(claim: Claim[str], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context) -> Missing:
    path = proofs(then)[0].path
    return Missing(f"`{claim.query}` is no longer a dependency in {path}, or in any code", (path,))


KIND = Kind(
    names=("dependency",),
    find=find,
    query=lambda reference, note, path: reference.value.text,
    lookup=lookup,
    describe=describe,
    joining="_-/",
)
