"""The passages that need a reader, each with its facts."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from haive_lint.engine.check import Request, choose_rules
from haive_lint.engine.evaluation import CRASH, Hit
from haive_lint.engine.narrowing import notes_about
from haive_lint.engine.targets import Since, take_snapshots
from haive_lint.engine.verdict import Scope, judge
from haive_lint.model.note import Note
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.copies import copies_of
from haive_lint.references.evidence.sections import Section
from haive_lint.review.choosing import borne_on, ids_of, is_due, most_urgent
from haive_lint.review.facts import facts_about
from haive_lint.rules import PROVE_A_STATEMENT_WRONG
from haive_lint.workspace.project import Project
from haive_lint.workspace.workspace import StrPath

_ABOUT_STATEMENTS = (*PROVE_A_STATEMENT_WRONG, "anchor-drift", "passage-drift")


class Asked(Struct, frozen=True):
    id: str
    path: str
    line: int
    end_line: int
    headings: tuple[str, ...]
    text: str
    facts: list[str]


class Question(Struct, frozen=True):
    passages: list[Asked]
    waiting: int
    """How many more need a reader."""


def ask(project: Project, paths: Sequence[StrPath], since: str | None, limit: int) -> Question:
    """Return the most urgent passages: of the notes in or about some paths, or of those that a change bears on."""
    sides = take_snapshots(project, Since(since)) if since else None
    context = project.context(sides.head if sides else None)
    notes = (
        [note for path in paths for note in _notes_at(project.from_root(path), context)]
        if paths
        else context.store.notes
    )
    wanted = {(note.path, note.span) for note in notes}
    sections = (each for each in context.shared(ids_of).values() if (each.note.path, each.note.span) in wanted)
    due = [each for each in sections if is_due(each, context)]
    if sides:
        due = list(borne_on(due, sides.bases[0], context))
    chosen = most_urgent(due, limit, context)
    return Question(with_facts(chosen, project, context), len(due) - len(chosen))


def with_facts(sections: Sequence[Section], project: Project, context: Context) -> list[Asked]:
    ids = {section: its_id for its_id, section in context.shared(ids_of).items()}
    hits = _findings_in(sections, project, context) if sections else {}
    return [
        Asked(
            ids[each],
            each.note.path,
            each.passage.line,
            each.passage.end_line,
            each.passage.headings,
            each.text,
            facts_about(each, hits[each], context),
        )
        for each in sections
    ]


def _notes_at(path: str, context: Context) -> Sequence[Note]:
    """A note's own file stands for its text alone, wherever that is kept, and not for the notes that name it."""
    document = context.store.documents.get(path) or context.store.documents.get(context.snapshot.resolve(path) or path)
    if document is None:
        return notes_about([path], context)
    sources = [source for each in document.notes[0].generated_from for source in _notes_at(each, context)]
    return sources or [copies_of(note, context)[0] for note in document.notes]


def _findings_in(sections: Sequence[Section], project: Project, context: Context) -> dict[Section, list[Hit]]:
    """A baseline does not count: a fault that the team has put off is still one to a reader."""
    by_path = defaultdict(list)
    for section in sections:
        by_path[section.note.path].append(section)

    def holders(note: Note, span: Span) -> list[Section]:
        """What is wrong in a note's header bears on all of its passages."""
        own = (each for each in by_path[note.path] if each.note.span == note.span)
        return [each for each in own if span.start < note.body_start or each.passage.span.overlaps(span)]

    rules = [rule for rule in choose_rules(project, context.config, Request()) if rule.name in _ABOUT_STATEMENTS]
    narrow = context.narrowed(lambda note, reference: bool(holders(note, reference.value.span)))
    found = defaultdict(list)
    for hit in judge(project, narrow, Scope(rules=rules, use_baseline=False), [each.note for each in sections]).hits:
        for section in holders(hit.note, hit.problem.span) if hit.problem.subject != CRASH else ():
            found[section].append(hit)
    return found
