"""Which notes the PATHs on a command line are about."""

from collections.abc import Iterator, Sequence

from haive_lint.errors import UsageError
from haive_lint.model.note import Note
from haive_lint.model.patterns import Pattern, last_name
from haive_lint.references.context import Context
from haive_lint.references.paths.places import places_of


def notes_about(paths: Sequence[str], context: Context) -> list[Note]:
    """The notes that are at or below one of the paths, or point at it."""
    concerned: set[int] = set()
    for path in paths:
        is_gone = not context.snapshot.exists(path) and not (context.snapshot.root / path).exists()
        notes = {id(note) for note in _concerned_by(path, is_gone, context)}
        if is_gone and not notes:
            raise UsageError(f"{path} does not exist, and no note points at it")
        concerned |= notes
    return [note for note in context.store.notes if id(note) in concerned]


def _concerned_by(path: str, is_gone: bool, context: Context) -> Iterator[Note]:
    index, is_within = context.index, Pattern(path, extended=False).covers
    yield from (note for note in context.store.notes if is_within(note.path))
    yield from (each.note for each in index.naming_path(path) if each.reference.form in ("anchor", "sensor"))
    for each in index.of_kind("path"):
        if any(is_within(place.path) for place in places_of(each.reference, each.note)):
            yield each.note
    # A memory that is gone is known only by its file's name.
    if is_gone:
        yield from (each.note for each in index.naming_words([last_name(path).removesuffix(".md")]))
