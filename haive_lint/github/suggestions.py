"""Fixes as suggestions in a review, which GitHub takes only on the lines of a pull request's diff."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from haive_lint.engine.findings import as_findings
from haive_lint.engine.patching import build_patch
from haive_lint.engine.privacy import is_withheld, may_be_shown
from haive_lint.engine.verdict import Verdict
from haive_lint.github.posts import BODY_BYTES, Posts, ReviewComment
from haive_lint.model.finding import Finding
from haive_lint.model.fix import spliced
from haive_lint.model.regexes import regex
from haive_lint.model.text import Lines
from haive_lint.output.escaping import is_verbatim, markdown_block
from haive_lint.output.markdown import brief_prose
from haive_lint.output.phrases import suggested
from haive_lint.references.context import Context
from haive_lint.repo.writing import FileChange
from haive_lint.workspace.project import Project

_MOST_SUGGESTIONS = 25
_HUNK = regex(r"(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@")


class Suggested(Struct, frozen=True):
    comment: ReviewComment
    fingerprints: frozenset[str]
    """Those of the findings that it mends."""


def suggestions_for(project: Project, verdict: Verdict) -> list[Suggested]:
    """A suggestion replaces some lines of one file, so it can't hold a fix that does more."""
    context = verdict.context
    changed = context.snapshot.changed_from(context.bases[0])
    in_place = [
        hit
        for hit in verdict.hits
        if (fix := hit.problem.fix) and fix.paths == {hit.note.path} and not (fix.moves or fix.to_utf8)
        if context.snapshot.resolve(hit.note.path) in changed
    ]
    findings = as_findings(build_patch(project, context, in_place)[0].hits, context)
    public = (finding for finding in findings if finding.replacements and not is_withheld(finding))
    return [each for group in _sharing_lines(public) if (each := _suggestion(group, context, project.prefix))]


def keep_suggestions(number: int, head: str, suggestions: Sequence[Suggested], posts: Posts) -> frozenset[str]:
    """Post those that lie in the diff, withdraw those that no longer hold, and return the fingerprints covered."""
    patches = posts.patches(number) if suggestions else {}
    wanted = [each for each in suggestions if _is_in_one_hunk(each.comment, patches.get(each.comment.path, ""))]
    wanted = wanted[:_MOST_SUGGESTIONS]
    posts.write_review(number, head, "These suggestions mend the agents' notes.", [each.comment for each in wanted])
    return frozenset().union(*(each.fingerprints for each in wanted))


def _is_in_one_hunk(comment: ReviewComment, patch: str) -> bool:
    hunks = (range(int(start), int(start) + int(count or 1)) for start, count in _HUNK.findall(patch))
    return any(comment.line in hunk and (comment.start_line or comment.line) in hunk for hunk in hunks)


def _lines_of(findings: Iterable[Finding]) -> tuple[int, int]:
    """Return the first and the last line that some fixes edit. An edit that ends with a line end stops there."""
    edits = [edit for finding in findings for edit in finding.replacements]
    ends = (edit.end.line - (edit.end.column == 1 and edit.end.line > edit.start.line) for edit in edits)
    return min(edit.start.line for edit in edits), max(ends)


def _sharing_lines(findings: Iterable[Finding]) -> Iterator[list[Finding]]:
    """Committing one suggestion would outdate another on the same line."""
    group: list[Finding] = []
    for finding in sorted(findings, key=lambda each: (each.path, _lines_of([each]))):
        if group and (finding.path != group[0].path or _lines_of([finding])[0] > _lines_of(group)[1]):
            yield group
            group = []
        group.append(finding)
    if group:
        yield group


def _suggestion(findings: Sequence[Finding], context: Context, prefix: str) -> Suggested | None:
    path, (first, last) = findings[0].path, _lines_of(findings)
    lines = Lines(before := context.text(path))
    after = spliced(before, dict.fromkeys(edit for each in findings if each.fix for edit in each.fix.edits))
    start, end = (lines.start(first) if first > 1 else 0), lines.start(last + 1)
    new = after[start : len(after) - len(before) + end]
    # git ends a line only at a line feed, and a suggestion can't join its last line to the next.
    is_same_lines = "\r" not in before and (new.endswith("\n") or not new or end == len(before))
    if not (
        is_same_lines and is_verbatim(new) and may_be_shown(FileChange(path, before.encode(), after.encode()), context)
    ):
        return None
    body = "\n\n".join((*dict.fromkeys(map(_told, findings)), markdown_block(new, "suggestion")))
    if len(body.encode()) > BODY_BYTES:
        return None
    real = prefix + (context.snapshot.resolve(path) or path)
    comment = ReviewComment(path=real, body=body, line=last, start_line=first if first < last else None)
    return Suggested(comment, frozenset(finding.fingerprint for finding in findings))


def _told(finding: Finding) -> str:
    lines = [brief_prose(finding.message), *(brief_prose(suggested(finding, each)) for each in finding.suggestions)]
    if finding.fix and not finding.fix.safe:
        lines.append(f"**This fix is a guess**{finding.fix.doubt and f': {brief_prose(finding.fix.doubt)}'}")
    return "<br>".join(lines)
