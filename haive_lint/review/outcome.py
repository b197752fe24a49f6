"""What came of a reader's answers."""

from msgspec import Struct
from msgspec.structs import astuple


class Place(Struct, frozen=True):
    """A line that bears a correction out, or a whole file or folder if `line` is 0."""

    path: str
    line: int


class Correction(Struct, frozen=True):
    path: str
    line: int
    quote: str
    replacement: str
    evidence: tuple[Place, ...]


class Refusal(Struct, frozen=True):
    id: str
    reason: str
    quote: str = ""
    path: str = ""
    line: int = 0


class Outcome(Struct, frozen=True):
    passages: int = 0
    """How many were answered in full."""
    corrected: tuple[Correction, ...] = ()
    confirmed: int = 0
    unknown: int = 0
    refused: tuple[Refusal, ...] = ()
    remarks: tuple[str, ...] = ()

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(*(ours + theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True)))
