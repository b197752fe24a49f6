"""The subcommands of a program that this repository builds, as `sync` is in `shop cloud sync`."""

from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from typing import NamedTuple

from haive_lint.model.patterns import last_name
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value
from haive_lint.references.context import Context
from haive_lint.references.kind import MISSING, Claim, Kind, Match, Missing, possible, proofs
from haive_lint.references.kinds.shared import is_own_program
from haive_lint.symbols.declarations import as_variant, command_groups
from haive_lint.symbols.names import spellings_of, subwords
from haive_lint.symbols.roles import is_about_commands, is_source
from haive_lint.symbols.words import has_match, is_code, parts_of
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.runners import RUNNERS
from haive_lint.syntax.shell import commands_in
from haive_lint.trees.tree import Tree

_WORD = regex(r"[a-z][a-z0-9]++(?:-[a-z0-9]++)*+")
_DEEPEST = 2
# A program may come to take its commands from a table, and a variant may lose the comment above it.
_AS_A_STRING, _AS_A_VARIANT = r"""["']WORD["']""", r"^ +WORD ?[{(,]"


class Subcommand(NamedTuple):
    program: str
    parent: str
    """The command that it follows, if any."""
    word: str


def find(prose: Prose) -> Iterator[Reference]:
    """Only the first use of each counts, since a command that is gone is one finding."""

    def is_command(word: Value) -> bool:
        return bool(_WORD.fullmatch(word.text)) and prose.text[word.span.start - 1] not in "'\""

    first: dict[Subcommand, Value] = {}
    for command in sorted(commands_in(prose), key=lambda each: each.words[0].span):
        words = takewhile(is_command, command.words[1 : _DEEPEST + 1]) if command.program not in RUNNERS else ()
        parent = ""
        for word in words:
            first.setdefault(Subcommand(last_name(command.program), parent, word.text), word)
            parent = word.text
    return (Reference("subcommand", word, details=subcommand) for subcommand, word in first.items())


def lookup(subcommand: Subcommand, tree: Tree) -> Iterator[Match[str]]:
    """A match's value is the group that declares the command. It is empty if the declaration names none."""
    program, parent, word = subcommand
    if not is_own_program(program, tree):
        return
    spellings, declared = sorted({parts_of(word)[0], *spellings_of(word)}), set[str]()
    # Any file may have taken the command over, but only a likely one is evidence that it was one.
    for is_wanted, spelling in product((is_about_commands, is_source), spellings):
        for path, groups in tree.search(is_wanted, command_groups, (spelling,), word):
            for group in () if path in declared else groups:
                yield Match(path, not group or parent in subwords(group), is_about_commands(path), group)
            declared.add(path)
    for pattern, spelling in () if declared else ((_AS_A_STRING, word), (_AS_A_VARIANT, as_variant(word))):
        found = tree.search(is_about_commands, has_match, parts_of(spelling), pattern, spelling)
        yield from (possible(path) for path, _ in found)
    yield MISSING


def describe(
    claim: Claim[Subcommand], then: Sequence[Match[str]], now: Sequence[Match[str]], context: Context
) -> Missing | None:
    (program, _, word), first = claim.query, proofs(then)[0]
    groups = {match.value for match in now if match.value}
    if not groups:
        return Missing(
            f"`{word}` is no longer a command of `{program}` in {first.path}, or in any other code", (first.path,)
        )
    # A group that is gone may only have been renamed.
    if (
        first.value
        and groups.isdisjoint(match.value for match in then)
        and any(context.tree.holders(is_code, first.value))
    ):
        complaint = f"`{word}` is no longer a command of `{first.value}` in {first.path}, but of `{min(groups)}`"
        return Missing(complaint, (first.path,))
    return None


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    program, parent, _ = as_record(Subcommand, reference.details)
    return text.endswith(f"{parent or program} ", 0, span.start)


KIND = Kind(
    names=("subcommand",),
    find=find,
    query=lambda reference, note, path: as_record(Subcommand, reference.details),
    lookup=lookup,
    searches_old_code=True,
    describe=describe,
    joining="_-/",
    stands_at=stands_at,
)
