"""What a finding says when its text is generated, or is the source of text that is."""

from collections import defaultdict

from msgspec.structs import replace

from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.model.wording import first_few
from haive_lint.references.context import Context
from haive_lint.syntax.generated import generated_from

_MOST_NAMED = 5


def with_generation_told(problem: Problem, note: Note, context: Context) -> Problem:
    blocks = context.store.documents[note.path].generated
    if block := next((each for each in blocks if each.holds(problem.span.start)), None):
        if sources := _sources(problem, note, context):
            named = first_few(sources, _MOST_NAMED)
            advice = f"this is generated from {named}: once that is right, {_regenerate(sources[0], context)}"
        else:
            source = generated_from(context.text(note.path), block)
            advice = f"this is generated{f' from {source}' if source else ''}: mend its source, and generate it again"
        return _with_help(problem, advice)
    if note.path not in context.shared(_copies_by_source):
        return problem
    advice = _regenerate(note.path, context)
    return _with_help(replace(problem, fix=problem.fix and replace(problem.fix, remark=advice)), f"then {advice}")


def _sources(problem: Problem, note: Note, context: Context) -> list[str]:
    """Those that still say the same; else all."""
    known = [path for path in note.generated_from if path in context.store.documents]
    return [path for path in known if problem.subject in context.text(path)] or known


def _regenerate(source: str, context: Context) -> str:
    copies = context.shared(_copies_by_source)[source]
    paths = first_few([copy.path for copy in copies], _MOST_NAMED)
    return f"run `{copies[0].extra['regenerate']}` to regenerate {paths}"


def _copies_by_source(context: Context) -> dict[str, list[Note]]:
    copies = defaultdict(list)
    for note in context.store.notes:
        for source in note.generated_from:
            copies[source].append(note)
    return dict(copies)


def _with_help(problem: Problem, advice: str) -> Problem:
    return replace(problem, help="; ".join(filter(None, (problem.help, advice))))
