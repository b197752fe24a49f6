"""`--record`: telling the owning tools that their notes were read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from pathlib import Path

from haive_lint.briefing.corpus import shown_notes
from haive_lint.briefing.lexical import Index
from haive_lint.engine.project import Project
from haive_lint.errors import UsageError
from haive_lint.formats.decoding import UTF8, Decoded, decode
from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.haive.usage import USAGE_FILE, with_reads
from haive_lint.formats.role.layout import NAME as ROLE
from haive_lint.formats.role.recording import consolidated_beside, promotion, reinforcement
from haive_lint.model.fix import spliced
from haive_lint.model.note import Note
from haive_lint.repo.writing import FileChange, read_working_file, why_not_writable, write_changes, writing_lock
from haive_lint.rules.api import Context

_STRONG_HIT = 0.5


def record(project: Project, shown: Collection[tuple[str, str]], query: str) -> None:
    """`shown` are paths with ids. The notes are read afresh under the lock, since another run may have been first."""
    with writing_lock(project.root, project.git):
        context = project.context()
        notes = [note for note in shown_notes(context, personal=True) if (note.path, note.id) in shown]
        by_base = defaultdict(list)
        for note in filter(is_memory, notes):
            by_base[note.base].append(note.id)
        changes = [counted_reads(project.root, base, ids, project.now) for base, ids in by_base.items()]
        write_changes(project.root, [*changes, *_role_changes(project, _strong_role_hits(notes, query, context))])


def counted_reads(root: Path, base: str, ids: Iterable[str], now: datetime) -> FileChange:
    path = base + USAGE_FILE
    before = read_working_file(root, path)
    try:
        return FileChange(path, before, with_reads(before, ids, now))
    except ValueError as error:
        raise UsageError(f"{path} can't be read, so nothing was recorded: {error}; mend or delete it") from error


def _strong_role_hits(notes: Sequence[Note], query: str, context: Context) -> list[Note]:
    """Each once, though a file may hold it twice. The owner would have discarded an expired entry by now."""
    entries = [note for note in notes if note.format == ROLE and note.kind in ("learning", "pending")]
    live = [note for note in entries if note.expires is None or note.expires >= context.now]
    shares = zip(live, Index(live, context.cache).shares(query), strict=True)
    return list({(note.path, note.id): note for note, share in shares if share >= _STRONG_HIT}.values())


def _role_changes(project: Project, hits: Sequence[Note]) -> list[FileChange]:
    paths = sorted({path for note in hits for path in (note.path, consolidated_beside(note.path))})
    before = {path: read_working_file(project.root, path) for path in paths}
    decoded = {path: decode(data or b"") for path, data in before.items()}
    texts = {path: each.text for path, each in decoded.items()}
    for note in hits:
        if note.kind == "learning":
            edits = reinforcement(note.path, texts[note.path], note.id)
        else:
            edits = promotion(note.path, texts[note.path], note.id, texts[consolidated_beside(note.path)])
        for path in {edit.path for edit in edits}:
            texts[path] = spliced(texts[path], (edit for edit in edits if edit.path == path))
    changed = (path for path in paths if texts[path] != decoded[path].text)
    return [FileChange(path, before[path], _encoded(project, path, texts[path], decoded[path])) for path in changed]


def _encoded(project: Project, path: str, text: str, old: Decoded) -> bytes:
    cause = why_not_writable(project.root, path) if old.text else None
    if cause is None and old.encoding != UTF8:
        cause = "it is not UTF-8"
    if cause:
        raise UsageError(f"{path} can't be updated, so nothing was recorded: {cause}")
    return text.encode()
