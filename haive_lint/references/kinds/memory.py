"""Serena's links from one memory to another: `mem:NAME`."""

from collections.abc import Iterator, Sequence

from haive_lint.model.note import Note
from haive_lint.model.patterns import joined
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference
from haive_lint.references.context import Context
from haive_lint.references.kind import MISSING, Claim, Kind, Loss, Match, Missing, Respelling, in_place, proof
from haive_lint.references.paths.anchors import why_unseen
from haive_lint.references.verdict.cues import is_an_example
from haive_lint.tracking.trail import Place, Trail
from haive_lint.trees.tree import Tree

_FOLDER = ".serena/memories/"
# Serena puts this guide into each project, and its links are samples.
_GUIDE = "/memory_maintenance.md"


def query(reference: Reference, note: Note, path: str) -> str:
    return joined(note.base + _FOLDER, f"{reference.value.text.removesuffix('.md')}.md")


def lookup(path: str, tree: Tree) -> Iterator[Match[None]]:
    if tree.exists(path):
        yield proof(path)
    tree.ignore_files()
    yield MISSING


def describe(
    claim: Claim[str], then: Sequence[Match[None]], now: Sequence[Match[None]], context: Context
) -> Missing | Skip | None:
    name, path, note = claim.value.text, claim.query, claim.note
    reason = "the memory is on each user's machine" if name.startswith("global/") else why_unseen(path, name, context)
    if reason:
        return Skip(name, reason)
    is_sample = note.path.endswith(_GUIDE) or is_an_example(context.text(note.path), claim.value.span)
    if is_sample and not context.history.ever_named(path):
        return None
    return Missing(f"Serena has no memory called `{name}`", (path,))


def follow(loss: Loss[str], context: Context) -> Trail:
    return context.tracker.follow_path(loss.missing.paths[0])


def respell(loss: Loss[str], place: Place, context: Context) -> Respelling:
    folder = loss.note.base + _FOLDER
    if not place.path.startswith(folder):
        return Respelling(place.path)
    return in_place(loss, place.path.removeprefix(folder).removesuffix(".md"))


KIND = Kind(names=("memory",), query=query, lookup=lookup, describe=describe, follow=follow, respell=respell)
