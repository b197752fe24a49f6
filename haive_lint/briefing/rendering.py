"""A briefing as Markdown, for an agent to read, and as JSON."""

from collections.abc import Iterator
from typing import Literal

from haive_lint.briefing.fitting import fitted
from haive_lint.briefing.note_names import is_named_by_path, name_of
from haive_lint.briefing.notes_json import notes_json
from haive_lint.briefing.records import BriefedNote, Briefing
from haive_lint.errors import UsageError
from haive_lint.formats.api import CONSTITUTION, REQUEST, SUGGESTIONS
from haive_lint.model.tokens import estimate_tokens
from haive_lint.model.wording import counted, shortened
from haive_lint.output.escaping import printable
from haive_lint.syntax.passages import line_range

BriefingFormat = Literal["markdown", "json"]

_DIVE_BLOCKS = {
    CONSTITUTION: "[BEGIN PROJECT CONSTITUTION]\n{}\n[END PROJECT CONSTITUTION]",
    SUGGESTIONS: "[Skill Suggestions]\n{}",
    REQUEST: "[BEGIN USER REQUEST]\n{}\n[END USER REQUEST]",
}
_LONGEST_TITLE = 120


def rendered(whole: Briefing, budget: int, format: BriefingFormat = "markdown") -> Briefing:
    """What of the briefing fits the budget in this format, with its `text`."""
    briefing = fitted(whole, budget, _json if format == "json" else _markdown)
    if format == "json" and not briefing.text:
        least = estimate_tokens(_json(briefing, 0))
        raise UsageError(f"a budget of {counted(budget, 'token')} is too small: the shortest JSON takes {least}")
    return briefing


def _json(briefing: Briefing, named: int) -> str:
    left_out = briefing.left_out
    return notes_json(briefing.notes, context=briefing.context, left_out=left_out[:named], left_out_count=len(left_out))


def _markdown(briefing: Briefing, named: int) -> str:
    return "\n\n".join(_blocks(briefing, named)) + "\n"


def _blocks(briefing: Briefing, named: int) -> Iterator[str]:
    yield from _dive_blocks(briefing, CONSTITUTION)
    yield from _dive_blocks(briefing, SUGGESTIONS)
    context = [each for each in briefing.context if each.kind not in _DIVE_BLOCKS]
    for heading, notes in (("# Notes", briefing.notes), ("# Context", context)):
        if notes:
            yield from (heading, *(_note(note, briefing.usual_labels) for note in notes))
    if briefing.left_out:
        yield _left_out(briefing.left_out, named)
    elif not briefing.notes and not briefing.context:
        yield "No note bears on this."
    yield from _dive_blocks(briefing, REQUEST)


def _dive_blocks(briefing: Briefing, kind: str) -> Iterator[str]:
    for block in (each for each in briefing.context if each.kind == kind):
        lines = (*_lines(block.text), *(printable(f"Warning, {warning}") for warning in block.warnings))
        yield _DIVE_BLOCKS[kind].format("\n".join(lines))


def _note(note: BriefedNote, usual_labels: tuple[str, ...]) -> str:
    head = [f"## {shortened(name_of(note), _LONGEST_TITLE)}"]
    if note.requires_human_approval:
        head.append("**REQUIRES HUMAN APPROVAL: ask a person before you act on this.**")
    source = f"- Source: `{note.path}:{line_range(note.line, note.end_line)}`"
    if not is_named_by_path(note):
        source += f" ({note.id})"
    if note.already_loaded:
        source += ", which you have loaded"
    elif note.truncated and not note.text:
        source += ", which is too long to quote here"
    head += [source, f"- Why: {note.reason}"]
    head += [f"- Trust: **{warning}**" for warning in note.warnings]
    if not note.warnings and note.trust not in usual_labels:
        head.append(f"- Trust: {note.trust}")
    if note.expires_when:
        head.append(f"- Expires when: {note.expires_when}")
    # Quoted, a note's own headings and a fence that was cut in two stay inside it.
    quoted = [f"> {line}".rstrip() for line in _lines(note.text)] if note.text else []
    return "\n".join([*map(printable, head), *quoted])


def _left_out(ids: tuple[str, ...], named: int) -> str:
    names = ", ".join(f"`{printable(each)}`" for each in ids[:named])
    rest = f" and {len(ids) - named:,} more" if named < len(ids) else ""
    return f"Left out: {names}{rest}" if named else f"Left out: {counted(len(ids), 'note')}"


def _lines(text: str) -> list[str]:
    return ["\t".join(map(printable, line.split("\t"))) for line in text.split("\n")]
