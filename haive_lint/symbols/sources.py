"""Whether a file defines or holds a symbol, now or in the past."""

from functools import lru_cache

from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.symbols.definitions import Presence, is_meant, outline_of, presence, source_text
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.names import Symbol
from haive_lint.symbols.outline import Definition, Outline

_REMEMBERED_FILES = 512


class Sources:
    """The text and the outline of files by their blobs."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.text = lru_cache(_REMEMBERED_FILES)(self._text)

    def outline(self, path: str, blob: str) -> Outline | None:
        """None for a file with no grammar, or one that can't be read."""
        text = self.text(blob) if language_of(path) else None
        return None if text is None else outline_of(path, text)

    def definitions(self, path: str, blob: str, symbol: Symbol) -> list[Definition]:
        outline = self.outline(path, blob) if symbol.name in (self.text(blob) or "") else None
        return [each for each in outline.definitions if is_meant(symbol, each, path)] if outline else []

    def presence_at(self, path: str, symbol: str, commit: Commit | None = None) -> Presence:
        """How a file holds a symbol at a commit, or by default in the snapshot, which takes no history."""
        history = self.history
        blob = history.blob(commit, path) if commit else history.current_blob(history.snapshot.resolve(path) or path)
        return self.presence(path, blob, symbol)

    def defines(self, path: str, symbol: str, commit: Commit | None = None) -> bool:
        return self.presence_at(path, symbol, commit) == "defined"

    def last_defining(self, path: str, symbol: str, since: Commit | None) -> Commit | None:
        """Return a commit at which a file defined a symbol: `since`, or else the latest after it, if it is given."""
        if since and self.defines(path, symbol, since):
            return since
        graph = self.history.graph
        later = {child.id for _, child in graph.route(since, self.history.head)} if since else None
        versions = (each for each in graph.touching.get(path, ()) if later is None or each.id in later)
        return next((commit for commit in versions if self.defines(path, symbol, commit)), None)

    def presence(self, path: str, blob: str, symbol: str) -> Presence:
        """A file that can't be read may hold anything, so it counts as `unparsed`."""
        found = (self.history.fact(presence, path, blob, symbol) or "unreadable") if blob else "absent"
        return "unparsed" if found == "unreadable" else found

    def _text(self, blob: str) -> str | None:
        """Return None for a file that is missing, huge or not text."""
        content = self.history.read(blob)
        return None if content is None else source_text(content)
