"""Carrying a review that waits in the pull request over to a newer commit, so that it is not paid for again."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from msgspec.structs import replace

from haive_lint.engine.upkeep import with_evidence_kept_up
from haive_lint.formats.evidence.entries import FILE
from haive_lint.github.proposal import Record
from haive_lint.references.context import Context
from haive_lint.references.evidence.sections import digests_in, sections_in
from haive_lint.repo.git import Git
from haive_lint.repo.listing import commit_snapshot
from haive_lint.repo.snapshot import Snapshot
from haive_lint.repo.writing import FileChange
from haive_lint.review.outcome import Correction
from haive_lint.review.targets import Draft
from haive_lint.syntax.statements import plain


def carry_over(review: str, record: Record, draft: Draft, git: Git) -> Record:
    """Apply a review's commit to the draft, and return the record less the corrections that no longer apply."""
    before, after = (commit_snapshot(git, git.commit_id(each)) for each in (f"{review}^", review))
    draft.apply(list(_merged_files(draft.base.snapshot, before, after)))
    # A correction that lost to a conflict leaves its evidence behind.
    draft.apply(with_evidence_kept_up(draft.project, draft.context(), []))
    edited = draft.base.snapshot.changed_from(before)
    kept = (
        each for each in record.corrections if each.correction.path not in edited or _is_made(each.correction, draft)
    )
    return replace(record, corrections=tuple(kept))


def upheld_sentences(closed: Iterable[Record], context: Context) -> set[tuple[str, str]]:
    """Return the sentences that a closed pull request would have corrected, and that still stand word for word."""
    corrections = (each.correction for record in closed for each in record.corrections)
    return {(each.path, digest) for each in corrections if _still_stands(each, context) for digest in each.sentences}


def _merged_files(ours: Snapshot, base: Snapshot, theirs: Snapshot) -> Iterator[FileChange]:
    for path in theirs.changed_from(base):
        now, old, new = (each.read(path) if each.kind(path) == "file" else None for each in (ours, base, theirs))
        if path == FILE or old is None:
            yield FileChange(path, now, _merged_lines(now or b"", old or b"", new or b""))
        elif now is not None and new is not None:
            yield FileChange(path, now, _merged_text(now, old, new))


def _merged_lines(ours: bytes, base: bytes, theirs: bytes) -> bytes:
    """Each line stands for itself, so nothing conflicts."""
    old, new = set(base.splitlines()), theirs.splitlines()
    removed = old.difference(new)
    lines = (*(each for each in ours.splitlines() if each not in removed), *(each for each in new if each not in old))
    return b"".join(each + b"\n" for each in dict.fromkeys(lines))


def _merged_text(ours: bytes, base: bytes, theirs: bytes) -> bytes:
    """Make each of their edits whose lines we have left alone. git would give up on an edit next to one of ours."""
    lines, old, new = (each.splitlines(keepends=True) for each in (ours, base, theirs))
    unchanged = SequenceMatcher(None, old, lines, autojunk=False).get_matching_blocks()
    for tag, start, end, new_start, new_end in reversed(SequenceMatcher(None, old, new, autojunk=False).get_opcodes()):
        block = next((each for each in unchanged if each.size and each.a <= start and end <= each.a + each.size), None)
        if block and tag != "equal":
            lines[start + block.b - block.a : end + block.b - block.a] = new[new_start:new_end]
    return b"".join(lines)


def _is_made(correction: Correction, draft: Draft) -> bool:
    if _still_stands(correction, draft.base) and not _still_stands(correction, draft.context()):
        return True
    # It may only add words, or correct those of an earlier correction that waits with it.
    old, new = (_words(correction.path, each) for each in (draft.base, draft.context()))
    words = correction.replacement.removesuffix("…")
    return new.count(words) > old.count(words) if words else new.count(correction.quote) < old.count(correction.quote)


def _still_stands(correction: Correction, context: Context) -> bool:
    return digests_in(correction.path, context).issuperset(correction.sentences)


def _words(path: str, context: Context) -> str:
    return " ".join(plain(section.text) for section in sections_in(path, context))
