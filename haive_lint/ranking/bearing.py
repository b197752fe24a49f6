"""How much a change of code bears on each passage."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from haive_lint.model.note import Note, Passage, is_current
from haive_lint.model.patterns import Pattern, last_name
from haive_lint.ranking.differences import Alteration, Blobs, Kind, changed_definitions, difference
from haive_lint.ranking.passage_words import (
    Described,
    Form,
    Rarity,
    described,
    mentions_in,
    own_text,
    written_as_code,
)
from haive_lint.references.context import Context
from haive_lint.references.copies import copies_of
from haive_lint.references.index import path_ending
from haive_lint.references.paths.places import loads_for
from haive_lint.repo.snapshot import Snapshot
from haive_lint.symbols.roles import is_peripheral
from haive_lint.symbols.words import is_code, pairs_in

KIND_WEIGHTS: dict[Kind, float] = {
    "signature": 3,
    "removed": 3.5,
    "definition": 2,
    "file": 2,
    "value": 1.5,
    "use": 1,
    "comment": 0.6,
}
FORM_WEIGHTS: dict[Form, float] = {"identifier": 1, "code": 0.7, "word": 0.25}
GROUNDS: tuple[Kind, ...] = ("signature", "definition", "removed", "value")
"""The kinds that a finding can rest on."""

DRIFTING = 7.5
"""By how much the score of a passage that has probably fallen behind stands out."""

_TEST_WEIGHT = 0.5
_NAMED_FILE_WEIGHT = 1.0
_PARTS_WEIGHT = 0.7
_HALF_SATURATION = 4
"""How often a word must stand in the changed lines to count for half."""
_USUAL_NAMES, _FEWEST_NAMES, _LENGTH_PENALTY = 80, 20, 0.6
_USUAL_ALTERED, _FEWEST_ALTERED, _SIZE_PENALTY = 300, 50, 0.35
_PAIRS_BONUS = 0.6
_MEMORY, _ELSEWHERE, _RULE, _ON_DEMAND = 0.7, 0.4, 0.7, 0.35
"""What a score is worth for a memory, another folder's instructions, a loaded rule, and a file read on demand."""
_FEW_SPECIALISED = 20
_MOST_FILES = 300


class Ground(Struct, frozen=True):
    """Something that a passage writes as code, and that has changed."""

    written: str
    form: Form
    alteration: Alteration
    weight: float
    passages: int
    """How many passages have the name."""


class Bearing(Struct, frozen=True):
    note: Note
    passage: Passage
    score: float
    grounds: tuple[Ground, ...]
    """Strongest first."""
    shared: tuple[str, ...]
    """The passage's words that count for most."""


class _Altered:
    """What some of a change's files alter."""

    def __init__(self, blobs: Blobs, context: Context) -> None:
        self.blobs = blobs
        found = difference(blobs, context.sources)
        self.file_names = set(map(last_name, blobs))
        self.parts = found.parts
        self.old_lines = found.old_lines
        self.by_name: dict[str, Alteration] = {}
        self.grounds: dict[str, Alteration] = {}
        self.add(found.alterations)

    def add(self, alterations: Iterable[Alteration]) -> None:
        for each in alterations:
            for best in (self.by_name, self.grounds) if each.kind in GROUNDS else (self.by_name,):
                if each.name not in best or KIND_WEIGHTS[each.kind] > KIND_WEIGHTS[best[each.name].kind]:
                    best[each.name] = each


def bearings(paths: Iterable[str], base: Snapshot, context: Context) -> list[Bearing]:
    """Of the files that differ from a base, on the passages that share a word with them. Strongest first."""
    blobs = _code_blobs(paths, base, context)
    passages = described(_candidates(blobs, context), context) if blobs else []
    if not passages:
        return []
    code = _Altered({path: pair for path, pair in blobs.items() if not is_peripheral(path)}, context)
    tests = _Altered({path: pair for path, pair in blobs.items() if is_peripheral(path)}, context)
    wanted = written_as_code(passages)
    for path, (old, new) in code.blobs.items():
        code.add(changed_definitions(path, old, new, wanted, context.sources))
    rarity = Rarity(passages)
    # A large change shares words with any passage.
    size = ((len(code.by_name | tests.by_name) + _FEWEST_ALTERED) / _USUAL_ALTERED) ** _SIZE_PENALTY
    specialised = sum(_is_specialised(each.note) for each in passages)
    echoes = _echoes(passages, [*code.old_lines, *tests.old_lines], rarity, context)
    found = (
        _bearing(each, code, tests, rarity, _reach(each.note, blobs, specialised) * (1 + echo) ** _PAIRS_BONUS / size)
        for each, echo in zip(passages, echoes, strict=True)
    )
    return sorted((each for each in found if each.shared), key=lambda each: -each.score)


def grounds_in(passage: Described, alterations: Iterable[Alteration], rarity: Rarity) -> list[Ground]:
    """Strongest first, and each name once."""
    grounds = []
    for each in alterations:
        written, form = passage.words.names.get(each.name, ("", "word"))
        if form != "word" and each.kind in GROUNDS:
            weight = KIND_WEIGHTS[each.kind] * FORM_WEIGHTS[form] * rarity.of_name(each.name)
            grounds.append(Ground(written, form, each, weight, rarity.names[each.name]))
    grounds.sort(key=lambda each: (-each.weight, each.written, each.alteration.path))
    strongest = {each.written: each for each in reversed(grounds)}
    return [each for each in grounds if strongest[each.written] is each]


