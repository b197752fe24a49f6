"""The interface of a rule, built in or not. Each module of this package is one rule, with a `RULE`."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from haive_lint.model.note import Note, is_live
from haive_lint.model.problem import Problem, Severity, Skip
from haive_lint.references.context import Change, Context

PROVE_A_STATEMENT_WRONG = (
    *("anchor-path", "anchor-symbol", "broken-link", "dead-reference"),
    *("stale-fact", "stale-list", "unknown-reference"),
)


class Example(Struct, frozen=True, kw_only=True):
    """A small repository's story. Each step maps paths to their text, or to None to delete them."""

    good: Mapping[str, str]
    """The first commit, in which the rule finds nothing."""
    bad: Mapping[str, str | None]
    """What the second commit changes, after which the rule finds something."""
    fixed: Mapping[str, str | None] = {}
    """Every file that `--fix --unsafe-fixes` then changes. Empty if the rule has no fix for this."""
    now: str = "2026-03-10"


def always(note: Note) -> bool:
    return True


def when_any_note_changes(note: Note, change: Change, context: Context) -> bool:
    return change.notes_changed


def when_it_changes(note: Note, change: Change, context: Context) -> bool:
    return note.path in change.paths


class Rule(Struct, frozen=True, kw_only=True):
    name: str
    severity: Severity
    summary: str
    """One line that says what it finds."""
    manual: str
    """Markdown: why it matters, how it knows, and what the fix does."""
    examples: tuple[Example, ...]
    check: Callable[[Note, Context], Iterable[Problem | Skip]] | None = None
    """Finds problems in one note. Faults that a reader filed under this rule's name are added to them."""
    advise: Callable[[Problem, Note, Context], Problem] | None = None
    """Adds what is costly to work out, such as suggestions and a fix. Called only for problems that are shown."""
    applies: Callable[[Note], bool] = is_live
    affected: Callable[[Note, Change, Context], bool] | None = None
    """Whether a change to other files could give this note a new problem. It only saves time."""
    affected_by_edit: Callable[[Note, Change, Context], bool] | None = None
    """The same, for a change that edits the note's own file too."""
    calendar: bool = False
    """Its verdict depends on the date, so no change is blamed for it."""
