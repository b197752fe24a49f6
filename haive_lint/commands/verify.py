"""`verify`: recording that a note, or one passage of it, is still true."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from haive_lint.commands.review_comments import file_review, passage_review
from haive_lint.engine.evaluation import Hit
from haive_lint.engine.verdict import Scope, judge
from haive_lint.errors import UsageError
from haive_lint.formats.instructions.layout import MARKDOWN, NAME, locate
from haive_lint.model.fix import Edit, spliced
from haive_lint.model.note import Note, Passage
from haive_lint.model.regexes import regex
from haive_lint.model.store import unchecked_files
from haive_lint.model.text import FILE_START
from haive_lint.model.wording import did_you_mean
from haive_lint.references.context import Context
from haive_lint.references.copies import copies_of, is_generated
from haive_lint.references.paths.anchors import ANCHOR_RULES
from haive_lint.repo.writing import FileChange, why_not_writable, write_changes, writing_lock
from haive_lint.syntax.passages import line_range
from haive_lint.workspace.project import Project

_PLACE = regex(r"(?P<name>.+):(?P<first>[0-9]{1,9})(?:-(?P<last>[0-9]{1,9}))?")


class Verification(Struct, frozen=True):
    verified: list[Note]
    """The notes as they were before."""
    obstacles: list[Hit]
    """The broken anchors of the notes that were refused."""
    places: dict[str, list[str]] = {}
    """By path, the lines of the passages that were verified, where that was not the whole file."""
    changes: list[FileChange] = []


def verify_notes(project: Project, names: Sequence[str]) -> Verification:
    """Each name is an id, a note's path, or `PATH:LINE`. One that means nothing stops all of them."""
    with writing_lock(project.root, project.git):
        outcome = plan_verification(project, names)
        write_changes(project.root, outcome.changes)
    return outcome


def plan_verification(project: Project, names: Sequence[str]) -> Verification:
    """The same, with nothing written: an editor makes the changes itself."""
    context = project.context()
    notes: dict[str, Note] = {}
    passages: dict[str, list[Passage | None]] = defaultdict(list)
    for note, passage in (each for name in names for each in _named(name, project, context)):
        notes[note.path] = note
        passages[note.path].append(passage)
    parts = {path: list(dict.fromkeys(filter(None, each))) for path, each in passages.items() if None not in each}
    stamped = {path: _stamped(note, parts.get(path, ()), project, context) for path, note in notes.items()}
    after = project.context(context.snapshot.with_changes(stamped), context.config)
    reread = [note for note in after.store.notes if note.path in notes]
    for note in reread:
        if not note.readable:
            raise UsageError(f"{note.path} has a header that can't be edited; set `verified_at` by hand")
        if not after.store.documents[note.path].reviews:
            raise UsageError(f"{note.path} has nowhere to record a review")
    rules = [project.registry.rule(name) for name in ANCHOR_RULES if name not in context.config.ignore]
    obstacles = judge(project, after, Scope(rules=rules, use_baseline=False, advise=False), reread).hits
    sound = [path for path in notes if all(hit.note.path != path for hit in obstacles)]
    changes = [FileChange(path, context.snapshot.read(path), stamped[path]) for path in sound]
    places = {path: [line_range(each.line, each.end_line) for each in found] for path, found in parts.items()}
    return Verification([notes[path] for path in sound], obstacles, places, changes)


def _named(name: str, project: Project, context: Context) -> Iterator[tuple[Note, Passage | None]]:
    """With no passage, the whole note. Copies of a file are verified together, so that they stay copies."""
    place = None if _notes_named(name, project, context) else _PLACE.fullmatch(name)
    _refuse_if_unchecked(place["name"] if place else name, project, context)
    note = _note_named(place["name"] if place else name, project, context)
    chosen = []
    if place:
        first, last = int(place["first"]), int(place["last"] or place["first"])
        chosen = [at for at, each in enumerate(note.passages) if each.line <= last and first <= each.end_line]
        if not chosen and not context.formats[note.format].record_review:
            raise UsageError(f"no passage of {note.path} holds line {line_range(first, last)}")
    for copy in copies_of(note, context):
        # A memory has one date of review, whichever of its lines is named.
        if not place or context.formats[note.format].record_review:
            yield copy, None
        elif len(copy.passages) == len(note.passages):
            yield from ((copy, copy.passages[at]) for at in chosen)


def _refuse_if_unchecked(name: str, project: Project, context: Context) -> None:
    reasons = unchecked_files(context.store.notes) | {each.path: each.reason for each in context.store.unread}
    path = name
    with suppress(UsageError):
        path = project.from_root(name)
    if reason := reasons.get(context.snapshot.resolve(path) or path):
        raise UsageError(f"{path} is not checked, so it takes no review: {reason}")


def _notes_named(name: str, project: Project, context: Context) -> list[Note]:
    if notes := [note for note in context.store.notes if note.id == name and note.id != note.path]:
        return notes
    with suppress(UsageError):
        path = project.from_root(name)
        notes = [note for note in context.store.notes if note.path in (path, context.snapshot.resolve(path))]
    return notes[:1] or [note for note in context.store.notes if note.id == name]


def _note_named(name: str, project: Project, context: Context) -> Note:
    notes = _notes_named(name, project, context)
    if not notes:
        ids = (note.id for note in context.store.notes if note.passages)
        raise UsageError(f"no note has the id or the path `{name}`{did_you_mean(name, ids)}")
    memories = [note for note in notes if context.formats[note.format].record_review] or notes
    if len(memories) > 1:
        raise UsageError(f"`{name}` is the id of {' and '.join(note.path for note in memories)}; name one by its path")
    return memories[0]


def _stamped(note: Note, passages: Sequence[Passage], project: Project, context: Context) -> bytes:
    if not note.readable:
        raise UsageError(f"{note.path} can't be read; `haive-lint check` says why")
    if note.retired:
        raise UsageError(f"`{note.id}` is {note.status}; change its status first if it is true again")
    if why := why_not_writable(project.root, note.path):
        raise UsageError(f"{note.path} can't be written, as {why}")
    text, document = context.text(note.path), context.store.documents[note.path]
    record_review = context.formats[note.format].record_review
    if not (record_review or note.passages):
        raise UsageError(f"`{note.id}` is an entry of {note.path}, which has nowhere to record a review")
    if not record_review and is_generated(FILE_START, note, context) and document.generated[0].end >= len(text):
        raise UsageError(f"{note.path} is generated, so a review would be lost; verify what it is made from")
    if note.path.endswith(".mdx"):
        raise UsageError(f"{note.path} is MDX, which allows no HTML comment to record a review in")
    if note.format == NAME and locate(note.path)[0].kind == "document" and not note.path.lower().endswith(MARKDOWN):
        raise UsageError(f"{note.path} is not Markdown, so an HTML comment could break it")
    if not (passages or record_review) and note.prose and text[note.prose.end :].strip():
        # Nothing can follow a prompt that is one value of its file.
        passages = note.passages
    header = record_review(note, text, project.now) if record_review else []
    if None in header:
        raise UsageError(f"{note.path} has a header that can't be edited; set `verified_at` by hand")
    edits: list[Edit] = [passage_review(document, each, text, project.now) for each in passages]
    edits = list(dict.fromkeys(edits)) or file_review(document, text, project.now)
    return spliced(text, [*filter(None, header), *edits]).encode()
