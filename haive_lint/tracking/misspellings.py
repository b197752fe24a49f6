"""What a path that names nothing was meant to be, judged by its spelling alone."""

import posixpath
import unicodedata
from collections import defaultdict
from functools import cache, cached_property

from haive_lint.model.patterns import Pattern, is_glob
from haive_lint.model.regexes import regex
from haive_lint.model.shortlist import Shortlist
from haive_lint.model.wording import nearest
from haive_lint.repo.snapshot import Snapshot
from haive_lint.tracking.thresholds import THRESHOLDS
from haive_lint.tracking.trail import Candidate, Place

_LOCATION = regex(r"(?::L?\d|#L\d|::\w|[:#][A-Za-z_]\w|\(\d)")
_MOST_COMPARED = 50


def tidied(path: str) -> tuple[str, str]:
    """The path with `/`, and without a line or a name behind it; and what was wrong, if anything."""
    slashed = path.strip().replace("\\", "/")
    location = _LOCATION.search(slashed, 2)
    if location:
        return slashed[: location.start()].rstrip(), f"an anchor takes no `{slashed[location.start() :]}`"
    return slashed, "" if slashed == path else "a path is written with `/`, and with no space around it"


def drops_something(path: str) -> bool:
    return _LOCATION.search(path.strip(), 2) is not None


class Spellings:
    """The snapshot's files and folders by their names."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._entries = cache(self._find_entries)

    def same_but_for_case(self, path: str) -> list[Candidate]:
        """What a file system that ignores letter case and Unicode form would open."""
        folder = Pattern(path).folder.rstrip("/") if is_glob(path) else path
        twins = [each for each in self._ending_in(folder) if _folded(each) == _folded(folder) and each != folder]
        candidates = []
        for twin in twins:
            only_form = unicodedata.normalize("NFC", twin) == unicodedata.normalize("NFC", folder)
            step = f"{twin} differs only in {'Unicode normal form' if only_form else 'letter case'}"
            candidates.append(Candidate(Place(twin + path[len(folder) :]), (step,), certain=len(twins) == 1))
        return [
            candidate
            for candidate in candidates
            if not is_glob(path) or any(self._snapshot.files_named(candidate.place.path))
        ]

    def guesses(self, path: str) -> list[Candidate]:
        """For a bare name, a path from some other folder, or a slip of the keys."""
        namesakes = self._ending_in(path)
        inside = [each for each in namesakes if f"/{each}".endswith(f"/{path}") or path.endswith(f"/{each}")]
        if inside:
            return [Candidate(Place(each), (f"{each} ends the same way",), False) for each in inside]
        folder, name = posixpath.split(path)
        neighbours = self._entries(folder).like(name, _MOST_COMPARED)
        same_stem = sorted(each for each in neighbours if posixpath.splitext(each)[0] == posixpath.splitext(name)[0])
        alike = [
            posixpath.join(folder, each)
            for each in same_stem or filter(None, [nearest(name, neighbours, THRESHOLDS.typo)])
        ]
        return [Candidate(Place(each), (f"{each} is spelt almost the same",), False) for each in alike] or [
            Candidate(Place(each), (f"{each} has the same name, but history shows no move",), False)
            for each in namesakes
        ]

    def _find_entries(self, folder: str) -> Shortlist:
        return Shortlist(
            sorted({each[len(folder) :].lstrip("/").partition("/")[0] for each in self._snapshot.under(folder)})
        )

    def _ending_in(self, path: str) -> list[str]:
        return self._by_name.get(_folded(posixpath.basename(path)), [])

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths = set(self._snapshot.files)
        folders = paths
        while folders := {path.rpartition("/")[0] for path in folders} - paths - {""}:
            paths |= folders
        by_name = defaultdict(list)
        for path in sorted(paths):
            by_name[_folded(path.rpartition("/")[2])].append(path)
        return dict(by_name)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
