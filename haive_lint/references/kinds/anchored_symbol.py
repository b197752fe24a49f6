"""The symbols of an anchor: whether they are in its paths, where they went, and the edits that lead there."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.model.fix import Edit
from haive_lint.model.note import Note
from haive_lint.model.patterns import Pattern, respelt
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference
from haive_lint.model.text import Value
from haive_lint.model.wording import nearest
from haive_lint.references.context import Context
from haive_lint.references.dating.anchors import anchor_in, anchored_at
from haive_lint.references.dating.versions import Origin
from haive_lint.references.kind import MISSING, Claim, Kind, Loss, Match, Missing, Respelling, contrary, proof, proofs
from haive_lint.references.paths.anchor_edits import add_paths, replace_path, replace_symbol
from haive_lint.references.paths.anchors import anchored_files, files_ever_anchored, why_unseen
from haive_lint.symbols.definitions import presence
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.names import read_symbol
from haive_lint.tracking.trail import Candidate, Place, Trail, ranked
from haive_lint.trees.tree import Tree

_MOST_GUESSED_FILES = 30
_TYPO = 0.85


class Anchored(NamedTuple):
    symbol: str
    paths: tuple[str, ...]


def query(reference: Reference, note: Note, path: str) -> Anchored | None:
    return Anchored(reference.value.text, tuple(note.anchored_paths)) if reference.value.text.strip() else None


def lookup(anchored: Anchored, tree: Tree) -> Iterator[Match[str]]:
    """A match's value is how the file holds the symbol. Every file is read, since drift rests on all definitions."""
    found = {file: tree.fact(presence, file, anchored.symbol) for path in anchored.paths for file in tree.files(path)}
    definers = {file: tree.version(file) for file, held in found.items() if held == "defined"}
    yield from map(proof, definers)
    for file, held in found.items():
        if held not in ("defined", "absent"):
            yield contrary(file, held or "unreadable")
    yield from (contrary(path, "no file") for path in anchored.paths if not tree.exists(path) or path in tree.links())
    tree.ignore_files()
    yield MISSING


def origins(claim: Claim[Anchored], context: Context) -> Iterator[Origin]:
    """Yield the commit that anchored it, and each later one at which an anchored file defined it."""
    note = claim.note
    origin = anchored_at(note, claim.value, context)
    since, entered = origin.commit, origin.version.commit
    # `anchor.commit` is the commit before the note's own, whose changes the author already saw.
    if since and entered.id and since.id in entered.parents:
        since = entered
    for file in filter(language_of, files_ever_anchored(note, context)):
        if commit := context.sources.last_defining(file, claim.value.text, since):
            yield Origin(commit, note.path)


def describe(
    claim: Claim[Anchored], then: Sequence[Match[str]], now: Sequence[Match[str]], context: Context
) -> Missing | Skip | None:
    name, paths, today = claim.query.symbol, claim.note.anchor.paths, {match.path: match.value for match in now}
    if not paths:
        return Skip(name, "the anchor has no path to look for its symbols in")
    # A syntax error never makes a symbol count as gone, and a name that was never defined may be any word.
    is_held = "used" in today.values() or "unparsed" in today.values()
    if is_held and all(today.get(match.path) == "unparsed" for match in proofs(then)):
        return None
    unseen = [path for path, held in today.items() if held == "no file" and context.snapshot.kind(path) != "file"]
    if any(not context.snapshot.exists(path) and not why_unseen(path, path, context) for path in unseen):
        # The path is the one fault, and its fix takes the symbol along.
        return None
    if any(path not in context.snapshot.listing.symlinks for path in unseen):
        return Skip(name, "the symbol may be in a git-ignored path or a submodule")
    unread = [path for path, held in today.items() if held == "unreadable"]
    if len(unread) == len(claim.query.paths) or any(map(language_of, unread)):
        return Skip(name, f"{unread[0]} is not text in UTF-8, or is larger than the limit")
    where = paths[0].text if len(paths) == 1 else "any of the anchored paths"
    was_there = proofs(then) or context.history.is_shallow or _former_homes(claim, context)
    return Missing(f"`{name}` is {'no longer' if was_there else 'not'} {'defined in' if is_held else 'in'} {where}")


