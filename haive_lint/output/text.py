"""The report for people, laid out like a compiler's."""

import unicodedata
from collections.abc import Iterator, Sequence

from haive_lint.model.finding import Finding, Result
from haive_lint.model.problem import SEVERITIES
from haive_lint.model.wording import counted
from haive_lint.output.escaping import printable, shortened
from haive_lint.output.grouping import Item, by_cause
from haive_lint.output.phrases import fold, folded_lines, unchecked_lines
from haive_lint.output.terminal import NOTHING_NEW, Paint, checked, coloured, plain

_EXCERPT_WIDTH = 110
_LONGEST_MESSAGE = 400


def render(result: Result, colour: bool = False) -> str:
    paint = coloured if colour else plain
    shown, folded = fold(result)
    lines = [line for item in by_cause(shown) for line in (*item_lines(item, paint), "")]
    lines += (_fixed(finding, paint) for finding in result.fixed)
    lines += (f"{paint(label, label.partition('[')[0])}: {line}" for label, line in folded_lines(folded))
    lines += map(_short, unchecked_lines(result))
    lines.append(last_line(result, shown, folded, paint))
    return "\n".join(lines) + "\n"


def last_line(result: Result, shown: Sequence[Finding], folded: Sequence[Finding], paint: Paint = plain) -> str:
    """The folded findings are counted only if they fail the run."""
    return summary(result, result.findings if any(map(result.fails_on, folded)) else shown, paint)


def summary(result: Result, shown: Sequence[Finding], paint: Paint = plain) -> str:
    counts = {severity: sum(finding.severity == severity for finding in shown) for severity in SEVERITIES}
    new = "new " if result.only_new else ""
    parts = [paint(counted(count, new + severity), severity) for severity, count in counts.items() if count]
    if result.fixed:
        parts.append(paint(f"{len(result.fixed):,} fixed", "good"))
    nothing = NOTHING_NEW if result.only_new else "nothing is broken"
    nothing = nothing if result.files else "found no notes to check"
    line = checked(len(result.files), ", ".join(parts) or paint(nothing, "good"))
    if not result.files and not parts:
        return f"{line}. `haive-lint files` says what is read, and what is not."
    if result.baselined:
        line += f" ({result.baselined:,} in the baseline)"
    safe, unsafe = (sum(finding.fix_safety == safety for finding in shown) for safety in ("safe", "unsafe"))
    if safe:
        return f"{line}. --fix mends {safe:,}" + (f", and {unsafe:,} more with --unsafe-fixes." if unsafe else ".")
    return f"{line}. --fix --unsafe-fixes mends {unsafe:,}." if unsafe else f"{line}."


def item_lines(item: Item, paint: Paint) -> Iterator[str]:
    """Only the first place is quoted."""
    first = item.places[0].finding
    number = str(first.line)
    margin, bar = " " * max(len(number), 2), paint("|", "frame")
    count = f" ({len(item.places):,} places)" if len(item.places) > 1 else ""
    yield f"{paint(item.label, item.severity)}: {paint(_short(item.message), 'plain')}{count}"
    for place in item.places:
        finding, details = place.finding, f" ({'; '.join(map(_short, place.details))})" if place.details else ""
        yield f"{margin}{paint('-->', 'frame')} {printable(finding.path)}:{finding.line}:{finding.column}{details}"
        if finding is first and first.excerpt.strip():
            before, marked, after = _cut(first)
            yield f"{margin} {bar}"
            yield f"{paint(number.rjust(len(margin)), 'frame')} {bar} {printable(before + marked + after).rstrip()}"
            yield f"{margin} {bar} {' ' * _width(before)}{paint('^' * max(_width(marked), 1), first.severity)}"
    for remark in item.advice:
        yield f"{margin} {paint('=', 'frame')} {_short(remark)}"


def _cut(finding: Finding) -> tuple[str, str, str]:
    """The line before, at and after the fault, cut to fit around it."""
    line, start = finding.excerpt, finding.column - 1
    end = min(finding.end_column - 1 if finding.end_line == finding.line else len(line), start + _EXCERPT_WIDTH)
    room = max(_EXCERPT_WIDTH - (end - start), 20)
    first = max(start - max(room // 2, room - (len(line) - end)), 0)
    last = end + room - (start - first)
    return (
        ("…" if first else "") + line[first:start],
        line[start:end],
        line[end:last] + ("…" if last < len(line) else ""),
    )


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text if not unicodedata.combining(each)
    )


def _short(text: str) -> str:
    return printable(shortened(text, _LONGEST_MESSAGE))


def _fixed(finding: Finding, paint: Paint) -> str:
    title = finding.fix.title if finding.fix else ""
    return f"{paint(f'fixed[{finding.rule}]', 'good')}: {printable(finding.path)}:{finding.line}: {_short(title)}"
