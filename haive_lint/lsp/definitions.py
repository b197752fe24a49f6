"""From a reference in a note to what it names."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from lsprotocol import types

from haive_lint.lsp.folder import Folder
from haive_lint.model.note import Note
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.text import FILE_START, Span
from haive_lint.references.context import Context
from haive_lint.references.kinds.member import Member
from haive_lint.references.paths.anchors import anchored_files
from haive_lint.references.paths.places import path_in, places_of
from haive_lint.symbols.manifests import UNREADABLE, is_runner_file, read_manifest, runner_of
from haive_lint.symbols.names import read_symbol
from haive_lint.syntax.runners import RUNNERS

NAMES_IN_CODE = ("environment", "member", "phrase", "placement", "symbol")
"""The kinds of reference whose text stands in the code as it is."""

_MOST_LOCATIONS = 20
_MOST_FILES_PARSED = 100


def definitions_at(path: str, position: types.Position, folder: Folder, context: Context) -> list[types.Location]:
    if path not in context.store.documents:
        return []
    offset = folder.positions_in(context.text(path)).offset(position)
    for note in context.store.documents[path].notes:
        for reference in note.references:
            is_at_cursor = reference.value.span.start <= offset <= reference.value.span.end
            if is_at_cursor and (found := list(islice(_locations(reference, note, folder, context), _MOST_LOCATIONS))):
                return found
    return []


def _locations(reference: Reference, note: Note, folder: Folder, context: Context) -> Iterator[types.Location]:
    for path, text, span in _targets(reference, note, context):
        yield types.Location(folder.uri(path), folder.positions_in(text).range(span))


def _targets(reference: Reference, note: Note, context: Context) -> Iterable[tuple[str, str, Span]]:
    """Each is a file, the text that the span counts in, and the span."""
    name = reference.value.text
    if reference.kind == "path":
        return ((path, "", FILE_START) for path in _files(reference, note, context))
    if reference.kind == "id":
        named = (each for each in context.store.named(name, note) if each.path in context.store.documents)
        return ((each.path, context.text(each.path), each.span) for each in named)
    if reference.kind in RUNNERS.values():
        paths = (path for path in context.tree.files_where(is_runner_file) if runner_of(path) == reference.kind)
        manifests = {path: context.tree.fact(read_manifest, path, reference.kind) or UNREADABLE for path in paths}
        runs = (path for path, manifest in manifests.items() if name in manifest.commands)
        return _first_uses(name, sorted(runs, key=lambda path: path.count("/")), context)
    if reference.kind not in NAMES_IN_CODE:
        return ()
    if reference.kind == "member":
        name = ".".join(as_record(Member, reference.details))
    symbol = read_symbol(name)
    files = list(anchored_files(note, context) if reference.declared else context.files.holders([symbol.name]))
    return list(_definitions(name, files[:_MOST_FILES_PARSED], context)) or _first_uses(symbol.name, files, context)


def _files(reference: Reference, note: Note, context: Context) -> list[str]:
    snapshot = context.snapshot
    for place in places_of(reference, note):
        if files := list(islice(snapshot.files_named(place.path), _MOST_LOCATIONS)):
            return files
    # Prose often gives only the end of a path.
    return [] if reference.declared else [path for path in snapshot.paths if path.endswith(f"/{path_in(reference)}")]


def _definitions(name: str, files: Iterable[str], context: Context) -> Iterator[tuple[str, str, Span]]:
    for path in files:
        blob = context.history.current_blob(path)
        for each in context.sources.definitions(path, blob, read_symbol(name)):
            yield path, context.sources.text(blob) or "", Span(each.name_at, each.name_at + len(each.name))


def _first_uses(word: str, files: Iterable[str], context: Context) -> Iterator[tuple[str, str, Span]]:
    """For what no grammar finds the definition of, such as an environment variable or a script."""
    whole = rf"(?<![\w-]){re.escape(word)}(?![\w-])"
    for path in files:
        text = context.sources.text(context.history.current_blob(path)) or ""
        # A name that is being given a value or a recipe is the better guess.
        if found := re.search(rf"""(?m)^[ \t"']*+({whole})["' ]*+[:=]""", text) or re.search(f"({whole})", text):
            yield path, text, Span(*found.span(1))
