"""SARIF 2.1.0, with what GitHub's code scanning needs beyond the schema."""

import inspect
from collections import defaultdict
from urllib.parse import quote

from haive_lint.model.finding import Finding, Result, RuleSummary
from haive_lint.model.problem import SEVERITIES
from haive_lint.model.text import Position
from haive_lint.model.wording import shortened
from haive_lint.output.escaping import json_text, printable
from haive_lint.output.phrases import advice, skipped_lines
from haive_lint.version import __version__

Json = dict[str, object]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "notice": "note"}
_LONGEST_DESCRIPTION = 1024
_LONGEST_MESSAGE = 4000
_MOST_RESULTS = 25_000


def render(result: Result) -> str:
    findings, notes = list(result.findings), [*skipped_lines(result.skipped), *result.remarks]
    if len(findings) > _MOST_RESULTS:
        notes.append(f"code scanning takes {_MOST_RESULTS:,} results, so the mildest of {len(findings):,} are left out")
        findings = sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))[:_MOST_RESULTS]
    indexes = {rule.name: index for index, rule in enumerate(result.rules)}
    run = {
        "tool": {"driver": {"name": "haive-lint", "version": __version__, "rules": list(map(_rule, result.rules))}},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                "executionSuccessful": not result.bugs,
                "toolExecutionNotifications": [{"level": "note", "message": _message(note)} for note in notes],
            }
        ],
        "properties": {"files": len(result.files)},
        "results": [_result(finding, indexes[finding.rule], result.prefix) for finding in findings],
    }
    return json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: RuleSummary) -> Json:
    summary = rule.summary or rule.name
    manual = inspect.cleandoc(rule.manual) or summary
    opening = " ".join(manual.partition("\n\n")[0].split())
    return {
        "id": rule.name,
        "shortDescription": {"text": shortened(summary, _LONGEST_DESCRIPTION)},
        "fullDescription": {"text": shortened(opening, _LONGEST_DESCRIPTION)},
        "help": {"text": manual, "markdown": manual},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: Finding, rule_index: int, prefix: str) -> Json:
    region = _region(Position(finding.line, finding.column), Position(finding.end_line, finding.end_column))
    result: Json = {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message, *advice(finding)),
        "locations": [{"physicalLocation": {"artifactLocation": _artifact(prefix + finding.path), "region": region}}],
        # `upload-sarif` adds the `primaryLocationLineHash` that GitHub goes by, and warns about one of ours.
        "partialFingerprints": {"haiveLint/v1": finding.fingerprint},
    }
    fix = finding.fix
    # SARIF can neither move a file nor change its encoding, and half a fix is worse than none.
    if fix and finding.replacements and not fix.moves and not fix.to_utf8:
        title = fix.title if fix.safe else f"unsafe: {fix.title}"
        changes = _changes(finding, prefix)
        result["fixes"] = [
            {"description": _message(title), "artifactChanges": changes, "properties": {"safe": fix.safe}}
        ]
    return result


def _changes(finding: Finding, prefix: str) -> list[Json]:
    by_path = defaultdict(list)
    for each in sorted(finding.replacements, key=lambda each: (each.start, each.end)):
        edit = {"deletedRegion": _region(each.start, each.end), "insertedContent": {"text": each.text}}
        by_path[prefix + each.path].append(edit)
    return [{"artifactLocation": _artifact(path), "replacements": edits} for path, edits in by_path.items()]


def _artifact(path: str) -> Json:
    return {"uri": quote(path, errors="surrogateescape")}


def _region(start: Position, end: Position) -> Json:
    return {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column}


def _message(*lines: str) -> Json:
    """In SARIF, braces hold an argument and `[text](target)` is a link."""
    text = shortened("\n".join(map(printable, lines)), _LONGEST_MESSAGE)
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}
