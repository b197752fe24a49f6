"""`--record`: telling the owning tools that their notes were read."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from pathlib import Path

from haive_lint.briefing.corpus import shown_notes
from haive_lint.engine.project import Project
from haive_lint.errors import UsageError
from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.haive.usage import USAGE_FILE, with_reads
from haive_lint.repo.writing import FileChange, read_working_file, write_changes, writing_lock


def record(project: Project, shown: Collection[tuple[str, str]], query: str) -> None:
    """`shown` are paths with ids. The notes are read afresh under the lock, since another run may have been first."""
    with writing_lock(project.root, project.git):
        context = project.context()
        notes = [note for note in shown_notes(context, personal=True) if (note.path, note.id) in shown]
        by_base = defaultdict(list)
        for note in filter(is_memory, notes):
            by_base[note.base].append(note.id)
        changes = [counted_reads(project.root, base, ids, project.now) for base, ids in by_base.items()]
        write_changes(project.root, changes)


def counted_reads(root: Path, base: str, ids: Iterable[str], now: datetime) -> FileChange:
    path = base + USAGE_FILE
    before = read_working_file(root, path)
    try:
        return FileChange(path, before, with_reads(before, ids, now))
    except ValueError as error:
        raise UsageError(f"{path} can't be read, so nothing was recorded: {error}; mend or delete it") from error
