"""A script that a hook or a command runs by its path, and that therefore needs its executable bit."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Loss, Match, Missing, contrary, proof
from haive_lint.references.paths.places import is_in_users_project, places_of
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.path_words import details_of, find_paths
from haive_lint.tracking.trail import Candidate, Place, Trail
from haive_lint.trees.tree import Tree

_ARGUMENT = regex(r""" [\w<$\["'-]""")


def find(prose: Prose) -> Iterator[Reference]:
    for path in find_paths(prose):
        written = path.value.text
        # A block may be a list of files, but nobody lists one with `./` unless it is to be run.
        has_arguments = details_of(path).is_program and _ARGUMENT.match(prose.text, path.value.span.end)
        if (has_arguments and "/" in written) or (
            written.startswith("./") and (path.form == "code" or details_of(path).is_program)
        ):
            yield replace(path, kind="executable")


def query(reference: Reference, note: Note, path: str) -> tuple[str, ...] | None:
    if reference.declared and is_in_users_project(reference, note):
        return None
    return tuple(dict.fromkeys(place.path for place in places_of(reference, note, path)))


def lookup(places: tuple[str, ...], tree: Tree) -> Iterator[Match[None]]:
    """If the file is gone, that is its path's finding."""
    if path := next((each for each in places if tree.kind(each) == "file"), None):
        yield (proof if tree.is_executable(path) else contrary)(tree.real_path(path) or path)


def describe(
    claim: Claim[tuple[str, ...]], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context
) -> Missing | None:
    path = now[0].path
    sets_it_first = re.search(rf"\bchmod .*{re.escape(last_name(path))}", context.text(claim.note.path))
    if sets_it_first or not _lost_its_bit_in(path, context.history):
        return None
    return Missing(f"`{claim.value.text}` is run by its path, but is no longer executable", (path,))


def follow(loss: Loss[tuple[str, ...]], context: Context) -> Trail:
    path = loss.missing.paths[0]
    commit = _lost_its_bit_in(path, context.history)
    assert commit
    step = f"it lost its executable bit in {commit.label}; restore that with `chmod +x {path}`"
    return Trail((), commit, Candidate(Place(path), (step,)))


def _lost_its_bit_in(path: str, history: History) -> Commit | None:
    """Return the last commit that took a file's executable bit, or that put the file in an executable one's place."""
    commits = (each for each in history.graph.commits if each.no_longer_executable)
    for commit in sorted(commits, key=lambda each: each.is_merge):
        is_added = path in commit.changes and not commit.changes[path][0]
        for lost in commit.no_longer_executable:
            is_moved = is_added and lost in commit.changes and commit.changes[lost][0] == commit.changes[path][1]
            if lost == path or is_moved or (is_added and last_name(lost) == last_name(path)):
                return commit
    return None


KIND = Kind(
    names=("executable",), find=find, query=query, lookup=lookup, describe=describe, follow=follow, joining="_-/"
)
