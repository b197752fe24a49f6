"""Code actions: each finding's fix, all the safe fixes, and "still true"."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from haive_lint.commands.verify import plan_verification
from haive_lint.engine.evaluation import Hit
from haive_lint.engine.findings import as_findings
from haive_lint.engine.fixing import repair
from haive_lint.engine.patching import build_patch
from haive_lint.engine.verdict import Verdict
from haive_lint.errors import UsageError
from haive_lint.lsp.diagnostics import as_diagnostic, verdict_on
from haive_lint.lsp.edits import workspace_edit
from haive_lint.lsp.folder import Folder
from haive_lint.output.escaping import printable
from haive_lint.repo.snapshot import Snapshot
from haive_lint.repo.writing import FileChange, write_changes, writing_lock
from haive_lint.workspace.project import Project

QUICK_FIX = types.CodeActionKind.QuickFix
FIX_ALL = "source.fixAll.haive-lint"
RECORD_REVIEW = "haive-lint.verify"

_STILL_TRUE = "Mark as still true"
_CLEARED_BY_REVIEW = ("anchor-drift", "passage-drift", "decay", "stale-status")


def actions_for(
    path: str,
    asked: types.CodeActionParams,
    folder: Folder,
    project: Project,
    able: types.WorkspaceEditClientCapabilities,
) -> Iterator[types.CodeAction]:
    verdict = verdict_on([path], project, project.context())
    if path not in verdict.context.store.documents:
        return
    positions = folder.positions_in(verdict.context.text(path))
    doubts = []
    hits = verdict.hits if _is_wanted(QUICK_FIX, asked.context.only) else []
    for hit, finding in zip(hits, as_findings(hits, verdict.context), strict=True):
        if finding.line > asked.range.end.line + 1 or finding.end_line < asked.range.start.line + 1:
            continue
        if finding.rule in _CLEARED_BY_REVIEW:
            doubts.append(as_diagnostic(finding, positions))
        if (fix := finding.fix) and (edit := workspace_edit(_fix_of(hit, verdict, project), folder, able)):
            title = printable(fix.title[0].upper() + fix.title[1:] + ("" if fix.safe else " (unsafe)"))
            yield types.CodeAction(
                title, QUICK_FIX, [as_diagnostic(finding, positions)], is_preferred=fix.safe, edit=edit
            )
    # An editor that asks at every move of the cursor would show its light bulb on every line.
    is_invoked = asked.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    may_review = doubts or (is_invoked and _is_wanted(QUICK_FIX, asked.context.only))
    if may_review and (changes := _review(path, line := asked.range.start.line + 1, project)):
        # The server writes the evidence file, which an editor would only change in a buffer that nobody sees.
        edit = workspace_edit([each for each in changes if each.path == path], folder, able)
        records = any(each.path != path for each in changes)
        command = (
            types.Command(_STILL_TRUE, RECORD_REVIEW, arguments=[asked.text_document.uri, line]) if records else None
        )
        yield types.CodeAction(_STILL_TRUE, QUICK_FIX, doubts, edit=edit, command=command)
    if _is_wanted(FIX_ALL, asked.context.only) and (
        edit := workspace_edit(_safe_fixes(path, verdict, project), folder, able)
    ):
        yield types.CodeAction("Apply all safe fixes", FIX_ALL, edit=edit)


def record_review(path: str, line: int, project: Project) -> None:
    """Write the part of a review that goes into the evidence file."""
    with writing_lock(project.root, project.git):
        write_changes(project.root, [each for each in _review(path, line, project) if each.path != path])


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    """Asking for `source` or `source.fixAll` asks for every kind below it."""
    return not only or any(f"{kind}.".startswith(f"{each}.") for each in only)


def _fix_of(hit: Hit, verdict: Verdict, project: Project) -> list[FileChange]:
    return build_patch(project, verdict.context, [hit])[0].file_changes(verdict.context.snapshot)


def _review(path: str, line: int, project: Project) -> list[FileChange]:
    """Nothing, wherever `verify` would refuse."""
    try:
        return plan_verification(project, [f"{project.root / path}:{line}"]).changes
    except UsageError:
        return []


def _safe_fixes(path: str, verdict: Verdict, project: Project) -> list[FileChange]:
    def recheck(snapshot: Snapshot) -> Verdict:
        context = project.context_like(verdict.context, snapshot)
        # A fix may have given the file another name.
        return verdict_on(
            {path, *(context.store.documents.keys() - verdict.context.store.documents.keys())}, project, context
        )

    return repair(project, verdict, recheck, unsafe=False).changes
