"""What of a result may leave the machine."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from haive_lint.model.finding import Finding, Result

_WITHHELD_HELP = "it is withheld from reports; run `haive-lint check` on your own machine to see it"
_TRACKED_HELP = "run `haive-lint check --select personal-committed` to see which, and untrack it with `git rm --cached`"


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
        if not finding.private:
            # A fix may reach into a personal note, or move a line that holds a private block.
            leaks = any(each.path not in files or "<private" in each.text.lower() for each in finding.replacements)
            yield replace(finding, replacements=()) if leaks else finding
        elif fails(finding, result) or finding.rule == "personal-committed":
            withheld += 1
            yield _stand_in(finding, withheld, personal=finding.path not in files)


def _stand_in(finding: Finding, number: int, personal: bool) -> Finding:
    """Says which rule failed. It is built afresh, so that no field can bring the note along."""
    top_folder, below, _ = finding.path.partition("/")
    line = 1 if personal else finding.line
    if finding.rule == "personal-committed":
        message, help = "git tracks a personal memory", _TRACKED_HELP
    else:
        message, help = f"a {'personal note' if personal else 'private block'} breaks this rule", _WITHHELD_HELP
    return Finding(
        rule=finding.rule,
        severity=finding.severity,
        path=(top_folder if below else ".") if personal else finding.path,
        line=line,
        column=1,
        end_line=line,
        end_column=1,
        subject="",
        message=message,
        help=help,
        fix=None,
        suggestions=(),
        fingerprint=f"{number:032x}",
        note_id="",
        note_key="",
        excerpt="",
        private=False,
    )
