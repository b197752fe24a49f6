"""Links by id: what a broken one may have meant."""

from msgspec.structs import replace

from haive_lint.formats.edits import replace_value
from haive_lint.formats.haive.ids import split_id
from haive_lint.model.fix import Fix
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.rules.api import Context
from haive_lint.spelling import nearest

_MOST_IDS_COMPARED = 2000
_MOST_SUGGESTIONS = 3


def advise_on_id(problem: Problem, note: Note, context: Context) -> Problem:
    """Only another spelling of the very same id is a safe fix."""
    written = problem.subject
    ids = context.shared(_ids_by_view).get((note.store, note.personal), set())
    respelt = written.strip().removesuffix(".md").rpartition("/")[2].lower()
    meant, evidence = (
        ([respelt], "the same id, spelt otherwise") if respelt in ids else _guesses(written, ids - {note.id})
    )
    target = next((link.target for link in note.links if link.target.span == problem.span), None)
    fix = None
    if target and len(meant) == 1:
        fix = Fix(f"link to `{meant[0]}`", (replace_value(note.path, target, meant[0]),), safe=respelt in ids)
    return replace(
        problem, fix=fix, suggestions=tuple(Suggestion(each, evidence) for each in meant[:_MOST_SUGGESTIONS])
    )


def _guesses(written: str, ids: set[str]) -> tuple[list[str], str]:
    slug = split_id(written).slug
    if slug and (same := sorted(each for each in ids if each.endswith(slug) and split_id(each).slug == slug)):
        return same, "it has the same slug"
    if slug and (longer := sorted(each for each in ids if each.startswith(f"{written}-"))):
        return longer, "it starts with this id"
    close = nearest(written, ids, cutoff=0.9) if len(ids) <= _MOST_IDS_COMPARED else None
    return [close] if close else [], "it is spelt nearly the same"


def _ids_by_view(context: Context) -> dict[tuple[str, bool], set[str]]:
    """For each store, the ids that a personal note can see, and those that any other can."""
    ids: dict[tuple[str, bool], set[str]] = {}
    for note in context.store.notes:
        for personal in () if note.container else {True, note.personal}:
            ids.setdefault((note.store, personal), set()).add(note.id)
    return ids
