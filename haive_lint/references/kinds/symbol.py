"""Functions, types and constants. Prose seldom says where one is, so it is gone only when no code has the word."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from haive_lint.model.note import Note
from haive_lint.model.reference import Reference, as_record
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    MISSING,
    Claim,
    Kind,
    Loss,
    Match,
    Missing,
    Respelling,
    contrary,
    in_place,
    possible,
    proof,
    proofs,
)
from haive_lint.references.kinds.shared import STRING_OR_KEY, is_setting
from haive_lint.symbols.declarations import seems_to_declare, uses_name
from haive_lint.symbols.definitions import definitions_named, presence
from haive_lint.symbols.languages import has_no_grammar
from haive_lint.symbols.names import read_symbol, subwords
from haive_lint.symbols.roles import is_central, is_peripheral, is_product, is_vendored
from haive_lint.symbols.words import has_match, has_name, may_define
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.symbol_words import find_symbols
from haive_lint.tracking.trail import Place, Trail
from haive_lint.trees.tree import Tree

_DEFINED = (
    r"\b(?:class|data|def|defmacro|defmodule|defn|defp|defun|fn|fun|func|function|proc|struct|sub|type)"
    r"[ \t]++(?:\w+\.)*WORD\b"
)
_TABLE = r"CREATE TABLE (?:IF NOT EXISTS )?WORD\b"
_MOST_FILES_PARSED = 20
_MOST_DEFINITIONS_FOLLOWED = 3

Use = Literal["definition", "key", "lingering", "comment"]


class SymbolDetails(NamedTuple):
    roles: tuple[str, ...] = ()
    """What a plain word must have been, since it may be anyone's name for anything. Empty if any definition will do."""


class Symbol(NamedTuple):
    name: str
    roles: tuple[str, ...]
    is_in_a_block: bool
    may_be_a_key: bool


def find(prose: Prose) -> Iterator[Reference]:
    for each in find_symbols(prose):
        yield replace(each, details=SymbolDetails(roles)) if (roles := _roles_meant(each, prose.text)) else each


def query(reference: Reference, note: Note, path: str) -> Symbol:
    is_in_a_block = reference.form == "name"
    # A skill's side files often describe a service, whose keys outlive this code's use of them.
    may_be_a_key = not is_in_a_block and (note.skill_folder is None or note.path.endswith("SKILL.md"))
    return Symbol(reference.value.text, as_record(SymbolDetails, reference.details).roles, is_in_a_block, may_be_a_key)


def lookup(symbol: Symbol, tree: Tree) -> Iterator[Match[Use]]:
    name, users = symbol.name, []
    ways = ((is_central, uses_name), (is_peripheral, seems_to_declare))
    for path, _ in (each for is_wanted, derive in ways for each in tree.search(is_wanted, derive, (name,), name)):
        if is_central(path) or may_define(path):
            yield possible(path)
            users.append(path)
    yield from _proofs_in([path for path in users if not is_vendored(path)], symbol, tree)
    if not users:
        for is_wanted in (is_central, is_peripheral):
            for path, _ in islice(tree.search(is_wanted, has_name, (name,), name), 1):
                yield contrary(path, "lingering")
        for path in islice(tree.holders(has_no_grammar, name), 1):
            yield contrary(path, "comment")
    yield possible("") if is_setting(name, tree) else MISSING


def describe(
    claim: Claim[Symbol], then: Sequence[Match[Use]], now: Sequence[Match[Use]], context: Context
) -> Missing | None:
    name, paths = claim.query.name, tuple(match.path for match in then if match.value == "definition")
    if lingering := [match.path for match in now if match.value == "lingering"]:
        paths = tuple(path for path in paths if not is_peripheral(path))
        left = "tests" if all(map(is_peripheral, lingering)) else "tests or data files"
        return (
            Missing(f"`{name}` is no longer defined in {paths[0]}, and only {left} still name it", paths)
            if paths
            else None
        )
    # A setting that is commented out, as in `.env.example`, is still offered.
    if not paths and not any(match.value == "comment" for match in now):
        paths = (proofs(then)[0].path,)
    return Missing(f"`{name}` is no longer in {paths[0]}, or in any other code", paths) if paths else None


def follow(loss: Loss[Symbol], context: Context) -> Trail:
    assert loss.origin
    paths = loss.missing.paths[:_MOST_DEFINITIONS_FOLLOWED]
    trails = [context.tracker.follow_symbol(path, loss.value.text, loss.origin.commit, exact=True) for path in paths]
    doubt = next((trail.doubt for trail in trails if trail.candidates and trail.doubt), "")
    if paths != loss.missing.paths or not all(trail.candidates for trail in trails):
        doubt = f"several files defined `{loss.value.text}`, and not all renamed it"
    candidates = (each.doubted(doubt) for trail in trails for each in trail.candidates)
    return replace(trails[0], candidates=tuple(candidates))


def respell(loss: Loss[Symbol], place: Place, context: Context) -> Respelling:
    name = loss.value.text
    # `grep` may mean the program, though a function had that name.
    may_be_any_word = name.isalpha() and name.islower() and f"{name}(" not in context.text(loss.note.path)
    doubt = f"`{name}` may be a program or a plain word here" if may_be_any_word else ""
    return in_place(loss, read_symbol(place.symbol).name, doubt)


def _roles_meant(reference: Reference, text: str) -> tuple[str, ...]:
    name = reference.value.text
    # An example's own variables may share their names with any field.
    if reference.form == "name":
        return ("type", "function", "value") if name.isupper() else ("type", "function")
    is_plain = name.isalnum() and (name.istitle() or name.islower() or name.isupper())
    if not is_plain or text.startswith("(", reference.value.span.end):
        return ()
    if name.isupper():
        return ("type", "value")
    return ("type", "function") if name.islower() or text.endswith("<", 0, reference.value.span.start) else ("type",)


def _proofs_in(users: list[str], symbol: Symbol, tree: Tree) -> Iterator[Match[Use]]:
    name, parsed = symbol.name, users
    # Examples name much that was never ours, and parsing is slow.
    if len(users) > 1 or symbol.is_in_a_block:
        likely = [path for path in users if tree.fact(seems_to_declare, path, name)]
        parsed = likely if likely or symbol.is_in_a_block else users
    for path in parsed[:_MOST_FILES_PARSED]:
        if _defines(path, symbol, tree):
            yield proof(path, "definition")
    for path in filter(is_product, users[:_MOST_FILES_PARSED]) if len(subwords(name)) > 1 else ():
        if tree.fact(has_match, path, f"{_TABLE}|{STRING_OR_KEY}" if symbol.may_be_a_key else _TABLE, name):
            yield proof(path, "key")


def _defines(path: str, symbol: Symbol, tree: Tree) -> bool:
    found = tree.fact(presence, path, symbol.name)
    if found == "defined" and symbol.roles:
        return any(role in symbol.roles for role, _ in tree.fact(definitions_named, path, symbol.name) or ())
    return found == "defined" or (found == "unparsed" and bool(tree.fact(has_match, path, _DEFINED, symbol.name)))


KIND = Kind(
    names=("symbol",),
    find=find,
    query=query,
    lookup=lookup,
    searches_old_code=True,
    describe=describe,
    follow=follow,
    respell=respell,
)
