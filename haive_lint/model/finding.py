"""What a run found, as the reports see it."""

from typing import Literal

from msgspec import Struct

from haive_lint.model.fix import Fix
from haive_lint.model.problem import SEVERITIES, Cause, Severity, Suggestion
from haive_lint.model.text import Position

FailOn = Literal["error", "warning", "notice", "never"]


class Replacement(Struct, frozen=True):
    """One edit of a fix, by line and column. `end` is exclusive."""

    path: str
    start: Position
    end: Position
    text: str


class Finding(Struct, frozen=True, kw_only=True):
    rule: str
    severity: Severity
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    subject: str
    message: str
    help: str
    fix: Fix | None
    suggestions: tuple[Suggestion, ...]
    fingerprint: str
    note_id: str
    note_key: str
    excerpt: str
    """The line it points at, with private text masked. Of a config it holds only the value at fault, in its column."""
    private: bool
    """It is in a personal note or a private block, and must not leave this machine."""
    replacements: tuple[Replacement, ...] = ()
    is_doubted: bool = False
    """Its words may not claim that the thing is here now. It is then a notice, and `help` has the reason."""
    cause: Cause | None = None

    @property
    def fix_safety(self) -> Literal["safe", "unsafe"] | None:
        if self.fix is None:
            return None
        return "safe" if self.fix.safe else "unsafe"


class Skipped(Struct, frozen=True, order=True):
    path: str
    rule: str
    subject: str
    reason: str
    private: bool = False


class RuleSummary(Struct, frozen=True):
    name: str
    severity: Severity
    summary: str
    manual: str


class Result(Struct, frozen=True, kw_only=True):
    findings: tuple[Finding, ...] = ()
    fail_on: FailOn = "error"
    files: tuple[str, ...] = ()
    """The note files that were checked."""
    personal_files: frozenset[str] = frozenset()
    skipped: tuple[Skipped, ...] = ()
    fixed: tuple[Finding, ...] = ()
    fixes_unstaged: bool = False
    """The index was checked and the fixes went to the working tree, so a commit would still hold `fixed`."""
    baselined: int = 0
    only_new: bool = False
    """It holds what a change broke, not all that is broken."""
    asked_for: frozenset[str] = frozenset()
    """The rules that the caller picked by name."""
    remarks: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    """Those of the remarks that say what could not be checked at all, as for want of history."""
    rules: tuple[RuleSummary, ...] = ()
    """The rules that ran."""
    diff: str = ""
    """If it was asked for: what the fixes would change, as a unified diff."""
    bugs: tuple[str, ...] = ()
    """Tracebacks of crashes in haive-lint's own rules and readers."""
    prefix: str = ""
    """The root's path from the top of the git repository, with a trailing `/`; empty if they are the same."""

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def fails_on(self, finding: Finding) -> bool:
        """Whether this finding alone would fail the run."""
        return self.fail_on != "never" and SEVERITIES.index(finding.severity) <= SEVERITIES.index(self.fail_on)

    @property
    def failed(self) -> bool:
        return any(map(self.fails_on, self.findings + self.fixed if self.fixes_unstaged else self.findings))
