"""A name that the text ties to a type or a module, as in `Cart.total` or `output::info`."""

from collections.abc import Iterator, Sequence
from itertools import chain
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
    rust_exports,
    seems_to_declare,
)
from haive_lint.symbols.definitions import definitions_named, path_words
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.roles import is_peripheral
from haive_lint.symbols.words import has_name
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
    for path in _in_module(member, tree) if is_in_module else _sources(tree, *member):
        yield possible(path)
        homes.append(path)
    for path in homes[:_MOST_FILES_PARSED]:
        containers = {container for _, container in tree.fact(definitions_named, path, member.name) or ()}
        if member.owner in containers or (is_in_module and "" in containers):
            yield proof(path)
    if is_in_module:
        used = _sources(tree, *member)
        yield from (possible(path) for path in used if tree.fact(has_name, path, f"{member.owner}::{member.name}"))
        yield MISSING
    # A type that is gone is reported as a symbol.
    elif not homes and any(tree.holders(member.owner)):
        yield possible("") if _may_inherit(member, tree) else MISSING


def describe(
    claim: Claim[Member], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context
) -> Missing:
    path = proofs(then)[0].path
    return Missing(f"`{claim.query.owner}` in {path} no longer has `{claim.query.name}`", (path,))


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    owner = as_record(Member, reference.details).owner
    return text[max(span.start - len(owner) - len("::"), 0) : span.start].rstrip(".:#").endswith(owner)


def _sources(tree: Tree, *words: str) -> Iterator[str]:
    return (path for path in tree.holders(*words) if language_of(path) and not is_peripheral(path))


def _in_module(member: Member, tree: Tree) -> Iterator[str]:
    """Yield the files of a module that may export a name. Nearly all such names are Rust's."""
    own = (path for path in _sources(tree, member.name) if member.owner in path_words(path))
    tops = (path for ending in (f"{member.owner}.rs", f"{member.owner}/mod.rs") for path in tree.ending_in(ending))
    for path in chain(own, tops):
        if tree.fact(rust_exports if path.endswith(".rs") else seems_to_declare, path, member.name):
            yield path


def _may_inherit(member: Member, tree: Tree) -> bool:
    """Tell whether the owner's own file names another type that has such a member."""
    homes = [path for path in _sources(tree, member.owner) if tree.fact(seems_to_declare, path, member.owner)]
    others = list(_sources(tree, member.name))[:_MOST_FILES_PARSED] if homes else []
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
