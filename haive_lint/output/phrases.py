"""What several reports say in the same words. Nothing here is escaped yet."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse

from haive_lint.model.finding import Finding, Result, Skipped
from haive_lint.model.problem import Suggestion
from haive_lint.model.regexes import regex
from haive_lint.model.wording import counted

_DECAY = "decay"
_MOST_DOUBTS_SHOWN = 3
_LAST_COMMAND = regex(r"(?<=still true: )haive-lint verify [^`]++$")


def fold(result: Result) -> tuple[list[Finding], list[Finding]]:
    """Return the findings to show one by one, and those that get one line for each rule. `--select` unfolds a rule."""
    has_many_doubts = sum(finding.is_doubted for finding in result.findings) > _MOST_DOUBTS_SHOWN

    def is_folded(finding: Finding) -> bool:
        is_minor = finding.rule == _DECAY or (finding.is_doubted and has_many_doubts)
        return is_minor and finding.rule not in result.asked_for

    return list(filterfalse(is_folded, result.findings)), list(filter(is_folded, result.findings))


def folded_lines(folded: Sequence[Finding]) -> Iterator[tuple[str, str]]:
    """Yield a label, such as `notice[decay]`, and a line for each rule of some folded findings."""
    for (severity, rule), count in Counter((finding.severity, finding.rule) for finding in folded).items():
        if rule == _DECAY:
            line = f"{counted(count, 'note is', 'notes are')} due for review; see `haive-lint report`"
        else:
            line = f"{counted(count, 'statement')} may be meant as history or as an example; see `--select {rule}`"
        yield f"{severity}[{rule}]", line


def advice(finding: Finding, quote: str = "") -> Iterator[str]:
    """The evidence, the help and the fix. `quote` goes around a command."""
    yield from (suggested(finding, suggestion) for suggestion in finding.suggestions)
    yield from help_lines(finding, quote)
    if fix := finding.fix:
        yield fix_command(fix.safe, quote) + ("" if fix.safe and finding.suggestions else f" ({fix.title})")
        if fix.doubt and not fix.safe:
            yield f"it is unsafe because {fix.doubt}"


def suggested(finding: Finding, suggestion: Suggestion, with_evidence: bool = True) -> str:
    value = f"{'now' if finding.fix_safety == 'safe' else 'perhaps'} `{suggestion.value}`"
    if not with_evidence:
        return value
    return suggestion.evidence if suggestion.value in suggestion.evidence else f"{value}: {suggestion.evidence}"


def help_lines(finding: Finding, quote: str) -> Iterator[str]:
    return (_LAST_COMMAND.sub(rf"{quote}\g<0>{quote}", line) for line in finding.help.splitlines())


def fix_command(is_safe: bool, quote: str) -> str:
    if is_safe:
        return f"fix: {quote}haive-lint check --fix{quote}"
    return f"unsafe fix: {quote}haive-lint check --fix --unsafe-fixes{quote}"


def unchecked_lines(result: Result) -> Iterator[str]:
    """All that a run could not check."""
    yield from (f"not checked: {remark}" for remark in result.unchecked)
    yield from skipped_lines(result.skipped)


def skipped_lines(skipped: Sequence[Skipped]) -> Iterator[str]:
    """One line for each reason."""
    by_reason = defaultdict(list)
    for skip in skipped:
        by_reason[skip.reason].append(skip)
    for reason, (first, *others) in by_reason.items():
        where = f" in {first.path}" if first.path not in ("", first.subject) else ""
        more = f", and {len(others):,} more" if others else ""
        yield f"skipped: {reason} (`{first.subject}`{where}{more})"
