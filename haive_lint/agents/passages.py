"""On a prompt and after a file is used: the passages that bear on it, each once in a conversation."""

from collections.abc import Sequence

from msgspec.structs import replace

from haive_lint.agents.clients import OPENING
from haive_lint.agents.conversation import Conversation, digest
from haive_lint.agents.telling import fits
from haive_lint.briefing.gathering import gather
from haive_lint.briefing.records import BriefedNote, Briefing, BriefRequest
from haive_lint.briefing.rendering import rendered
from haive_lint.formats.api import CONSTITUTION, REQUEST, SUGGESTIONS
from haive_lint.model.note import Note
from haive_lint.repo.writing import writing_lock
from haive_lint.workspace.project import Project

_BUDGET = 1500
_HEADING = f"{OPENING} these notes are kept in this repository, and bear on the work at hand.\n\n"


def new_passages(
    project: Project,
    conversation: Conversation,
    notes: Sequence[Note],
    *,
    task: str = "",
    files: Sequence[str] = (),
    background: bool,
) -> str:
    """Return the text for the agent, taken only from `notes`."""
    request = BriefRequest(
        task=task,
        files=[project.root / file for file in files],
        budget=_BUDGET,
        background=background,
        already_shown=conversation.shown(),
        among={note.path for note in notes},
    )
    whole = _unseen(gather(project, request), set(request.already_shown), files)
    if not whole.notes and not whole.context:
        return ""
    # An agent reads several files at once, and their hooks run side by side.
    with writing_lock(project.root, project.git):
        shown = conversation.shown()
        briefing = _fitted(_unseen(whole, shown, files))
        if not (new := {_key(each) for each in (*briefing.notes, *briefing.context)}):
            return ""
        conversation.save_shown(shown | new)
    return _HEADING + briefing.text


def _unseen(briefing: Briefing, shown: set[str], files: Sequence[str]) -> Briefing:
    """The agent already has its own request, and the file that it has just read."""

    def unseen(notes: Sequence[BriefedNote]) -> tuple[BriefedNote, ...]:
        return tuple(
            each for each in notes if each.kind != REQUEST and each.path not in files and _key(each) not in shown
        )

    return replace(briefing, notes=unseen(briefing.notes), context=unseen(briefing.context))


def _key(note: BriefedNote) -> str:
    """Dive's blocks change with its state and with the prompt, so they are known by their text."""
    return digest(note.text) if note.kind in (CONSTITUTION, SUGGESTIONS) else note.key


def _fitted(whole: Briefing) -> Briefing:
    """A budget counts characters, and some scripts take several bytes for each."""
    budget = _BUDGET
    while not fits(_HEADING + (briefing := rendered(whole, budget)).text):
        budget = budget * 3 // 4
    return briefing
