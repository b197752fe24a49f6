"""Definitions with their code, and which of them a commit brought into a file."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.code.likeness import Print, as_percent, likeness, overlap, take_print
from haive_lint.code.names import Symbol
from haive_lint.code.outline import Definition
from haive_lint.code.shuffle import stem_of
from haive_lint.code.sources import Sources, is_meant
from haive_lint.code.trail import Place

_WORTH_RIVALS = 0.3
_MOST_WEIGHED = 12
_MOST_MEMBERS = 0.5
_LONGEST_IDIOM = 6
_HALF_A_LONG_LINE = 200


class Piece:
    """A definition with its code."""

    def __init__(self, path: str, blob: str, definition: Definition, file_code: str) -> None:
        self.path = path
        self.blob = blob
        self.definition = definition
        self.name = definition.name
        self.owner = definition.containers[-1] if definition.containers else ""
        self._file_code = file_code

    @property
    def code(self) -> str:
        return self.definition.span.of(self._file_code)

    @cached_property
    def print(self) -> Print:
        return take_print(self.code, self.name)

    @cached_property
    def line(self) -> str:
        """The line that names it; of a minified file, only the part around the name."""
        code, at = self._file_code, self.definition.name_at
        before, after = code[max(at - _HALF_A_LONG_LINE, 0) : at], code[at : at + _HALF_A_LONG_LINE]
        return (before.rpartition("\n")[2] + after.partition("\n")[0]).rstrip()

    @cached_property
    def body(self) -> Print:
        return take_print(self._file_code[self.definition.body_at : self.definition.span.end], self.name)

    @property
    def has_substance(self) -> bool:
        return self.body.has_substance

    @property
    def is_short(self) -> bool:
        """So short that it may be an idiom, such as a logger or the seconds in a day."""
        return self.body.words.total() <= _LONGEST_IDIOM

    def likeness_to(self, other: "Piece") -> float:
        """A function `total` may keep its local `total` through a rename, so both names are masked in both."""
        if self.name in other.print.words or other.name in self.print.words:
            return likeness(*(take_print(each.code, self.name, other.name) for each in (self, other)))
        return likeness(self.print, other.print)


class Match(Struct, frozen=True):
    old: Piece
    new: Piece
    score: float
    at_home: bool = False
    """It is in the old one's file, or in the file that this surely became."""
    rival: float = 0
    """How well another definition that is gone explains the new one."""
    template: float = 0
    """How like the new one is to a definition that is still there."""
    took_over: bool = False
    """The new one's name was there before, with other code."""
    same_owner: bool = False
    """At home, both belong to no type or to one type, which may have been renamed."""

    @property
    def same_name(self) -> bool:
        return self.old.name == self.new.name

    @property
    def same_type(self) -> bool:
        """It is a member of a type of the same name, or the type that gives both files their name."""
        old, new = self.old, self.new
        names_its_file = stem_of(old.path) == stem_of(new.path) == old.name.casefold() and old.definition.role == "type"
        return old.definition.containers == new.definition.containers and bool(old.owner or names_its_file)

    @property
    def how(self) -> str:
        return "same body" if self.score == 1 else f"body {as_percent(self.score)} alike"

    def place(self, symbol: Symbol) -> Place:
        """The new definition, spelt as the note spelt the old one."""
        qualifiers, containers = symbol.qualifiers, self.new.definition.containers
        if qualifiers and not is_meant(Symbol("", qualifiers, self.new.name), self.new.definition, self.new.path):
            qualifiers = containers[-len(qualifiers) :]
        sigil = symbol.name.removesuffix(self.old.name)
        return Place(self.new.path, symbol.renamed(sigil + self.new.name, qualifiers))


class Pieces:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._all = lru_cache(128)(self._read)

    def meant(self, path: str, blob: str, symbol: Symbol) -> list[Piece]:
        """More than one where a name is overloaded."""
        if symbol.name not in (self._sources.text(blob) or ""):
            return []
        return [piece for piece in self._all(path, blob) if is_meant(symbol, piece.definition, path)]

    def match(self, olds: list[Piece], new: Piece) -> Match:
        return max((Match(old, new, old.likeness_to(new)) for old in olds), key=lambda match: match.score)

    def arrivals(
        self, olds: list[Piece], path: str, blob: str, past: list[tuple[str, str]], home: str | None
    ) -> Iterator[Match]:
        """The definitions in a file that its past versions lack, each matched with the best of `olds`."""
        present, before = self._all(path, blob), [piece for each in past for piece in self._all(*each)]
        is_type = olds[0].definition.role == "type"
        ours = {old.definition for old in olds}
        had = [piece for piece in before if piece.blob != olds[0].blob or piece.definition not in ours]
        others = [piece for piece in self._all(olds[0].path, olds[0].blob) if piece.definition not in ours]
        names = {piece.name for piece in present}
        fresh = dict.fromkeys(_new_among(present, had))
        candidates = fresh | dict.fromkeys(_rewritten_among(present, had) if path == home else ())
        matches = [
            self.match(olds, new)
            for new in candidates
            if new.name == olds[0].name or (new.definition.role == "type") == is_type
        ]
        for match in sorted(matches, key=lambda each: (not each.same_name, -each.score))[:_MOST_WEIGHED]:
            new = match.new
            rivals = [
                (each.likeness_to(new), each)
                for each in ({*had, *others} if match.score >= _WORTH_RIVALS else ())
                if each.name == new.name or not match.same_name
            ]
            gone = [score for score, each in rivals if each.name == new.name or each.name not in names]
            template = max((score for score, _ in rivals), default=0)
            yield replace(
                match,
                at_home=path == home,
                rival=max(gone, default=0),
                template=template,
                took_over=new not in fresh,
                same_owner=path == home and _is_same_owner(match, before, present),
            )

    def _read(self, path: str, blob: str) -> list[Piece]:
        outline = self._sources.outline(path, blob) if blob else None
        return [Piece(path, blob, each, outline.code) for each in outline.definitions] if outline else []


def _is_same_owner(match: Match, before: list[Piece], present: list[Piece]) -> bool:
    """A type was renamed if it is gone, and another has most of its members."""

    def members(owner: str, pieces: list[Piece]) -> frozenset[str]:
        return frozenset(
            "" if piece.name in (old.name, new.name) else piece.name for piece in pieces if piece.owner == owner
        )

    old, new = match.old, match.new
    if old.owner == new.owner:
        return True
    is_gone = all(old.owner not in (piece.owner, piece.name) for piece in present)
    return is_gone and overlap(members(old.owner, before), members(new.owner, present)) > _MOST_MEMBERS


def _new_among(present: list[Piece], before: list[Piece]) -> Iterator[Piece]:
    had = Counter((piece.owner, piece.name) for piece in before)
    has = Counter((piece.owner, piece.name) for piece in present)
    lines = {(piece.owner, piece.line.strip()) for piece in before}
    for piece in present:
        key = piece.owner, piece.name
        if has[key] > had[key] and (piece.owner, piece.line.strip()) not in lines:
            yield piece


def _rewritten_among(present: list[Piece], before: list[Piece]) -> list[Piece]:
    codes = {piece.code for piece in before}
    return [piece for piece in present if piece.code not in codes]
