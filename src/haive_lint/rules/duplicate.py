from collections import defaultdict
from collections.abc import Iterator
from math import inf

from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.rules.api import Context, Example, Rule, is_live, when_any_note_changes
from haive_lint.rules.support.samples import OTHER_ID, memory

# Files filled in from a template, and entries that their own reader compares by its owner's measure.
_NEVER_COMPARED = {
    "instructions": ("module-context",),
    "dive": ("task",),
    "role": ("learning", "preference", "pending", "daily", "event"),
}


def check(note: Note, context: Context) -> Iterator[Problem]:
    if found := context.shared(_originals).get((note.path, note.id)):
        original, likeness = found
        message = f"this says {'the same' if likeness == 1 else 'nearly the same'} as {original.path}"
        yield Problem(note.span, original.id, message, "merge the two, so that a correction reaches both readers")


def _originals(context: Context) -> dict[tuple[str, str], tuple[Note, float]]:
    from haive_lint.rules.support.likeness import near_copies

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
    is_generated = any(span.start == 0 for span in context.store.documents[note.path].generated)
    return not is_generated and note.kind not in _NEVER_COMPARED.get(note.format, ())


def _seniority(note: Note) -> tuple[bool, float, bool, str]:
    return note.personal, note.created.timestamp() if note.created else inf, not note.always_loaded, note.path


_ADVICE = "Round the tax once, on the invoice's total, and never on a single line of it."

RULE = Rule(
    name="duplicate",
    severity="warning",
    summary="Two notes that say nearly the same",
    manual="""
        Both take room in an agent's context, and when one is corrected the other goes on being wrong. Two notes are
        duplicates when they share 70% of their pairs of neighbouring words; in Chinese, Japanese and Thai, of
        neighbouring characters. The finding is on the later or the personal one.

        Notes are compared within one store. Instruction files are compared only if one tool loads both for the same
        folder, so a `CLAUDE.md` may repeat `AGENTS.md`.
    """,
    examples=(Example(good=memory(body=_ADVICE), bad=memory(body=f"{_ADVICE} Ever.", memory_id=OTHER_ID)),),
    check=check,
    affected=when_any_note_changes,
)
