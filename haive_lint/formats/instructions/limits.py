"""The text that a tool cuts off."""

from collections.abc import Iterator

from haive_lint.formats.instructions.demands import CODEX_CHAIN_BYTES, DEMANDS, MEMORY_INDEX_BYTES, MEMORY_INDEX_LINES
from haive_lint.formats.instructions.layout import folders_above
from haive_lint.formats.instructions.settings import as_text, header_settings
from haive_lint.formats.instructions.sources import resting_on
from haive_lint.formats.instructions.tools import TOOLS
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.model.regexes import regex
from haive_lint.model.store import Store
from haive_lint.model.text import BOM, Lines, Span
from haive_lint.model.wording import counted
from haive_lint.repo.snapshot import Snapshot
from haive_lint.syntax.markdown import scan_markdown, within

_ADVICE = "shorten it, or move details to files that load when they are needed"
_LINE = regex(r"[^\n]*+\n?")


def limit_problems(note: Note, text: str, snapshot: Snapshot, store: Store) -> Iterator[Problem]:
    if note.kind == "instructions" and "codex" in note.tools and note.path.endswith(TOOLS["codex"].first_of):
        yield from _past_codex_s_chain(note, text, snapshot, store)
    if note.kind == "agent-memory" and note.path.endswith("/MEMORY.md"):
        reason = f"Claude Code loads only the first {MEMORY_INDEX_LINES} lines or 25 KB"
        yield from _cut(text, _end_of_memory_index(note, text), reason)
    for tool in note.tools:
        demands, label = DEMANDS.get((tool, note.kind)), TOOLS[tool].label
        if demands and demands.longest_body:
            end = note.body_start + _offset_after(text[note.body_start :], demands.longest_body)
            reason = f"{label} allows a {note.kind} {demands.longest_body:,} characters"
            yield from (resting_on(demands.source, each) for each in _cut(text, end, reason))
        if demands and demands.longest_description:
            limit = _setting("skillListingMaxDescChars", ".claude/settings.json", note, store)
            cut = _past_the_listing(note, text, label, limit or demands.longest_description)
            yield from (resting_on(demands.source, each) for each in cut)


def _setting(key: str, config: str, note: Note, store: Store) -> int | None:
    """Return a limit from the nearest config that sets it."""
    documents = (store.documents.get(folder + config) for folder in (note.base, *folders_above(note.base)))
    return next((each.notes[0].extra[key] for each in documents if each and key in each.notes[0].extra), None)


def _past_the_listing(note: Note, text: str, label: str, limit: int) -> Iterator[Problem]:
    settings = header_settings(text)[0] if note.body_start > limit else {}
    listed = [settings[key] for key in ("description", "when_to_use") if key in settings]
    if listed and (length := sum(len(as_text(each)) for each in listed)) > limit:
        message = f"{label} cuts this description at {limit:,} characters"
        yield Problem(listed[0].span, "description length", message, f"it has {length:,}, with any `when_to_use`")


def _end_of_memory_index(note: Note, text: str) -> int:
    """The header, and comments on lines of their own, are taken out before the lines are counted."""
    comments = scan_markdown(text, note.body_start).comments if "<!--" in text else []
    start = note.body_start or int(text.startswith(BOM))
    lines = (line for line in _LINE.finditer(text, start) if not within(comments, line.start()))
    room = MEMORY_INDEX_BYTES
    for count, line in enumerate(lines):
        kept = 0 if count == MEMORY_INDEX_LINES else _offset_after(line[0], room, "utf-8")
        if kept < len(line[0]):
            return line.start() + kept
        room -= len(line[0].replace("\r\n", "\n").encode())
    return len(text)


def _past_codex_s_chain(note: Note, text: str, snapshot: Snapshot, store: Store) -> Iterator[Problem]:
    given = _setting("project_doc_max_bytes", ".codex/config.toml", note, store)
    limit = CODEX_CHAIN_BYTES if given is None else given
    above = [path for folder in folders_above(note.base) if (path := _read_by_codex(folder, snapshot))]
    room = limit - sum(len(snapshot.read(path, limit + 1).replace(b"\r\n", b"\n")) for path in above)
    # If the files above leave no room, the finding is theirs.
    if room >= 0:
        shared = f"it comes after {' and '.join(reversed(above))}; " if above else ""
        reason = f"Codex reads {limit / 1024:.4g} KiB of instructions in all"
        advice = f"{shared}{_ADVICE}, or raise `project_doc_max_bytes` in .codex/config.toml"
        yield from _cut(text, _offset_after(text, room, "utf-8"), reason, advice)


def _read_by_codex(folder: str, snapshot: Snapshot) -> str | None:
    return next((folder + name for name in TOOLS["codex"].first_of if snapshot.kind(folder + name) == "file"), None)


def _offset_after(text: str, size: int, encoding: str = "") -> int:
    """Where a text ends if it is cut to so many characters, or bytes of an encoding. A CRLF counts as one."""
    plain = text.replace("\r\n", "\n")
    kept = plain.encode(encoding)[:size].decode(encoding, errors="ignore") if encoding else plain[:size]
    if len(kept) == len(plain):
        return len(text)
    last = Lines(kept).position(len(kept))
    return Lines(text).start(last.line) + last.column - 1


def _cut(text: str, end: int, reason: str, advice: str = _ADVICE) -> Iterator[Problem]:
    if rest := text[end:].strip():
        lines = Lines(text)
        start = text.index(rest[0], end)
        span = Span(start, lines.span(lines.position(start).line).end)
        lost = f"that leaves out the {counted(len(rest.splitlines()), 'line')} from here on"
        yield Problem(span, "length", reason, f"{lost}; {advice}")
