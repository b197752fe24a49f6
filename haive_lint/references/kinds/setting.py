"""The value of a key in a file that the same sentence names, as in "`pyproject.toml` sets `fail_under = 92`"."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, matched
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Match, Missing, contrary, possible, proof, proofs
from haive_lint.references.kinds import constant
from haive_lint.references.kinds.shared import FileDetails, PlaceInFile, file_of, place_in_file
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.settings import values_of_key
from haive_lint.symbols.words import is_code
from haive_lint.syntax.edits import line_end, line_start
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.path_words import paths_with_places
from haive_lint.syntax.sentences import REACH, words_after, words_before
from haive_lint.trees.tree import Tree

_STATED = regex(
    r"""`(?:\[[\w.-]++\] )?"?(?:[\w-]++\.)*+(?P<key>[A-Za-z_][\w-]*+)"?(?: ?= ?|: |`(?: ?[=:] | \(| is | to )`?)"""
    r"""(?P<quote>["']?)(?P<value>(?<=["'])[^"'`\n]++|(?<=`)[\w./@:+-]++|\d++(?:\.\d++)*+|[\w./@:+-]++(?=`))"""
    r"(?P=quote)(?=[`),;]|\.?(?:\s|\Z))"
)
_LITERAL = regex(r"(?i)[\d._]++|true|false")


class SettingDetails(NamedTuple):
    file: str
    key: str


class Setting(NamedTuple):
    stated: PlaceInFile
    key: str


def find(prose: Prose) -> Iterator[Reference]:
    text = prose.text
    stated = [each for block in prose.blocks for each in _STATED.finditer(text, block.start, block.end)]
    paths = (path.value for path, _ in (paths_with_places(prose) if stated else ()))
    files = sorted((path for path in paths if is_code(path.text) and path.text[-1] != "/"), key=lambda each: each.span)
    constants = {each.value.span for each in constant.find(prose)} if stated else set()
    for each in stated:
        value, whole = matched(each, "value"), Span(*each.span())
        start, end = whole.start - len(words_before(text, whole)), whole.end + len(words_after(text, whole))
        if text.startswith("|", line_start(text, whole.start)):
            start, end = line_start(text, whole.start), line_end(text, whole.end)
        first, last = (bisect_left(files, at, key=lambda file: file.span.start) for at in (start, end))
        named = [file for file in files[first:last] if not file.span.overlaps(whole)]
        file = min(named, key=lambda file: abs(file.span.start - whole.start), default=None)
        if file and not (language_of(file.text) and value.span in constants):
            yield Reference("setting", value, details=SettingDetails(file.text, each["key"]))


def query(reference: Reference, note: Note, path: str) -> Setting:
    file, key = as_record(SettingDetails, reference.details)
    return Setting(place_in_file(replace(reference, details=FileDetails(file)), note, path), key)


def lookup(setting: Setting, tree: Tree) -> Iterator[Match[str]]:
    if path := file_of(setting.stated, tree):
        for value in tree.fact(values_of_key, path, setting.key) or ():
            if value is None:
                yield possible(path)
            elif constant.values_agree(setting.stated.text.lower(), value.lower()):
                yield proof(path)
            else:
                yield contrary(path, value)


def describe(
    claim: Claim[Setting], then: Sequence[Match[str]], now: Sequence[Match[str]], context: Context
) -> Missing | None:
    stated, path, key = claim.value.text, now[0].path, claim.query.key
    # A key may stand in several tables. The values that it had elsewhere are not this one's successors.
    new = [each.value or "" for each in now if contrary(then[0].path, each.value) not in then]
    is_literal = len(new) == 1 and bool(_LITERAL.fullmatch(new[0]))
    # In code, a number that gives way to a word has only been given a name.
    if not new or (language_of(path) and _LITERAL.fullmatch(stated) and not any(map(_LITERAL.fullmatch, new))):
        return None
    may_be_secret = path in context.store.documents or last_name(path).startswith(".env")
    successor = new[0] if is_literal or (len(new) == 1 and not may_be_secret) else ""
    complaint = f"this says `{key}` is {stated}, but in {path} it is now {successor or 'something else'}"
    return Missing(complaint, (path, proofs(then)[0].path), evidence=f"it was {stated}", successor=successor)


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    return as_record(SettingDetails, reference.details).key in text[max(span.start - REACH, 0) : span.start]


KIND = Kind(
    names=("setting",),
    rule="stale-fact",
    find=find,
    query=query,
    lookup=lookup,
    describe=describe,
    joining="",
    stands_at=stands_at,
)
