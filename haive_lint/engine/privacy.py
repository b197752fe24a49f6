"""The one boundary that private blocks, personal notes and the text of agents' configs do not pass.

Whatever is made from notes, such as a briefing, a report or a diagram, starts from `public_store`. Whatever is made
from findings, and may leave the machine, starts from `publishable`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple, replace

from haive_lint.engine.diffs import unified_diff
from haive_lint.engine.evaluation import Hit
from haive_lint.model.finding import Finding, Result, Skipped
from haive_lint.model.note import Note
from haive_lint.model.regexes import regex
from haive_lint.model.store import Store
from haive_lint.model.text import Lines, Span, text_outside
from haive_lint.references.context import Context
from haive_lint.repo.writing import FileChange
from haive_lint.syntax.decoding import decode, legible
from haive_lint.syntax.private import has_private, masked, public

T = TypeVar("T")

# Alone in a code span, the tag is only being talked about.
_OPENING_TAG = regex(r"(?i)<private(?:\s[^<>]*+)?>(?!`)")
_WITHHELD_HELP = "it is withheld from reports; run `haive-lint check` on your own machine to see it"
_TRACKED_HELP = "run `haive-lint check --select personal-committed` to see which, and untrack it with `git rm --cached`"


def public_store(store: Store, *, personal: bool = False) -> Store:
    """The notes without private text. `personal` keeps the personal ones, for a reader who asks for their own."""
    return store.mapped(_public_note, keep=lambda note: personal or not note.personal)


def stays_local(note: Note, context: Context) -> bool:
    """Whether a note is personal, or is read though git ignores it. No report or baseline holds such a note."""
    return note.personal or note.path in context.snapshot.listing.ignored


def publishable(result: Result) -> Result:
    """The result without anything from a personal note or a private block, and with the same verdict."""
    files = tuple(path for path in result.files if path not in result.personal_files)
    return replace(
        result,
        findings=tuple(_public(result.findings, result, frozenset(files))),
        fixed=tuple(_public(result.fixed, result, frozenset(files))),
        skipped=tuple(skip for skip in result.skipped if not skip.private),
        files=files,
        personal_files=frozenset(),
        diff="",
    )


def publishable_by_note(result: Result) -> dict[tuple[str, str], list[Finding]]:
    """By path and id. An error that is withheld has a stand-in, or a note that can't be read would pass for sound."""
    by_note = defaultdict(list)
    for number, finding in enumerate(result.findings):
        if not is_withheld(finding):
            by_note[finding.path, public(finding.note_id)].append(finding)
        elif finding.severity == "error":
            by_note[finding.path, public(finding.note_id)].append(_stand_in(finding, number, personal=False))
    return by_note


def masked_text(path: str, context: Context) -> str:
    """A file's text for an excerpt."""
    document = context.store.documents.get(path)
    return masked(context.text(path), document.private if document else ())


def public_text(path: str, span: Span, context: Context, also_without: Sequence[Span] = ()) -> str:
    """A part of a file, less its private blocks. They may begin before it, or end after it."""
    return text_outside(context.text(path), span, (*context.store.documents[path].private, *also_without))


def without_private_blocks(path: str, content: bytes, context: Context) -> bytes:
    """Return any file as a reader may have it. A Markdown file that is not checked may hold private blocks too."""
    document = context.store.documents.get(path)
    if not (document or path.lower().endswith((".md", ".mdc", ".mdx"))) or not has_private(legible(content)):
        return content
    if document and document.notes[0].readable:
        return public_text(path, Span(0, len(context.text(path))), context).encode()
    return public(legible(content)).encode()


def is_configuration(path: str, span: Span, context: Context) -> bool:
    """Whether a span touches the part of a file that sets up an agent's hooks and servers."""
    configuration = _configuration(path, context.text(path), context) if path in context.store.documents else None
    return configuration is not None and configuration.overlaps(span)


def shows_configuration(change: FileChange, context: Context) -> bool:
    """Whether a file's diff would hold a line of its configuration. Masking that would break the patch."""
    diff = unified_diff([change], "")
    # The file on disk may differ from the staged one that was read, and may be legible only after its fix.
    texts = map(decode, (change.before or b"", change.after))
    parts = (span.of(text) for text in texts if (span := _configuration(change.path, text, context)))
    return any(line in diff for part in parts for line in part.splitlines() if line.strip())


