"""The findings in open files, as an editor underlines them."""

from collections.abc import Container, Sequence

from lsprotocol import types
from msgspec.structs import replace

from haive_lint.engine.check import Request, choose_rules
from haive_lint.engine.fixing import without_barred_fixes
from haive_lint.engine.verdict import Scope, Verdict, judge
from haive_lint.lsp.positions import Positions
from haive_lint.model.finding import Finding
from haive_lint.model.text import Position
from haive_lint.output.escaping import printable
from haive_lint.output.phrases import advice
from haive_lint.references.context import Context
from haive_lint.workspace.project import Project

SOURCE = "haive-lint"

_SLOW_RULES = ("anchor-drift", "duplicate", "passage-drift")
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "notice": types.DiagnosticSeverity.Information,
}


def verdict_on(paths: Container[str], project: Project, context: Context, *, is_quick: bool = False) -> Verdict:
    """What `check` says of the notes in some files. A quick verdict lacks the slowest rules, and all advice."""
    notes = [note for note in context.store.notes if note.path in paths]
    rules = choose_rules(project, context.config, Request(ignore=_SLOW_RULES if is_quick else ())) if notes else []
    return without_barred_fixes(judge(project, context, Scope(rules=rules, advise=not is_quick), notes))


def completed(quick: Sequence[Finding], earlier: Sequence[Finding]) -> list[Finding]:
    """What a quick verdict lacks is kept from the last full one, so that nothing flickers while the user types."""
    advised = {each.fingerprint: each for each in earlier}
    findings = [
        replace(
            advised.get(each.fingerprint, each),
            line=each.line,
            column=each.column,
            end_line=each.end_line,
            end_column=each.end_column,
        )
        for each in quick
    ]
    return [*findings, *(each for each in earlier if each.rule in _SLOW_RULES)]


def as_diagnostic(finding: Finding, positions: Positions) -> types.Diagnostic:
    lines = (finding.message, *advice(finding, quote="`"))
    start, end = Position(finding.line, finding.column), Position(finding.end_line, finding.end_column)
    return types.Diagnostic(
        range=positions.between(start, end),
        message="\n".join(printable(line) for each in lines for line in each.splitlines()),
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source=SOURCE,
    )
