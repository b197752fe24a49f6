"""Telling from the watchlist alone that a commit bears on no note.

Most commits don't. Importing the engine would take most of their hook's time, so this needs only the standard library.
"""

from contextlib import suppress
from pathlib import Path

from haive_lint.model.patterns import any_covers, last_name
from haive_lint.repo.git import Git, GitError, open_git
from haive_lint.repo.listing import staged_listings
from haive_lint.trees.changes import Reads, changes_links
from haive_lint.trees.present import SnapshotFiles
from haive_lint.trees.tree import function_named
from haive_lint.workspace.root import CONFIG_FILE, PYPROJECT, find_root
from haive_lint.workspace.watchlist import MOST_FILES_COMPARED, Inputs, Watchlist, load_watchlist, save_watchlist


def untouched_notes() -> int | None:
    """Return how many files of notes there are, if it is certain that what is staged bears on none of them."""
    with suppress(GitError):
        git = open_git(find_root(Path.cwd()))
        if not ((watchlist := load_watchlist(git)) and watchlist.quiet_notes):
            return None
        base, head = staged_listings(git)
        # A config counts even if it was never added.
        if any(name not in head.files and (git.root / name).exists() for name in (CONFIG_FILE, PYPROJECT)):
            return None
        if all(_gives_the_same_answers(watchlist._replace(listing=each), watchlist, git) for each in (head, base)):
            save_watchlist(git, watchlist._replace(listing=head))
            return watchlist.quiet_notes
    return None


def _gives_the_same_answers(moved: Watchlist, kept: Watchlist, git: Git) -> bool:
    """Tell whether a watchlist holds for another listing of files too."""
    new, old = moved.files(git), kept.files(git)
    paths = new.snapshot.changed_from(old.snapshot)
    return not (
        len(paths) > MOST_FILES_COMPARED
        or changes_links(new, old, paths)
        or any(_is_an_input(path, kept.inputs, new, old) for path in paths)
        or any(Reads(kept.reads).changed(new, old, paths, notes_differ=False))
        or new.blobs.absent
        or old.blobs.absent
    )


def _is_an_input(path: str, inputs: Inputs, new: SnapshotFiles, old: SnapshotFiles) -> bool:
    if path in inputs.paths or any_covers(inputs.included, path):
        return True
    if not (new.blob(path) and old.blob(path)):
        return path.lower().endswith(inputs.endings) or last_name(path).startswith(inputs.starts)
    return path in inputs.sniffed and function_named(inputs.sniffed[path])(path, new.blobs.read(new.blob(path)) or b"")
