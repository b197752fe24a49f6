"""One line for each finding: for an editor's problem matcher, for grep and for an agent."""

from haive_lint.model.finding import Finding, Result
from haive_lint.output.escaping import printable, shortened
from haive_lint.output.phrases import advice, fold, folded_lines, unchecked_lines
from haive_lint.output.text import last_line

_LONGEST_PART = 400


def render(result: Result) -> str:
    unchecked = (printable(shortened(line, _LONGEST_PART)) for line in unchecked_lines(result))
    shown, folded = fold(result)
    summed = map(": ".join, folded_lines(folded))
    return "\n".join((*map(line_of, shown), *summed, *unchecked, last_line(result, shown, folded))) + "\n"


def line_of(finding: Finding, *, with_advice: bool = False) -> str:
    parts = (finding.message, *advice(finding, quote="`")) if with_advice else (finding.message,)
    words = "; ".join(shortened(part, _LONGEST_PART) for part in parts)
    return printable(f"{finding.path}:{finding.line}:{finding.column}: {finding.severity}[{finding.rule}]: {words}")
