"""Suggestions and a fix for an anchored path that is gone."""

from msgspec.structs import replace

from haive_lint.code.paths import follow_path
from haive_lint.code.respelling import Spellings, drops_something, tidied
from haive_lint.code.sources import presence
from haive_lint.code.trail import Lead, Place, Trail, ranked
from haive_lint.globs import is_glob
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.model.text import Value
from haive_lint.rules.api import Context
from haive_lint.rules.support.anchor_edits import as_fix, as_written, mark_stale, replace_path, replace_symbol
from haive_lint.rules.support.anchors import anchored_files, files_named, path_state
from haive_lint.rules.support.note_history import anchored_at
from haive_lint.rules.support.symbol_advice import symbol_trail


def advise_on_path(problem: Problem, note: Note, context: Context) -> Problem:
    value = next(each for each in (*note.anchor.paths, *note.anchor.sensor_paths) if each.span == problem.span)
    trail = _path_trail(note, value, context)
    if not trail.broken_by and _is_line_number(note, value):
        fix = as_fix("remove it", replace_path(note, value, [], context), safe=False)
        return replace(problem, help="it looks like one more line number of the path above it", fix=fix)
    is_sensor = value not in note.anchor.paths
    symbols = {} if is_sensor and trail.certain else _symbol_trails(note, value, context)
    if any(each.leads for each in symbols.values()):
        return _follow_symbols(problem, note, value, trail, symbols, context)
    suggestions = tuple(Suggestion(as_written(note, lead.place.path, value), lead.evidence) for lead in trail.leads)
    problem = replace(problem, suggestions=suggestions)
    for symbol, its_trail in symbols.items():
        if its_trail.deletion and trail.leads and not is_sensor:
            fix = mark_stale(note, symbol.text, its_trail.deletion, context)
            return replace(problem, help=f"`{symbol.text}`: {its_trail.deletion.evidence}", fix=fix)
    if trail.deletion:
        problem = replace(problem, help=trail.deletion.evidence)
        if not trail.leads:
            return problem if is_sensor else replace(problem, fix=mark_stale(note, value.text, trail.deletion, context))
    if not trail.leads or not (trail.broken_by or len(trail.leads) == 1):
        return problem
    edits = replace_path(note, value, [trail.leads[0].place.path], context)
    return replace(problem, fix=as_fix(f"point it at {suggestions[0].value}", edits, trail.certain))


def _is_line_number(note: Note, value: Value) -> bool:
    """hAIve splits `file.ts:184, 304` at the comma."""
    return value in note.anchor.paths[1:] and value.text.replace("-", "").isdigit()


def _path_trail(note: Note, value: Value, context: Context) -> Trail:
    history, spellings = context.history, context.history.shared(Spellings)
    written, slip = tidied(value.text)
    if not written:
        return Trail()
    if path_state(note, value, context) == "outside":
        guesses = spellings.guesses(written)
        longest = max(
            (lead.place.path for lead in guesses if written.endswith(f"/{lead.place.path}")), key=len, default=""
        )
        return Trail(tuple(lead for lead in guesses if lead.place.path == longest))
    path = note.from_root(value.text)
    start = anchored_at(note, value, context) if history.available else None
    trail = follow_path(history, path, start.commit, exact=start.exact) if start else Trail()
    if slip and not trail.broken_by:
        path = note.from_root(written)
        mended = Lead(Place(path), (slip,), certain=not drops_something(value.text))
        if any(files_named(path, context)):
            return Trail((mended,))
        trail = follow_path(history, path, start.commit, exact=start.exact) if start else Trail()
        trail = replace(trail, leads=tuple(mended.then(lead) for lead in trail.leads))
    if trail.certain:
        return trail
    twins = spellings.same_but_for_case(path)
    if trail.broken_by:
        # A twin that was there all along is another file.
        before = history.graph.by_id[trail.broken_by.parents[0]]
        twins = [lead for lead in twins if not history.existed(before, lead.place.path)]
    if twins:
        return Trail(ranked(replace(lead, certain=lead.certain and not slip) for lead in twins), trail.broken_by)
    could_be_a_move = history.is_shallow and "/" in written
    if trail.broken_by or is_glob(path) or could_be_a_move:
        return trail
    return Trail(ranked(spellings.guesses(path.removeprefix(note.base) if "/" not in written else path)))


def _symbol_trails(note: Note, value: Value, context: Context) -> dict[Value, Trail]:
    """The symbols that were in the missing file, and that no other anchored file defines."""
    path, trails = note.from_root(value.text), {}
    if not note.anchor.symbols or not context.history.available or path not in context.history.graph.touching:
        return {}
    if all(note.from_root(each.text) != path for each in note.anchor.paths):
        return {}
    for symbol in note.anchor.symbols:
        if all(presence(context.history, file, symbol.text) != "defined" for file in anchored_files(note, context)):
            trails[symbol] = symbol_trail(note, symbol, path, context)
    return {symbol: trail for symbol, trail in trails.items() if trail.broken_by}


def _follow_symbols(
    problem: Problem, note: Note, value: Value, file: Trail, symbols: dict[Value, Trail], context: Context
) -> Problem:
    """Where the file went one way and a symbol another, the symbol decides."""
    found = {symbol: trail for symbol, trail in symbols.items() if trail.leads}
    sure = {symbol: trail for symbol, trail in found.items() if trail.certain}
    # The doubtful ones are left to `anchor-symbol`, if the sure ones show that the note belongs with the moved file.
    with_file = file.certain and any(trail.leads[0].place.path == file.leads[0].place.path for trail in sure.values())
    safe = with_file or len(sure) == len(symbols)
    places = {symbol: trail.leads[0].place for symbol, trail in (sure if safe else found).items()}
    paths = list(dict.fromkeys(place.path for place in places.values()))
    edits = replace_path(note, value, paths, context)
    for symbol, place in places.items() if value in note.anchor.paths else ():
        edits += replace_symbol(note, symbol, place.symbol, context)
    suggestions = []
    for symbol in places:
        for lead in found[symbol].leads:
            went_with_file = file.certain and lead.place == Place(file.leads[0].place.path, symbol.text)
            evidence = file.leads[0].evidence if went_with_file else f"`{symbol.text}` was {lead.evidence}"
            suggestions.append(Suggestion(as_written(note, lead.place.path, value), evidence))
    title = "point it at " + " and ".join(as_written(note, path, value) for path in paths)
    return replace(problem, suggestions=tuple(dict.fromkeys(suggestions)), fix=as_fix(title, edits, safe))
