from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Note, is_current
from haive_lint.model.problem import Problem
from haive_lint.model.text import FILE_START, Span
from haive_lint.references.context import Change, Context
from haive_lint.references.paths.places import places_of
from haive_lint.repo.commits import Commit
from haive_lint.rules import Example, Rule
from haive_lint.syntax.decoding import decode

_FEWEST_COMMITS = 3
_LONGEST_POINTER = 60
"""In words."""


def check(note: Note, context: Context) -> Iterator[Problem]:
    history = context.history
    if not history.available or _is_a_pointer(note, context):
        return
    blob = history.fingerprint(history.current_blob(note.path))
    for commit, other in context.shared(_edits).get((note.base, blob), ()):
        is_left = other.path != note.path and history.fingerprint(history.blob(commit, note.path)) == blob
        if is_left and _still_differ(note, other, context) and _was_a_copy(note, other, commit, context):
            message = f"this was a copy of {other.path}, which has changed without it"
            advice = f"they parted in {commit.label}; copy it again, or make one a symlink to the other"
            yield Problem(FILE_START, other.path, message, advice, _copying(other, note, context))
            return


def _copying(source: Note, copy: Note, context: Context) -> Fix | None:
    """A fix may be shown to others, so there is none for a file with private text or a server's settings."""
    text, configuration = context.text(source.path), context.formats[source.format].configuration
    if context.store.documents[source.path].private or (configuration and configuration(source.path, text)):
        return None
    whole = Edit(copy.path, Span(0, len(context.text(copy.path))), text)
    return Fix(f"copy {source.path} here", (whole,), safe=False, doubt="the change may be meant for one tool")


def _is_compared(note: Note) -> bool:
    return note.instruction and note.prose is not None and is_current(note) and not note.personal


def _edits(context: Context) -> dict[tuple[str, str], list[tuple[Commit, Note]]]:
    """Return the edits of the notes, by each note's folder and the blob that the edit replaced. Merges come last."""
    edits = defaultdict(list)
    for note in filter(_is_compared, context.store.notes):
        for commit in sorted(context.history.graph.touching.get(note.path, ()), key=lambda each: each.is_merge):
            if all(blobs := commit.changes[note.path]):
                edits[note.base, blobs[0]].append((commit, note))
    return edits


def _is_a_pointer(note: Note, context: Context) -> bool:
    """Tell whether a note only sends its reader to another, as many tools' files do to `AGENTS.md`."""
    return len(note.body.split(maxsplit=_LONGEST_POINTER)) <= _LONGEST_POINTER and bool(_notes_named(note, context))


def _notes_named(note: Note, context: Context) -> set[str]:
    paths = (place.path for each in note.references if each.kind == "path" for place in places_of(each, note))
    return {path for path in paths if path in context.store.documents and path != note.path}


def _still_differ(note: Note, other: Note, context: Context) -> bool:
    is_linked = not context.snapshot.listing.symlinks.isdisjoint((note.path, other.path))
    return not is_linked and context.text(note.path).split() != context.text(other.path).split()


def _was_a_copy(note: Note, other: Note, parting: Commit, context: Context) -> bool:
    """Tell whether two files were kept the same up to a commit, which then edited the other and did not replace it."""
    history, graph = context.history, context.history.graph
    words = set(context.text(note.path).split())
    kept = words.intersection(decode(history.content(parting, other.path) or b"").split())
    if not words or 2 * len(kept) < len(words) or note.path in other.imported:
        return False
    earlier = list(islice(graph.first_parents(parting), 1, _FEWEST_COMMITS + 1))
    blobs = [(history.blob(each, note.path), history.blob(each, other.path)) for each in earlier]
    same = [ours for ours, theirs in blobs if ours and ours == theirs]
    # A file that is copied and then edited at once is the start of a new one.
    return len(same) == _FEWEST_COMMITS or len(set(same)) > 1


def _had_a_changed_copy(note: Note, change: Change, context: Context) -> bool:
    blob = change.base.files.get(note.path)
    return change.notes_changed and any(
        change.base.files.get(path) == blob for path in change.paths & context.store.documents.keys()
    )


def _spans_several_commits(note: Note, change: Change, context: Context) -> bool:
    """One commit that edits a file has not left it behind."""
    return context.snapshot.commits != change.base.commits


_ADVICE = "Round the tax once, on the invoice's total.\n"
_MORE = f"{_ADVICE}Keep money in cents.\n"

RULE = Rule(
    name="stale-copy",
    severity="warning",
    summary="An instruction file that was kept the same as another, which has changed without it",
    manual="""
        Agents that read the copy go on following the old text. Two files for the same folder count as copies if they
        were the same for three commits, or were edited together. Any edit of the one that was left behind ends the
        finding. A file that only points to another note is not compared.

        The fix copies the newer text. It is unsafe, since the change may be meant for one tool only.
    """,
    examples=(
        Example(
            good={"AGENTS.md": _ADVICE, "CLAUDE.md": _ADVICE},
            lasts=_FEWEST_COMMITS,
            bad={"AGENTS.md": _MORE},
            fixed={"CLAUDE.md": _MORE},
        ),
    ),
    check=check,
    applies=_is_compared,
    affected=_had_a_changed_copy,
    affected_by_edit=_spans_several_commits,
)
