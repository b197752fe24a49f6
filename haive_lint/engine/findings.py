"""Turning hits into findings: with lines, columns and a severity, and with private text and configuration hidden."""

from collections.abc import Iterable
from functools import cache

from haive_lint.engine.evaluation import Hit
from haive_lint.engine.privacy import is_configuration, masked_text, stays_local
from haive_lint.model.finding import Finding, Replacement
from haive_lint.model.fix import Edit
from haive_lint.model.note import LINKED
from haive_lint.model.problem import Severity
from haive_lint.model.text import FILE_START, Lines, Span
from haive_lint.references.context import Context


def as_findings(hits: Iterable[Hit], context: Context) -> list[Finding]:
    @cache
    def lines_of(path: str) -> Lines:
        try:
            return Lines(masked_text(path, context))
        except OSError:
            return Lines("")

    def finding(hit: Hit) -> Finding:
        note, problem = hit.note, hit.problem
        # A file that was too large to read must not be read just to show its first line.
        lines = lines_of(note.path) if note.readable or problem.span != FILE_START else Lines("")
        start, end = lines.position(problem.span.start), lines.position(problem.span.end)
        edits = problem.fix.edits if problem.fix else ()
        line = excerpt(lines, start.line)
        is_on_its_value = problem.span.of(lines.text) == problem.subject
        if line and is_configuration(note.path, Span(lines.start(start.line), problem.span.end + 1), context):
            line = " " * (start.column - 1) + problem.subject if is_on_its_value else ""
        # Any other fix, such as one that quotes a command, repeats the text that it replaces.
        if not is_on_its_value and any(is_configuration(edit.path, edit.span, context) for edit in edits):
            edits = ()
        return Finding(
            rule=hit.rule.name,
            severity=severity_of(hit, context),
            path=note.path,
            line=start.line,
            column=start.column,
            end_line=end.line,
            end_column=end.column,
            subject=problem.subject,
            message=problem.message,
            help=problem.help or (problem.doubt and f"it may be meant so: {problem.doubt}"),
            is_doubted=bool(problem.doubt),
            cause=problem.cause,
            fix=problem.fix,
            suggestions=problem.suggestions,
            fingerprint=hit.fingerprint,
            note_id=note.id,
            note_key=note.key,
            excerpt=line,
            private=stays_local(note, context) or hit.private,
            replacements=tuple(map(replacement, edits)),
        )

    def replacement(edit: Edit) -> Replacement:
        lines = lines_of(edit.path)
        return Replacement(edit.path, lines.position(edit.span.start), lines.position(edit.span.end), edit.text)

    @cache
    def excerpt(lines: Lines, line: int) -> str:
        return lines.span(line).of(lines.text)

    return [finding(hit) for hit in hits]


def severity_of(hit: Hit, context: Context) -> Severity:
    if hit.problem.doubt:
        return "notice"
    severity = context.config.severity.get(hit.rule.name) or hit.problem.severity or hit.rule.severity
    return "warning" if severity == "error" and hit.note.kind == LINKED else severity
