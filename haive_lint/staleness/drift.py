"""The passages whose code has changed while they have not, since each was last reviewed."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from haive_lint.model.note import Note, Passage
from haive_lint.model.reference import Reference
from haive_lint.ranking.bearing import Ground, grounds_in, is_described
from haive_lint.ranking.differences import Alteration, changed_definitions, difference
from haive_lint.ranking.passage_words import Described, Rarity, mentions_in, words_of
from haive_lint.references.context import Context
from haive_lint.references.paths.anchors import anchored_files
from haive_lint.references.paths.places import places_of
from haive_lint.references.reviews.last_review import last_review_of
from haive_lint.repo.commits import Commit
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.roles import is_source
from haive_lint.symbols.words import folded, is_code, names_in

_MOST_HOLDERS = 12
"""A name that more files hold is too common to say which definition a passage means."""
_MOST_FILES = 40
_MOST_COMMITS_COMPARED = 20


def drifted_passages(note: Note, context: Context) -> Iterator[tuple[Passage, list[Ground]]]:
    """Each with what has changed since its last review, strongest first. History must be available."""
    touching = context.history.graph.touching
    for passage in note.passages if is_described(note, context) else ():
        # A passage's words take much memory, so they are read only if any of its code was ever edited.
        edited = [path for path in _files_under(passage, note, context) if len(touching[path]) > 1]
        if not edited:
            continue
        each = Described(note, passage, words_of(note, passage, context))
        has_identifiers = any(form == "identifier" for _, form in each.words.names.values())
        if has_identifiers and (review := last_review_of(passage, note, context)).id:
            found = [found for path in edited[:_MOST_FILES] for found in _since(review, path, each, context)]
            grounds = grounds_in(each, found, Rarity([each]))
            if firm := [ground for ground in grounds if ground.form == "identifier" and not _is_anchored(ground, note)]:
                yield passage, firm


def commits_behind(ground: Ground, review: Commit, context: Context) -> Iterator[Commit]:
    """The commits since a review that altered a name, newest first."""
    path, name = ground.alteration.path, ground.alteration.name
    for commit in commits_after(review, path, context)[:_MOST_COMMITS_COMPARED]:
        if _alterations(path, *commit.changes[path], frozenset([name]), context):
            yield commit


def commits_after(review: Commit, path: str, context: Context) -> list[Commit]:
    """Those that changed a file, newest first. Commits can share a second, so their order in the history decides."""
    places = context.shared(places_in_history)
    return list(takewhile(lambda each: places[each.id] < places[review.id], context.history.touching(path)))


def places_in_history(context: Context) -> dict[str, int]:
    """By id, how many commits are newer."""
    return {commit.id: place for place, commit in enumerate(context.history.graph.commits)}


def paths_named(passage: Passage, note: Note, context: Context) -> list[str]:
    """The files and folders that a passage names or links to, and that are there."""
    links = (link.reference for link in note.links if passage.span.holds(link.target.span.start))
    references = (each for each in (*mentions_in(passage, note), *links) if each.kind == "path")
    return list(dict.fromkeys(filter(None, (_path_of(each, note, context) for each in references))))


def _path_of(reference: Reference, note: Note, context: Context) -> str:
    snapshot = context.snapshot
    for place in places_of(reference, note):
        if place.path not in ("", ".") and snapshot.exists(place.path):
            return place.path
    ending = reference.value.text.strip("/")
    found = list(context.tree.ending_in(ending))
    return found[0] if len(found) == 1 else ""


def _is_anchored(ground: Ground, note: Note) -> bool:
    """Then `anchor-drift` reports it."""
    return any(ground.alteration.name in names_in(symbol.text) for symbol in note.anchor.symbols)


def _files_under(passage: Passage, note: Note, context: Context) -> list[str]:
    """The code that a passage names, that its note is anchored to, or that holds one of its symbols."""
    files = [*paths_named(passage, note, context), *anchored_files(note, context)]
    symbols = [each.value.text for each in mentions_in(passage, note) if each.kind == "symbol"]
    names = words_of(note, passage, context).names if symbols and not note.anchor.paths else {}
    for name in symbols:
        if names.get(folded(name), ("", "word"))[1] == "identifier":
            holders = list(context.tree.holders(is_source, name))
            files += holders if len(holders) <= _MOST_HOLDERS else ()
    tracked, notes = context.history.graph.touching, context.store.documents
    return [path for path in dict.fromkeys(files) if path in tracked and is_code(path) and path not in notes]


def _since(review: Commit, path: str, passage: Described, context: Context) -> list[Alteration]:
    history = context.history
    old, new = history.blob(review, path), history.current_blob(path)
    if not (old and new) or old == new:
        return []
    wanted = frozenset(name for name, (_, form) in passage.words.names.items() if form == "identifier")
    return _alterations(path, old, new, wanted, context)


def _alterations(path: str, old: str, new: str, wanted: frozenset[str], context: Context) -> list[Alteration]:
    """Of some names, between two versions of one file. A name that it lost may have moved, so that is left out."""
    history, compute = context.history, partial(_compare, path, old, new, wanted, context)
    key = f"{history.fingerprint(old)} {history.fingerprint(new)} {path} {' '.join(sorted(wanted))}"
    found: list[Alteration] = history.table("alterations", list[Alteration]).get(key, compute)
    return found


def _compare(path: str, old: str, new: str, wanted: frozenset[str], context: Context) -> list[Alteration]:
    if language_of(path):
        return changed_definitions(path, old, new, wanted, context.sources)
    found = difference({path: (old, new)}, context.sources).alterations
    return [each for each in found if each.kind == "value" and each.name in wanted]