def _former_homes(claim: Claim[Anchored], context: Context) -> list[str]:
    """Return the files that it was in, likeliest first. The note may have named them only earlier."""
    history, note, symbol = context.history, claim.note, claim.value
    if not history.available:
        return []
    origin = anchored_at(note, symbol, context)
    earlier = (note.from_root(path.text) for path in anchor_in(origin.version, note, context).paths)
    files = dict.fromkeys(
        [*files_ever_anchored(note, context), *(file for path in earlier for file in history.ever_named(path))]
    )
    definers = [file for file in files if origin.commit and context.sources.defines(file, symbol.text, origin.commit)]
    trails = {
        file: trail for file in definers or files if (trail := symbol_trail(note, symbol, file, context)).broken_by
    }
    return sorted(trails, key=lambda file: (not trails[file].certain, not trails[file].candidates))


def follow(loss: Loss[Anchored], context: Context) -> Trail:
    trails = [symbol_trail(loss.note, loss.value, file, context) for file in _former_homes(loss, context)]
    if not trails:
        return Trail() if context.history.is_shallow else Trail(ranked(_guesses(loss.note, loss.value, context)))
    if len({trail.candidates[0].place.symbol for trail in trails if trail.certain}) > 1:
        return replace(trails[0], candidates=ranked(each for trail in trails for each in trail.candidates))
    return trails[0]


def respell(loss: Loss[Anchored], place: Place, context: Context) -> Respelling:
    note, symbol = loss.note, loss.value
    moves = _path_edits(note, symbol, next(iter(_former_homes(loss, context)), ""), place.path, context)
    title = f"point it at `{place.symbol}` in {place.path}" if moves else f"point it at `{place.symbol}`"
    path = respelt(note.anchor.paths[0].text.strip("/"), place.path, note.base)
    edits = [*moves, *replace_symbol(note, symbol, place.symbol, context)]
    return Respelling(path if place.symbol == symbol.text else place.symbol, edits, title)


def symbol_trail(note: Note, symbol: Value, path: str, context: Context) -> Trail:
    origin = anchored_at(note, symbol, context)
    return context.tracker.follow_symbol(path, symbol.text, origin.commit, exact=origin.exact)


def _path_edits(note: Note, symbol: Value, origin: str, target: str, context: Context) -> list[Edit | None]:
    """The old file keeps its place in the anchor while another symbol may need it."""
    paths = {note.from_root(value.text): value for value in note.anchor.paths}
    if any(Pattern(path).covers(target) for path in paths) or target in anchored_files(note, context):
        return []
    others = [file for file in anchored_files(note, context) if file != origin]
    is_needed = any(
        all(not context.sources.defines(file, each.text) for file in others)
        for each in note.anchor.symbols
        if each != symbol
    )
    if origin in paths and not is_needed:
        return replace_path(note, paths[origin], [target], context)
    return add_paths(note, paths.get(origin, note.anchor.paths[-1]), [target], context)


def _guesses(note: Note, value: Value, context: Context) -> list[Candidate]:
    """For a symbol that the anchored files never held: a slip in its spelling, or in the choice of file."""
    history, symbol = context.history, read_symbol(value.text)
    holders = history.files_with_word(history.head, symbol.name) if history.available else []
    definers = (path for path in holders[:_MOST_GUESSED_FILES] if context.sources.defines(path, value.text))
    candidates = [Candidate(Place(path, value.text), (f"{path} defines it",), False) for path in definers]
    for path in () if candidates else islice(anchored_files(note, context), _MOST_GUESSED_FILES):
        outline = context.sources.outline(path, history.current_blob(path))
        definitions = {each.name: each for each in outline.definitions} if outline else {}
        if name := nearest(symbol.name, definitions, _TYPO):
            containers = definitions[name].containers[-len(symbol.qualifiers) :] if symbol.qualifiers else ()
            spelling = symbol.renamed(name, containers)
            candidates.append(Candidate(Place(path, spelling), (f"`{spelling}` is spelt almost the same",), False))
    return candidates


KIND = Kind(
    names=("anchored symbol",),
    query=query,
    lookup=lookup,
    describe=describe,
    origins=origins,
    follow=follow,
    respell=respell,
)
