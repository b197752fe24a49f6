import heapq
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf

from haive_lint.formats.haive.samples import OTHER_ID, memory
from haive_lint.model.note import LINKED, Note, is_live
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.repo.cache import Table
from haive_lint.repo.snapshot import blob_id
from haive_lint.rules import Example, Rule, when_any_note_changes

_ALIKE = 0.7
_FEWEST_PAIRS = 7
_SKETCH_SIZE = 12
_MOST_IN_A_BUCKET = 20
_MOST_COMPARED = 3
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\u0e00-\u0e7f"
# Files filled in from a template, and entries that their own reader compares by its owner's measure.
_NEVER_COMPARED = {
    "instructions": (
        "module-context",
        "skill-file",
        "command",
        "subagent",
        "mode-rule",
        "agent-memory",
        "import",
        LINKED,
    ),
    "dive": ("task",),
    "role": ("learning", "preference", "pending", "daily", "event"),
}


def check(note: Note, context: Context) -> Iterator[Problem]:
    if found := context.shared(_originals).get((note.path, note.id)):
        original, likeness = found
        message = f"this says {'the same' if likeness == 1 else 'nearly the same'} as {original.path}"
        yield Problem(note.span, original.id, message, "merge the two, so that a correction reaches both readers")


def _originals(context: Context) -> dict[tuple[str, str], tuple[Note, float]]:
    groups: dict[tuple[str, str, str, str], list[Note]] = defaultdict(list)
    for note in sorted((note for note in context.store.notes if _is_compared(note, context)), key=_seniority):
        groups[note.format, note.store, note.base, note.extra.get("tool", "")].append(note)
    return {
        (notes[copy].path, notes[copy].id): (notes[original], likeness)
        for notes in groups.values()
        if len(notes) > 1
        for copy, original, likeness in near_copies(
            [note.body for note in notes], context.cache.table("sketches", list[int])
        )
        # Two notes with one id are `id-duplicate`'s to report.
        if notes[copy].id != notes[original].id
    }


def _is_compared(note: Note, context: Context) -> bool:
    if not is_live(note) or note.historical or note.container or note.format == "graph":
        return False
    if note.kind == "skill" and (not note.tools or note.plugin_folder is not None):
        return False
    is_generated = any(span.start == 0 for span in context.store.documents[note.path].generated)
    return not is_generated and note.kind not in _NEVER_COMPARED.get(note.format, ())


def _seniority(note: Note) -> tuple[bool, float, bool, str]:
    return note.personal, note.created.timestamp() if note.created else inf, not note.always_loaded, note.path


def near_copies(texts: Sequence[str], sketches: Table[list[int]]) -> Iterator[tuple[int, int, float]]:
    """The number of each text that repeats an earlier one, that one's number, and how alike they are, up to 1.

    A text's sketch is the smallest hashes of its word pairs. Texts that share most pairs share much of their
    sketches, so only those that do are compared.
    """
    buckets: dict[int, list[int]] = defaultdict(list)
    for number, text in enumerate(texts):
        sketch = _cached_sketch(text, sketches)
        # A full bucket is a template's wording, which tells nothing.
        telling = [buckets[pair] for pair in sketch if len(buckets[pair]) < _MOST_IN_A_BUCKET]
        shared = Counter(earlier for bucket in telling for earlier in bucket)
        likely = [earlier for earlier, count in shared.most_common(_MOST_COMPARED) if 3 * count >= len(telling)]
        likeness, original = max(((_likeness(text, texts[each]), each) for each in likely), default=(0.0, 0))
        if likeness >= _ALIKE:
            yield number, original, likeness
            continue
        for bucket in telling:
            bucket.append(number)


def _cached_sketch(text: str, sketches: Table[list[int]]) -> list[int]:
    def sketch() -> list[int]:
        pairs = _word_pairs(text)
        return heapq.nsmallest(_SKETCH_SIZE, pairs) if len(pairs) >= _FEWEST_PAIRS else []

    return sketches.get(blob_id(text.encode(errors="replace")), sketch)


def _likeness(one: str, other: str) -> float:
    ours, theirs = _word_pairs(one), _word_pairs(other)
    return len(ours & theirs) / len(ours | theirs)


@lru_cache(maxsize=128)
def _word_pairs(text: str) -> frozenset[int]:
    """Where words are not set apart by spaces, each character counts as one."""
    word = r"\w++" if text.isascii() else rf"[^\W{_UNSPACED}]++|[{_UNSPACED}]"
    words = re.findall(word, text.casefold())
    return frozenset(map(zlib.crc32, map(str.encode, map(" ".join, pairwise(words)))))


_ADVICE = "Round the tax once, on the invoice's total, and never on a single line of it."

RULE = Rule(
    name="duplicate",
    severity="warning",
    summary="Two notes that say nearly the same",
    manual="""
        When one is corrected, the other goes on being wrong. Two notes of one store are duplicates when they share 70%
        of their pairs of neighbouring words, or of characters in Chinese, Japanese and Thai.

        Instruction files are compared only if one tool loads both for the same folder, so a `CLAUDE.md` may repeat
        `AGENTS.md`.
    """,
    examples=(Example(good=memory(body=_ADVICE), bad=memory(body=f"{_ADVICE} Ever.", memory_id=OTHER_ID)),),
    check=check,
    affected=when_any_note_changes,
)
