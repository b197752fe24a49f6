from collections.abc import Iterator

from msgspec.structs import replace

from haive_lint.formats.haive.ids import MEMORY_TYPES, build_id, is_slug, is_well_formed, slugify, split_id
from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory, memory_path
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.references.context import Context
from haive_lint.references.relations.renaming import rename_fix
from haive_lint.rules import Example, Rule, when_it_changes


def check(note: Note, context: Context) -> Iterator[Problem]:
    parts = split_id(note.id)
    # An unknown type is for `schema` to report.
    kind = note.kind if note.kind in MEMORY_TYPES else parts.type
    if not note.written("id") or kind is None or is_well_formed(note.id, kind):
        return
    if parts.type and is_well_formed(note.id, parts.type):
        yield Problem(note.span, note.id, f"the id says `{parts.type}`, but the note's type is `{kind}`")
    else:
        yield Problem(note.span, note.id, f"the id is not `YYYY-MM-DD-{kind}-<slug>`, with a slug of a-z, 0-9 and `-`")


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    parts = split_id(_hyphenated(note.id))
    day = parts.day or note.created
    if day is None or note.kind not in MEMORY_TYPES:
        return problem
    new_id = build_id(day, note.kind, parts.slug if is_slug(parts.slug) else slugify(parts.slug))
    suggestion = Suggestion(new_id, "it has the note's date, type and slug")
    fix = rename_fix(note, new_id, context)
    return replace(problem, suggestions=(suggestion,), help=fix.remark if fix else "", fix=fix)


def _hyphenated(memory_id: str) -> str:
    """The id with its date and type easier to make out, as in `2026_03_02_Gotcha_x`."""
    return memory_id.lower().replace("_", "-").replace(" ", "-").replace("session-recap", "session_recap", 1)


_WRONG_ID = MEMORY_ID.replace("gotcha", "decision")

RULE = Rule(
    name="id-format",
    severity="error",
    summary="An id that is not `YYYY-MM-DD-<type>-<slug>`, or that names another type than the note's",
    manual="""
        The slug is lower-case letters and digits, joined by hyphens, and may be empty.

        The fix renames the id, the file and every link to it. It is unsafe, because the id may also stand elsewhere,
        such as in a ticket.
    """,
    examples=(
        Example(
            good=memory(),
            bad={
                memory_path(): None,
                **memory(memory_id=_WRONG_ID),
                **memory(f"related_ids: [{_WRONG_ID}]", memory_id=OTHER_ID),
            },
            fixed={
                memory_path(_WRONG_ID): None,
                **memory(),
                **memory(f"related_ids: [{MEMORY_ID}]", memory_id=OTHER_ID),
            },
        ),
    ),
    check=check,
    advise=advise,
    applies=is_memory,
    affected=when_it_changes,
)
