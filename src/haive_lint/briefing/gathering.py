"""`brief`, from a request to everything that bears on it."""

from datetime import timedelta

from haive_lint.briefing.background import CONTEXT_KINDS, context_picks
from haive_lint.briefing.corpus import public, shown_notes
from haive_lint.briefing.focus import Focus
from haive_lint.briefing.records import BriefedNote, Briefing, BriefRequest, Pick
from haive_lint.briefing.selection import choose
from haive_lint.briefing.snippets import prose_of
from haive_lint.briefing.trust import Trust, trust_in
from haive_lint.engine.project import Project
from haive_lint.engine.targets import take_snapshots
from haive_lint.errors import UsageError
from haive_lint.model.note import Note

_FEWEST_TOKENS_A_NOTE = 20
_DAILY_WINDOW = timedelta(days=7)


def gather(project: Project, request: BriefRequest) -> Briefing:
    """Uncut, and with no `text` yet. Only the notes that the budget could hold are judged; the rest are left out."""
    if request.budget < 1:
        raise UsageError(f"the budget is {request.budget}, but must be at least 1 token")
    sides = take_snapshots(project, request.target)
    context = project.context(sides.head)
    focus = Focus(sides, [project.from_root(path) for path in request.files], context.cache)
    notes = shown_notes(context, request.personal)
    background = list(context_picks(notes, request.task, focus)) if request.background else []
    picks, loose = choose([note for note in notes if _competes(note, project)], request, focus, context)
    most = request.budget // _FEWEST_TOKENS_A_NOTE
    shown = [*background, *picks[:most]]
    briefed = tuple(map(_briefed, shown, trust_in(project, context, [pick.note for pick in shown])))
    return Briefing(
        notes=briefed[len(background) :],
        context=briefed[: len(background)],
        left_out=tuple(pick.note.id for pick in (*picks[most:], *loose)),
    )


def _competes(note: Note, project: Project) -> bool:
    is_old_diary = note.kind == "daily" and (note.created is None or project.now - note.created >= _DAILY_WINDOW)
    return note.kind not in CONTEXT_KINDS and not is_old_diary


def _briefed(pick: Pick, trust: Trust) -> BriefedNote:
    note = pick.note
    return BriefedNote(
        id=note.id,
        path=note.path,
        kind=note.kind,
        title=note.title,
        reason=public(pick.reason),
        trust=trust.label,
        warnings=trust.warnings,
        requires_human_approval=bool(note.extra.get("requires_human_approval")),
        text=public(prose_of(note)),
    )
