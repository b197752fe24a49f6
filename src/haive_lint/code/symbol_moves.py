"""Where one commit put a definition that it removed."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from haive_lint.code.file_moves import FileMoves
from haive_lint.code.languages import family_of
from haive_lint.code.likeness import share_within, words_in
from haive_lint.code.line_edits import LineEdits
from haive_lint.code.matching import describe, verdict
from haive_lint.code.names import read_symbol
from haive_lint.code.pieces import Match, Piece, Pieces
from haive_lint.code.shuffle import nearest_first, stem_of, worth_reading
from haive_lint.code.sources import Sources
from haive_lint.code.trail import Lead, Place, Quarry, remembered
from haive_lint.repo.commits import Changes, Commit
from haive_lint.repo.graph import Edge
from haive_lint.repo.history import History

_SHORTLIST = 8
_MOST_SEARCHED = 40
_HOLLOW = 0.4
_HEIR = 0.7
_MOST_OVERLOADS = 4
_ONE_OVERLOAD = 0.4
_LIKE_THE_DELETED = 0.6


class SymbolMoves(Quarry):
    """Definitions as a quarry. Use the one that `history.shared(SymbolMoves)` gives."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.sources = history.shared(Sources)
        self.files = history.shared(FileMoves)
        self.edits = history.shared(LineEdits)
        self.pieces = Pieces(self.sources)
        self._defining_line = lru_cache(256)(self._find_defining_line)

    def is_in(self, place: Place, blob: str) -> bool:
        return self.sources.presence(place.path, blob, place.symbol) == "defined"

    def seems_still_in(self, place: Place, known: str, blob: str) -> bool:
        """Parsing every version of a large file takes long, so the line that names it stands for the definition."""
        return self._defining_line(place, known) in (self.history.read(blob) or b"")

    def successors(self, place: Place, edge: Edge) -> list[Lead]:
        return remembered(self.history, place, edge, lambda: self._successors(place, edge))

    def may_be_shell(self, place: Place, first: str, last: str) -> bool:
        """An abstract method may be left of it, or only some of its overloads."""
        before, after = (self.pieces.meant(place.path, blob, read_symbol(place.symbol)) for blob in (first, last))
        return len(after) < len(before) or not any(each.body.words for each in after)

    def heir(self, place: Place, edges: Sequence[Edge]) -> tuple[Edge, Lead] | None:
        def pieces(commit: Commit) -> list[Piece]:
            return self.pieces.meant(place.path, self.history.blob(commit, place.path), read_symbol(place.symbol))

        def lacks(original: Piece, edge: Edge) -> bool:
            return _has_left(original, pieces(edge[1]))

        originals = pieces(edges[0][0])
        departed = [each for each in originals if lacks(each, edges[-1])]
        for original in departed[:_MOST_OVERLOADS]:
            edge = edges[bisect_left(edges, True, key=partial(lacks, original))]
            for lead in self.successors(place, edge):
                if len(departed) == sum(each.has_substance for each in originals):
                    return edge, lead
                if lead.place.path != place.path:
                    return edge, replace(lead, score=_ONE_OVERLOAD)
        return None

    def lookalikes(self, place: Place, last_seen: Commit) -> list[Lead]:
        symbol = read_symbol(place.symbol)
        olds = self.pieces.meant(place.path, self.history.blob(last_seen, place.path), symbol)
        return [
            Lead(match.place(symbol), (f"{match.new.path} defines it too ({match.how})",), False, match.score)
            for match in self._namesakes(olds, self.history.head)
        ]

    def _successors(self, place: Place, edge: Edge) -> list[Lead]:
        symbol, changes = read_symbol(place.symbol), self.history.changes(*edge)
        before, after = changes[place.path]
        olds = self.pieces.meant(place.path, before, symbol)
        remains = self.pieces.meant(place.path, after, symbol)
        olds = [old for old in olds if not remains or _has_left(old, remains)]
        if not olds:
            return []
        homes = [Lead(Place(place.path))] if after else self.files.successors(Place(place.path), edge)
        home = homes[0].place.path if homes and homes[0].certain else None
        if home and not remains and self._went_along(olds, Place(home, place.symbol), changes[home][1]):
            return [homes[0].then(Lead(Place(home, place.symbol)))]
        paths = dict.fromkeys([*(lead.place.path for lead in homes), *self._shortlist(olds, changes)])
        stand_ins = self._stand_ins(olds, changes, home)
        matches = [
            match
            for path in paths
            for match in self.pieces.arrivals(olds, path, changes[path][1], self._past(path, place, home, edge), home)
        ]
        if remains:
            matches = [match for match in matches if match.score >= _HEIR and match.place(symbol) != place]
        chosen, certain = verdict(matches, stand_ins)
        certain = certain and not (self._is_boilerplate(chosen[0], edge) or self._has_other_origin(chosen[0], changes))
        if not chosen and not remains:
            chosen = self._namesakes(olds, edge[1])
        return [describe(match, symbol, edge[1], certain, chosen[0]) for match in chosen]

    def _is_boilerplate(self, match: Match, edge: Edge) -> bool:
        """What other files had as well, such as `logger = getLogger(__name__)`, may be dropped here and added there."""
        if match.at_home or match.same_type or not match.old.is_short:
            return False
        return any(twin.score == 1 for twin in self._namesakes([match.old], edge[0]))

    def _has_other_origin(self, match: Match, changes: Changes) -> bool:
        """Whether the new definition came from another file, where it had that name already."""
        name = read_symbol(match.new.name)
        others = [path for path, (before, _) in changes.items() if before and path != match.old.path]
        for path in worth_reading(others, match.old.path):
            had = self.pieces.meant(path, changes[path][0], name)
            best = max((each.likeness_to(match.new) for each in had), default=0)
            # Equal copies of one name may have been merged into one.
            is_better = best > match.score if match.same_name else best >= match.score
            if is_better and len(had) > len(self.pieces.meant(path, changes[path][1], name)):
                return True
        return False

    def _went_along(self, olds: list[Piece], place: Place, blob: str) -> bool:
        """Whether it is in its file as it was. A syntax error can hide a definition that is still there."""
        if self.sources.presence(place.path, blob, place.symbol) == "unparsed":
            return any(old.line in (self.sources.text(blob) or "") for old in olds)
        arrived = {piece.print.tokens for piece in self.pieces.meant(place.path, blob, read_symbol(place.symbol))}
        return any(old.print.tokens in arrived for old in olds)

    def _past(self, path: str, place: Place, home: str | None, edge: Edge) -> list[tuple[str, str]]:
        """The files, as paths and blobs, whose definitions are not new in `path`."""
        shuffle = self.files.shuffle(edge)
        if path == home:
            return [(place.path, self.history.blob(edge[0], place.path))]
        if path in shuffle.edited:
            return [(path, shuffle.edited[path][0])]
        namesakes = nearest_first(shuffle.removed_by_stem.get(stem_of(path), []), path)
        return [(each, shuffle.removed[each]) for each in namesakes[:1] if each != place.path]

    def _shortlist(self, olds: list[Piece], changes: Changes) -> list[str]:
        """The changed files whose new lines share most words with the definition."""
        old = olds[0]
        words = frozenset().union(*(words_in(each.code) for each in olds))
        gained = {path: self.edits.gained_words(*changes[path]) for path in _kin(changes, old.path)}
        order = sorted(gained, key=lambda path: (-len(words & gained[path]), len(gained[path])))
        named = [path for path in order if old.name in gained[path]]
        return [*named[:_SHORTLIST], *order[:_SHORTLIST]]

    def _stand_ins(self, olds: list[Piece], changes: Changes, home: str | None) -> set[str]:
        """The names that took the old one's place where it was called."""
        old = olds[0]
        pairs = [changes[path] for path in _kin(changes, old.path) if all(changes[path])]
        if home and home != old.path:
            pairs.append((old.blob, changes[home][1]))
        own_lines = {line.strip() for each in olds for line in each.code.split("\n")}
        swaps = (swap for before, after in pairs for swap in self.edits.replacements(old.name, before, after))
        return {word for word, line in swaps if line not in own_lines and line != old.line.strip()}

    def _namesakes(self, olds: list[Piece], commit: Commit) -> list[Match]:
        """Definitions of the same name and much the same code, anywhere at a commit."""
        if not olds:
            return []
        old = olds[0]
        holders = self.history.files_with_word(commit, old.name)
        kin = [path for path in holders if family_of(path) == family_of(old.path) and path != old.path]
        return _best(
            match
            for path in nearest_first(kin, old.path)[:_MOST_SEARCHED]
            for new in self.pieces.meant(path, self.history.blob(commit, path), read_symbol(old.name))
            if (match := self.pieces.match(olds, new)).score >= _LIKE_THE_DELETED and match.old.has_substance
        )

    def _find_defining_line(self, place: Place, blob: str) -> bytes:
        pieces = self.pieces.meant(place.path, blob, read_symbol(place.symbol))
        return f"\n{pieces[0].line}".encode() if pieces else b"\0never"


def _has_left(old: Piece, remains: list[Piece]) -> bool:
    return old.has_substance and all(share_within(old.body, each.body) < _HOLLOW for each in remains)


def _kin(changes: Changes, like: str) -> list[str]:
    """The files of the same language that a commit wrote new code into."""
    moved_whole = {before for before, after in changes.values() if not after}
    written = [path for path, (_, after) in changes.items() if after and after not in moved_whole]
    return worth_reading([path for path in written if family_of(path) == family_of(like)], like)


def _best(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: -match.score)[:3]
