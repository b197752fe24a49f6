"""`brief`, from a request to everything that bears on it."""

from collections.abc import Sequence

from haive_lint.briefing.background import OVERVIEWS, context_picks, is_context, wants_background
from haive_lint.briefing.corpus import all_passages, passages_of, shown_notes, unreadable_files
from haive_lint.briefing.focus import Focus
from haive_lint.briefing.records import BriefedNote, Briefing, BriefRequest, passage_key
from haive_lint.briefing.selection import choose
from haive_lint.briefing.snippets import prose_of
from haive_lint.briefing.trust import Trust, needs_approval, trust_in, usual_labels
from haive_lint.engine.targets import take_snapshots
from haive_lint.errors import UsageError
from haive_lint.formats.api import CONSTITUTION, SUGGESTIONS, Pick
from haive_lint.model.note import Note
from haive_lint.references.context import Context
from haive_lint.references.reviews.age import expiry_in_words
from haive_lint.repo.snapshot import Snapshot
from haive_lint.workspace.project import Project

_FEWEST_TOKENS_A_NOTE = 20
_ENOUGH_ANSWERS = 3


def gather(project: Project, request: BriefRequest) -> Briefing:
    """Uncut, and with no `text` yet. Only the notes that the budget could hold are judged; the rest are left out."""
    if request.budget < 1:
        raise UsageError(f"the budget is {request.budget}, but must be at least 1 token")
    sides = take_snapshots(project, request.target)
    context = project.context(_with_personal(project, sides.head) if request.personal and sides.bases else sides.head)
    focus = Focus(sides, [project.from_root(path) for path in request.files], context.cache)
    notes = shown_notes(context, request.personal)
    if request.among is not None:
        notes = [note for note in notes if note.path in request.among]
    background = _background(notes, request, focus, context)
    in_background = {_key(pick.note) for pick in background}
    competing = all_passages((note for note in notes if _competes(note, context)), context)
    picks, loose = choose([each for each in competing if _key(each) not in in_background], request, focus, context)
    background, picks, loose = (
        [pick for pick in each if _key(pick.note) not in request.already_shown] for each in (background, picks, loose)
    )
    if request.task.strip() and len(picks) >= _ENOUGH_ANSWERS:
        # A task with that many answers can do without the overviews, which are only named.
        loose += (pick for pick in background if pick.note.kind in OVERVIEWS)
        background = [pick for pick in background if pick.note.kind not in OVERVIEWS]
    most = request.budget // _FEWEST_TOKENS_A_NOTE
    shown = [*background, *picks[:most]]
    trusts = trust_in(project, context, [pick.note for pick in shown], advise=True)
    briefed = tuple(as_briefed(pick, trust, request) for pick, trust in zip(shown, trusts, strict=True))
    return Briefing(
        notes=briefed[len(background) :],
        context=briefed[: len(background)],
        left_out=tuple(pick.note.id for pick in (*picks[most:], *loose)),
        unreadable=unreadable_files(context, request.personal),
        usual_labels=usual_labels(context),
    )


def _background(notes: Sequence[Note], request: BriefRequest, focus: Focus, context: Context) -> list[Pick]:
    """With a task or files, a long context gives only its opening, and its other passages have to earn a place."""
    is_general = not request.task.strip() and not focus.paths
    picks = []
    for pick in context_picks(notes, request.task, focus, context):
        if pick.note.kind == SUGGESTIONS or wants_background(request, focus):
            parts = passages_of(pick.note, context)
            picks += [Pick(part, pick.reason) for part in (parts if is_general else parts[:1])]
    return picks


def _key(note: Note) -> str:
    return passage_key(note.path, note.passages[0].line, note.id)


def _with_personal(project: Project, head: Snapshot) -> Snapshot:
    """Personal memories are git-ignored, so a change's snapshot lacks them."""
    on_disk = project.context()
    paths = {note.path for note in on_disk.store.notes if note.personal and note.readable} - head.files.keys()
    return head.with_changes({path: on_disk.snapshot.read(path) for path in sorted(paths)})


def _competes(note: Note, context: Context) -> bool:
    is_briefed = context.formats[note.format].is_briefed
    return (
        not (is_context(note, context) and note.kind == CONSTITUTION)
        and note.status != "abandoned"
        and (is_briefed is None or is_briefed(note, context.now))
    )


def as_briefed(pick: Pick, trust: Trust, request: BriefRequest) -> BriefedNote:
    note, passage = pick.note, pick.note.passages[0]
    # hAIve's context reaches an agent only through a briefing.
    is_loaded = request.point_to_loaded and note.always_loaded and note.kind != "project-context"
    return BriefedNote(
        id=note.id,
        path=note.path,
        line=passage.line,
        end_line=passage.end_line,
        headings=passage.headings,
        kind=note.kind,
        title=note.title,
        reason=pick.reason,
        trust=trust.label,
        warnings=trust.warnings,
        requires_human_approval=needs_approval(note),
        expires_when=expiry_in_words(note),
        text="" if is_loaded else prose_of(note),
        already_loaded=is_loaded,
    )
