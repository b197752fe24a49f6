"""A package of the repository's own workspace: in backticks, by its scoped name, or where a command selects it."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.model.note import Note
from haive_lint.model.patterns import joined, last_name
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.text import Span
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
    proofs,
)
from haive_lint.references.kinds.shared import manifests_with
from haive_lint.references.verdict.blame import changed_trail
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.repo.paths import name_key
from haive_lint.symbols.packages import GRADLE_SETTINGS, names_a_package, package_names, spellings
from haive_lint.symbols.roles import change_of_name, change_of_role, is_central, is_source
from haive_lint.symbols.words import has_name, is_code, parts_of
from haive_lint.syntax.package_words import SELECTORS, PackageDetails, find_packages
from haive_lint.syntax.sentences import REACH
from haive_lint.tracking.trail import Candidate, Place, Trail, ranked
from haive_lint.trees.tree import Tree


class Package(NamedTuple):
    name: str
    program: str


def query(reference: Reference, note: Note, path: str) -> Package:
    return Package(reference.value.text, as_record(PackageDetails, reference.details).program)


def lookup(package: Package, tree: Tree) -> Iterator[Match[str]]:
    """A match's value says which of the package's spellings the name is."""
    name, selector = package.name, SELECTORS.get(package.program)
    for path, spelling in tree.collect(names_a_package, package_names, name).items():
        if selector and last_name(path) not in selector.manifests:
            continue
        if spelling is None:
            yield contrary(path)
        elif not selector or spelling in selector.spellings:
            yield Match(path, True, is_central(path) and (bool(selector) or spelling != "short"), spelling)
    if not selector or selector.takes_dependencies:
        yield from map(possible, manifests_with(name.lower(), tree))
    if name.startswith(":") or (selector and selector.takes_folders):
        yield from map(possible, filter(tree.exists, [_folder_of(name)]))
    elif not selector:
        yield from _other_meanings(name, tree)
    yield MISSING


def describe(
    claim: Claim[Package], then: Sequence[Match[str]], now: Sequence[Match[str]], context: Context
) -> Missing | Skip | None:
    if not then:
        return None
    name, path = claim.query.name, proofs(then)[0].path
    if contrary(path) in now:
        return Skip(name, f"{path} can't be parsed")
    return Missing(f"no package here is called `{name}` now; it was in {path}", (path,))


def follow(loss: Loss[Package], context: Context) -> Trail:
    """A package is its folder, so the new name is the one that it has wherever that folder is now."""
    name, manifest, tree = loss.query.name, loss.missing.paths[0], context.tree
    old = _home_of(name, manifest)
    moves = _moves_of(old, manifest, loss, context)
    renamed, broken_by = [], changed_trail(loss, context).broken_by
    for move in moves.candidates:
        path = manifest if manifest.endswith(GRADLE_SETTINGS) else joined(move.place.path, last_name(manifest))
        names = (each for each, how in (tree.fact(package_names, path) or {}).items() if how == "whole")
        whole = next((each for each in names if _home_of(each, path) == move.place.path), "")
        both = replace(loss, missing=replace(loss.missing, paths=(manifest, path)))
        if whole and (commit := changed_trail(both, context).broken_by):
            new, broken_by = spellings(whole)[proofs(loss.then)[0].value or "whole"], commit
            if sum(map(bool, tree.collect(names_a_package, package_names, new).values())) > 1:
                new = whole
            doubt = next(_doubts(Place(manifest, name), Place(path, whole), commit, context.history), "")
            step = f"renamed to `{new}` in {commit.label}"
            renamed.append(Candidate(Place(path, new), (step,), score=move.score).doubted(doubt))
    return Trail(ranked(renamed), broken_by, moves.deletion)


def respell(loss: Loss[Package], place: Place, context: Context) -> Respelling:
    name, folder = loss.query.name, last_name(posixpath.dirname(loss.missing.paths[0]))
    may_be_its_folder = name == folder and place.symbol != last_name(posixpath.dirname(place.path))
    is_ambiguous = not loss.query.program and (name.isalpha() or may_be_its_folder)
    return in_place(loss, place.symbol, "the word may not mean the package here" if is_ambiguous else "")


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    program, before = (
        as_record(PackageDetails, reference.details).program,
        text[max(span.start - REACH, 0) : span.start],
    )
    is_marked = before.endswith("`") or (bool(program) and program in before and not before.endswith("/"))
    return is_marked or reference.value.text.startswith("@")


def _folder_of(name: str) -> str:
    """Gradle keeps `:core:data` in `core/data`."""
    return name.lstrip(":").replace(":", "/")


def _other_meanings(name: str, tree: Tree) -> Iterator[Match[str]]:
    """A scoped name may live on as an import's alias. A plain one may be a folder, a program or anything in code."""
    is_scoped = name.startswith("@")
    yield from map(possible, () if is_scoped else tree.named_like(name_key(name)))
    holders = tree.search(is_source if is_scoped else is_code, has_name, parts_of(name), name)
    yield from (possible(path) for path, _ in holders)


def _home_of(name: str, manifest: str) -> str:
    """Return a package's folder."""
    folder = posixpath.dirname(manifest)
    return joined(folder, _folder_of(name)) if manifest.endswith(GRADLE_SETTINGS) else folder


def _moves_of(folder: str, manifest: str, loss: Loss[Package], context: Context) -> Trail:
    """Follow a package's folder. If that is still there, its manifest shows where the package went."""
    assert loss.origin
    follow_path = partial(context.tracker.follow_path, since=loss.origin.commit, exact=True)
    if not context.snapshot.exists(folder):
        return follow_path(folder)
    if context.snapshot.exists(manifest):
        return Trail((Candidate(Place(folder)),))
    moves = follow_path(manifest)
    folders = (replace(each, place=Place(posixpath.dirname(each.place.path))) for each in moves.candidates)
    return replace(moves, candidates=tuple(folders))


def _doubts(old: Place, new: Place, commit: Commit, history: History) -> Iterator[str]:
    """Yield the reasons why a package may be another than the one that lost its name in a commit."""
    parent = history.graph.by_id[commit.parents[0]]
    for path in history.paths.named(last_name(old.path)):
        names = history.fact(package_names, path, history.blob(parent, path)) or {}
        if names.get(new.symbol) == "whole" or (path == new.path != old.path and names and old.symbol not in names):
            yield "that package was there already"
    later = (each for each in history.graph.touching[new.path] if history.graph.leads_to(commit, each))
    if not all(each.changes[new.path][1] for each in later):
        yield "that package was made later"
    # Files go by their names alone, since renaming a Python package moves its modules to a folder of the new name.
    homes = [_home_of(each.symbol, each.path) for each in (old, new)]
    before = {last_name(path) for home in homes for path in history.paths.under(home) if history.blob(parent, path)}
    after = {last_name(path) for path in history.paths.under(homes[1]) if history.blob(commit, path)}
    if 2 * len(before & after) <= len(before):
        yield "that package lacks many of the old one's files"
    yield from filter(None, (change_of_role(old.path, new.path), change_of_name(old.symbol, new.symbol)))


KIND = Kind(
    names=("package",),
    find=find_packages,
    query=query,
    lookup=lookup,
    describe=describe,
    follow=follow,
    respell=respell,
    joining="_-",
    stands_at=stands_at,
)
