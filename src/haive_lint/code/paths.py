"""Where a missing file, folder or glob went."""

import posixpath
from collections import Counter

from haive_lint.code.file_moves import FileMoves
from haive_lint.code.trail import Lead, Place, Trail, deleted_in, ranked
from haive_lint.code.walk import follow
from haive_lint.globs import glob_matcher, is_glob, literal_folder
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.spelling import counted

_MOST_FILES_FOLLOWED = 12


def follow_path(history: History, path: str, since: Commit | None = None, *, exact: bool = False) -> Trail:
    """Follow a path that the snapshot lacks, given in normal form and from the root.

    `since` is the commit at which the path was written down. If the path did not resolve there, the trail
    starts at the last commit where it did. `exact` says that `since` is known for sure and not inferred.
    """
    named = history.ever_named(path) if history.available else []
    if not named:
        return Trail()
    if named[0] == path and not (since and not history.blob(since, path) and history.existed(since, path)):
        return follow(history, history.shared(FileMoves), Place(path), since, exact=exact)
    return _follow_group(history, path, [each for each in named if each != path], since)


def _follow_group(history: History, pattern: str, files: list[str], since: Commit | None) -> Trail:
    """A folder or a glob went where its files went."""
    quarry = history.shared(FileMoves)
    last_touch = {file: history.graph.touching[file][0] for file in files}
    newest = history.graph.newest(last_touch.values()) or history.head
    # Files that left long before the rest say nothing about the last move, unless the note knew them.
    known = [file for file in files if since and history.blob(since, file)]
    members = sorted({*known, *(file for file in files if last_touch[file].id == newest.id)})
    sample = members[:: -(-len(members) // _MOST_FILES_FOLLOWED)]
    trails = {file: follow(history, quarry, Place(file), since, exact=True) for file in sample}
    broken_by = history.graph.newest(trail.broken_by for trail in trails.values()) or newest
    moved = {file: trail.leads[0] for file, trail in trails.items() if trail.leads and not trail.deletion}
    if not moved:
        last = history.graph.newest(trail.deletion.deleted_by for trail in trails.values() if trail.deletion)
        return Trail((), broken_by, deleted_in(Place(pattern), last) if last else None)
    votes = Counter(_rewritten(pattern, file, lead.place.path) for file, lead in moved.items())
    as_one = _moved_as_one(pattern, trails)
    leads = []
    for target in filter(None, votes):
        arrived = [lead for lead in moved.values() if _covers(target, lead.place.path)]
        certain = as_one and 2 * sum(lead.certain for lead in arrived) > len(moved) and 2 * votes[target] >= len(moved)
        certain = certain and not _held_others(history, target, broken_by, {lead.place.path for lead in arrived})
        share = f"{len(arrived)} of {counted(len(sample), 'sampled file' if len(sample) < len(members) else 'file')}"
        step = f"moved to {target} in {broken_by.label} ({share} went there)"
        leads.append(Lead(Place(target), (step,), certain, (len(arrived) + votes[target]) / (2 * len(sample))))
    return Trail(ranked([lead for lead in leads if lead.certain] or leads), broken_by)


def _moved_as_one(pattern: str, trails: dict[str, Trail]) -> bool:
    """Whether most files moved, and all of those to one place at first. Where each went later does not count."""
    ends = {file: trail.deletion or trail.leads[0] for file, trail in trails.items() if trail.deletion or trail.leads}
    stops = {file: stop for file, lead in ends.items() if (stop := lead.first_stop or lead.place.path) != file}
    targets = filter(None, (_rewritten(pattern, file, stop) for file, stop in stops.items()))
    together = any(all(_covers(target, stop) for stop in stops.values()) for target in targets)
    return together and 2 * len(stops) >= len(trails)


def _rewritten(pattern: str, old: str, new: str) -> str | None:
    """A folder or a glob, respelt to cover a file's new path as it did its old one."""
    folder = literal_folder(pattern) if is_glob(pattern) else f"{pattern}/"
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
        if target and target != pattern and _covers(target, new):
            return target
    return None


def _covers(pattern: str, path: str) -> bool:
    return bool(glob_matcher(pattern)(path)) if is_glob(pattern) else path.startswith(f"{pattern}/")


def _held_others(history: History, target: str, move: Commit, arrivals: set[str]) -> bool:
    """A folder that was merged into another is not that other folder."""
    before = history.graph.by_id[move.parents[0]]
    residents = set(history.files_at(before, target)) - arrivals
    return len(residents) >= len(arrivals)
