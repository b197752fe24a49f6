"""Where accepted answers go: into the working tree, or into a draft that becomes a commit."""

from collections.abc import Container, Sequence
from typing import Any

from haive_lint.references.context import Context
from haive_lint.references.evidence.recording import first_time_remarks
from haive_lint.repo.writing import FileChange, write_changes, writing_lock
from haive_lint.review.outcome import Outcome
from haive_lint.review.settling import settle
from haive_lint.workspace.project import Project


class WorkingTree:
    def __init__(self, project: Project) -> None:
        self.project = project

    def context(self) -> Context:
        return self.project.context()

    def hand_in(self, passages: Sequence[Any]) -> Outcome:
        """Check an answer's passages, and write the corrections and the evidence."""
        with writing_lock(self.project.root, self.project.git):
            outcome, changes = settle(passages, self.project, self.context())
            write_changes(self.project.root, changes)
        return outcome + Outcome(remarks=tuple(first_time_remarks(changes)))


class Draft:
    """A commit's notes with some changes, which are kept in memory."""

    def __init__(self, project: Project, base: Context, upheld: Container[tuple[str, str]] = ()) -> None:
        self.project = project
        self.base = self._context = base
        self._upheld = upheld
        self._contents: dict[str, bytes] = {}

    def context(self) -> Context:
        return self._context

    def hand_in(self, passages: Sequence[Any]) -> Outcome:
        outcome, changes = settle(passages, self.project, self._context, self._upheld)
        self.apply(changes)
        return outcome

    def apply(self, changes: Sequence[FileChange]) -> None:
        if changes:
            self._contents |= {each.path: each.after for each in changes}
            self._context = self.project.context_like(self.base, self.base.snapshot.with_changes(self._contents))

    @property
    def changes(self) -> list[FileChange]:
        old = self.base.snapshot
        every = (
            FileChange(path, old.read(path) if old.exists(path) else None, content)
            for path, content in self._contents.items()
        )
        return [each for each in every if each.after != (each.before or b"")]


Target = WorkingTree | Draft
