"""From a reader's answer to the changes of the notes and of the evidence file. Nothing is written here."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from haive_lint.formats.evidence.entries import Entry, Search
from haive_lint.model.fix import Edit
from haive_lint.model.text import Lines, Span
from haive_lint.references.context import Context
from haive_lint.references.evidence.placing import statements_by_section
from haive_lint.references.evidence.recording import as_read, entry_for, moment_of_reading, recorded
from haive_lint.references.evidence.sections import Section, sections_in
from haive_lint.references.evidence.standing import standing_of
from haive_lint.references.verdict.generation import how_to_regenerate
from haive_lint.repo.writing import FileChange
from haive_lint.review.answers import Answered, Refused, Said, shaped_as
from haive_lint.review.choosing import ids_of
from haive_lint.review.corrections import corrected, edits_for, harm_of, shifted
from haive_lint.review.outcome import Correction, Outcome, Refusal
from haive_lint.review.searches import checked_searches, places_of
from haive_lint.syntax.statements import plain
from haive_lint.workspace.project import Project


class _Accepted(NamedTuple):
    id: str
    section: Section
    span: Span
    said: Said
    searches: list[Search]
    edits: list[Edit]


def settle(project: Project, passages: Sequence[Any]) -> tuple[Outcome, list[FileChange]]:
    """Each statement stands or falls by itself. A passage counts as read only if none of its statements was refused."""
    context = project.context()
    answered: dict[str, Section] = {}
    accepted: list[_Accepted] = []
    refused: list[Refusal] = []
    for data in passages:
        try:
            passage = shaped_as(data, Answered)
            section = answered[passage.id] = _section_of(passage.id, context)
        except Refused as reason:
            refused.append(Refusal(_text_at(data, "id") or "a passage", str(reason)))
            continue
        for statement in passage.statements:
            try:
                accepted.append(_checked(passage.id, section, shaped_as(statement, Said), accepted, context))
            except Refused as reason:
                refused.append(_refusal(passage.id, section, _text_at(statement, "quote"), str(reason)))
    for harmful, harm in _harmful([each for each in accepted if each.edits], project, context):
        accepted.remove(harmful)
        refused.append(_refusal(harmful.id, harmful.section, harmful.said.quote, harm))
    refused += _passed_over(answered, accepted, {each.id for each in refused}, context)
    read = [section for its_id, section in answered.items() if all(each.id != its_id for each in refused)]
    return _outcome(accepted, len(read), refused, context), _changes(accepted, read, project, context)


def _section_of(its_id: str, context: Context) -> Section:
    if section := context.shared(ids_of).get(its_id):
        return section
    raise Refused("no passage has this id, so its text has changed since the question; run `haive-lint review` again")


def _checked(its_id: str, section: Section, said: Said, earlier: Sequence[_Accepted], context: Context) -> _Accepted:
    spans = list(section.words.find(plain(said.quote)))
    if not spans:
        raise Refused("the quote is not in the passage; copy whole words exactly, with their backticks and other marks")
    if len(spans) > 1:
        raise Refused(f"the quote stands {len(spans)} times in the passage; quote more words")
    if any(each.section is section and each.span.overlaps(spans[0]) for each in earlier):
        raise Refused("the quote overlaps that of another statement")
    if said.verdict == "false" and said.replacement is None:
        raise Refused("a `false` statement needs a `replacement`, which is empty to delete the quote")
    if said.verdict != "false" and said.replacement:
        raise Refused("only a `false` statement takes a `replacement`")
    searches = [] if said.verdict == "unknown" else checked_searches(said.evidence or [], section.note.path, context)
    edits = edits_for(section, spans[0], said.replacement or "", context) if said.verdict == "false" else []
    return _Accepted(its_id, section, spans[0], said, searches, edits)


def _harmful(
    corrections: list[_Accepted], project: Project, context: Context, sound: Sequence[_Accepted] = ()
) -> list[tuple[_Accepted, str]]:
    """Return those of some corrections that would break something. They are tried together, and then by halves."""
    edits = [edit for each in (*sound, *corrections) for edit in each.edits]
    if not corrections or not (harm := harm_of(edits, project, context)):
        return []
    if len(corrections) == 1:
        return [(corrections[0], harm)]
    first, second = corrections[: len(corrections) // 2], corrections[len(corrections) // 2 :]
    found = _harmful(first, project, context, sound)
    kept = [each for each in first if all(each is not other for other, _ in found)]
    return found + _harmful(second, project, context, (*sound, *kept))


def _passed_over(
    answered: dict[str, Section], accepted: Sequence[_Accepted], refused: set[str], context: Context
) -> Iterator[Refusal]:
    """Silence does not clear a warning."""
    for its_id, section in answered.items():
        for statement in () if its_id in refused else standing_of(section, context).changed:
            if not any(each.section is section and each.span.overlaps(statement.span) for each in accepted):
                yield _refusal(
                    its_id, section, statement.entry.quote, "its evidence has changed, so it needs a verdict"
                )


def _changes(
    accepted: Sequence[_Accepted], read: Sequence[Section], project: Project, context: Context
) -> list[FileChange]:
    edits = [edit for each in accepted for edit in each.edits]
    after, date = corrected(edits, project, context), moment_of_reading(context)
    entries, replaced = list[Entry](), set[Entry]()
    for section in dict.fromkeys((*(each.section for each in accepted), *read)):
        path, own = section.note.path, [each for each in accepted if each.section is section]
        in_file = [edit for edit in edits if edit.path == path]
        old = context.shared(statements_by_section).get(section, ())
        replaced.update(each.entry for each in old if any(each.span.overlaps(new.span) for new in own))
        # A correction may have changed where the file is cut into passages.
        extent, parts = shifted(section.passage.span, in_file), sections_in(path, after)
        if not (holders := [each for each in parts if each.passage.span.overlaps(extent)]):
            continue
        now = Section(holders[0].note, replace(section.passage, span=extent), holders[0].shown)
        new = []
        for each in (each for each in own if each.said.verdict != "false" or plain(each.said.replacement or "")):
            span = shifted(each.span, in_file)
            holder = next((part for part in holders if part.passage.span.holds(span.start)), now)
            new.append(entry_for(holder, span, "true" if each.searches else "unknown", date, each.searches))
        entries += as_read(now, new, "unknown", date) if section in read else new
    notes = [
        FileChange(path, context.snapshot.read(path), after.snapshot.read(path))
        for path in {each.path for each in edits}
    ]
    return [*notes, *recorded(entries, replaced, after)] if entries or notes else []


def _outcome(accepted: Sequence[_Accepted], read: int, refused: Sequence[Refusal], context: Context) -> Outcome:
    corrections = tuple(
        Correction(
            each.section.note.path,
            Lines(each.section.shown).position(each.span.start).line,
            plain(each.said.quote),
            plain(each.said.replacement or ""),
            tuple(places_of(each.searches, context)),
        )
        for each in accepted
        if each.edits
    )
    verdicts = [each.said.verdict for each in accepted]
    remarks = dict.fromkeys(filter(None, (how_to_regenerate(each.path, context) for each in corrections)))
    return Outcome(read, corrections, verdicts.count("true"), verdicts.count("unknown"), tuple(refused), tuple(remarks))


def _refusal(its_id: str, section: Section, quote: str, reason: str) -> Refusal:
    return Refusal(its_id, reason, quote, section.note.path, section.passage.line)


def _text_at(data: object, key: str) -> str:
    return str(data.get(key, "")) if isinstance(data, dict) else ""
