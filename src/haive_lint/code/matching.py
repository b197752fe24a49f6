"""Judging whether a new definition is a removed one."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache

from msgspec import Struct

from haive_lint.code.likeness import Print, as_percent, likeness, overlap, take_print
from haive_lint.code.names import Symbol, subwords
from haive_lint.code.outline import Definition
from haive_lint.code.shuffle import stem_of
from haive_lint.code.sources import Sources, is_meant
from haive_lint.code.trail import Lead, Place
from haive_lint.repo.commits import Commit

_MOST_LEADS = 3
_PLAUSIBLE = 0.62
_CLEAR_LEAD = 0.15
_CLOSE = 0.05
_SURE_IN_SAME_TYPE = 0.55
_SURE_ELSEWHERE = 0.8
_SURE_WITH_CALLERS = 0.75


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
        """The line that names it."""
        code, at = self._file_code, self.definition.name_at
        return code[code.rfind("\n", 0, at) + 1 : (code.find("\n", at) + 1 or None)].rstrip()

    @cached_property
    def body(self) -> Print:
        return take_print(self._file_code[self.definition.body_at : self.definition.span.end], self.name)

    @property
    def has_substance(self) -> bool:
        return self.body.has_substance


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

    @property
    def same_name(self) -> bool:
        return self.old.name == self.new.name

    @property
    def same_type(self) -> bool:
        """It is a member of a type of the same name, or stands at the top of a file of the same name."""
        old, new = self.old, self.new
        return old.owner == new.owner and bool(old.owner or stem_of(old.path) == stem_of(new.path))

    @property
    def how(self) -> str:
        return "same body" if self.score == 1 else f"body {as_percent(self.score)} alike"

    def place(self, symbol: Symbol) -> Place:
        """The new definition, spelt as the note spelt the old one."""
        qualifiers, containers = symbol.qualifiers, self.new.definition.containers
        if qualifiers and not is_meant(Symbol("", qualifiers, self.new.name), self.new.definition, self.new.path):
            qualifiers = containers[-len(qualifiers) :]
        return Place(self.new.path, symbol.renamed(self.new.name, qualifiers))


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
        return max((Match(old, new, likeness(old.print, new.print)) for old in olds), key=lambda match: match.score)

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
        for new in _new_among(present, had):
            if (new.definition.role == "type") != is_type and new.name != olds[0].name:
                continue
            match = self.match(olds, new)
            rivals = [
                (likeness(each.print, new.print), each)
                for each in ({*had, *others} if match.score >= _PLAUSIBLE / 2 else ())
                if each.name == new.name or not match.same_name
            ]
            gone = [score for score, each in rivals if each.name == new.name or each.name not in names]
            template = max((score for score, _ in rivals), default=0)
            yield Match(match.old, new, match.score, path == home, max(gone, default=0), template)

    def _read(self, path: str, blob: str) -> list[Piece]:
        outline = self._sources.outline(path, blob) if blob else None
        return [Piece(path, blob, each, outline.code) for each in outline.definitions] if outline else []


def verdict(matches: list[Match], stand_ins: set[str]) -> tuple[list[Match], bool]:
    """The matches worth offering, best first, and whether the best is beyond doubt."""
    ranks = sorted(((_rank(match, stand_ins), match) for match in matches), key=lambda pair: -pair[0])
    distinct: dict[tuple[str, str, str], tuple[float, Match]] = {}
    for rank, match in ranks:
        if rank >= _PLAUSIBLE:
            distinct.setdefault((match.new.path, match.new.owner, match.new.name), (rank, match))
    if not distinct:
        return [], False
    top, best = next(iter(distinct.values()))
    close = [match for rank, match in distinct.values() if rank > top - _CLEAR_LEAD]
    twins = [match for _, match in distinct.values() if match.score >= best.score and match.same_name >= best.same_name]
    if best.score == 1 and len(twins) == 1:
        close = [best]
    elif not (best.same_name and (best.at_home or best.same_type)):
        close = list({id(match): match for match in (*close, *twins)}.values())
    return close[:_MOST_LEADS], len(close) == 1 and _is_sure(best, stand_ins)


def describe(match: Match, symbol: Symbol, commit: Commit, certain: bool, best: Match) -> Lead:
    place = match.place(symbol)
    renamed = [f"renamed to `{place.symbol}`"] * (place.symbol != symbol.text)
    moved = [f"moved to {place.path}"] * (place.path != match.old.path)
    step = f"{' and '.join(renamed + moved)} in {commit.label} ({match.how})"
    return Lead(place, (step,), certain, 1 if match is best else min(match.score / max(best.score, _CLOSE), 1 - _CLOSE))


def _new_among(present: list[Piece], before: list[Piece]) -> Iterator[Piece]:
    had = Counter((piece.owner, piece.name) for piece in before)
    has = Counter((piece.owner, piece.name) for piece in present)
    lines = {(piece.owner, piece.line.strip()) for piece in before}
    for piece in present:
        key = piece.owner, piece.name
        if has[key] > had[key] and (piece.owner, piece.line.strip()) not in lines:
            yield piece


def _rank(match: Match, stand_ins: set[str]) -> float:
    """Likeness of code, raised by each other sign that the two are one."""
    old, new = match.old, match.new
    rank = match.score * (1 if old.has_substance or match.same_name else 0.6)
    rank += 0.35 if match.same_name else 0.2 * overlap(subwords(old.name), subwords(new.name))
    rank += 0.3 * (new.name in stand_ins) + 0.1 * (match.at_home or match.same_type)
    rank += 0.3 * (match.same_name and (match.at_home or match.same_type))
    return rank - 0.4 * (match.rival > match.score + _CLOSE)


def _is_sure(match: Match, stand_ins: set[str]) -> bool:
    old, score = match.old, match.score
    if match.rival >= (1 if score == 1 else score - _CLEAR_LEAD) and not (match.same_name and match.same_type):
        return False
    if match.same_name:
        if match.at_home and (old.owner == match.new.owner or score >= _SURE_IN_SAME_TYPE):
            return True
        if match.same_type:
            return score >= _SURE_IN_SAME_TYPE
        return score >= _SURE_ELSEWHERE if old.has_substance else score == 1 and not old.owner
    called = match.new.name in stand_ins
    if score == 1:
        return old.has_substance or (called and match.at_home)
    return called and old.has_substance and score >= _SURE_WITH_CALLERS and match.template < score
