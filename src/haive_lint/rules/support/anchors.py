"""Whether a note's anchors resolve. Nothing here looks for a fix."""

import re
from collections.abc import Iterator
from typing import Literal

from haive_lint.globs import glob_matcher, is_glob, literal_folder
from haive_lint.model.note import Note
from haive_lint.model.text import Value
from haive_lint.rules.api import Change, Context, is_current

PathState = Literal["found", "missing", "outside", "ignored", "submodule"]
SymbolState = Literal["found", "gone", "undefined", "no paths", "unseen", "path missing"]
"""`undefined`: the word is left, but not the definition. `unseen`: it may be in a path that can't be read."""

_ON_ONE_MACHINE = re.compile(r"[A-Za-z]:[/\\]|~[/\\]|\\|\.\.\\|file:")


def is_checked(note: Note) -> bool:
    """`stale-status` speaks for a note that is marked stale."""
    return is_current(note) and not note.stale


def has_symbols(note: Note) -> bool:
    return bool(note.anchor.symbols) and is_checked(note)


def path_state(note: Note, value: Value, context: Context) -> PathState:
    snapshot, path = context.snapshot, note.from_root(value.text)
    kind = snapshot.kind(path)
    if kind in ("file", "folder") or (is_glob(path) and any(snapshot.matching(path))):
        return "found"
    if kind == "outside" or _ON_ONE_MACHINE.match(value.text):
        return "outside"
    if kind == "submodule" or (is_glob(path) and _reaches_submodule(path, context)):
        return "submodule"
    if not snapshot.is_ignored(path):
        return "missing"
    # `build/` in a .gitignore does not cover a script called `build`.
    is_only_as_folder = not value.text.endswith("/") and not snapshot.is_ignored(path, as_file=True)
    return "missing" if is_only_as_folder and path in context.history.graph.touching else "ignored"


def symbol_state(note: Note, symbol: Value, context: Context) -> SymbolState:
    from haive_lint.code.sources import presence

    if not note.anchor.paths:
        return "no paths"
    holders = {}
    for file in anchored_files(note, context):
        holders[file] = presence(context.history, file, symbol.text)
        if holders[file] == "defined":
            return "found"
    is_held = any(each != "absent" for each in holders.values())
    if is_held and not _lost_definition(note, symbol, context):
        return "found"
    states = {path_state(note, value, context) for value in note.anchor.paths}
    if states & {"missing", "outside"}:
        return "path missing"
    if states != {"found"} or any(
        note.from_root(each.text) in context.snapshot.listing.submodules for each in note.anchor.paths
    ):
        return "unseen"
    return "undefined" if is_held else "gone"


def broken_anchors(note: Note, context: Context) -> list[Value]:
    paths = (*note.anchor.paths, *note.anchor.sensor_paths)
    return [
        *(value for value in paths if path_state(note, value, context) in ("missing", "outside")),
        *(value for value in note.anchor.symbols if symbol_state(note, value, context) in ("gone", "undefined")),
    ]


def anchored_files(note: Note, context: Context) -> Iterator[str]:
    for value in note.anchor.paths:
        yield from files_named(note.from_root(value.text), context)


def files_named(path: str, context: Context) -> Iterator[str]:
    """The files that a file's path, a folder or a glob names, with symlinks followed."""
    snapshot = context.snapshot
    if snapshot.kind(path) == "file":
        yield snapshot.resolve(path) or path
    else:
        yield from snapshot.matching(path) if is_glob(path) else snapshot.under(path)


def files_ever_anchored(note: Note, context: Context) -> list[str]:
    """Every file that the note's paths name or once named."""
    paths = (note.from_root(value.text) for value in note.anchor.paths)
    named = (
        context.history.ever_named(context.snapshot.resolve(path) or "**")
        for path in paths
        if context.snapshot.kind(path) != "outside"
    )
    return list(dict.fromkeys(file for files in named for file in files))


def covers(anchor: str, path: str) -> bool:
    return (
        anchor in ("", ".", path)
        or path.startswith(f"{anchor}/")
        or (is_glob(anchor) and bool(glob_matcher(anchor)(path)))
    )


def when_anchored_code_changes(note: Note, change: Change, context: Context) -> bool:
    for value in note.anchor.paths:
        path = note.from_root(value.text)
        real = context.snapshot.resolve(path)
        if path in change.paths or real in change.paths:
            return True
        if real is not None and real not in context.snapshot.files and any(covers(real, each) for each in change.paths):
            return True
    return False


def _reaches_submodule(pattern: str, context: Context) -> bool:
    return literal_folder(pattern).rstrip("/") in context.snapshot.listing.submodules


def _lost_definition(note: Note, symbol: Value, context: Context) -> bool:
    """Whether an anchored file has defined it since the note named it. A file that can't be parsed may still."""
    from haive_lint.code.languages import language_of
    from haive_lint.code.sources import presence
    from haive_lint.code.symbols import was_defined
    from haive_lint.rules.support.note_history import anchored_at

    history = context.history
    is_code = any(map(language_of, anchored_files(note, context)))
    if not is_code or not history.available:
        return False
    start = anchored_at(note, symbol, context)
    since, entered = start.commit, start.version.commit
    # `anchor.commit` is the commit before the note's own, whose changes the author already saw.
    if since and entered.id and since.id in entered.parents:
        since = entered
    return any(
        language_of(file)
        and presence(history, file, symbol.text) != "unparsed"
        and was_defined(history, file, symbol.text, since)
        for file in files_ever_anchored(note, context)
    )
