"""What of a result may leave the machine."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from haive_lint.model.finding import Finding, Result
from haive_lint.model.stand_in import is_withheld, stand_in


def publishable(result: Result) -> Result:
    """The result without anything from a personal note or a private block, and with the same verdict."""
    files = tuple(path for path in result.files if path not in result.personal_files)
    return replace(
        result,
        findings=tuple(_public(result.findings, result, frozenset(files))),
        fixed=tuple(_public(result.fixed, result, frozenset(files))),
        skipped=tuple(skip for skip in result.skipped if not skip.private),
        files=files,
        personal_files=frozenset(),
        diff="",
    )


def fails(finding: Finding, result: Result) -> bool:
    """Whether this finding alone would fail the run."""
    return Result(findings=(finding,), fail_on=result.fail_on).failed


def _public(findings: Sequence[Finding], result: Result, files: frozenset[str]) -> Iterator[Finding]:
    withheld = 0
    for finding in findings:
        if not is_withheld(finding):
            # A fix may reach into a personal note, or move a line that holds a private block.
            leaks = any(each.path not in files or "<private" in each.text.lower() for each in finding.replacements)
            yield replace(finding, replacements=()) if leaks else finding
        elif fails(finding, result) or finding.rule == "personal-committed":
            withheld += 1
            yield stand_in(finding, withheld, personal=finding.path not in files)
