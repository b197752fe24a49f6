"""`verify`: recording that a note, or one passage of it, is still true."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.commands.review_comments import file_review
from haive_lint.engine.evaluation import Hit
from haive_lint.engine.privacy import stays_local
from haive_lint.engine.verdict import Scope, judge
from haive_lint.errors import UsageError
from haive_lint.formats.evidence.entries import Entry
from haive_lint.model.fix import spliced
from haive_lint.model.note import Note
from haive_lint.model.regexes import regex
from haive_lint.model.store import unchecked_files
from haive_lint.model.text import Span
from haive_lint.model.wording import did_you_mean
from haive_lint.references.context import Context
from haive_lint.references.copies import copies_of
from haive_lint.references.evidence.recording import as_read, entry_for, moment_of_reading, recorded
from haive_lint.references.evidence.sections import Section, sections_in, sections_of
from haive_lint.references.evidence.standing import standing_of
from haive_lint.references.evidence.upkeep import accepting_today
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
    notes: dict[tuple[str, Span], Note] = {}
    sections: dict[Section, None] = {}
    places: dict[str, list[str]] = defaultdict(list)
    for note, chosen, is_whole in (_named(name, project, context) for name in names):
        notes[note.path, note.span] = note
        sections |= dict.fromkeys(chosen)
        places[note.path] += (
            () if is_whole else (line_range(each.passage.line, each.passage.end_line) for each in chosen)
        )
    stamped = {
        note.path: _stamped(note, project, context) for note in notes.values() if _takes_a_comment(note, context)
    }
    obstacles = _obstacles(stamped, project, context)
    refused = {hit.note.path for hit in obstacles}
    changes = [FileChange(path, context.snapshot.read(path), stamped[path]) for path in stamped if path not in refused]
    changes += _accepting([each for each in sections if each.note.path not in refused], stamped, context)
    verified = [note for note in notes.values() if note.path not in refused]
    return Verification(
        verified, obstacles, {path: list(dict.fromkeys(each)) for path, each in places.items()}, changes
    )


def _takes_a_comment(note: Note, context: Context) -> bool:
    """A memory has a date of review of its own. A personal file must leave no trace in the evidence file."""
    return bool(context.formats[note.format].record_review) or stays_local(note, context)


def _obstacles(stamped: Mapping[str, bytes], project: Project, context: Context) -> list[Hit]:
    if not stamped:
        return []
    after = project.context(context.snapshot.with_changes(stamped), context.config)
    reread = [note for note in after.store.notes if note.path in stamped]
    for note in reread:
        if not note.readable:
            raise UsageError(f"{note.path} has a header that can't be edited; set `verified_at` by hand")
        if not after.store.documents[note.path].reviews:
            raise UsageError(f"{note.path} has nowhere to record a review")
    rules = [project.registry.rule(name) for name in ANCHOR_RULES if name not in context.config.ignore]
    return judge(project, after, Scope(rules=rules, use_baseline=False, advise=False), reread).hits


def _accepting(sections: Sequence[Section], stamped: Container[str], context: Context) -> list[FileChange]:
    """Record that the passages were read, and give each of their searches the result that it has now."""
    date, entries, replaced = moment_of_reading(context), list[Entry](), set[Entry]()
    for section in sections:
        accepted = []
        for entry, _, span in standing_of(section, context).changed:
            searches = list(filter(None, (accepting_today(each, context) for each in entry.evidence)))
            accepted.append(replace(entry_for(section, span, "true", date, searches), read=entry.read))
            replaced.add(entry)
        entries += accepted if section.note.path in stamped else as_read(section, accepted, "true", date)
    return recorded(entries, replaced, context) if entries else []


def _named(name: str, project: Project, context: Context) -> tuple[Note, list[Section], bool]:
    """Return the note, the passages that are meant, and whether that is all of it. A copy stands for its source."""
    place = None if _notes_named(name, project, context) else _PLACE.fullmatch(name)
    _refuse_if_unchecked(place["name"] if place else name, project, context)
    named = _note_named(place["name"] if place else name, project, context)
    if not named.readable:
        raise UsageError(f"{named.path} can't be read; `haive-lint check` says why")
    if named.retired:
        raise UsageError(f"`{named.id}` is {named.status}; change its status first if it is true again")
    # A memory has one date of review, whichever of its lines is named.
    if _takes_a_comment(named, context):
        return named, sections_in(named.path, context), True
    note = copies_of(named, context)[0]
    is_one_entry = note.id == name != note.path
    sections = sections_of(note, context) if is_one_entry else sections_in(note.path, context)
    if note.generated_from:
        raise UsageError(f"{note.path} is generated; verify {note.generated_from[0]}, which it is made from")
    if place:
        first, last = int(place["first"]), int(place["last"] or place["first"])
        # A copy may have a longer or a shorter header.
        shift = note.passages[0].line - named.passages[0].line if note is not named and note.passages else 0
        sections = [
            each for each in sections if each.passage.line <= last + shift and first + shift <= each.passage.end_line
        ]
        if not sections:
            raise UsageError(f"no passage of {named.path} holds line {line_range(first, last)}")
    return note, sections, not place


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


def _stamped(note: Note, project: Project, context: Context) -> bytes:
    if why := why_not_writable(project.root, note.path):
        raise UsageError(f"{note.path} can't be written, as {why}")
    text, record_review = context.text(note.path), context.formats[note.format].record_review
    if not note.path.lower().endswith(".md"):
        raise UsageError(f"{note.path} is personal and is not Markdown, so it has nowhere to record a review")
    header = record_review(note, text, project.now) if record_review else []
    if None in header:
        raise UsageError(f"{note.path} has a header that can't be edited; set `verified_at` by hand")
    return spliced(
        text, [*filter(None, header), *file_review(context.store.documents[note.path], text, project.now)]
    ).encode()
