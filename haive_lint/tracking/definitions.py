"""Definitions with their code, and which of them a commit brought into a file."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.symbols.definitions import is_meant
from haive_lint.symbols.names import Symbol
from haive_lint.symbols.outline import Definition
from haive_lint.symbols.sources import Sources
from haive_lint.tracking.file_changes import stem_of
from haive_lint.tracking.similarity import Tokens, as_percent, overlap, similarity, tokenize
from haive_lint.tracking.thresholds import THRESHOLDS
from haive_lint.tracking.trail import Place

_MOST_WEIGHED = 12
_LONGEST_IDIOM = 6
_HALF_A_LONG_LINE = 200


class DefinitionCode:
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
    def tokens(self) -> Tokens:
        return tokenize(self.code, self.name)

    @cached_property
    def line(self) -> str:
        """The line that names it; of a minified file, only the part around the name."""
        code, at = self._file_code, self.definition.name_at
        before, after = code[max(at - _HALF_A_LONG_LINE, 0) : at], code[at : at + _HALF_A_LONG_LINE]
        return (before.rpartition("\n")[2] + after.partition("\n")[0]).rstrip()

    @cached_property
    def body(self) -> Tokens:
        return tokenize(self._file_code[self.definition.body_at : self.definition.span.end], self.name)

    @property
    def has_substance(self) -> bool:
        return self.body.has_substance

    @property
    def is_short(self) -> bool:
        """So short that it may be an idiom, such as a logger or the seconds in a day."""
        return self.body.words.total() <= _LONGEST_IDIOM

    def similarity_to(self, other: "DefinitionCode") -> float:
        """A function `total` may keep its local `total` through a rename, so both names are masked in both."""
        if self.name in other.tokens.words or other.name in self.tokens.words:
            return similarity(*(tokenize(each.code, self.name, other.name) for each in (self, other)))
        return similarity(self.tokens, other.tokens)


class Match(Struct, frozen=True):
    old: DefinitionCode
    new: DefinitionCode
    score: float
    in_same_file: bool = False
    """It is in the old one's file, or in the file that this surely became."""
    rival: float = 0
    """How well another definition that is gone explains the new one."""
    template: float = 0
    """How like the new one is to a definition that is still there."""
    took_over: bool = False
    """The new one's name was there before, with other code."""
    same_owner: bool = False
    """Both belong to no type or to one type, which may have been renamed."""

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


class Definitions:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._all = lru_cache(128)(self._read)

    def meant(self, path: str, blob: str, symbol: Symbol) -> list[DefinitionCode]:
        """More than one where a name is overloaded."""
        if symbol.name not in (self._sources.text(blob) or ""):
            return []
        return [definition for definition in self._all(path, blob) if is_meant(symbol, definition.definition, path)]

    def match(self, olds: list[DefinitionCode], new: DefinitionCode) -> Match:
        return max((Match(old, new, old.similarity_to(new)) for old in olds), key=lambda match: match.score)

    def arrivals(
        self, olds: list[DefinitionCode], path: str, blob: str, past: list[tuple[str, str]], own_file: str | None
    ) -> Iterator[Match]:
        """The definitions in a file that its past versions lack, each matched with the best of `olds`."""
        present, before = self._all(path, blob), [definition for each in past for definition in self._all(*each)]
        is_type = olds[0].definition.role == "type"
        ours = {old.definition for old in olds}
        had = [
            definition for definition in before if definition.blob != olds[0].blob or definition.definition not in ours
        ]
        others = [
            definition for definition in self._all(olds[0].path, olds[0].blob) if definition.definition not in ours
        ]
        names = {definition.name for definition in present}
        fresh = dict.fromkeys(_new_among(present, had))
        candidates = fresh | dict.fromkeys(_rewritten_among(present, had) if path == own_file else ())
        matches = [
            self.match(olds, new)
            for new in candidates
            if new.name == olds[0].name or (new.definition.role == "type") == is_type
        ]
        for match in sorted(matches, key=lambda each: (not each.same_name, -each.score))[:_MOST_WEIGHED]:
            new = match.new
            rivals = [
                (each.similarity_to(new), each)
                for each in ({*had, *others} if match.score >= THRESHOLDS.worth_rivals else ())
                if each.name == new.name or not match.same_name
            ]
            gone = [score for score, each in rivals if each.name == new.name or each.name not in names]
            template = max((score for score, _ in rivals), default=0)
            yield replace(
                match,
                in_same_file=path == own_file,
                rival=max(gone, default=0),
                template=template,
                took_over=new not in fresh,
                same_owner=path == own_file and _is_same_owner(match, before, present),
            )

    def _read(self, path: str, blob: str) -> list[DefinitionCode]:
        outline = self._sources.outline(path, blob) if blob else None
        return [DefinitionCode(path, blob, each, outline.code) for each in outline.definitions] if outline else []


def _is_same_owner(match: Match, before: list[DefinitionCode], present: list[DefinitionCode]) -> bool:
    """A type was renamed if it is gone, and another has most of its members."""

    def members(owner: str, definitions: list[DefinitionCode]) -> frozenset[str]:
        return frozenset(
            "" if definition.name in (old.name, new.name) else definition.name
            for definition in definitions
            if definition.owner == owner
        )

    old, new = match.old, match.new
    if old.owner == new.owner:
        return True
    is_gone = all(old.owner not in (definition.owner, definition.name) for definition in present)
    return (
        is_gone and overlap(members(old.owner, before), members(new.owner, present)) > THRESHOLDS.sure_share_of_members
    )


def _new_among(present: list[DefinitionCode], before: list[DefinitionCode]) -> Iterator[DefinitionCode]:
    had = Counter((definition.owner, definition.name) for definition in before)
    has = Counter((definition.owner, definition.name) for definition in present)
    lines = {(definition.owner, definition.line.strip()) for definition in before}
    for definition in present:
        key = definition.owner, definition.name
        if has[key] > had[key] and (definition.owner, definition.line.strip()) not in lines:
            yield definition


def _rewritten_among(present: list[DefinitionCode], before: list[DefinitionCode]) -> list[DefinitionCode]:
    codes = {definition.code for definition in before}
    return [definition for definition in present if definition.code not in codes]
