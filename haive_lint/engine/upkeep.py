"""What a fix of the notes changes in the evidence file."""

from collections.abc import Sequence

from haive_lint.formats.evidence.entries import FILE
from haive_lint.references.context import Context
from haive_lint.references.evidence.upkeep import kept_up
from haive_lint.repo.writing import FileChange
from haive_lint.workspace.project import Project


def with_evidence_kept_up(project: Project, checked: Context, changes: Sequence[FileChange]) -> list[FileChange]:
    """Return some changes to the working tree's notes, and the one to the evidence file that goes with them."""
    if FILE not in checked.store.documents or any(each.path == FILE for each in changes):
        return list(changes)
    before = checked if checked.snapshot.source == "worktree" else project.context_like(checked, project.working_tree())
    fixed = before.snapshot.with_changes({each.path: each.after for each in changes})
    return [*changes, *kept_up(before, project.context_like(before, fixed) if changes else before)]
