"""Whether some edits touch what a note names. A hook asks this before it loads the engine, and so imports little."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple

from haive_lint.symbols.words import is_code, without_comments, words_in

NEARBY = 1000


class Watch(NamedTuple):
    """An edit that touches none of these can't make a statement untrue."""

    paths: Collection[str] = ()
    """Files and folders that are edited, each by its path or the end of it."""
    words: Collection[str] = ()
    """Words that a file loses."""
    texts: Collection[Sequence[str]] = ()
    """Groups of texts that an edited file holds together, before or after."""
    nearby: Collection[str] = ()
    """Whole words, with their signs, that stand in an edited line or shortly below one, before or after."""


class Edits:
    def __init__(self, paths: Collection[str], read: Callable[[str], tuple[bytes, bytes]]) -> None:
        """`read` gives a file's content before and after. Only code is read, and only when a question needs it."""
        self._paths = paths
        self._read = read

    def touch(self, watch: Watch) -> bool:
        return (
            (bool(watch.paths) and not self._stretches.isdisjoint(watch.paths))
            or (bool(watch.words) and not self._lost_words.isdisjoint(watch.words))
            or any(map(self._hold_together, watch.texts))
            or any(map(self._is_nearby, watch.nearby))
        )

    def _hold_together(self, texts: Sequence[str]) -> bool:
        wanted = [text.encode(errors="replace") for text in texts]
        return any(all(text in code for text in wanted) for versions in self._code for code in versions)

    def _is_nearby(self, text: str) -> bool:
        wanted = text.encode(errors="replace")
        return self._words_around_edits.issuperset(words_in(wanted)) and wanted in self._around_edits

    @cached_property
    def _stretches(self) -> set[str]:
        return stretches_of(self._paths)

    @cached_property
    def _code(self) -> list[tuple[bytes, bytes]]:
        return [self._read(path) for path in self._paths if is_code(path)]

    @cached_property
    def _around_edits(self) -> bytes:
        """An edit may turn the lines below it into a comment, so the code without comments is compared too."""
        versions = [*self._code, *((without_comments(old), without_comments(new)) for old, new in self._code)]
        return b"\n".join({line for old, new in versions for line in (*_from_edits(old, new), *_from_edits(new, old))})

    @cached_property
    def _words_around_edits(self) -> set[bytes]:
        return set(words_in(self._around_edits.replace(b"\0", b" "), limit=None))

    @cached_property
    def _lost_words(self) -> set[str]:
        """Some kinds of name live on in a comment, and others don't, so both losses count."""
        lost: set[bytes] = set()
        for before, after in self._code:
            if before:
                lost |= set(words_in(before)).difference(words_in(after))
                lost |= set(words_in(without_comments(before))).difference(words_in(without_comments(after)))
        return {word.decode(errors="replace") for word in lost}


def _from_edits(code: bytes, other: bytes) -> Iterator[bytes]:
    """Each line that is new or follows another line than it did, and those that start within `NEARBY` bytes of it."""
    pairs, other_pairs = (list(pairwise([b"", *each.split(b"\n")])) for each in (code, other))
    # Lines such as `}` stand all over a file, and only those between the first edit and the last can be new.
    first = _in_common(pairs, other_pairs)
    last = len(pairs) - _in_common(pairs[first:][::-1], other_pairs[first:][::-1])
    added, reach = Counter(pairs) - Counter(other_pairs), 0
    for at, pair in enumerate(pairs[first:], first):
        is_edited = at < last and pair in added
        if is_edited or reach > 0:
            yield pair[1]
        reach = NEARBY if is_edited else reach - len(pair[1])


def _in_common(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items at their start two sequences share."""
    return sum(takewhile(bool, map(eq, one, other)))


def stretches_of(paths: Iterable[str]) -> set[str]:
    """Every run of names in some paths, the empty one too: `a/b` has `a`, `b` and `a/b`."""
    stretches = set()
    for path in paths:
        names = path.split("/")
        stretches |= {"/".join(names[start:end]) for end in range(len(names) + 1) for start in range(end + 1)}
    return stretches
