"""Following a path, a symbol or a word from where it was written down to where it is."""

from collections.abc import Callable, Iterable, Sequence

from haive_lint.repo.commits import Commit
from haive_lint.symbols.sources import Sources
from haive_lint.tracking.file_moves import FileMoves
from haive_lint.tracking.folder_moves import follow_group
from haive_lint.tracking.line_edits import LineEdits
from haive_lint.tracking.misspellings import Spellings
from haive_lint.tracking.symbol_moves import SymbolMoves
from haive_lint.tracking.trail import Place, Trail
from haive_lint.tracking.walk import follow
from haive_lint.tracking.word_moves import WordMoves


class Tracker:
    """`since` is the commit at which a name was written down. If it did not resolve there, its trail starts at the
    last commit where it did. `exact` says that `since` is known for sure and not inferred.
    """

    def __init__(self, sources: Sources, holders: Callable[[Sequence[str]], Iterable[str]]) -> None:
        """`holders` gives the files that have some words today."""
        self._sources = sources
        self._history = sources.history
        self._files = FileMoves(sources)
        edits = LineEdits(sources)
        self._symbols = SymbolMoves(self._files, edits, holders)
        self._words = WordMoves(self._files, edits)
        self.spellings = Spellings(sources.history.snapshot)

    def follow_path(self, path: str, since: Commit | None = None, *, exact: bool = False) -> Trail:
        """For a file, a folder or a glob that the snapshot lacks, in normal form and from the root."""
        history = self._history
        named = history.ever_named(path) if history.available else []
        if not named:
            return Trail()
        was_a_folder = since and not history.blob(since, path) and history.existed(since, path)
        if named[0] == path and not was_a_folder:
            return follow(self._files, Place(path), since, exact=exact)
        return follow_group(self._files, path, [each for each in named if each != path], since)

    def follow_symbol(self, path: str, symbol: str, since: Commit | None = None, *, exact: bool = False) -> Trail:
        """For a symbol or a word that a file no longer defines or holds. The file may be gone too."""
        if not self._history.available:
            return Trail()
        place, trail = Place(path, symbol), Trail()
        only_a_word = since and self._sources.presence_at(path, symbol, since) in ("used", "unparsed")
        if not only_a_word or self._sources.last_defining(path, symbol, since):
            trail = follow(self._symbols, place, since, exact=exact)
        return trail if trail.broken_by else follow(self._words, place, since, exact=exact)
