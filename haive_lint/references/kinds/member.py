"""A name that the text ties to a type or a module, as in `Cart.total` or `output::info`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, matched
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    MISSING,
    Claim,
    Kind,
    Match,
    Missing,
    possible,
    proof,
    proofs,
)
from haive_lint.symbols.declarations import (
    exports,
    seems_to_declare,
)
from haive_lint.symbols.definitions import definitions_named, path_words
from haive_lint.symbols.roles import is_source
from haive_lint.symbols.words import has_name, is_code
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.path_words import FILE_ENDING
from haive_lint.syntax.symbol_words import PROGRAMS
from haive_lint.trees.tree import Tree

_QUALIFIED = regex(r"(?<![\w/-])(?P<owner>[A-Z]\w++(?=[.#])|\w++(?=::))(?:[.#]|::)(?=(?P<name>[A-Za-z_]\w{2,}+))")
_MOST_FILES_PARSED = 10


class Member(NamedTuple):
    owner: str
    name: str


def find(prose: Prose) -> Iterator[Reference]:
    blocks = (block.content for block in prose.code_blocks if block.language in PROGRAMS)
    for code in (*(each.span for each in prose.code_spans), *blocks):
        for match in _QUALIFIED.finditer(prose.text, code.start, code.end):
            if not FILE_ENDING.search(f".{match['name']}"):
                yield Reference("member", matched(match, "name"), details=Member(match["owner"], match["name"]))


def lookup(member: Member, tree: Tree) -> Iterator[Match[None]]:
    is_in_module = member.owner.islower()
    homes = []
    for path in _in_module(member, tree) if is_in_module else tree.holders(is_source, *member):
        yield possible(path)
        homes.append(path)
    for path in homes[:_MOST_FILES_PARSED]:
        containers = {container for _, container in tree.fact(definitions_named, path, member.name) or ()}
        if member.owner in containers or (is_in_module and "" in containers):
            yield proof(path)
    if is_in_module:
        used = tree.search(is_source, has_name, tuple(member), f"{member.owner}::{member.name}")
        yield from (possible(path) for path, _ in used)
        yield MISSING
    # A type that is gone is reported as a symbol.
    elif not homes and any(tree.holders(is_code, member.owner)):
        yield possible("") if _may_inherit(member, tree) else MISSING


def describe(
    claim: Claim[Member], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context
) -> Missing:
    path = proofs(then)[0].path
    return Missing(f"`{claim.query.owner}` in {path} no longer has `{claim.query.name}`", (path,))


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    owner = as_record(Member, reference.details).owner
    return text[max(span.start - len(owner) - len("::"), 0) : span.start].rstrip(".:#").endswith(owner)


def _in_module(member: Member, tree: Tree) -> Iterator[str]:
    """Yield the files of a module that may export a name. Nearly all such names are Rust's."""
    tops = (path for ending in (f"{member.owner}.rs", f"{member.owner}/mod.rs") for path in tree.ending_in(ending))
    yield from (path for path in tops if tree.fact(exports, path, member.name))
    exporters = tree.search(is_source, exports, (member.name,), member.name)
    yield from (path for path, _ in exporters if member.owner in path_words(path))


def _may_inherit(member: Member, tree: Tree) -> bool:
    """Tell whether the owner's own file names another type that has such a member."""
    homes = [path for path, _ in tree.search(is_source, seems_to_declare, (member.owner,), member.owner)]
    others = list(tree.holders(is_source, member.name))[:_MOST_FILES_PARSED] if homes else []
    types = {container for path in others for _, container in tree.fact(definitions_named, path, member.name) or ()}
    return any(tree.has_words(home, each) for home in homes for each in sorted(types - {""}))


KIND = Kind(
    names=("member",),
    find=find,
    query=lambda reference, note, path: as_record(Member, reference.details),
    lookup=lookup,
    searches_old_code=True,
    describe=describe,
    stands_at=stands_at,
)
