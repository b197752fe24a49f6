"""Applying fixes to a snapshot, in memory: those that don't collide and that leave every note readable."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from haive_lint.engine.evaluation import Hit
from haive_lint.model.fix import Edit, Fix, spliced
from haive_lint.model.note import Document
from haive_lint.references.context import Context
from haive_lint.repo.snapshot import Snapshot
from haive_lint.repo.writing import FileChange
from haive_lint.syntax.decoding import decode, is_utf8, reencoded
from haive_lint.workspace.project import Project


class Patch(Struct, frozen=True):
    hits: list[Hit]
    contents: dict[str, bytes]
    """The new bytes of every file that it touches, by the path before any move."""
    moves: dict[str, str]

    def changes(self) -> dict[str, bytes | None]:
        return {**dict.fromkeys(self.moves), **{self.moves.get(path, path): new for path, new in self.contents.items()}}

    def file_changes(self, before: Snapshot) -> list[FileChange]:
        return [FileChange(path, before.read(path), new, self.moves.get(path)) for path, new in self.contents.items()]


def touches_generated(fix: Fix, context: Context) -> bool:
    documents = context.store.documents
    return any(
        span.holds(edit.span.start) or span.overlaps(edit.span)
        for edit in fix.edits
        for span in (documents[edit.path].generated if edit.path in documents else ())
    )


def build_patch(project: Project, context: Context, hits: Sequence[Hit]) -> tuple[Patch, list[Hit]]:
    """The patch, and the hits whose fix would do harm. One that only collides with another waits for the next pass."""
    compatible = _compatible(hits)
    if patch := _sound_patch(project, context, compatible):
        return patch, []
    harmful = [hit for hit in compatible if not _sound_patch(project, context, [hit])]
    refused = {hit.fingerprint for hit in harmful}
    sound = [hit for hit in compatible if hit.fingerprint not in refused]
    patch = _sound_patch(project, context, sound) or _sound_patch(project, context, sound[:1])
    return patch or Patch([], {}, {}), harmful


def _compatible(hits: Sequence[Hit]) -> list[Hit]:
    chosen = []
    edits: dict[str, list[Edit]] = defaultdict(list)
    moved: set[str] = set()
    for hit in hits:
        assert hit.problem.fix
        fix = hit.problem.fix
        places = {path for move in fix.moves for path in (move.source, move.target)}
        if places & moved or any(_collide(e, other) for e in fix.edits for other in _neighbours(edits[e.path], e)):
            continue
        chosen.append(hit)
        moved |= places
        for edit in fix.edits:
            insort(edits[edit.path], edit)
    return chosen


def _neighbours(ordered: list[Edit], edit: Edit) -> list[Edit]:
    at = bisect_left(ordered, edit)
    return ordered[max(at - 1, 0) : at + 1]


def _collide(one: Edit, other: Edit) -> bool:
    """Edits that only touch collide too: each was worked out without the other. The same edit twice is one."""
    return one != other and one.span.start <= other.span.end and other.span.start <= one.span.end


def _sound_patch(project: Project, context: Context, hits: list[Hit]) -> Patch | None:
    fixes = [hit.problem.fix for hit in hits if hit.problem.fix]
    moves = {move.source: move.target for fix in fixes for move in fix.moves}
    to_utf8 = {path for fix in fixes for path in fix.to_utf8}
    edits: dict[str, dict[Edit, None]] = {path: {} for path in (*moves, *to_utf8)}
    for edit in (edit for fix in fixes for edit in fix.edits):
        edits.setdefault(edit.path, {})[edit] = None
    documents = context.store.documents
    if not edits.keys() <= documents.keys() or any(context.snapshot.kind(to) != "missing" for to in moves.values()):
        return None
    contents = {}
    for path, its_edits in edits.items():
        data = context.snapshot.read(path)
        guess = reencoded(data) if path in to_utf8 else None
        if not (guess or is_utf8(data)):
            return None
        try:
            contents[path] = spliced(guess[1] if guess else decode(data), its_edits).encode()
        except UnicodeEncodeError:
            return None
    after = context.snapshot.with_changes(contents)
    for path in contents:
        before = documents[path]
        reread = project.loader.document(after, path, project.registry.formats[before.notes[0].format])
        if reread is None or _is_worse(reread, before):
            return None
    return Patch(hits, contents, moves)


def _is_worse(after: Document, before: Document) -> bool:
    if not before.notes[0].readable:
        return False
    return not after.notes[0].readable or bool(_breakages(after) - _breakages(before))


def _breakages(document: Document) -> Counter[str]:
    return Counter(fault.rule for note in document.notes for fault in note.faults if fault.rule in ("syntax", "schema"))
