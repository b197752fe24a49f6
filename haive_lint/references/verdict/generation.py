"""What a finding says when its text is generated, or is the source of text that is."""

from collections import defaultdict

from msgspec.structs import replace

from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.model.text import Span
from haive_lint.model.wording import first_few
from haive_lint.references.context import Context
from haive_lint.syntax.generated import generated_from

_MOST_NAMED = 5


def with_generation_told(problem: Problem, note: Note, context: Context) -> Problem:
    if advice := where_to_mend(problem.span, problem.subject, note, context):
        return _with_help(problem, advice)
    if not (advice := how_to_regenerate(note.path, context)):
        return problem
    return _with_help(replace(problem, fix=problem.fix and replace(problem.fix, remark=advice)), f"then {advice}")


def where_to_mend(span: Span, words: str, note: Note, context: Context) -> str:
    """For some words in generated text, return the advice to mend its source. For any others, the empty string."""
    block = next((each for each in context.store.documents[note.path].generated if each.holds(span.start)), None)
    if block is None:
        return ""
    if sources := _sources(words, note, context):
        named = first_few(sources, _MOST_NAMED)
        return f"this is generated from {named}: once that is right, {how_to_regenerate(sources[0], context)}"
    source = generated_from(context.text(note.path), block)
    return f"this is generated{f' from {source}' if source else ''}: mend its source, and generate it again"


def _sources(words: str, note: Note, context: Context) -> list[str]:
    """Those that still say the same; else all."""
    known = [path for path in note.generated_from if path in context.store.documents]
    return [path for path in known if words in context.text(path)] or known


def how_to_regenerate(source: str, context: Context) -> str:
    """Return the empty string if no file is generated from this one."""
    copies = context.shared(_copies_by_source).get(source, [])
    paths = first_few([copy.path for copy in copies], _MOST_NAMED)
    return f"run `{copies[0].extra['regenerate']}` to regenerate {paths}" if copies else ""


def _copies_by_source(context: Context) -> dict[str, list[Note]]:
    copies = defaultdict(list)
    for note in context.store.notes:
        for source in note.generated_from:
            copies[source].append(note)
    return dict(copies)


def _with_help(problem: Problem, advice: str) -> Problem:
    return replace(problem, help="; ".join(filter(None, (problem.help, advice))))
