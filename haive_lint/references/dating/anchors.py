"""When each value of an anchor was written."""

from msgspec import Struct

from haive_lint.model.note import Anchor, Note
from haive_lint.model.text import Value
from haive_lint.references.context import Context
from haive_lint.references.dating.versions import Version
from haive_lint.repo.commits import Commit
from haive_lint.symbols.names import has_word

_LOST_COMMIT = (
    "an `anchor.commit` is not in this branch's history, as after a squash or a rebase, "
    "so its code is followed from the last commit where the anchor resolved"
)


class AnchorOrigin(Struct, frozen=True):
    commit: Commit | None
    """Whose code the author saw. None if the note is older than the first commit."""
    exact: bool
    version: Version


def current_version(note: Note, context: Context) -> Version:
    return Version(context.history.head, context.snapshot.resolve(note.path) or note.path, context.text(note.path))


def anchored_at(note: Note, value: Value, context: Context) -> AnchorOrigin:
    """When a value of an anchor was written. History must be available."""
    history = context.history
    version = context.versions.oldest(
        current_version(note, context), lambda older, _: has_word(older.header, value.text)
    )
    named = history.find(note.anchor.commit.text) if note.anchor.commit else None
    if note.anchor.commit and note.anchor.commit.text.strip() and not named and not history.is_shallow:
        history.remarks.append(_LOST_COMMIT)
    if not context.versions.before(version):
        if named:
            return AnchorOrigin(named, True, version)
        if not version.commit.id and not context.snapshot.is_tracked(note.path) and note.created:
            return AnchorOrigin(history.as_of(note.created), False, version)
    return AnchorOrigin(version.commit, False, version)


def anchor_in(version: Version, note: Note, context: Context) -> Anchor:
    if version.text == context.text(note.path):
        return note.anchor
    document = context.parse_like(note, version.path, version.text)
    return document.notes[0].anchor if document else Anchor()
