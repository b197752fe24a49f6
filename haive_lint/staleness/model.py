"""What the report holds. Nothing in it comes from a personal note or a private block, except `result`."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from haive_lint.model.finding import Finding, Result

State = Literal["broken", "drifted", "due", "undated", "fresh", "retired"]
STATES: tuple[State, ...] = ("broken", "drifted", "due", "undated", "fresh", "retired")
QUEUE_LENGTH = 10


class Review(Struct, frozen=True):
    """Why a person should read a note, and what to do then."""

    score: float
    reasons: tuple[str, ...]
    command: str
    """Clears it, if the note is still true. Empty if only an edit can."""
    advice: str
    commits: tuple[str, ...] = ()
    """The most telling of those that changed what it is about, each as its id and subject."""


class Excerpt(Struct, frozen=True):
    """The lines to read."""

    line: int
    end_line: int
    headings: tuple[str, ...]
    text: str


class Entry(Struct, frozen=True, kw_only=True):
    """One note; or in the queue, one passage of it."""

    id: str
    title: str
    path: str
    kind: str
    status: str
    state: State
    age_days: int | None
    commits: int
    """If it is due: how many changed what it is about since it was last written or reviewed."""
    owners: tuple[str, ...]
    """Only a note that needs somebody has any."""
    findings: tuple[Finding, ...]
    """Those that make it broken."""
    review: Review | None
    excerpt: Excerpt | None = None
    """What a row of the queue shows."""
    baselined: frozenset[str] = frozenset()
    """The fingerprints of the findings that the baseline holds back from `check`."""


class Tally(Struct, frozen=True):
    label: str
    notes: int


class Coverage(Struct, frozen=True):
    """How many of some passages are in each state."""

    wrong: int = 0
    changed: int = 0
    backed: int = 0
    read: int = 0
    unreviewed: int = 0

    @property
    def total(self) -> int:
        return sum(astuple(self))


class Gap(Struct, frozen=True):
    """A much-changed folder that no note covers."""

    folder: str
    commits: int
    owners: tuple[str, ...]


class Report(Struct, frozen=True, kw_only=True):
    project: str
    now: datetime
    commit: str
    decay_days: int
    notes: tuple[Entry, ...]
    broken: tuple[Entry, ...]
    """Worst first."""
    due: tuple[Entry, ...]
    """Every note or passage with a review, most urgent first."""
    always_loaded: Coverage
    passages: Coverage
    address: str
    """Where the repository is on the web, if that is known."""
    ages: tuple[Tally, ...]
    statuses: tuple[Tally, ...]
    gaps: tuple[Gap, ...]
    remarks: tuple[str, ...]
    result: Result
    """The check that it was built from, private findings and all."""

    @property
    def queue(self) -> tuple[Entry, ...]:
        return self.due[:QUEUE_LENGTH]

    @property
    def waiting(self) -> tuple[Entry, ...]:
        return self.due[QUEUE_LENGTH:]

    @property
    def needs_review(self) -> bool:
        return bool(self.broken or self.due)

    @property
    def states(self) -> tuple[State, ...]:
        """`undated` is rare, and is shown only where some note is."""
        return tuple(state for state in STATES if state != "undated" or self.count(state))

    def count(self, state: State) -> int:
        return sum(entry.state == state for entry in self.notes)
