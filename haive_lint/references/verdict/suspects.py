"""Which references of an edited note the edit itself writes. The others are no more false than they were."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from haive_lint.model.reference import Reference
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim
from haive_lint.references.verdict.doubts import doubts_from_text
from haive_lint.repo.snapshot import Snapshot
from haive_lint.syntax.decoding import decode
from haive_lint.syntax.markdown import scan_markdown
from haive_lint.syntax.sentences import sentence_around


def written_since(base: Snapshot, false: Sequence[Claim[Any]], context: Context) -> set[str]:
    """Return the words of those of one file's false claims that the file did not make in the same way at a base."""
    if not false:
        return set()
    words, note = {each.value.text for each in false}, false[0].note
    try:
        old_text = decode(base.read(note.path))
    except OSError:
        return words
    old = context.parse_like(note, note.path, old_text)
    # Taking an ignore comment away uncovers a finding.
    if old is None or old.suppressions or old.notes[0].stale or not old.notes[0].readable or old.notes[0].retired:
        return words
    body_start = context.store.documents[note.path].notes[0].body_start
    before = [each for old_note in old.notes for each in old_note.references if each.value.text in words]
    now = _as_made((each.reference for each in false), context.text(note.path), body_start)
    return {made[0] for made in Counter(now) - Counter(_as_made(before, old_text, old.notes[0].body_start))}


def _as_made(references: Iterable[Reference], text: str, body_start: int) -> Iterator[tuple[Any, ...]]:
    """Yield, for each reference, all that its verdict takes from the note."""
    for each in references:
        span = each.value.span
        if span.start < body_start:
            # The values of a header bear on each other, as an anchor's paths do on its symbols.
            yield each.value.text, text[:body_start]
        else:
            has_doubts = any(doubts_from_text(each, scan_markdown(text, body_start)))
            yield (
                each.value.text,
                each.kind,
                each.form,
                each.folder,
                each.details,
                has_doubts,
                *sentence_around(text, span),
            )
