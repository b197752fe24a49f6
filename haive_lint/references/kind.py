"""The interface of a kind of reference. Comparing, dating, blame, levels and fix safety are written once, above it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from haive_lint.model.fix import Edit
from haive_lint.model.note import Note
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value
from haive_lint.references.dating.versions import Origin
from haive_lint.syntax.markdown import Prose
from haive_lint.tracking.trail import Place, Trail
from haive_lint.trees.tree import Tree

if TYPE_CHECKING:
    from haive_lint.references.context import Context

Q = TypeVar("Q")
V = TypeVar("V")

# Anything else might need quoting in a command, or end a link or a code span.
_PLAIN = regex(r"[\w./@+*:$\[\](){},-]++")


class Match(Struct, Generic[V], frozen=True, array_like=True):
    """Something that a lookup found in a tree.

    A reference is false in a tree if it has matches there and none agrees. With no match at all, nothing can be said.
    """

    path: str
    agrees: bool
    """The reference may be true because of it. Weak evidence is enough for that."""
    proves: bool
    """Had the author seen it, it is surely what they meant. That takes strong evidence."""
    value: V | None = None


MISSING: Match[Any] = Match("", agrees=False, proves=False)
"""The last match of a lookup for something that must be there."""


def proof(path: str, value: V | None = None) -> Match[V]:
    return Match(path, agrees=True, proves=True, value=value)


def possible(path: str) -> Match[Any]:
    return Match(path, agrees=True, proves=False)


def contrary(path: str, value: V | None = None) -> Match[V]:
    return Match(path, agrees=False, proves=False, value=value)


def proofs(matches: Iterable[Match[V]]) -> list[Match[V]]:
    return [match for match in matches if match.proves]


class Claim(Struct, Generic[Q], frozen=True):
    """A reference of a note, with what to look up for it."""

    note: Note
    reference: Reference
    kind: "Kind[Q, Any]"
    query: Q

    @property
    def value(self) -> Value:
        return self.reference.value

    @property
    def rule(self) -> str:
        return self.reference.rule if self.reference.declared else self.kind.rule


class Missing(Struct, frozen=True):
    """How a claim is false."""

    complaint: str
    paths: tuple[str, ...] = ()
    """From the root: the path itself, or the files that bore the claim out."""
    start: str | None = None
    """The folder that a path is written from. None if it is only the end of a path."""
    evidence: str = ""
    """What made it true when it was written, if the complaint does not say."""
    subject: str = ""
    """What identifies the finding, if that is not the reference's own text."""
    successor: str = ""
    """The value that stands in its place today, if that is known without following it."""


class Loss(Claim[Q], frozen=True):
    """A claim that is false, and should be true."""

    missing: Missing
    origin: Origin | None = None
    """A commit at which it was true, if that is the evidence."""
    then: Sequence[Match[Any]] = ()
    """What its lookup found there."""
    dated: Claim[Q] | None = None
    """The same claim in whichever copy of the note is that old."""


class Respelling(Struct, frozen=True):
    """How a note would name a candidate."""

    text: str
    edits: Sequence[Edit | None] = ()
    """There is no fix without edits, or if one can't be made."""
    title: str = ""
    doubt: str = ""
    """Why the new words may mean something else where they stand."""


def in_place(loss: Loss[Any], new: str, doubt: str = "") -> Respelling:
    """Return the respelling that puts new words where the old ones stand."""
    is_plain = _PLAIN.fullmatch(new.replace(" ", "") if " " in loss.value.text else new)
    edit = Edit(loss.note.path, loss.value.span, new) if is_plain else None
    return Respelling(new, [edit], f"write `{new}`", doubt)


class Kind(Struct, Generic[Q, V], frozen=True, kw_only=True, eq=False):
    names: tuple[str, ...]
    """The values of `Reference.kind` that it answers for."""
    rule: str = "dead-reference"
    """The rule that reports one that is inferred from prose."""
    find: Callable[[Prose], Iterable[Reference]] | None = None
    """Finds the words in prose that are shaped like one. It must be pure, because its result is cached."""
    query: Callable[[Reference, Note, str], Q | None]
    """Gives all that the lookup needs of a reference, its note and the path of the note's file. None skips it."""
    lookup: Callable[[Q, Tree], Iterator[Match[V]]]
    """Yields the matches in a tree. Today's tree is read only up to the first that agrees, so cheap ones go first."""
    searches_old_code: bool = False
    """Whether a search for words covers all the code of an earlier commit. Else it covers today's matches only."""
    is_renamed_with_files: bool = False
    """Whether the commits to the files that it reads show when it went, so that words written later can be judged."""
    describe: Callable[[Claim[Q], Sequence[Match[V]], Sequence[Match[V]], "Context"], Missing | Skip | None]
    """Says how a claim is false, from its matches when it was written and its matches now. None if it is not.

    One of the first proves it, unless the reference is declared. None of the second agrees.
    """
    origins: Callable[[Claim[Q], "Context"], Iterable[Origin]] | None = None
    """For one in a header: the commits at which it may have been true."""
    follow: Callable[[Loss[Q], "Context"], Trail] | None = None
    """Finds where it went. Without it, the commit that made it false is searched for."""
    respell: Callable[[Loss[Q], Place, "Context"], Respelling] = lambda loss, place, _: in_place(loss, place.symbol)
    joining: str = "_"
    """The characters that join it to its neighbours, and so make it another word."""
    stands_at: Callable[[Reference, str, Span], bool] | None = None
    """Tells whether the same word at a place in an older text is the same reference."""
    is_made_in: Callable[[Reference, str], bool] | None = None
    """For one that is more than a word: tells whether an older text makes it too."""
