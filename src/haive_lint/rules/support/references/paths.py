"""Paths, globs, imports and the entries of tree drawings."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from msgspec import Struct

from haive_lint.globs import glob_matcher, is_glob
from haive_lint.model.mention import Mention
from haive_lint.model.note import Note
from haive_lint.repo.history import History
from haive_lint.rules.api import Context
from haive_lint.rules.support.references.origins import Origin, last_name, writings_of
from haive_lint.rules.support.references.sentences import is_an_example

_ALTERNATIVES = re.compile(r"\{[^{},/]*+,[^{}/]*+\}")


class LostPath(Struct, frozen=True):
    origin: Origin
    path: str
    """What the words named when they were written, from the root."""
    start: str | None
    """The folder that they lead from today. None if they were only the end of the path."""


def lost_path(mention: Mention, note: Note, context: Context) -> LostPath | None:
    written, history = _as_git_spells(mention, context), context.history
    if mention.kind == "name" and not note.instruction:
        return None
    starts = _starts(mention, note.path, note.base)
    if note.base and _is_specific(mention):
        # A namesake at the root does not stand in for a nested note's own file.
        starts = [start for start in starts if start]
    if any(_exists(_joined(start, written), context) for start in starts):
        return None
    if not (history.available and (is_glob(written) or _has_lost_a_path(written, context))):
        return None
    if _is_by_name(mention) and is_an_example(context.text(note.path), mention.value.span):
        return None
    losses = (_lost_since(origin, mention, note, context) for origin in writings_of(mention, note, context))
    return next(filter(None, losses), None)


def _lost_since(origin: Origin, mention: Mention, note: Note, context: Context) -> LostPath | None:
    written, history = _as_git_spells(mention, context), context.history
    starts = _starts(mention, note.path, note.base)
    for start, old_start in zip(starts, _starts(mention, origin.path, _base_then(note, origin)), strict=True):
        path = _joined(old_start, written)
        if _existed(origin, path, history) and not (mention.kind == "import" and _is_handle(path, history)):
            lost = LostPath(origin, path, start)
            return None if _is_harmless(mention, lost, context) else lost
    may_be_an_ending = mention.partial and not is_glob(written) and (note.instruction or "/" in written)
    return _lost_ending(mention, origin, context) if may_be_an_ending else None


def names_any(mention: Mention, removed: Iterable[str], names: frozenset[str]) -> bool:
    """Whether it could name one of some removed files. `names` are their names and their folders'."""
    written = mention.value.text
    if not is_glob(written):
        return last_name(written) in names or last_name(unicodedata.normalize("NFC", written)) in names
    return any(map(glob_matcher(f"**/{widened(written).lstrip('./').rstrip('/')}"), removed))


def widened(path: str) -> str:
    """A glob with `*` for each `{a,b}`, which history does not read."""
    return _ALTERNATIVES.sub("*", path) if is_glob(path) else path


def respelt(lost: LostPath, written: str, new: str, history: History) -> str:
    """A new path from the root, to stand in the old one's place."""
    if lost.start is not None:
        return written_like(written, new, lost.start)
    depth = posixpath.normpath(written).count("/") + 1
    left_out = "/".join(lost.path.split("/")[:-depth])
    if not new.startswith(f"{left_out}/"):
        left_out = posixpath.dirname(new) if depth == 1 else ""
    # The end of a path has to tell it from its namesakes.
    others = [path for path in history.shared(_paths_by_name)[last_name(new)] - {new} if history.snapshot.exists(path)]
    while left_out and any(path.endswith(new.removeprefix(left_out)) for path in others):
        left_out = posixpath.dirname(left_out)
    return written_like(written, new, left_out)


def written_like(written: str, new: str, start: str) -> str:
    """A path as seen from a folder, with the `./` or the slashes around another."""
    spelt = posixpath.relpath(f"/{new}", f"/{start}")
    lead = "/" if written.startswith("/") else "./" if written.startswith("./") and not spelt.startswith("../") else ""
    return f"{lead}{spelt}{'/' * written.endswith('/')}"


def _as_git_spells(mention: Mention, context: Context) -> str:
    """Some editors save accents decomposed, and the words then still mean the file with the composed name."""
    written = mention.value.text
    if unicodedata.is_normalized("NFC", written):
        return written
    names = context.history.shared(_paths_by_name)
    is_real = all(part in names for part in written.split("/") if not part.isascii())
    return written if is_real else unicodedata.normalize("NFC", written)


