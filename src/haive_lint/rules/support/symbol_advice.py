"""Suggestions and a fix for an anchored symbol that is gone."""

from itertools import islice

from msgspec.structs import replace

from haive_lint.code.names import read_symbol
from haive_lint.code.sources import Sources, presence
from haive_lint.code.symbols import follow_symbol
from haive_lint.code.trail import Lead, Place, Trail, ranked
from haive_lint.model.fix import Edit
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.model.text import Value
from haive_lint.rules.api import Context
from haive_lint.rules.support.anchor_edits import (
    add_paths,
    as_fix,
    as_written,
    mark_stale,
    replace_path,
    replace_symbol,
)
from haive_lint.rules.support.anchors import anchored_files, covers, files_ever_anchored
from haive_lint.rules.support.note_history import anchored_at
from haive_lint.spelling import nearest

_MOST_GUESSED_FILES = 30
_TYPO = 0.85


def advise_on_symbol(problem: Problem, note: Note, context: Context) -> Problem:
    value = next(each for each in note.anchor.symbols if each.span == problem.span)
    origin, trail = _best_trail(note, value, context)
    if not trail.broken_by and not context.history.is_shallow:
        trail = Trail(ranked(_guesses(note, value, context)))
        problem = replace(problem, message=problem.message.replace("` is no longer ", "` is not "))
    like = note.anchor.paths[0]
    suggestions = tuple(
        Suggestion(
            as_written(note, lead.place.path, like).rstrip("/")
            if lead.place.symbol == value.text
            else lead.place.symbol,
            lead.evidence,
        )
        for lead in trail.leads
    )
    problem = replace(problem, suggestions=suggestions, help=trail.deletion.evidence if trail.deletion else "")
    if not trail.leads:
        return replace(problem, fix=mark_stale(note, value.text, trail.deletion, context) if trail.deletion else None)
    if not trail.broken_by and len(trail.leads) > 1:
        return problem
    place = trail.leads[0].place
    moves = _path_edits(note, value, origin, place.path, context)
    title = f"point it at `{place.symbol}`" + (f" in {place.path}" if moves else "")
    edits = [*moves, *replace_symbol(note, value, place.symbol, context)]
    return replace(problem, fix=as_fix(title, edits, trail.certain))


def symbol_trail(note: Note, symbol: Value, path: str, context: Context) -> Trail:
    start = anchored_at(note, symbol, context)
    return follow_symbol(context.history, path, symbol.text, start.commit, exact=start.exact)


def _best_trail(note: Note, symbol: Value, context: Context) -> tuple[str, Trail]:
    """The file that it was in, and where it went from there. The note may have named that file only earlier."""
    history = context.history
    if not history.available:
        return "", Trail()
    start = anchored_at(note, symbol, context)
    earlier = (file for path in start.version.anchored("paths") for file in history.ever_named(note.from_root(path)))
    files = list(dict.fromkeys([*files_ever_anchored(note, context), *earlier]))
    definers = [
        file for file in files if start.commit and presence(history, file, symbol.text, start.commit) == "defined"
    ]
    trails = {
        file: trail for file in definers or files if (trail := symbol_trail(note, symbol, file, context)).broken_by
    }
    if not trails:
        return "", Trail()
    origin = max(trails, key=lambda file: (trails[file].certain, bool(trails[file].leads)))
    names = {trail.leads[0].place.symbol for trail in trails.values() if trail.certain}
    if len(names) > 1:
        return origin, replace(trails[origin], leads=ranked(lead for trail in trails.values() for lead in trail.leads))
    return origin, trails[origin]


def _path_edits(note: Note, symbol: Value, origin: str, target: str, context: Context) -> list[Edit | None]:
    """The old file keeps its place in the anchor while another symbol may need it."""
    paths = {note.from_root(value.text): value for value in note.anchor.paths}
    if any(covers(path, target) for path in paths) or target in anchored_files(note, context):
        return []
    others = [file for file in anchored_files(note, context) if file != origin]
    is_needed = any(
        all(presence(context.history, file, each.text) != "defined" for file in others)
        for each in note.anchor.symbols
        if each != symbol
    )
    if origin in paths and not is_needed:
        return replace_path(note, paths[origin], [target], context)
    return add_paths(note, paths.get(origin, note.anchor.paths[-1]), [target], context)


def _guesses(note: Note, value: Value, context: Context) -> list[Lead]:
    """For a symbol that the anchored files never held: a slip in its spelling, or in the choice of file."""
    history, symbol = context.history, read_symbol(value.text)
    holders = history.files_with_word(history.head, symbol.name) if history.available else []
    definers = (path for path in holders[:_MOST_GUESSED_FILES] if presence(history, path, value.text) == "defined")
    leads = [Lead(Place(path, value.text), (f"{path} defines it",), False) for path in definers]
    for path in () if leads else islice(anchored_files(note, context), _MOST_GUESSED_FILES):
        outline = history.shared(Sources).outline(path, history.current_blob(path))
        definitions = {each.name: each for each in outline.definitions} if outline else {}
        if name := nearest(symbol.name, definitions, _TYPO):
            containers = definitions[name].containers[-len(symbol.qualifiers) :] if symbol.qualifiers else ()
            spelling = symbol.renamed(name, containers)
            leads.append(Lead(Place(path, spelling), (f"`{spelling}` is spelt almost the same",), False))
    return leads
