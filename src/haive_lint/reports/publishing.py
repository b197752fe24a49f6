"""What of a result may leave the machine."""

from msgspec.structs import replace

from haive_lint.model.finding import Result


def publishable(result: Result) -> Result:
    """The result without anything from a personal note or a private block."""
    return replace(
        result,
        findings=tuple(finding for finding in result.findings if not finding.private),
        fixed=tuple(finding for finding in result.fixed if not finding.private),
        skipped=tuple(skip for skip in result.skipped if not skip.private),
        files=tuple(path for path in result.files if path not in result.personal_files),
        personal_files=frozenset(),
        diff="",
    )
