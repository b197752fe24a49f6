"""What several reports say in the same words. Nothing here is escaped yet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from haive_lint.model.finding import Finding, Result, Skipped
from haive_lint.model.regexes import regex
from haive_lint.model.wording import counted

_LAST_COMMAND = regex(r"(?<=still true: )haive-lint verify [^`]++$")


def fold_reviews(result: Result) -> tuple[list[Finding], list[Finding]]:
    """The findings to show one by one, and those that get one line between them."""
    rules = {"decay"} - result.asked_for
    folded = [finding for finding in result.findings if finding.rule in rules]
    return [finding for finding in result.findings if finding.rule not in rules], folded


def reviews_line(folded: Sequence[Finding]) -> str:
    return f"{counted(len(folded), 'note is', 'notes are')} due for review; see `haive-lint report`"


def advice(finding: Finding, quote: str = "") -> Iterator[str]:
    """The evidence, the help and the fix. `quote` goes around a command."""
    for suggestion in finding.suggestions:
        if suggestion.value in suggestion.evidence:
            yield suggestion.evidence
        else:
            yield f"{'now' if finding.fix_safety == 'safe' else 'perhaps'} `{suggestion.value}`: {suggestion.evidence}"
    yield from (_LAST_COMMAND.sub(rf"{quote}\g<0>{quote}", line) for line in finding.help.splitlines())
    if finding.fix and finding.fix.safe:
        yield f"fix: {quote}haive-lint check --fix{quote}" + ("" if finding.suggestions else f" ({finding.fix.title})")
    elif finding.fix:
        yield f"unsafe fix: {quote}haive-lint check --fix --unsafe-fixes{quote} ({finding.fix.title})"
        if finding.fix.doubt:
            yield f"it is unsafe because {finding.fix.doubt}"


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
