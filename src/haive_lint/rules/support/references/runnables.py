"""Package scripts, make targets, just recipes and tasks."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from msgspec import Struct

from haive_lint.code.manifests import Manifest, read_manifest, runner_of
from haive_lint.code.names import has_word
from haive_lint.model.mention import Mention
from haive_lint.model.note import Note
from haive_lint.repo.commits import Commit
from haive_lint.repo.history import History
from haive_lint.rules.api import Context
from haive_lint.rules.support.references.origins import Origin, last_name, writings_of
from haive_lint.rules.support.references.sentences import words_before
from haive_lint.spelling import nearest


class LostRunnable(Struct, frozen=True):
    origin: Origin
    manifest: str
    """The file that defined it when it was written."""
    may_run_elsewhere: bool
    """The note speaks of another folder, where it still runs."""


class Successor(Struct, frozen=True):
    commit: Commit
    """The one that took the name away."""
    name: str = ""
    same_command: bool = False


def lost_runnable(mention: Mention, note: Note, context: Context) -> LostRunnable | None:
    history, name = context.history, mention.value.text
    near, far = _in_reach(mention, note, history.shared(_Manifests).now[mention.kind], history, None)
    elsewhere = [posixpath.dirname(path) for path, manifest in far.items() if manifest.may_run(name)]
    # With no file near, the command may simply be meant for the folder that has one.
    if any(manifest.may_run(name) for manifest in near.values()) or (elsewhere and not near):
        return None
    text = context.text(note.path)
    if _speaks_of(elsewhere, words_before(text, mention.value.span).rpartition("\n")[2]):
        return None
    for origin in writings_of(mention, note, context):
        near_then, far_then = _in_reach(mention, note, history.shared(_ever)[mention.kind], history, origin.commit)
        for path, manifest in (near_then if elsewhere else near_then | far_then).items():
            if name in manifest.commands:
                return LostRunnable(origin, path, _speaks_of(elsewhere, text))
    return None


def successor_of(mention: Mention, lost: LostRunnable, history: History) -> Successor | None:
    """Follows renames until the name is one that the file has today, or is gone."""
    read = history.shared(_Manifests).read
    name, certain, breaking = mention.value.text, True, None
    for parent, child in history.graph.route(lost.origin.commit, history.head):
        if not (blobs := history.changes(parent, child).get(lost.manifest)):
            continue
        before, after = (read(mention.kind, blob).commands for blob in blobs)
        if mention.value.text in after:
            name, certain, breaking = mention.value.text, True, None
        elif name in before and name not in after:
            breaking = breaking or child
            if child.is_merge:
                breaking = _on_the_branch(mention, lost.manifest, child, history) if breaking is child else breaking
            name, same = _renamed(name, before, after)
            certain &= same
    return Successor(breaking, name, certain and bool(name)) if breaking else None


def _speaks_of(folders: list[str], words: str) -> bool:
    """As in "in `web/`, run `npm test`"."""
    return any(folder and has_word(words.lower(), last_name(folder).lower()) for folder in folders)


def _on_the_branch(mention: Mention, manifest: str, merge: Commit, history: History) -> Commit:
    """The commit that a merge brought the loss in with."""
    read, name = history.shared(_Manifests).read, mention.value.text
    for commit in history.touching(manifest):
        before, after = (read(mention.kind, blob).commands for blob in commit.changes[manifest])
        if name in before and name not in after and history.graph.route(commit, merge):
            return commit
    return merge


def _renamed(name: str, before: dict[str, str], after: dict[str, str]) -> tuple[str, bool]:
    """The name that took an old one's place, if any, and whether it runs the very same."""
    added = [each for each in after if each not in before]
    same = [each for each in added if before[name] and after[each] == before[name]]
    if len(same) == 1:
        return same[0], True
    return nearest(name, same or added) or "", False


def _in_reach(
    mention: Mention, note: Note, paths: Iterable[str], history: History, commit: Commit | None
) -> tuple[dict[str, Manifest], dict[str, Manifest]]:
    """The files that the command reads where the note stands, and all the others. With no commit, as of now."""
    read = history.shared(_Manifests).read
    blobs = {path: history.blob(commit, path) if commit else history.current_blob(path) for path in paths}
    manifests = {path: read(mention.kind, blob) for path, blob in blobs.items() if blob}
    if mention.package:
        near = [path for path, manifest in manifests.items() if _is_package(mention.package, path, manifest)]
    else:
        folders = _folders(mention, note)
        near = [path for folder in folders for path in manifests if posixpath.dirname(path) == folder]
    if any(manifests[path].includes for path in near):
        near += (path for path in manifests if "." in posixpath.basename(path))
    return {path: manifests[path] for path in near}, manifests


def _folders(mention: Mention, note: Note) -> list[str]:
    """Package managers look upwards for a manifest, and a nested file often gives the root's commands."""
    folders = [posixpath.normpath(posixpath.join(start, mention.folder)) for start in (note.base, "")]
    folder = note.base.rstrip("/")
    while folder and not mention.folder:
        folders.append(folder := posixpath.dirname(folder))
    return ["" if folder == "." else folder for folder in folders]


def _is_package(wanted: str, path: str, manifest: Manifest) -> bool:
    names = manifest.package, manifest.package.rpartition("/")[2], posixpath.dirname(path)
    return wanted.removeprefix("./") in names


class _Manifests:
    def __init__(self, history: History) -> None:
        self.now = _by_runner(history.snapshot.files)
        self.read: Callable[[str, str], Manifest] = cache(
            lambda runner, blob: read_manifest(runner, history.read(blob)) if blob else Manifest()
        )


def _ever(history: History) -> dict[str, list[str]]:
    return _by_runner(history.graph.touching)


def _by_runner(paths: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in paths:
        if runner := runner_of(path):
            found[runner].append(path)
    return found
