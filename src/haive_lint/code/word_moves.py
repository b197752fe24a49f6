"""Following a name that has no definition to compare: a key, a string, or a word in a file with no grammar."""

from collections import Counter

from haive_lint.code.file_moves import FileMoves
from haive_lint.code.languages import family_of
from haive_lint.code.line_edits import LineEdits
from haive_lint.code.names import has_word, read_symbol
from haive_lint.code.sources import Sources
from haive_lint.code.trail import Lead, Place, Quarry
from haive_lint.repo.graph import Edge
from haive_lint.repo.history import History

_GUESS = 0.5
_MOST_GUESSES = 3


class WordMoves(Quarry):
    """Words as a quarry. Only a move of the whole file is ever certain."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.sources = history.shared(Sources)

    def is_in(self, place: Place, blob: str) -> bool:
        return self.sources.presence(place.path, blob, place.symbol) != "absent"

    def seems_still_in(self, place: Place, known: str, blob: str) -> bool:
        return has_word(self.sources.text(blob) or "", read_symbol(place.symbol).name)

    def successors(self, place: Place, edge: Edge) -> list[Lead]:
        changes = self.history.changes(*edge)
        before, after = changes[place.path]
        homes = [Lead(place)] if after else self.history.shared(FileMoves).successors(Place(place.path), edge)
        with_file = [home.then(Lead(Place(home.place.path, place.symbol))) for home in homes]
        if found := [lead for lead in with_file if self.is_in(lead.place, changes[lead.place.path][1])]:
            return found
        renames = [
            home.then(lead)
            for home in homes[:1]
            for lead in self._renames(Place(home.place.path, place.symbol), before, changes[home.place.path][1], edge)
        ]
        return [*renames, *self._arrivals(place, edge)][:_MOST_GUESSES]

    def _renames(self, place: Place, before: str, after: str, edge: Edge) -> list[Lead]:
        symbol = read_symbol(place.symbol)
        words = Counter(word for word, _ in self.history.shared(LineEdits).replacements(symbol.name, before, after))
        places = (Place(place.path, symbol.renamed(word, symbol.qualifiers)) for word, _ in words.most_common())
        return [
            Lead(new, (f"replaced by `{new.symbol}` in {edge[1].label} (the rest of the line is the same)",), False)
            for new in places
            if self.is_in(new, after) and not self.is_in(new, before)
        ]

    def _arrivals(self, place: Place, edge: Edge) -> list[Lead]:
        leads = []
        for path, (before, after) in self.history.changes(*edge).items():
            new = Place(path, place.symbol)
            if family_of(path) == family_of(place.path) and self.is_in(new, after) and not self.is_in(new, before):
                leads.append(Lead(new, (f"moved to {path} in {edge[1].label} (it gained the word)",), False, _GUESS))
        return leads
