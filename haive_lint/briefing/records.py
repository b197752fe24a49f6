"""What a briefing is asked for, and what it holds."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from haive_lint.engine.targets import Everything, Target
from haive_lint.workspace.workspace import StrPath

DEFAULT_BUDGET = 4000


class BriefRequest(Struct, frozen=True, kw_only=True):
    task: str = ""
    files: Sequence[StrPath] = ()
    target: Target = Everything()
    budget: int = DEFAULT_BUDGET
    semantic: bool = False
    personal: bool = False
    background: bool = True
    """Whether to add what holds for any task: the contexts, Dive's constitution, and standing notes."""
    point_to_loaded: bool = False
    """Whether a passage that the agent always loads is only pointed to, without its text."""
    already_shown: Collection[str] = ()
    """The `key`s of passages to leave out. Weaker ones don't take their places."""
    among: Collection[str] | None = None
    """If given, only the notes in these files are considered."""


class BriefedNote(Struct, frozen=True, kw_only=True):
    """One passage of a note."""

    id: str
    path: str
    line: int = 1
    end_line: int = 1
    headings: tuple[str, ...] = ()
    """The headings that it stands under, outermost first."""
    kind: str
    title: str
    reason: str
    trust: str
    warnings: tuple[str, ...] = ()
    requires_human_approval: bool = False
    expires_when: str = ""
    """The condition, in its author's words, under which it stops being true."""
    text: str
    truncated: bool = False
    already_loaded: bool = False
    """The agent has it in its context, so `text` is empty."""

    @property
    def key(self) -> str:
        """What tells it from every other passage, for `BriefRequest.already_shown`."""
        return passage_key(self.path, self.line, self.id)


class Briefing(Struct, frozen=True, kw_only=True):
    notes: tuple[BriefedNote, ...] = ()
    """Best first."""
    context: tuple[BriefedNote, ...] = ()
    """Dive's blocks, the project's context and those of the touched modules."""
    left_out: tuple[str, ...] = ()
    """The ids of the notes that bear on the request too, but are not shown. Best first."""
    unreadable: tuple[str, ...] = ()
    """The files that could not be read, and so may hold something that belongs here."""
    usual_labels: tuple[str, ...] = ("trusted",)
    """The trust labels that nearly every note here carries, and that are therefore not worth printing."""
    text: str = ""
    """All of it as printed, within the budget."""


def passage_key(path: str, line: int, note_id: str) -> str:
    return f"{path}:{line}:{note_id}"
