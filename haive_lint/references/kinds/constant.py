"""The value of a constant, as in "`MAX_RETRIES` (3)" or `TIMEOUT = 30`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, matched
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Match, Missing, contrary, proof, proofs
from haive_lint.symbols.declarations import (
    literal_value,
)
from haive_lint.symbols.roles import is_source
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.sentences import REACH
from haive_lint.trees.tree import Tree

_NAME = r"(?P<name>[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++|[A-Z]{4,}+|(?:[dD]efault|[mM]ax|[mM]in)[A-Z_]\w++)"
_STATED = regex(
    rf"`(?:\w++(?:\.|::))?{_NAME}"
    r"(?:`[*]*+(?:[\s,:=(|—–-]|is |of |currently |defaults? (?:to |is )?|set to |default: ){1,6}| ?= ?)"
    r"""[`*]*+["']?(?P<value>\d[\d_,]*\d(?:\.\d++)?|\d(?:\.\d++)?|(?<=["'`])[\w./@:-]++(?=["'`]))(?![\w-]*+[/-]\d)"""
)


class Constant(NamedTuple):
    name: str
    stated: str


def find(prose: Prose) -> Iterator[Reference]:
    for block in prose.blocks:
        for stated in _STATED.finditer(prose.text, block.start, block.end):
            yield Reference("constant", matched(stated, "value"), details=Constant(stated["name"], stated["value"]))


def lookup(constant: Constant, tree: Tree) -> Iterator[Match[str]]:
    for path, literal in tree.search(is_source, literal_value, (constant.name,), constant.name):
        yield proof(path) if values_agree(constant.stated, _plain(literal)) else contrary(path, _plain(literal))


def describe(
    claim: Claim[Constant], then: Sequence[Match[str]], now: Sequence[Match[str]], context: Context
) -> Missing:
    (name, stated), path = claim.query, proofs(then)[0].path
    today = next((match for match in now if match.path == path), now[0])
    complaint = f"this says `{name}` is {stated}, but in {today.path} it is now {today.value}"
    return Missing(complaint, (today.path,), evidence=f"it was {stated}", successor=today.value or "")


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    return as_record(Constant, reference.details).name in text[max(span.start - REACH, 0) : span.start]


def values_agree(stated: str, value: str) -> bool:
    """A number may be spelt in several ways, as 0.5 and 0.50 are."""
    try:
        return float(_plain(stated)) == float(value)
    except ValueError:
        return value in (stated, _plain(stated))


def _plain(literal: str) -> str:
    return re.sub("[_,]", "", literal).removesuffix(".0") if literal[0].isdigit() else literal.strip("\"'")


KIND = Kind(
    names=("constant",),
    rule="stale-fact",
    find=find,
    query=lambda reference, note, path: as_record(Constant, reference.details),
    lookup=lookup,
    describe=describe,
    joining="",
    stands_at=stands_at,
)
