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
    ids = context.shared(_ids_by_view).get((note.store, note.personal), {})
    respelt = written.strip().removesuffix(".md").rpartition("/")[2].lower()
    is_respelt = bool(context.store.named(respelt, note))
    meant, evidence = ([respelt], "the same id, spelt otherwise") if is_respelt else _guesses(written, ids)
    meant = [each for each in meant if each != note.id and context.store.named(each, note)]
    target = next((link.target for link in note.links if link.target.span == problem.span), None)
    fix = None
    if target and len(meant) == 1:
        fix = Fix(f"link to `{meant[0]}`", (replace_value(note.path, target, meant[0]),), safe=is_respelt)
    return replace(
        problem, fix=fix, suggestions=tuple(Suggestion(each, evidence) for each in meant[:_MOST_SUGGESTIONS])
    )


def _guesses(written: str, by_slug: dict[str, list[str]]) -> tuple[list[str], str]:
    slug = split_id(written).slug
    if slug and slug in by_slug:
        return sorted(set(by_slug[slug])), "it has the same slug"
    ids = {each for same in by_slug.values() for each in same} if len(by_slug) <= _MOST_IDS_COMPARED else set()
    if slug and (longer := sorted(each for each in ids if each.startswith(f"{written}-"))):
        return longer, "it starts with this id"
    close = nearest(written, ids, cutoff=0.9)
    return [close] if close else [], "it is spelt nearly the same"


def _ids_by_view(context: Context) -> dict[tuple[str, bool], dict[str, list[str]]]:
    """For each store, by slug: the ids that a personal note can see, and those that any other can."""
    ids: dict[tuple[str, bool], dict[str, list[str]]] = {}
    for note in context.store.notes:
        for personal in () if note.container else {True, note.personal}:
            ids.setdefault((note.store, personal), {}).setdefault(split_id(note.id).slug, []).append(note.id)
    return ids