def may_be_shown(change: FileChange, context: Context) -> bool:
    """Whether a file's diff holds no line with private text, and none of a configuration."""
    diff = unified_diff([change], "")
    if change.path not in context.store.documents or _OPENING_TAG.search(diff) or shows_configuration(change, context):
        return False
    lines = zip(context.text(change.path).split("\n"), masked_text(change.path, context).split("\n"), strict=True)
    return not any(line.strip() and line != starred and line in diff for line, starred in lines)


def without_argument(skip: Skipped, context: Context) -> Skipped:
    """Name a command's unchecked argument by its line. It is not at fault, and may be a key that looks like a path."""
    document = context.store.documents.get(skip.path)
    for each in document.notes[0].mentions if document else ():
        is_argument = each.form == "argument" and each.value.text == skip.subject
        if is_argument and is_configuration(skip.path, each.value.span, context):
            return replace(skip, subject=f"line {Lines(context.text(skip.path)).position(each.value.span.start).line}")
    return skip


def has_private_subject(hit: Hit) -> bool:
    return hit.private or has_private(hit.problem.subject)


def public_message(hit: Hit, message: str) -> str:
    """What a briefing may say of a hit. Nothing, if that points into a private block."""
    return "" if hit.private else public(message)


def is_withheld(finding: Finding) -> bool:
    """A finding can also quote a private block that lies elsewhere, as a loop does with its members."""
    quoted = (word for each in finding.suggestions for word in (each.value, each.evidence))
    words = (finding.subject, finding.message, finding.help, finding.fix.title if finding.fix else "", *quoted)
    return finding.private or any(_OPENING_TAG.search(word) for word in words)


def _configuration(path: str, text: str, context: Context) -> Span | None:
    document = context.store.documents.get(path)
    find = context.formats[document.notes[0].format].configuration if document else None
    return find(path, text) if find else None


def _stand_in(finding: Finding, number: int, personal: bool) -> Finding:
    """Says which rule failed. It is built afresh, so that no field can bring the note along."""
    top_folder, below, _ = finding.path.partition("/")
    line = 1 if personal else finding.line
    if finding.rule == "personal-committed":
        message, help = "git tracks a personal memory", _TRACKED_HELP
    else:
        message, help = f"a {'personal note' if personal else 'private block'} breaks this rule", _WITHHELD_HELP
    return Finding(
        rule=finding.rule,
        severity=finding.severity,
        path=(top_folder if below else ".") if personal else finding.path,
        line=line,
        column=1,
        end_line=line,
        end_column=1,
        subject="",
        message=message,
        help=help,
        fix=None,
        suggestions=(),
        fingerprint=f"{number:032x}",
        note_id="",
        note_key="",
        excerpt="",
        private=False,
    )


def _public(findings: Sequence[Finding], result: Result, files: frozenset[str]) -> Iterator[Finding]:
    withheld = 0
    for finding in findings:
        if not is_withheld(finding):
            # A fix may reach into a personal note, or move a line that holds a private block.
            leaks = any(each.path not in files or "<private" in each.text.lower() for each in finding.replacements)
            yield replace(finding, replacements=()) if leaks else finding
        elif result.fails_on(finding) or finding.rule == "personal-committed":
            withheld += 1
            yield _stand_in(finding, withheld, personal=finding.path not in files)


def _public_note(note: Note) -> Note:
    return _without_private_text(note) if has_private(repr(note)) else note


def _without_private_text(value: T) -> T:
    cleaned: Any = value
    if isinstance(value, str):
        cleaned = public(value)
    elif isinstance(value, tuple | list):
        cleaned = type(value)(map(_without_private_text, value))
    elif isinstance(value, dict):
        cleaned = {_without_private_text(key): _without_private_text(item) for key, item in value.items()}
    elif isinstance(value, Struct):
        cleaned = type(value)(*map(_without_private_text, astuple(value)))
    return cast(T, cleaned)
