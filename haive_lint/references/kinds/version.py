"""The version of a language, a tool or a dependency, as in "Go 1.24" or "React 18"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, matched
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Match, Missing, contrary, possible, proof, proofs
from haive_lint.references.kinds.shared import asked_of_scope, own_manifests, versions_agree, versions_asked
from haive_lint.references.paths.places import base_at
from haive_lint.symbols.projects import GO_TOOLCHAIN
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.sentences import REACH
from haive_lint.trees.tree import Tree

_STATED = regex(
    r"(?<![\w@/.-])(?P<tool>[A-Za-z@][\w@/-]*+(?:\.js)?)[`*]*+(?: CSS)?(?: version)?:?[`*]*+"
    r"(?:@|[ \xa0]\(?(?:>=|≥|\^)? ?[`*]*+v?)"
    r"(?P<version>\d++(?:\.\d++){0,2}+)(?![\w%]|[.,/–-]\d| ?[-–] ?\d| (?:or|to|and|through) \d)"
)
_BOUND = regex(r"`?,? ?`?< ?(\d++(?:\.\d++)*+)")
_PACKAGES = {"tailwind": "tailwindcss", "nodejs": "node", "golang": "go", "msrv": "rust", "nextjs": "next"}


class VersionDetails(NamedTuple):
    tool: str
    is_upper_bound: bool


class Version(NamedTuple):
    stated: str
    tool: str
    is_upper_bound: bool
    base: str


def find(prose: Prose) -> Iterator[Reference]:
    for block in prose.blocks:
        for stated in _STATED.finditer(prose.text, block.start, block.end):
            written = stated["tool"].lower().removesuffix(".js")
            tool = _PACKAGES.get(written, written)
            yield Reference("version", matched(stated, "version"), details=VersionDetails(tool, is_upper_bound=False))
            if bound := _BOUND.match(prose.text, stated.end()):
                yield Reference("version", matched(bound, 1), details=VersionDetails(tool, is_upper_bound=True))


def query(reference: Reference, note: Note, path: str) -> Version:
    return Version(reference.value.text, *as_record(VersionDetails, reference.details), base_at(path, note))


def lookup(version: Version, tree: Tree) -> Iterator[Match[str]]:
    """A match's value is the version that a manifest asks for, or None if the manifest can't be parsed."""
    said = versions_asked(version.tool, tree)
    if not own_manifests(said):
        said |= asked_of_scope(version.tool, version.stated, tree)
    paths = own_manifests(said)
    # A package's own note does not speak of its siblings.
    own = [path for path in paths if version.base and path == version.base + last_name(path)]
    for path in own or paths:
        asked = (said[path] or ("", ""))[version.is_upper_bound]
        yield (proof if versions_agree(version.stated, asked) else contrary)(path, asked)
    for path, toolchain in versions_asked(GO_TOOLCHAIN, tree).items() if version.tool == "go" else ():
        if toolchain and path in (own or paths) and versions_agree(version.stated, toolchain[0]):
            yield possible(path)
    yield from (contrary(path) for path, value in said.items() if value is None)


def describe(
    claim: Claim[Version], then: Sequence[Match[str]], now: Sequence[Match[str]], context: Context
) -> Missing | Skip | None:
    stated, tool, is_upper_bound, base = claim.query
    says, today = (
        f"this says {tool} {'below ' if is_upper_bound else ''}{stated}",
        {each.path: each.value for each in now},
    )
    for match in proofs(then):
        # A package may have moved since, with its note.
        path = match.path if match.path in today or not base else base + last_name(match.path)
        if path not in today:
            continue
        if (asked := today[path]) is None:
            return Skip(stated, f"{path} can't be parsed")
        if asked:
            evidence = f"it asked for {match.value}"
            new = ".".join(asked.split(".")[: stated.count(".") + 1])
            return Missing(
                f"{says}, but {path} now asks for {asked}", (path, match.path), evidence=evidence, successor=new
            )
        if is_upper_bound:
            return Missing(f"{says}, but {path} no longer sets that bound", (path, match.path))
    return None


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    tool, is_upper_bound = as_record(VersionDetails, reference.details)
    if is_upper_bound:
        return text.endswith(("<", "< "), 0, span.start)
    stated = _STATED.finditer(text, max(span.start - REACH, 0), span.end + REACH)
    return any(each.start("version") == span.start and each["tool"][:2].lower() == tool[:2] for each in stated)


KIND = Kind(
    names=("version",),
    rule="stale-fact",
    find=find,
    query=query,
    lookup=lookup,
    describe=describe,
    joining="",
    stands_at=stands_at,
)
