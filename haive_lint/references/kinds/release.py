"""The project's own version, as in "Current version: 3.5.0" or "shop 3.5.0"."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haive_lint.model.note import Note
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, matched
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Match, Missing, contrary, proofs
from haive_lint.references.kinds.shared import own_manifests
from haive_lint.references.paths.places import base_at
from haive_lint.symbols.packages import gives_a_version, own_versions
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.sentences import REACH
from haive_lint.trees.tree import Tree

# The manifests' own key as a label, or the package's name. A `+` makes it a lower bound, which a release leaves true.
_STATED = regex(
    r"(?<![\w@/.-])(?:(?i:version)[`*]*+(?: ?[:=|：]| is)"
    r"|(?P<name>[A-Za-z@][\w@/-]*+)[`*]*+(?: version(?= ))?(?:[:(@]| (?!(?i:version))))"
    r"""[ `*("]*+v?(?P<version>\d++(?:\.\d++){1,2}+(?:-[a-z]++(?:\.?\d++)?)?)(?![\w%+-]|\.\w)"""
)


class ReleaseDetails(NamedTuple):
    package: str
    """In lower case, and empty if the text does not name it."""


class Release(NamedTuple):
    stated: str
    package: str
    base: str


def find(prose: Prose) -> Iterator[Reference]:
    for block in prose.blocks:
        yield from _stated_in(prose.text, block)


def query(reference: Reference, note: Note, path: str) -> Release | None:
    package = as_record(ReleaseDetails, reference.details).package
    # A skill has a version of its own.
    if not package and note.skill_folder is not None:
        return None
    return Release(reference.value.text, package, base_at(path, note))


def lookup(release: Release, tree: Tree) -> Iterator[Match[str]]:
    """A match's value is the version that a file gives, or None if the file can't be parsed."""
    said = tree.collect(gives_a_version, own_versions, release.package)
    paths = own_manifests(said)
    # A package's own note does not speak of its siblings.
    own = [path for path in paths if release.base and path.startswith(release.base)]
    nearest = _beside(release.base, own or paths)
    for path in own or paths:
        is_same = bool(re.match(rf"{re.escape(release.stated)}(?![\w-])", said[path] or ""))
        yield Match(path, agrees=is_same and path in nearest, proves=is_same, value=said[path])
    yield from (contrary(path) for path, value in said.items() if value is None)


def describe(
    claim: Claim[Release], then: Sequence[Match[str]], now: Sequence[Match[str]], context: Context
) -> Missing | Skip | None:
    stated, today = claim.query.stated, {each.path: each.value for each in now}
    had = {match.path: match for match in proofs(then)}
    meant = _beside(claim.query.base, list(had))
    if any(match.path in meant for match in proofs(now)):
        return None
    for match in map(had.__getitem__, meant):
        # A package may have moved since, with its note.
        path = match.path if match.path in today else claim.query.base + posixpath.basename(match.path)
        if path not in today:
            continue
        if (version := today[path]) is None:
            return Skip(stated, f"{path} can't be parsed")
        # Release tools that set the version as they publish leave this in the manifest.
        if not version.startswith("0.0.0") and path not in (each.path for each in proofs(now)):
            new = version if stated.count(".") > 1 else ".".join(version.split(".")[:2])
            complaint = f"this says version {stated}, but {path} now has {version}"
            return Missing(complaint, (path, match.path), evidence=f"it had {match.value}", successor=new)
    return None


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    stated = _stated_in(text, Span(max(span.start - REACH, 0), span.end + 2))
    return any(each.value.span == span and each.details == reference.details for each in stated)


def _beside(base: str, paths: list[str]) -> list[str]:
    """Return the files in a note's own folder, which outrank those further off, or else all of them."""
    return [path for path in paths if path == base + posixpath.basename(path)] or paths


def _stated_in(text: str, span: Span) -> Iterator[Reference]:
    for stated in _STATED.finditer(text, span.start, span.end):
        yield Reference("release", matched(stated, "version"), details=ReleaseDetails((stated["name"] or "").lower()))


KIND = Kind(
    names=("release",),
    rule="stale-fact",
    find=find,
    query=query,
    lookup=lookup,
    describe=describe,
    joining="",
    stands_at=stands_at,
)