def is_described(note: Note, context: Context) -> bool:
    """Whether a note's passages speak of today's code. Of a text that is kept in several files, one copy does."""
    return is_current(note) and bool(note.passages) and copies_of(note, context)[0].path == note.path


def is_about_any_file(note: Note) -> bool:
    return note.instruction or (bool(note.mentions) and not note.anchor.paths)


def _code_blobs(paths: Iterable[str], base: Snapshot, context: Context) -> Blobs:
    not_code = {*context.store.documents, context.config.baseline}
    # A `.gitignore` names folders, but does nothing to what is in them.
    code = [path for path in paths if is_code(path) and path not in not_code and not path.endswith("ignore")]
    code.sort(key=lambda path: (is_peripheral(path), path))
    return {path: (base.files.get(path, ""), context.history.current_blob(path)) for path in code[:_MOST_FILES]}


def _candidates(blobs: Blobs, context: Context) -> Iterator[Note]:
    """A store may hold thousands of memories, so one counts only if it points at a changed file or at no file.

    Its anchors may point with a folder or a glob. Its prose must name the file, since any note may speak of `src/`.
    """
    stretches, names = _stretches_of(blobs), set(map(last_name, blobs))
    named = (each for name in names for each in context.index.with_last_name(name))
    declared = context.index.maybe_naming_paths(blobs, only_declared=True)
    endings = ((each.note, path_ending(each.reference)) for each in (*named, *declared))
    pointing = {id(note) for note, ending in endings if ending in stretches or not Pattern(ending).is_literal}
    for note in context.store.notes:
        if (is_about_any_file(note) or id(note) in pointing) and is_described(note, context):
            yield note


def _is_specialised(note: Note) -> bool:
    """A rule, a skill or a command, and not the instructions of a whole folder."""
    return note.instruction and note.kind != "instructions"


def _reach(note: Note, changed: Iterable[str], specialised: int) -> float:
    """How likely it is that a note is about these files at all. `specialised` counts the passages of such notes."""
    if not note.instruction and not note.load_globs:
        return _MEMORY
    if note.load_globs:
        is_loaded = any(loads_for(note, path) for path in changed)
    elif note.kind == "instructions" and note.base:
        return 1 if any(path.startswith(note.base) for path in changed) else _ELSEWHERE
    else:
        is_loaded = note.always_loaded
    if is_loaded and not _is_specialised(note):
        return 1
    # Among hundreds of skills, one is bound to share words with any change.
    return (_RULE if is_loaded else _ON_DEMAND) * math.sqrt(_FEW_SPECIALISED / (_FEW_SPECIALISED + specialised))


def _echoes(passages: Sequence[Described], old_lines: Iterable[str], rarity: Rarity, context: Context) -> list[float]:
    """For each passage, how far it repeats the wording that a change takes away."""
    old = {pair for line in old_lines for pair in pairs_in(line)}
    shared = [old and old & pairs_in(own_text(each.note, each.passage, context)) for each in passages]
    holders = Counter(pair for pairs in shared for pair in pairs)
    return [math.fsum(rarity.among(holders[pair]) for pair in pairs) for pairs in shared]


def _bearing(passage: Described, code: _Altered, tests: _Altered, rarity: Rarity, scale: float) -> Bearing:
    note, names = passage.note, passage.words.names
    is_about_tests = is_peripheral(note.base)
    test_weight = 1 if is_about_tests else _TEST_WEIGHT
    weights: dict[str, float] = {}
    for altered, share in ((code, 1.0), (tests, test_weight)):
        for name in names.keys() & altered.by_name.keys():
            written, form = names[name]
            weight = share * KIND_WEIGHTS[altered.by_name[name].kind] * FORM_WEIGHTS[form] * rarity.of_name(name)
            weights[written] = max(weights.get(written, 0), weight)
    counts = {part: code.parts.get(part, 0) + test_weight * tests.parts.get(part, 0) for part in passage.words.parts}
    parts = math.fsum(
        count / (count + _HALF_SATURATION) * rarity.of_part(part) for part, count in counts.items() if count
    )
    mentioned = {last_name(each.value.text) for each in mentions_in(passage.passage, note)}
    named_file = _NAMED_FILE_WEIGHT if not mentioned.isdisjoint(code.file_names) else 0
    length = ((len(names) + _FEWEST_NAMES) / _USUAL_NAMES) ** _LENGTH_PENALTY
    score = (math.fsum(weights.values()) + _PARTS_WEIGHT * parts + named_file) * scale / length
    firm = (tests.grounds | code.grounds) if is_about_tests else code.grounds
    grounds = grounds_in(passage, (firm[name] for name in names if name in firm), rarity)
    shared = sorted(weights, key=lambda word: (-weights[word], word))
    return Bearing(note, passage.passage, score, tuple(grounds), tuple(shared))


def _stretches_of(paths: Iterable[str]) -> set[str]:
    """Return every run of names in some paths, the empty one too: `a/b` has `a`, `b` and `a/b`."""
    split = [path.split("/") for path in paths]
    return {"/".join(names[start:end]) for names in split for end in range(len(names) + 1) for start in range(end + 1)}
