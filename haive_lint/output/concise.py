"""One line for each finding, for an editor's problem matcher and for grep, and the same with advice for an agent."""

from collections.abc import Iterable

from haive_lint.model.finding import Finding, Result
from haive_lint.output.escaping import printable, shortened
from haive_lint.output.grouping import by_cause
from haive_lint.output.phrases import fold, folded_lines, unchecked_lines
from haive_lint.output.text import last_line

_LONGEST_PART = 400


def render(result: Result) -> str:
    unchecked = (printable(shortened(line, _LONGEST_PART)) for line in unchecked_lines(result))
    shown, folded = fold(result)
    summed = map(": ".join, folded_lines(folded))
    return "\n".join((*map(_line, shown), *summed, *unchecked, last_line(result, shown, folded))) + "\n"


def advised_lines(findings: Iterable[Finding]) -> list[list[str]]:
    """Return the lines of each cause. One with several places has a line for each, below what they share."""
    items = []
    for item in by_cause(findings, quote="`"):
        heading = f"{item.label}: {_joined((item.message, *item.advice))}"
        if len(item.places) == 1:
            lines = [f"{_where(item.places[0].finding)}: {heading}"]
        else:
            places = (f"  {_where(each.finding)}: {_joined(each.details)}".removesuffix(": ") for each in item.places)
            lines = [f"{heading}; in {len(item.places):,} places:", *places]
        items.append(list(map(printable, lines)))
    return items


def _line(finding: Finding) -> str:
    return printable(f"{_where(finding)}: {finding.severity}[{finding.rule}]: {_joined([finding.message])}")


def _where(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}:{finding.column}"


def _joined(parts: Iterable[str]) -> str:
    return "; ".join(shortened(part, _LONGEST_PART) for part in parts)
