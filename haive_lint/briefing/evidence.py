"""What ties a note to the files in focus, and how much that says."""

import math
import posixpath
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from haive_lint.briefing.focus import Focus
from haive_lint.model.note import Note, is_current
from haive_lint.model.patterns import is_glob
from haive_lint.model.regexes import regex
from haive_lint.ranking import weights
from haive_lint.ranking.changes import ranked_for_change
from haive_lint.references.context import Context
from haive_lint.references.paths.places import loads_for
from haive_lint.repo.change_rates import change_rates

_NEAR_THE_STRONGEST = 0.2
_MANIFEST = regex(
    r"(?:package|package-lock|composer|tsconfig)\.json|(?:pyproject|Cargo)\.toml|go\.(?:mod|sum)|pom\.xml|Gemfile"
    r"|build\.gradle(?:\.kts)?|requirements\.txt|pnpm-lock\.yaml|[^/]*\.lock|(?:README|CHANGELOG)\.md"
)
_MANIFEST_RATE = 0.3
"""What a manifest's rate is taken to be at least, since a shallow clone can't show it."""


class Evidence(Struct, frozen=True):
    weight: float
    """Near 1 for the only note on a file that seldom changes; above 1 if the change hits the very thing."""
    reason: str
    files: Sequence[str] = ()


class _Tie(Struct, frozen=True):
    strength: float
    verb: str
    pattern: str
    files: Sequence[str]


def file_evidence(notes: Sequence[Note], focus: Focus, context: Context) -> dict[int, Evidence]:
    """The best evidence for each note that has any, by its place in `notes`."""
    ties = {at: found for at, note in enumerate(notes) if focus.paths and (found := _ties(note, focus, context))}
    if not ties:
        return {}
    rates = change_rates(context.snapshot, context.cache)
    tied = {(notes[at].path, notes[at].id, tie.pattern) for at, found in ties.items() for tie in found}
    crowds = Counter(pattern for _, _, pattern in tied)
    telling: dict[str, float] = {}

    def weighed(tie: _Tie) -> Evidence:
        if tie.pattern not in telling:
            rarity = max(_rarity(file, rates.get(file, 0)) for file in tie.files)
            telling[tie.pattern] = rarity * _narrowness(tie, context) / math.sqrt(crowds[tie.pattern])
        return Evidence(tie.strength * telling[tie.pattern], f"{tie.verb} `{tie.pattern}`", tie.files)

    return {
        at: max((*_direct_hits(notes[at], found, focus, context), *map(weighed, found)), key=lambda each: each.weight)
        for at, found in ties.items()
    }


def change_evidence(notes: Sequence[Note], tied: Container[int], focus: Focus, context: Context) -> dict[int, Evidence]:
    """For the passages that speak of what a change alters, by their places in `notes`.

    A store may hold thousands of memories, so one with anchors counts only if it is `tied` to a file in focus.
    """
    places = [at for at, note in enumerate(notes) if is_current(note) and (at in tied or not note.anchor.paths)]
    found = ranked_for_change([notes[at] for at in places], focus.changed, focus.base, context) if focus.base else []
    return {
        places[each.at]: Evidence(
            weights.CHANGE * each.score / found[0].score, f"speaks of {each.wording}, which this change touches"
        )
        for each in found
        if each.score >= _NEAR_THE_STRONGEST * found[0].score
    }


def module_files(name: str, base: str, focus: Focus) -> list[str]:
    """The files in focus that lie in a folder of the module's name, wherever the project keeps its modules."""
    inside = (path for path in focus.covered_by(base or ".") if not path.startswith(f"{base}.ai/"))
    return [path for path in inside if f"/{name}/" in f"/{path.removeprefix(base)}"]


def _ties(note: Note, focus: Focus, context: Context) -> list[_Tie]:
    if note.historical:
        return []
    anchors = [note.from_root(value.text) for value in (*note.anchor.paths, *note.anchor.sensor_paths)]
    ties = [_Tie(weights.ANCHORED, "anchored to", path, focus.covered_by(path)) for path in anchors]
    ties += [moved for tie in ties if not tie.files for moved in _where_it_went(tie.pattern, focus, context)]
    if note.load_globs:
        pattern = note.base + ", ".join(value.text for value in note.load_globs)
        ties.append(
            _Tie(weights.LOADED, "applies to", pattern, [path for path in focus.paths if loads_for(note, path)])
        )
    elif note.kind == "instructions" and note.base:
        ties.append(_Tie(weights.LOADED, "applies to", note.base, focus.covered_by(note.base)))
    if module := note.written("module"):
        ties.append(_Tie(weights.IN_MODULE, "about the module", module, module_files(module, note.base, focus)))
    if not anchors:
        named = (note.from_root(mention.value.text) for mention in note.mentions)
        ties += (
            _Tie(weights.NAMED, "names", path, [path]) for path in named if path in focus.named or path in focus.changed
        )
    return [tie for tie in ties if tie.files]


def _where_it_went(path: str, focus: Focus, context: Context) -> Iterator[_Tie]:
    """A note that was not mended when its file moved is still about that file."""
    if is_glob(path) or context.snapshot.kind(path) != "missing" or context.snapshot.is_ignored(path):
        return
    for candidate in context.tracker.follow_path(path).candidates[:1]:
        new = candidate.place.path
        yield _Tie(weights.ANCHORED, f"anchored to `{path}`, which went to", new, focus.covered_by(new))


def _direct_hits(note: Note, ties: Sequence[_Tie], focus: Focus, context: Context) -> Iterator[Evidence]:
    for tie in (tie for tie in ties if tie.strength == weights.ANCHORED):
        if all(map(focus.is_removed, tie.files)) and not context.tree.exists(tie.pattern):
            yield Evidence(
                weights.DIRECT_HIT, f"anchored to `{tie.pattern}`, which this change moves or deletes", tie.files
            )
        for symbol in (value.text for value in note.anchor.symbols if value.text):
            if file := next((file for file in tie.files if focus.touches(file, symbol)), None):
                yield Evidence(
                    weights.DIRECT_HIT, f"anchored to `{symbol}` in `{file}`, which this change touches", tie.files
                )


def _rarity(file: str, rate: float) -> float:
    floor = _MANIFEST_RATE if _MANIFEST.fullmatch(posixpath.basename(file)) else 0
    return 1 / (1 + weights.BUSY_FILE_PENALTY * max(rate, floor))


def _narrowness(tie: _Tie, context: Context) -> float:
    """1 for a file, about 0.6 for a folder of ten and 0.3 for a thousand."""
    if tie.files == [tie.pattern]:
        return 1
    return 1 / math.log10(12 + 3 * max(len(list(context.snapshot.files_named(tie.pattern))), len(tie.files)))
