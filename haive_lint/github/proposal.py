"""The text of the nightly pull request, and the record of its review that is hidden in that text."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from haive_lint.engine.privacy import is_withheld
from haive_lint.formats.evidence.entries import FILE
from haive_lint.github.job import Job
from haive_lint.github.posts import BODY_BYTES
from haive_lint.model.finding import Finding
from haive_lint.model.wording import counted, shortened
from haive_lint.output.escaping import markdown_code
from haive_lint.output.markdown import brief_prose, bullets, file_link
from haive_lint.review.outcome import Correction

_MOST_CORRECTIONS = 60
_FULLEST_RECORD = 16_000
_LONGEST_WORDS = 400
_MOST_LINKS = 3
_ROOM_FOR_FIXES = 5000


class Proposed(Struct, frozen=True):
    correction: Correction
    commit: str
    """The commit whose lines the correction's places name."""


class Record(Struct, frozen=True):
    """What a reader did for one pull request. It outlasts the branch, so a later night can learn from a closed one."""

    corrections: tuple[Proposed, ...] = ()
    passages: tuple[str, ...] = ()
    """The ids of those that were answered."""

    def extended(self, corrections: Sequence[Correction], commit: str, passages: Sequence[str]) -> "Record":
        new = (Proposed(_abridged(each), commit) for each in corrections)
        return Record((*self.corrections, *new), tuple(dict.fromkeys((*self.passages, *passages))))

    @property
    def is_full(self) -> bool:
        """More would be too much for a person to approve, or for GitHub to store."""
        return len(self.corrections) >= _MOST_CORRECTIONS or len(as_comment(self)) > _FULLEST_RECORD


def record_in(text: str | None) -> Record:
    """A record that someone has edited or deleted counts as empty."""
    found = re.search(r"(?m)^<!-- review (\S+) -->", text or "")
    try:
        return json.decode(zlib.decompress(b64decode(found[1])), type=Record) if found else Record()
    except (ValueError, zlib.error):
        return Record()


def body_of(fixed: Sequence[Finding], record: Record | None, prefix: str, head: str, job: Job) -> str:
    """`record` is None if the pull request holds no review."""
    closing = "Each run writes this branch anew, until someone else commits to it.\n"
    closing += f"\n{as_comment(record)}\n" if record else ""
    room = BODY_BYTES - len(closing)
    review = _review(record, prefix, job, room - _ROOM_FOR_FIXES) if record else ""
    fixes = _fixes(fixed, prefix, job.files_url(head), room - len(review.encode())) if fixed else ""
    return "\n".join(filter(None, (review, fixes, closing)))


def as_comment(record: Record) -> str:
    return f"<!-- review {b64encode(zlib.compress(json.encode(record))).decode()} -->"


def _abridged(correction: Correction) -> Correction:
    old, new = (shortened(each, _LONGEST_WORDS) for each in (correction.quote, correction.replacement))
    return replace(correction, quote=old, replacement=new, evidence=correction.evidence[:_MOST_LINKS])


def _review(record: Record, prefix: str, job: Job, room: int) -> str:
    opening = (
        f"## Review\n\nA model read {counted(len(record.passages), 'passage')} and made "
        f"{counted(len(record.corrections), 'correction')}. Its searches are in `{FILE}`, "
        "and haive-lint watches them once this is merged.\n\n"
    )
    advice = (
        "\nTo turn a correction down, undo it on this branch before you merge. To turn them all down, close this. "
        "Either way, it is not proposed again.\n"
    )
    items = ["\n  - ".join(_shown(each, prefix, job)) for each in record.corrections]
    return opening + bullets(items, room - len(opening + advice)) + advice if items else opening


def _shown(proposed: Proposed, prefix: str, job: Job) -> Iterator[str]:
    correction, files_url = proposed.correction, job.files_url(proposed.commit)
    yield file_link(prefix + correction.path, files_url, correction.line)
    yield f"Was: {markdown_code(correction.quote)}"
    yield f"Now: {markdown_code(correction.replacement)}" if correction.replacement else "Now deleted."
    links = (file_link(prefix + each.path, files_url, each.line) for each in correction.evidence)
    yield f"See {', '.join(links)}" if correction.evidence else "The evidence is a search that finds nothing."


def _fixes(fixed: Sequence[Finding], prefix: str, files_url: str, room: int) -> str:
    opening = f"## Safe fixes\n\n`haive-lint check --fix` made {counted(len(fixed), 'safe fix', 'safe fixes')}.\n\n"
    lines = [_line(finding, prefix, files_url) for finding in fixed if not is_withheld(finding)]
    return opening + bullets(lines, room - len(opening))


def _line(finding: Finding, prefix: str, files_url: str) -> str:
    evidence = [suggestion.evidence for suggestion in finding.suggestions[:1]]
    words = (finding.message, *(evidence or [finding.fix.title if finding.fix else ""]))
    return f"{file_link(prefix + finding.path, files_url, finding.line)}: {'; '.join(map(brief_prose, words))}"
