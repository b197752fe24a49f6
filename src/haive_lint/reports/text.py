"""The report for people, laid out like a compiler's."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from termcolor import colored

from haive_lint.model.finding import Finding, Result, Skipped
from haive_lint.model.problem import SEVERITIES
from haive_lint.reports.escaping import printable
from haive_lint.spelling import counted

Paint = Callable[[str, str], str]

_COLOURS = {"error": "red", "warning": "yellow", "notice": "cyan", "frame": "blue", "good": "green", "plain": None}
_EXCERPT_WIDTH = 110
_LONGEST_MESSAGE = 400
_FOLDED_RULE = "decay"


def render(result: Result, colour: bool = False) -> str:
    def paint(text: str, role: str) -> str:
        return colored(text, _COLOURS[role], attrs=["bold"], force_color=True) if colour else text

    folded = [] if _FOLDED_RULE in result.asked_for else [f for f in result.findings if f.rule == _FOLDED_RULE]
    shown = [finding for finding in result.findings if not folded or finding.rule != _FOLDED_RULE]
    lines = [line for finding in shown for line in (*_finding(finding, paint), "")]
    lines += (_fixed(finding, paint) for finding in result.fixed)
    if folded:
        label = paint(f"{folded[0].severity}[{_FOLDED_RULE}]", folded[0].severity)
        lines.append(f"{label}: {counted(len(folded), 'note is', 'notes are')} due for review; see `haive-lint report`")
    lines += _skipped(result.skipped)
    lines.append(summary(result, shown, paint))
    return "\n".join(lines) + "\n"


def summary(result: Result, shown: Sequence[Finding], paint: Paint = lambda text, _: text) -> str:
    counts = {severity: sum(finding.severity == severity for finding in shown) for severity in SEVERITIES}
    new = "new " if result.only_new else ""
    parts = [paint(counted(count, new + severity), severity) for severity, count in counts.items() if count]
    if result.fixed:
        parts.append(paint(f"{len(result.fixed):,} fixed", "good"))
    nothing = "nothing new is broken" if result.only_new else "nothing is broken"
    line = f"Checked {counted(len(result.files), 'file')}: {', '.join(parts) or paint(nothing, 'good')}"
    if result.baselined:
        line += f" ({result.baselined:,} in the baseline)"
    safe, unsafe = (sum(finding.fix_safety == safety for finding in shown) for safety in ("safe", "unsafe"))
    if safe:
        return f"{line}. --fix mends {safe:,}" + (f", and {unsafe:,} more with --unsafe-fixes." if unsafe else ".")
    return f"{line}. --fix --unsafe-fixes mends {unsafe:,}." if unsafe else f"{line}."


def _finding(finding: Finding, paint: Paint) -> Iterator[str]:
    number = str(finding.line)
    margin = " " * max(len(number), 2)
    label = paint(f"{finding.severity}[{finding.rule}]", finding.severity)
    yield f"{label}: {paint(_short(finding.message), 'plain')}"
    yield f"{margin}{paint('-->', 'frame')} {printable(finding.path)}:{finding.line}:{finding.column}"
    if finding.excerpt.strip():
        before, marked, after = _cut(finding)
        bar = paint("|", "frame")
        yield f"{margin} {bar}"
        yield f"{paint(number.rjust(len(margin)), 'frame')} {bar} {printable(before + marked + after).rstrip()}"
        yield f"{margin} {bar} {' ' * _width(before)}{paint('^' * max(_width(marked), 1), finding.severity)}"
    for remark in _remarks(finding):
        yield f"{margin} {paint('=', 'frame')} {_short(remark)}"


def _remarks(finding: Finding) -> Iterator[str]:
    for suggestion in finding.suggestions:
        named = suggestion.value in suggestion.evidence
        yield suggestion.evidence if named else f"perhaps `{suggestion.value}`: {suggestion.evidence}"
    if finding.help:
        yield finding.help
    if finding.fix and finding.fix.safe:
        yield "fix: haive-lint check --fix" + ("" if finding.suggestions else f" ({finding.fix.title})")
    elif finding.fix:
        yield f"unsafe fix: haive-lint check --fix --unsafe-fixes ({finding.fix.title})"


def _cut(finding: Finding) -> tuple[str, str, str]:
    """The line before, at and after the fault, cut to fit around it."""
    line, start = finding.excerpt, finding.column - 1
    end = min(finding.end_column - 1 if finding.end_line == finding.line else len(line), start + _EXCERPT_WIDTH)
    room = max(_EXCERPT_WIDTH - (end - start), 20)
    first = max(start - max(room // 2, room - (len(line) - end)), 0)
    last = end + room - (start - first)
    return "…" * (first > 0) + line[first:start], line[start:end], line[end:last] + "…" * (last < len(line))


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _short(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_MESSAGE else f"{text[:_LONGEST_MESSAGE]}…")


def _fixed(finding: Finding, paint: Paint) -> str:
    title = finding.fix.title if finding.fix else ""
    return f"{paint(f'fixed[{finding.rule}]', 'good')}: {printable(finding.path)}:{finding.line}: {_short(title)}"


def _skipped(skipped: Sequence[Skipped]) -> Iterator[str]:
    by_reason = defaultdict(list)
    for skip in skipped:
        by_reason[skip.reason].append(skip)
    for reason, (first, *others) in by_reason.items():
        where = f" in {first.path}" if first.path not in ("", first.subject) else ""
        more = f", and {len(others):,} more" if others else ""
        yield _short(f"skipped: {reason} (`{first.subject}`{where}{more})")
