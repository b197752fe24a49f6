"""What happened to the thing that a lost reference names, in the same terms however a note spells it."""

import posixpath
from typing import Any

from haive_lint.model.problem import Cause
from haive_lint.model.regexes import regex
from haive_lint.references.context import Context
from haive_lint.references.kind import Loss
from haive_lint.repo.commits import Commit
from haive_lint.tracking.trail import Trail

_QUALIFIER = regex(r".*(?:::|[.#])")


def cause_of(loss: Loss[Any], trail: Trail, context: Context) -> Cause | None:
    """Return None if history shows no commit that moved, renamed or deleted it."""
    commit = trail.broken_by
    if commit is None or loss.kind.follow is None:
        return None
    path = next(iter(loss.missing.paths), "")
    if path and loss.reference.kind == "path":
        return _cause_of_path(path, commit, context)
    if path and loss.origin and trail.deletion and not context.tree.exists(path):
        # A name that was deleted with its file has the file's cause, even if the file had moved before.
        file = context.tracker.follow_path(path, loss.origin.commit, exact=True)
        last = file.deletion.deleted_by if file.deletion else file.broken_by
        if file.broken_by and last == trail.deletion.deleted_by:
            return _cause_of_path(path, file.broken_by, context)
    end = trail.deletion or next(iter(trail.candidates), None)
    successor = (end.place.path, _QUALIFIER.sub("", end.place.symbol)) if end else ()
    return Cause(commit.label, name=_QUALIFIER.sub("", loss.value.text), successor=successor)


def _cause_of_path(path: str, commit: Commit, context: Context) -> Cause:
    """It is that of the highest folder that went with the path, in the same commit."""
    stayed = context.shared(_stayed)
    while folder := posixpath.dirname(path):
        if (commit.id, folder) not in stayed:
            stayed[commit.id, folder] = context.tree.exists(folder) or context.history.existed(commit, folder)
        if stayed[commit.id, folder]:
            break
        path = folder
    return Cause(commit.label, path=path)


def _stayed(context: Context) -> dict[tuple[str, str], bool]:
    """By commit and folder, whether the folder outlasted it. All the files of a large folder ask the same."""
    return {}
