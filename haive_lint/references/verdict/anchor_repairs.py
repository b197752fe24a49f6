"""The fix for an anchored path, where the rest of the anchor has a say in it."""

from msgspec.structs import replace

from haive_lint.model.fix import Fix
from haive_lint.model.note import Note
from haive_lint.model.patterns import respelt
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.model.text import Value
from haive_lint.references.context import Context
from haive_lint.references.kinds.anchored_symbol import symbol_trail
from haive_lint.references.paths.anchor_edits import replace_path, replace_symbol
from haive_lint.references.paths.anchors import anchored_files
from haive_lint.references.verdict.blame import trail_of
from haive_lint.references.verdict.causes import cause_of
from haive_lint.references.verdict.losses import loss_at
from haive_lint.references.verdict.repairs import ONE_OF_SEVERAL, as_fix, mark_stale, with_repair
from haive_lint.tracking.trail import Place, Trail


def advise_on_anchor(problem: Problem, note: Note, context: Context) -> Problem:
    loss = loss_at(problem.span, note, context)
    assert loss
    value, trail = loss.value, trail_of(loss, context)
    # hAIve splits `file.ts:184, 304` at the comma.
    if not trail.broken_by and value in note.anchor.paths[1:] and value.text.replace("-", "").isdigit():
        fix = as_fix("remove it", replace_path(note, value, [], context), "it may be a file's name")
        return replace(problem, help="it looks like one more line number of the path above it", fix=fix)
    is_sensor = loss.reference.form == "sensor"
    symbols = {} if is_sensor and trail.certain else _symbol_trails(note, value, context)
    if any(each.candidates for each in symbols.values()):
        problem = replace(problem, cause=cause_of(loss, trail, context))
        return _follow_symbols(problem, note, value, trail, symbols, context)
    problem = with_repair(problem, loss, trail, context)
    for symbol, its_trail in symbols.items():
        if its_trail.deletion and trail.candidates and not is_sensor:
            fix = mark_stale(loss, symbol, its_trail, context)
            return replace(problem, help=f"`{symbol.text}`: {its_trail.ending}", fix=fix)
    return problem


def _symbol_trails(note: Note, value: Value, context: Context) -> dict[Value, Trail]:
    """The symbols that were in the missing file, and that no other anchored file defines."""
    path, trails = note.from_root(value.text), {}
    if not note.anchor.symbols or not context.history.available or path not in context.history.graph.touching:
        return {}
    if path not in note.anchored_paths:
        return {}
    for symbol in note.anchor.symbols:
        if all(not context.sources.defines(file, symbol.text) for file in anchored_files(note, context)):
            trails[symbol] = symbol_trail(note, symbol, path, context)
    return {symbol: trail for symbol, trail in trails.items() if trail.broken_by}


def _follow_symbols(
    problem: Problem, note: Note, value: Value, file: Trail, symbols: dict[Value, Trail], context: Context
) -> Problem:
    """Where the file went one way and a symbol another, the symbol decides."""
    found = {symbol: trail for symbol, trail in symbols.items() if trail.candidates}
    sure = {symbol: trail for symbol, trail in found.items() if trail.certain}
    # The doubtful ones are left to `anchor-symbol`, if the sure ones show that the note belongs with the moved file.
    with_file = file.certain and any(
        trail.candidates[0].place.path == file.candidates[0].place.path for trail in sure.values()
    )
    safe = with_file or len(sure) == len(symbols)
    places = {symbol: trail.candidates[0].place for symbol, trail in (sure if safe else found).items()}
    suggestions, choices = [], []
    for symbol in places:
        for candidate in found[symbol].candidates:
            went_with_file = file.certain and candidate.place == Place(file.candidates[0].place.path, symbol.text)
            evidence = file.candidates[0].evidence if went_with_file else f"`{symbol.text}` was {candidate.evidence}"
            suggestions.append(Suggestion(respelt(value.text, candidate.place.path, note.base), evidence))
            if candidate.place != places[symbol]:
                choices.append(_pointed_at(places | {symbol: candidate.place}, note, value, ONE_OF_SEVERAL, context))
    doubt = next((trail.doubt for trail in found.values() if trail.doubt), "one of its symbols was deleted")
    fix = _pointed_at(places, note, value, "" if safe else doubt, context)
    return replace(
        problem, suggestions=tuple(dict.fromkeys(suggestions)), fix=fix, choices=tuple(filter(None, choices))
    )


def _pointed_at(places: dict[Value, Place], note: Note, value: Value, doubt: str, context: Context) -> Fix | None:
    paths = list(dict.fromkeys(place.path for place in places.values()))
    edits = replace_path(note, value, paths, context)
    for symbol, place in places.items() if value in note.anchor.paths else ():
        edits += replace_symbol(note, symbol, place.symbol, context)
    return as_fix("point it at " + " and ".join(respelt(value.text, path, note.base) for path in paths), edits, doubt)
