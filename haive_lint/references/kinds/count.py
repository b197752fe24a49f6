"""A count of a folder's entries or of one sort of definition, as in "15 agents"."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haive_lint.model.patterns import joined, last_name
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, matched
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    Claim,
    Kind,
    Match,
    Missing,
    contrary,
    proof,
    proofs,
)
from haive_lint.references.kinds.shared import (
    is_incidental,
)
from haive_lint.symbols.declarations import (
    count_types,
)
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.roles import is_peripheral
from haive_lint.syntax.edits import line_start
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.sentences import REACH
from haive_lint.syntax.tree_drawings import is_tree
from haive_lint.trees.tree import Tree

_NUMBERS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_FEWEST = 3
_STATED = regex(
    r"(?<![\w.,#~/+<>≥–-])(?<!over )(?<!about )(?<!least )(?<!most )(?<!up to )"
    rf"(?P<number>\d{{1,3}}|(?i:{'|'.join(_NUMBERS)}))"
    r"\**+[ \xa0](?P<words>(?:[A-Za-z][\w-]*+ ){0,2}?[A-Za-z][\w-]{2,}s)\b"
)
_FOLDER_BEFORE = regex(r"([\w./@-]++)(?<=/)\W++(?:[A-Za-z]++\W++){0,4}\Z")
_FOLDER_AFTER = regex(r"(?: [a-z]+){0,2} (?:in|under|\()\s?`?([\w./@-]++)(?<=/)")
_A_TOTAL = regex(r"(?i)(?:\b(?:there are|has|have|includes?|contains?|ships|provides|currently)|^#++) \W*+\Z")
_A_FILE = regex(r"\w\.[a-z]{1,4}\b")
_FEWEST_UNTIED = 8
_UNITS = {"seconds", "minutes", "hours", "days", "weeks", "months", "times", "lines", "characters", "words"}
_MOST_FOLDERS = 5


class Count(NamedTuple):
    number: str
    noun: str
    folder: str
    """The folder that its line ties it to, if any. Else it is of the folders that are called as the things are."""


class Tally(NamedTuple):
    way: int
    """Which of the ways to count a folder gave it."""
    number: int


def find(prose: Prose) -> Iterator[Reference]:
    trees = (block.content for block in prose.code_blocks if is_tree(prose.text, block))
    for block in (*prose.blocks, *trees):
        for stated in _STATED.finditer(prose.text, block.start, block.end):
            noun, number = stated["words"].split()[-1].lower(), _number(stated["number"])
            before = prose.text[line_start(prose.text, stated.start()) : stated.start()][-REACH:]
            tie = _FOLDER_BEFORE.search(before) or _FOLDER_AFTER.match(prose.text, stated.end())
            # A small number agrees with some folder by chance.
            is_a_total = tie or _A_TOTAL.search(before) or (number >= _FEWEST_UNTIED and not _A_FILE.search(before))
            if is_a_total and number >= _FEWEST and noun not in _UNITS:
                folder = posixpath.normpath(f"/{tie[1]}").strip("/") if tie else ""
                yield Reference("count", matched(stated, "number"), details=Count(stated["number"], noun, folder))


def lookup(count: Count, tree: Tree) -> Iterator[Match[Tally]]:
    folders = [path for path in tree.ending_in(count.folder or count.noun) if tree.kind(path) == "folder"]
    folders = [path for path in folders if count.folder or not is_peripheral(f"{path}/")]
    for folder in folders if len(folders) <= _MOST_FOLDERS else ():
        for way, number in enumerate(_counts(count, folder, tree)):
            yield (proof if number == _number(count.number) else contrary)(folder, Tally(way, number))


def describe(
    claim: Claim[Count], then: Sequence[Match[Tally]], now: Sequence[Match[Tally]], context: Context
) -> Missing | None:
    written, noun, _ = claim.query
    ways = {(match.path, match.value.way) for match in proofs(then) if match.value}
    for folder, (way, number) in ((match.path, match.value) for match in now if match.value):
        if number and (folder, way) in ways:
            is_digits = written.isdigit() or not 0 <= number - _FEWEST < len(_NUMBERS)
            return Missing(
                f"this says {written} {noun}, but {folder}/ now has {number}",
                (folder,),
                evidence=f"it had {_number(written)}",
                successor=str(number) if is_digits else _NUMBERS[number - _FEWEST],
            )
    return None


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    stated = _STATED.match(text, span.start)
    return stated is not None and stated["words"].lower().endswith(as_record(Count, reference.details).noun)


def _number(written: str) -> int:
    return int(written) if written.isdigit() else _NUMBERS.index(written.lower()) + _FEWEST


def _counts(count: Count, folder: str, tree: Tree) -> Iterator[int]:
    """Count members, subfolders and files. In a folder that the text names, files at any depth and types count too."""
    entries = [each for each in tree.entries(folder) if not is_incidental(each, folder)]
    files = [each for each in entries if not each.endswith("/")]
    yield from (len(entries), len(entries) - len(files), len(files))
    if count.folder:
        yield sum(not is_incidental(last_name(path), folder) for path in tree.files(folder))
        suffix = count.noun[:-1].title()
        yield sum(tree.fact(count_types, joined(folder, name), suffix) or 0 for name in files if language_of(name))


KIND = Kind(
    names=("count",),
    rule="stale-fact",
    find=find,
    query=lambda reference, note, path: as_record(Count, reference.details),
    lookup=lookup,
    describe=describe,
    joining="",
    stands_at=stands_at,
)
