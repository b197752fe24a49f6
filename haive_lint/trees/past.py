"""The files of earlier commits, for a tree."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby

from haive_lint.repo.blobs import SUBMODULE, Blobs
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.repo.snapshot import PathKind
from haive_lint.symbols.words import LARGEST_SEARCHED, holds_word, may_define, words_in
from haive_lint.trees.present import SnapshotFiles

_FEW_WORDS = 8
"""Up to this many words, a substring search is faster than splitting the file."""


class CommitFiles:
    def __init__(self, commit: Commit, history: History, searched: "PastWords | Sequence[str]") -> None:
        """A search for words covers all the code with `PastWords`, and else only the files that are named."""
        self.blobs: Blobs = history
        self._commit = commit
        self._history = history
        self._searched = searched
        self._blob, self._kind = cache(lambda path: history.blob(commit, path)), cache(self._find_kind)

    def blob(self, path: str) -> str:
        return self._blob(path)

    def resolve(self, path: str) -> str | None:
        return self._history.resolve(self._commit, path)

    def kind(self, path: str) -> PathKind:
        return self._kind(path)

    def links(self) -> Collection[str]:
        """History does not say which files were symlinks."""
        return ()

    def is_searched(self, path: str) -> bool:
        return True

    def is_tracked(self, path: str) -> bool:
        return True

    def holders(self, words: Sequence[str]) -> Iterable[str]:
        if isinstance(self._searched, PastWords):
            return self._searched.holders(words, self._commit)
        return (path for path in self._searched if _has_all(self._history.read(self.blob(path)), words))

    def _find_kind(self, path: str) -> PathKind:
        if (real := self.resolve(path)) is None:
            return "outside"
        if blob := self.blob(real):
            return "folder" if blob == SUBMODULE else "file"
        return "folder" if any(map(self.blob, self._history.paths.under(real))) else "missing"


class PastWords:
    """Finds the files that had some words at a commit.

    Versions of a file share most of their lines, so it reads them together and notes which words any of them has.
    """

    def __init__(self, history: History, present: SnapshotFiles) -> None:
        self._history = history
        self._present = present
        self._expected: dict[str, Commit] = {}
        self._expected_words: set[bytes] = set()
        self._passes: list[tuple[set[str], dict[bytes, set[str]]]] = []
        """The commits that each pass covered, and for each of its words the files that had it in any of them."""

    def expect(self, words: Iterable[str], commit: Commit) -> None:
        """Have the next pass over old files cover these words at this commit too. It only saves time."""
        self._expected[commit.id] = commit
        self._expected_words.update(map(str.encode, words))

    def holders(self, words: Sequence[str], commit: Commit) -> Iterator[str]:
        history = self._history
        suspects = set.intersection(*(self._suspects(word, commit) for word in words))
        today = set(filter(may_define, self._present.holders(words)))
        for path in sorted(suspects | today):
            blob = history.blob(commit, path)
            if blob == history.current_blob(path):
                if path in today:
                    yield path
            elif blob and path in suspects and _has_all(history.read(blob), words):
                yield path

    def _suspects(self, word: str, commit: Commit) -> set[str]:
        """Return the files that have changed since a commit and may have had a word then."""
        for commits, paths in self._passes:
            if commit.id in commits and word.encode() in paths:
                return paths[word.encode()]
        self.expect([word], commit)
        self._passes.append((set(self._expected), self._search(list(self._expected.values()), self._expected_words)))
        self._expected, self._expected_words = {}, set()
        return self._passes[-1][1][word.encode()]

    def _search(self, commits: list[Commit], words: set[bytes]) -> dict[bytes, set[str]]:
        history, paths = self._history, defaultdict(set)
        versions = dict.fromkeys(history.graph.versions_at(commits, self._ever_changed))
        old = [(path, blob) for path, blob in versions if blob != history.current_blob(path)]
        contents = zip(old, history.read_all([blob for _, blob in old], LARGEST_SEARCHED), strict=True)
        for path, of_one_file in groupby(contents, lambda each: each[0][0]):
            lines: set[bytes] = set()
            for _, content in of_one_file:
                if content and b"\0" not in content and (len(words) > _FEW_WORDS or any(w in content for w in words)):
                    lines.update(content.split(b"\n"))
            for word in words.intersection(words_in(b" ".join(lines), limit=None)):
                paths[word].add(path)
        return {word: paths[word] for word in words}

    @cached_property
    def _ever_changed(self) -> list[str]:
        """A file that was added once and is still there has lost nothing."""
        return [path for path, commits in self._history.graph.touching.items() if len(commits) > 1 and may_define(path)]


def _has_all(content: bytes | None, words: Sequence[str]) -> bool:
    return all(holds_word(content or b"", word) for word in words)
