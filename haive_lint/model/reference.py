"""The one record for whatever a note names."""

from collections.abc import Callable
from typing import Literal, TypeVar, get_args

from msgspec import Struct

from haive_lint.model.text import Value

T = TypeVar("T")

DeclaredForm = Literal[
    "anchor", "sensor", "load-glob", "link", "knowns", "related", "wiki", "opened", "argument", "evidence"
]
"""`opened` is a file that the agent's tool itself runs or loads; `argument`, one that it is given and may not need.
`evidence` is a search that a reader recorded.
"""
InferredForm = Literal["code", "word", "name", "entry", "import"]
"""Alone in a code span; in running text or a command; a file's bare name; a line of a tree drawing; `@path`."""

Start = Literal["", "project", "plugin", "skill"]
Details = tuple[str | bool | int | tuple[str, ...] | None, ...]

_DECLARED = frozenset(get_args(DeclaredForm))
_RULES = {
    "load-glob": "empty-glob",
    "related": "broken-related",
    "evidence": "passage-drift",
    "opened": "dead-reference",
    "argument": "dead-reference",
}


class Reference(Struct, frozen=True, array_like=True, gc=False):
    kind: str
    """What it names, such as `path` or `symbol`."""
    value: Value
    form: DeclaredForm | InferredForm = "word"
    """How it is written. That decides where it starts from, and which rule reports it."""
    folder: str = ""
    """The folder that the text puts it in: one that a command changes to, or the entries above it in a tree."""
    details: Details = ()
    """What else the text says of it, as a record that its kind defines."""
    start: Start = ""
    """The one folder that a path starts from, where a variable or its tool leaves no doubt."""

    @property
    def declared(self) -> bool:
        """A declared reference must resolve. One that is inferred from prose needs evidence that it was meant."""
        return self.form in _DECLARED

    @property
    def rule(self) -> str:
        """The rule that reports it when it does not resolve."""
        if self.form in ("anchor", "sensor"):
            return f"anchor-{self.kind}"
        return _RULES.get(self.form, "broken-link") if self.form in _DECLARED else "dead-reference"

    @property
    def partial(self) -> bool:
        """Whether it may be only the end of a path, as a file's name in backticks often is."""
        return self.form in ("code", "entry")


def as_record(record: Callable[..., T], details: Details) -> T:
    """Give the details their names again, which they lose in the cache."""
    return record(*details)
