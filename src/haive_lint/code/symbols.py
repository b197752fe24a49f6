"""Where a symbol that left a file went."""

from haive_lint.code.sources import presence
from haive_lint.code.symbol_moves import SymbolMoves
from haive_lint.code.trail import Place, Trail
from haive_lint.code.walk import follow
from haive_lint.code.word_moves import WordMoves
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History


def follow_symbol(
    history: History, path: str, symbol: str, since: Commit | None = None, *, exact: bool = False
) -> Trail:
    """Follow a symbol that a file no longer defines or holds. The file may be gone too. See `follow_path`."""
    if not history.available:
        return Trail()
    place = Place(path, symbol)
    only_a_word = since and presence(history, path, symbol, since) in ("used", "unparsed")
    if not only_a_word or was_defined(history, path, symbol, since):
        trail = follow(history, history.shared(SymbolMoves), place, since, exact=exact)
        if trail.broken_by:
            return trail
    return follow(history, history.shared(WordMoves), place, since, exact=exact)


def was_defined(history: History, path: str, symbol: str, since: Commit | None) -> bool:
    """Whether the file defined the symbol at a commit or has done so after it. None means at any time."""
    if since and presence(history, path, symbol, since) == "defined":
        return True
    later = {child.id for _, child in history.graph.route(since, history.head)} if since else None
    versions = (each for each in history.graph.touching.get(path, ()) if later is None or each.id in later)
    return any(presence(history, path, symbol, commit) == "defined" for commit in versions)