def _is_harmless(mention: Mention, lost: LostPath, context: Context) -> bool:
    written, snapshot = mention.value.text, context.snapshot
    if _is_by_name(mention) and _had_a_namesake(written, lost, context):
        return True
    if mention.kind == "entry" or not lost.start:
        return _exists(lost.path, context) and ".." not in written
    # If the folder that a command changes to is gone, that is the one fault.
    if not snapshot.exists(lost.start) or (_exists(lost.path, context) and ".." not in written):
        return True
    # A folder's own notes call its files by name, however it is divided up.
    return _is_by_name(mention) and any(path.endswith(f"/{written}") for path in snapshot.under(lost.start))


def _had_a_namesake(name: str, lost: LostPath, context: Context) -> bool:
    """Then the name may always have meant the file that is still there."""
    history = context.history
    others = history.shared(_paths_by_name).get(name, set()) - {lost.path}
    return any(context.snapshot.exists(path) and history.existed(lost.origin.commit, path) for path in others)


def _is_specific(mention: Mention) -> bool:
    folder, name = posixpath.split(mention.value.text)
    return mention.kind == "import" or (mention.kind == "path" and bool(folder) and "." in name and not is_glob(name))


def _is_by_name(mention: Mention) -> bool:
    return mention.kind == "name" or (mention.kind == "path" and mention.partial and "/" not in mention.value.text)


def _starts(mention: Mention, note_path: str, base: str) -> list[str]:
    """The folders that a mention may lead from, likeliest first."""
    own = posixpath.dirname(note_path)
    if mention.value.text.startswith("/"):
        return [base, ""]
    folders = [own, base, ""] if mention.kind == "import" or mention.value.text.startswith("../") else [base, own, ""]
    below = [mention.folder]
    if mention.kind == "entry" and mention.folder:
        # The top of a drawing is often the project's name.
        below.append(mention.folder.partition("/")[2])
    elif mention.folder:
        # A block of commands is often a list to pick from, so a `cd` may not hold for the next line.
        below.append("")
    return [posixpath.join(folder, each) for each in below for folder in folders]


def _base_then(note: Note, origin: Origin) -> str:
    from_base = note.path.removeprefix(note.base)
    return origin.path.removesuffix(from_base) if f"/{origin.path}".endswith(f"/{from_base}") else note.base


def _joined(start: str, written: str) -> str:
    return posixpath.normpath(posixpath.join(start, written.lstrip("/")))


def _exists(path: str, context: Context) -> bool:
    if is_glob(path):
        return context.shared(_glob_test)(path)
    return context.snapshot.kind(path) not in ("missing", "outside")


def _glob_test(context: Context) -> Callable[[str], bool]:
    @cache
    def matches(glob: str) -> bool:
        # Brackets may be a character class, or a route's folder such as `[id]`.
        ways = {False, "[" in glob or "{" in glob}
        return any(any(context.snapshot.matching(each, extended=way)) for each in (glob, f"{glob}/**") for way in ways)

    return matches


def _existed(origin: Origin, path: str, history: History) -> bool:
    files = history.files_at(origin.commit, widened(path))
    return any(files if widened(path) == path else map(glob_matcher(path, extended=True), files))


def _is_handle(path: str, history: History) -> bool:
    """An import names a file, so `@docs` is a team, whatever folders there are."""
    return "/" not in path and path not in history.graph.touching


def _lost_ending(mention: Mention, origin: Origin, context: Context) -> LostPath | None:
    """The one path that ended so, if none does now."""
    ending = posixpath.normpath(posixpath.join("/", mention.folder, mention.value.text))
    history = context.history
    ever = [path for path in history.shared(_paths_by_name).get(last_name(ending), ()) if path.endswith(ending)]
    if any(context.snapshot.exists(path) for path in ever):
        return None
    then = [path for path in ever if history.existed(origin.commit, path)]
    return LostPath(origin, then[0], None) if len(then) == 1 else None


def _has_lost_a_path(written: str, context: Context) -> bool:
    """Whether any path that ended so is gone. It spares most mentions the walk through their note's history."""
    ending = posixpath.normpath(f"/{written.lstrip('/')}")
    ever = context.history.shared(_paths_by_name).get(last_name(ending), ())
    return any(f"/{path}".endswith(ending) and not context.snapshot.exists(path) for path in ever)


def _paths_by_name(history: History) -> dict[str, set[str]]:
    """Every file and folder there has been."""
    paths: dict[str, set[str]] = defaultdict(set)
    for file in history.graph.touching:
        path = file
        while path and path not in paths[last_name(path)]:
            paths[last_name(path)].add(path)
            path = path.rpartition("/")[0]
    return paths
