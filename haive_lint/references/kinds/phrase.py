"""Marked names of several words: flags, dependencies, packages, modules, config keys and strings."""

import posixpath
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import matched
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
from haive_lint.references.kinds.shared import (
    STRING_OR_KEY,
    follow_word,
    is_own_program,
)
from haive_lint.repo.paths import name_key
from haive_lint.symbols.names import spellings_of
from haive_lint.symbols.roles import is_product
from haive_lint.symbols.words import has_match, has_name, is_code, parts_of
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.shell import commands_in
from haive_lint.trees.tree import Tree

_FLAG = regex(r"(?<![\w-])--[a-z][a-z0-9]{2,}+(?:-[a-z0-9]++)*+(?![\w*-])")
# A part that is a number marks a version of something from outside, such as a model.
_JOINED = regex(r"[a-z][a-z0-9]*+(?:-[a-z][a-z0-9]*+)++|@[a-z][\w-]*+(?:/[\w-]++)++")
_IMPORTED = regex(r"""(?:from|import|require\()\s*+["'](@[a-z][\w-]*+(?:/[\w-]++)++)["']""")


class PhraseDetails(NamedTuple):
    program: str = ""
    """The program that it is a flag of."""


class Phrase(NamedTuple):
    text: str
    program: str


def find(prose: Prose) -> Iterator[Reference]:
    for code in prose.code_spans:
        if name := _JOINED.fullmatch(code.text) or _FLAG.match(code.text):
            yield Reference("phrase", code.part(*name.span()))
    for command in commands_in(prose):
        for word in command.words[1:]:
            if flag := _FLAG.search(word.text):
                yield Reference("phrase", word.part(*flag.span()), details=PhraseDetails(last_name(command.program)))
    for block in (each.content for each in prose.code_blocks):
        yield from (
            Reference("phrase", matched(each, 1)) for each in _IMPORTED.finditer(prose.text, block.start, block.end)
        )


def query(reference: Reference, note: Note, path: str) -> Phrase:
    return Phrase(reference.value.text, as_record(PhraseDetails, reference.details).program)


def lookup(phrase: Phrase, tree: Tree) -> Iterator[Match[None]]:
    text = phrase.text
    # A flag of another program is none of this repository's, though a script here may have passed it.
    if phrase.program and not is_own_program(phrase.program, tree):
        return
    for path, _ in tree.search(is_code, has_name, parts_of(text), text):
        yield possible(path)
        if is_product(path) and tree.fact(has_match, path, STRING_OR_KEY, text):
            yield proof(path)
    # A flag or a key may be made from a name in code, and a plain name may be a file's.
    for spelling in sorted(spellings_of(text)):
        yield from map(possible, islice(tree.holders(is_code, spelling), 1))
    yield possible("") if _names_a_file(text, tree) else MISSING


def describe(
    claim: Claim[Phrase], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context
) -> Missing:
    path = proofs(then)[0].path
    return Missing(f"`{claim.query.text}` is no longer in {path}, or in any other code", (path,))


def _names_a_file(text: str, tree: Tree) -> bool:
    """Of a scoped package, only what follows its name is a path."""
    path = "/".join(text.split("/")[2:]) if text.startswith("@") else text
    namesakes = tree.named_like(name_key(path)) if path else ()
    return any(posixpath.dirname(f"/{each}").endswith(posixpath.dirname(path)) for each in namesakes)


KIND = Kind(
    names=("phrase",),
    find=find,
    query=query,
    lookup=lookup,
    searches_old_code=True,
    describe=describe,
    follow=follow_word,
    joining="_-/",
)
