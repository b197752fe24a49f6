"""Where a missing folder or glob went."""

import posixpath
import zlib
from collections import Counter

from haive_lint.model.patterns import Pattern, is_glob
from haive_lint.model.wording import counted
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.symbols.languages import family_of
from haive_lint.symbols.roles import change_of_role
from haive_lint.tracking.file_changes import stem_of
from haive_lint.tracking.file_moves import FileMoves
from haive_lint.tracking.trail import Candidate, Place, Trail, deleted_in, ranked
from haive_lint.tracking.walk import follow

_MOST_FILES_FOLLOWED = 12


def follow_group(finder: FileMoves, pattern: str, files: list[str], since: Commit | None) -> Trail:
    """A folder or a glob went where its files went."""
    history = finder.history
    last_touch = {file: history.graph.touching[file][0] for file in files}
    newest = history.graph.newest(last_touch.values()) or history.head
    # Files that left long before the rest say nothing about the last move, unless the note knew them.
    known = [file for file in files if since and history.blob(since, file)]
    members = sorted({*known, *(file for file in files if last_touch[file].id == newest.id)})
    # Taking every second file of an ordered list could pick only the tests that lie beside the sources.
    sample = sorted(sorted(members, key=lambda file: zlib.crc32(file.encode(errors="replace")))[:_MOST_FILES_FOLLOWED])
    trails = {file: follow(finder, Place(file), since, exact=True) for file in sample}
    broken_by = history.graph.newest(trail.broken_by for trail in trails.values()) or newest
    moved = {file: trail.candidates[0] for file, trail in trails.items() if trail.candidates and not trail.deletion}
    if not moved:
        last = history.graph.newest(trail.deletion.deleted_by for trail in trails.values() if trail.deletion)
        return Trail((), broken_by, deleted_in(Place(pattern), last) if last else None)
    votes = Counter(_rewritten(pattern, file, candidate.place.path) for file, candidate in moved.items())
    stops = {
        file: _first_stop(file, trails[file]) if file in trails else _likely_stops(finder, file, last_touch[file])
        for file in members
    }
    as_one = _moved_as_one(pattern, stops, {file for file in members if last_touch[file].id == newest.id})
    candidates = []
    for target in filter(None, votes):
        arrived = [candidate for candidate in moved.values() if Pattern(target).covers(candidate.place.path)]
        certain = 2 * sum(candidate.certain for candidate in arrived) > len(moved) and 2 * votes[target] >= len(moved)
        share = f"{len(arrived)} of {counted(len(sample), 'sampled file' if len(sample) < len(members) else 'file')}"
        step = f"moved to {target} in {broken_by.label} ({share} went there)"
        candidate = Candidate(Place(target), (step,), certain, (len(arrived) + votes[target]) / (2 * len(sample)))
        doubt = (
            change_of_role(f"{pattern}/", f"{target}/")
            or ("" if as_one else "its files did not all go there")
            or _why_not_its_own(history, target, arrived, sum(map(bool, stops.values())))
            or next((f"of {each.place.path}, {each.doubt}" for each in arrived if each.doubt), "")
        )
        candidates.append(candidate.doubted(doubt))
    return Trail(ranked([candidate for candidate in candidates if candidate.certain] or candidates), broken_by)


def _likely_stops(finder: FileMoves, file: str, commit: Commit) -> list[str]:
    """For a file that is not followed: the new files with its content, or else with its name."""
    if not commit.parents:
        return []
    changed = finder.changed((finder.history.graph.by_id[commit.parents[0]], commit))
    copies = changed.added_by_blob.get(changed.removed.get(file, ""), [])
    return copies or changed.added_by_stem.get(stem_of(file), [])


def _first_stop(file: str, trail: Trail) -> list[str]:
    """Return the path that a followed file moved to first, or none if it was deleted where it stood."""
    end = trail.deletion or next(iter(trail.candidates), None)
    stop = end and (end.first_stop or end.place.path)
    return [stop] if stop and stop != file else []


def _moved_as_one(pattern: str, stops: dict[str, list[str]], last_to_leave: set[str]) -> bool:
    """Whether all files went to one place at first. Where each went later does not count.

    A file that seems deleted may have been rewritten elsewhere. So only an earlier commit may have deleted one, and
    only if others of its language did move.
    """
    moved = {file: places for file, places in stops.items() if places}
    if not last_to_leave <= moved.keys() or set(map(family_of, stops)) != set(map(family_of, moved)):
        return False
    targets = {_rewritten(pattern, file, places[0]) for file, places in moved.items()}
    return any(
        all(any(map(Pattern(target).covers, each)) for each in moved.values()) for target in filter(None, targets)
    )


def _rewritten(pattern: str, old: str, new: str) -> str | None:
    """A folder or a glob, respelt to cover a file's new path as it did its old one."""
    folder = Pattern(pattern).folder if is_glob(pattern) else f"{pattern}/"
    rest = pattern[len(folder) :]
    old_ending, new_ending = posixpath.splitext(old)[1], posixpath.splitext(new)[1]
    if old_ending and rest.endswith(old_ending):
        rest = rest.removesuffix(old_ending) + new_ending
    depth = old[len(folder) :].count("/") + 1
    new_folder = "".join(f"{part}/" for part in new.split("/")[:-depth])
    renamed = dict(zip(reversed(old.split("/")), reversed(new.split("/")), strict=False))
    same_shape = "/".join(renamed.get(part, part) for part in rest.split("/"))
    for spelling in (new_folder + rest, new_folder + same_shape):
        target = spelling.rstrip("/")
        if target and target != pattern and Pattern(target).covers(new):
            return target
    return None


def _why_not_its_own(history: History, target: str, arrived: list[Candidate], moved: int) -> str:
    """Say why a target stands for more than the `moved` files that came to it, or return an empty string."""
    graph = history.graph
    arrivals = [
        commit
        for path in (candidate.place.path for candidate in arrived)
        for commit in graph.touching[path]
        if not commit.changes[path][0] and graph.leads_to(commit, history.head)
    ]
    if all(not each.parents or history.existed(graph.by_id[each.parents[0]], target) for each in arrivals):
        return f"{target} was there already"
    held = list(history.files_at(graph.newest(arrivals) or history.head, target))
    return f"{target} holds other files too" if len(held) > moved else ""
