"""GitHub Actions annotations."""

from collections import Counter

from haive_lint.model.finding import Finding, Result
from haive_lint.model.problem import Severity
from haive_lint.model.wording import counted, shortened
from haive_lint.output.escaping import printable
from haive_lint.output.phrases import advice, fold, folded_lines, skipped_lines
from haive_lint.output.text import summary

_MOST_OF_A_LEVEL = 10
_LONGEST_MESSAGE = 4000


def render(result: Result) -> str:
    """GitHub drops a step's annotations after ten of a level, so the rest are plain lines of the log."""
    shown, folded = fold(result)
    seen: Counter[Severity] = Counter()
    annotations, plain = [], []
    for finding in shown:
        seen[finding.severity] += 1
        headline = f"{result.prefix}{finding.path}:{finding.line}:{finding.column}: {finding.message}"
        if seen[finding.severity] <= _MOST_OF_A_LEVEL:
            annotations.append(annotation(finding.severity, headline, *advice(finding), **_place(finding, result)))
        else:
            plain.append(f"{finding.severity}[{finding.rule}]: {headline}")
    annotations += (annotation("warning", f"not checked: {remark}") for remark in result.unchecked)
    if plain:
        plain.insert(0, f"{counted(len(plain), 'more finding')}, past GitHub's limit on annotations:")
    plain += map(": ".join, folded_lines(folded))
    plain += (*skipped_lines(result.skipped), summary(result, shown))
    return "".join(annotations) + "".join(f"{printable(shortened(line, _LONGEST_MESSAGE))}\n" for line in plain)


def annotation(level: Severity, *lines: str, **properties: object) -> str:
    """One workflow command."""
    message = shortened("\n".join(map(printable, lines)), _LONGEST_MESSAGE)
    pairs = (f"{name}={_property(str(value))}" for name, value in {"title": "haive-lint", **properties}.items())
    return f"::{level} {','.join(pairs)}::{_data(message)}\n"


def _place(finding: Finding, result: Result) -> dict[str, object]:
    lines = {"file": result.prefix + finding.path, "line": finding.line, "endLine": finding.end_line}
    # The runner refuses columns on a range of lines.
    columns = {"col": finding.column, "endColumn": finding.end_column} if finding.line == finding.end_line else {}
    return {"title": f"haive-lint ({finding.rule})", **lines, **columns}


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
