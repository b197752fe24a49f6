"""Skills, commands and subagents by name. One is gone when a file defined it as the note was written, and none does."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.formats.instructions.names import callable_names, may_be_callable, names_of
from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    MISSING,
    Claim,
    Kind,
    Loss,
    Match,
    Missing,
    Respelling,
    in_place,
    possible,
    proof,
    proofs,
)
from haive_lint.references.paths.anchors import IGNORED
from haive_lint.references.paths.places import places_of
from haive_lint.repo.paths import name_key
from haive_lint.symbols.words import has_name, may_define
from haive_lint.syntax.skill_words import SkillDetails, find_skills
from haive_lint.tracking.trail import Candidate, Place, Trail
from haive_lint.trees.tree import Tree

# The tools have their own by these names, which a project's may have stood in front of.
_BUILT_IN = {"code-review", "compact", "debug", "explore", "init", "plan", "review", "security-review", "simplify"}
_CALLED = regex(r"(?:[/$@:`*\"'(\[,]|agent-|[:,-] )\Z")


class Call(NamedTuple):
    name: str
    has_slash: bool
    prefix: str


class _FilesOf:
    """A tree as a container of its files."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def __contains__(self, path: object) -> bool:
        return self._tree.kind(str(path)) == "file"


def query(reference: Reference, note: Note, path: str) -> Call | None:
    name = reference.value.text
    return None if name in _BUILT_IN else Call(name, *as_record(SkillDetails, reference.details))


def lookup(call: Call, tree: Tree) -> Iterator[Match[int]]:
    """A file may go by its own name and by its header's. A match's value says which of them is used."""
    for path, header in tree.collect(may_be_callable, callable_names, call.name, among_notes=True).items():
        names = names_of(path, _FilesOf(tree), header or "")
        # Only Gemini CLI's commands have the prefix as part of their names.
        if (written := call.prefix + call.name if path.endswith(".toml") and call.has_slash else call.name) in names:
            yield proof(path, names.index(written))
    for path in tree.named_like(name_key(call.name)):
        if _is_linked_in(path, call.name, tree) or _is_listed_by_a_plugin(path, call.name, tree):
            yield possible(path)
    # A plain word behind a slash may be a route or a chat command in the project's code.
    if call.has_slash and call.name.isalpha():
        routes = tree.search(may_define, has_name, (call.name,), f"/{call.name}")
        yield from (possible(path) for path, _ in routes if not path.startswith("."))
    tree.ignore_files()
    yield MISSING


def describe(
    claim: Claim[Call], then: Sequence[Match[int]], now: Sequence[Match[int]], context: Context
) -> Missing | Skip:
    name, path = claim.query.name, proofs(then)[0].path
    if context.snapshot.is_ignored(path) and not context.snapshot.exists(path):
        return Skip(name, IGNORED)
    return Missing(f"no skill, command or subagent is called `{claim.query.prefix}{name}` now; it was {path}", (path,))


def follow(loss: Loss[Call], context: Context) -> Trail:
    assert loss.origin
    path, used = loss.missing.paths[0], proofs(loss.then)[0].value or 0
    if context.snapshot.exists(path):
        trail = Trail((Candidate(Place(path), (f"its `name` was changed in {path}",)),))
    else:
        trail = context.tracker.follow_path(path, loss.origin.commit, exact=True)
    renamed = []
    for each in trail.candidates:
        new = each.place.path
        header = next(iter((context.tree.fact(callable_names, new) or {}).values()), "")
        if names := names_of(new, context.snapshot.files, header):
            renamed.append(replace(each, place=Place(new, names[min(used, len(names) - 1)])))
    return replace(trail, candidates=tuple(renamed))


def respell(loss: Loss[Call], place: Place, context: Context) -> Respelling:
    old, prefix, span = loss.missing.paths[0], loss.query.prefix, loss.value.span
    if place.path.endswith(".toml") and loss.query.has_slash:
        whole = Value(prefix + loss.value.text, Span(span.start - len(prefix), span.end))
        return in_place(replace(loss, reference=replace(loss.reference, value=whole)), place.symbol)
    depth = 2 if last_name(old) == "SKILL.md" else 1
    has_moved = old.split("/")[:-depth] != place.path.split("/")[:-depth]
    return in_place(
        loss, place.symbol, "it has moved, so its prefix may have changed too" if prefix and has_moved else ""
    )


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    return "-" in reference.value.text or bool(_CALLED.search(text, max(span.start - len("agent-"), 0), span.start))


def _is_linked_in(path: str, name: str, tree: Tree) -> bool:
    """Tell whether a symlink or a submodule puts a file or a folder where a tool looks for one."""
    for link in tree.links():
        real = tree.real_path(link)
        if link == path and "/skills/" in link and tree.kind(link) != "missing":
            return True
        if real and path.startswith(f"{real}/") and name in names_of(link + path[len(real) :], _FilesOf(tree), ""):
            return True
    return False


def _is_listed_by_a_plugin(path: str, name: str, tree: Tree) -> bool:
    """A plugin's manifest may keep its commands and subagents in any file or folder."""
    store = tree.notes() if last_name(path) == f"{name}.md" else None
    manifests = (
        (note for note in store.notes if note.kind == "config" and note.plugin_folder is not None) if store else ()
    )
    listed = (place.path for note in manifests for each in note.mentions for place in places_of(each, note))
    return any(each in (path, posixpath.dirname(path)) for each in listed)


KIND = Kind(
    names=("skill",),
    find=find_skills,
    query=query,
    lookup=lookup,
    is_renamed_with_files=True,
    describe=describe,
    follow=follow,
    respell=respell,
    joining="_-",
    stands_at=stands_at,
)
