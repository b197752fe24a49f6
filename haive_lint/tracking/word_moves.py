"""Following a name that has no definition to compare: a key, a string, or a word in a file with no grammar."""

from collections import Counter

from haive_lint.repo.commit_graph import Edge
from haive_lint.symbols.languages import family_of
from haive_lint.symbols.names import has_word, read_symbol
from haive_lint.tracking.file_moves import FileMoves
from haive_lint.tracking.line_edits import LineEdits
from haive_lint.tracking.thresholds import WEIGHTS
from haive_lint.tracking.trail import Candidate, MoveFinder, Place

_MOST_GUESSES = 3


class WordMoves(MoveFinder):
    """Only a move of the whole file is ever certain."""

    def __init__(self, files: FileMoves, edits: LineEdits) -> None:
        super().__init__(files.sources)
        self.files = files
        self.edits = edits

    def is_in(self, place: Place, blob: str) -> bool:
        return self.sources.presence(place.path, blob, place.symbol) != "absent"

    def seems_still_in(self, place: Place, known: str, blob: str) -> bool:
        return has_word(self.sources.text(blob) or "", read_symbol(place.symbol).name)

    def find_successors(self, place: Place, edge: Edge) -> list[Candidate]:
        changes = self.history.changes(*edge)
        before, after = changes[place.path]
        own_files = [Candidate(place)] if after else self.files.successors(Place(place.path), edge)
        with_file = [own_file.then(Candidate(Place(own_file.place.path, place.symbol))) for own_file in own_files]
        if found := [
            candidate for candidate in with_file if self.is_in(candidate.place, changes[candidate.place.path][1])
        ]:
            return found
        renames = [
            own_file.then(candidate)
            for own_file in own_files[:1]
            for candidate in self._renames(
                Place(own_file.place.path, place.symbol), before, changes[own_file.place.path][1], edge
            )
        ]
        return [*renames, *self._arrivals(place, edge)][:_MOST_GUESSES]

    def _renames(self, place: Place, before: str, after: str, edge: Edge) -> list[Candidate]:
        symbol = read_symbol(place.symbol)
        words = Counter(word for word, _ in self.edits.replacements(symbol.name, before, after))
        places = (Place(place.path, symbol.renamed(word, symbol.qualifiers)) for word, _ in words.most_common())
        return [
            Candidate(
                new, (f"replaced by `{new.symbol}` in {edge[1].label} (the rest of the line is the same)",), False
            )
            for new in places
            if self.is_in(new, after) and not self.is_in(new, before)
        ]

    def _arrivals(self, place: Place, edge: Edge) -> list[Candidate]:
        candidates = []
        for path, (before, after) in self.history.changes(*edge).items():
            new = Place(path, place.symbol)
            if family_of(path) == family_of(place.path) and self.is_in(new, after) and not self.is_in(new, before):
                candidates.append(
                    Candidate(
                        new, (f"moved to {path} in {edge[1].label} (it gained the word)",), False, WEIGHTS.gained_word
                    )
                )
        return candidates
