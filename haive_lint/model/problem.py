"""What a rule or a reader says about a note, before the engine turns it into a finding."""

from typing import Literal

from msgspec import Struct

from haive_lint.model.fix import Fix
from haive_lint.model.text import Span

Severity = Literal["error", "warning", "notice"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "notice")


class Suggestion(Struct, frozen=True, array_like=True):
    value: str
    evidence: str


class Cause(Struct, frozen=True, array_like=True):
    """One move, rename or deletion. It is equal for all the references that it broke."""

    commit: str
    """As a message names it."""
    path: str = ""
    """The file or folder that went, from the root."""
    name: str = ""
    """Or else the name that went, such as a function's."""
    successor: tuple[str, ...] = ()
    """The file and the name at which its trail ends, which tell it from a namesake."""


class Problem(Struct, frozen=True, array_like=True):
    span: Span
    subject: str
    """The value at fault, as written. It identifies the problem across commits, so it holds no line or count."""
    message: str
    help: str = ""
    fix: Fix | None = None
    suggestions: tuple[Suggestion, ...] = ()
    severity: Severity | None = None
    """Overrides the rule's own level. The config overrides both."""
    doubt: str = ""
    """Why it may be no fault at all. With a doubt it is a notice, whatever its level would be."""
    cause: Cause | None = None
    choices: tuple[Fix, ...] = ()
    """An unsafe fix for each of several candidates, for a person to choose from."""


class Fault(Struct, frozen=True, array_like=True):
    """A problem that a reader finds in one file alone, and the rule it belongs to."""

    rule: str
    problem: Problem
    about_crlf: bool = False
    """It goes with the file's CRLF line ends, so it does not count where git's own copy has none."""


class Skip(Struct, frozen=True, array_like=True):
    """Something that a rule could not check, and why."""

    subject: str
    reason: str
