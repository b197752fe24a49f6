"""Other notes, by their ids: `related_ids`, `[[id]]` links and a graph's edges."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.regexes import regex
from haive_lint.model.shortlist import Shortlist
from haive_lint.model.wording import nearest
from haive_lint.references.context import Context
from haive_lint.references.kind import MISSING, Kind, Loss, Match, Missing, Respelling, proof
from haive_lint.repo.commits import Commit
from haive_lint.syntax.decoding import decode
from haive_lint.syntax.edits import replace_value
from haive_lint.tracking.trail import Candidate, Place, Trail, ranked
from haive_lint.trees.tree import Tree

_MOST_IDS_COMPARED = 50
# What stays when an id is corrected is the part behind its date and its type.
_DATE_AND_TYPE = regex(r"(?:\d{4}-\d\d-\d\d-(?:[a-z_]++-)?)?")


class NoteId(NamedTuple):
    id: str
    store: str
    seen_from: str
    """The path of the note that names it."""
    is_personal: bool


def lookup(wanted: NoteId, tree: Tree) -> Iterator[Match[None]]:
    if notes := tree.notes():
        seen_from = Note(wanted.seen_from, "", "", "", store=wanted.store, personal=wanted.is_personal)
        yield from (proof(note.path) for note in notes.named(wanted.id, seen_from))
        yield MISSING


def follow(loss: Loss[NoteId], context: Context) -> Trail:
    note, written = loss.note, loss.value.text
    respelling = last_name(written.strip()).removesuffix(".md").lower()
    if context.store.named(respelling, note):
        candidates = [Candidate(Place("", respelling), ("the same id, spelt otherwise",))]
    else:
        candidates = list(_renamed(written, note, context)) or _guesses(written, note, context)
    visible = (each for each in candidates if context.store.named(each.place.symbol, note))
    return Trail(ranked(each for each in visible if each.place.symbol != note.id))


def respell(loss: Loss[NoteId], place: Place, context: Context) -> Respelling:
    return Respelling(
        place.symbol, [replace_value(loss.note.path, loss.value, place.symbol)], f"link to `{place.symbol}`"
    )


def _renamed(old_id: str, note: Note, context: Context) -> Iterator[Candidate]:
    """The notes that once had an id: those that the file named for it became."""
    history = context.history
    files = history.paths.named(f"{old_id}.md") if history.available else ()
    for path in sorted(file for file in files if file.startswith(note.store) and file in history.graph.touching):
        for commit in history.graph.touching[path]:
            text = decode(history.read(commit.changes[path][0]) or b"")
            old = context.parse_like(note, path, text) if text else None
            if old and old.notes[0].id == old_id:
                yield from _successors(old.notes[0], commit, context)
                break


def _successors(old: Note, commit: Commit, context: Context) -> Iterator[Candidate]:
    """Only a note that is new since, and keeps the old one's words or its time of birth, is surely the same."""
    before = context.history.graph.by_id[commit.parents[0]]
    for new in context.store.notes:
        is_same_text = bool(old.body.strip()) and new.body.split() == old.body.split()
        if new.store == old.store and (is_same_text or (new.key and new.key == old.key)):
            is_new = new.path == old.path or not context.history.blob(before, new.path)
            # A key that is only a day is shared by many notes.
            is_same = is_same_text or bool(old.title and new.title == old.title) or ":" in old.key
            if is_new and is_same:
                yield Candidate(Place("", new.id), (f"renamed to `{new.id}` in {commit.label}",))


def _guesses(written: str, note: Note, context: Context) -> list[Candidate]:
    by_slug = context.shared(_ids_by_slug).get(note.store, {})
    slug, ids = _slug(written), context.shared(_ids)(note.store).like(written, _MOST_IDS_COMPARED)
    if slug and slug in by_slug:
        guesses, evidence = by_slug[slug], "it has the same slug"
    elif slug and (longer := {each for each in ids if each.startswith(f"{written}-")}):
        guesses, evidence = longer, "it starts with this id"
    else:
        guesses, evidence = set(filter(None, [nearest(written, ids, cutoff=0.9)])), "it is spelt nearly the same"
    return [Candidate(Place("", each), (evidence,), certain=False) for each in sorted(guesses)]


def _ids_by_slug(context: Context) -> dict[str, dict[str, set[str]]]:
    ids: dict[str, dict[str, set[str]]] = {}
    for note in context.store.notes:
        if not note.container:
            ids.setdefault(note.store, {}).setdefault(_slug(note.id), set()).add(note.id)
    return ids


def _ids(context: Context) -> Callable[[str], Shortlist]:
    """For each store."""
    by_slug = context.shared(_ids_by_slug)
    return cache(lambda store: Shortlist(sorted(each for same in by_slug.get(store, {}).values() for each in same)))


def _slug(note_id: str) -> str:
    return _DATE_AND_TYPE.sub("", note_id, count=1)


KIND = Kind(
    names=("id",),
    query=lambda reference, note, path: NoteId(reference.value.text, note.store, note.path, note.personal),
    lookup=lookup,
    describe=lambda claim, then, now, context: Missing(f"no note has the id `{claim.value.text}`"),
    follow=follow,
    respell=respell,
)
