"""The Markdown files that no tool loads, but that agents are sent to read. They are checked as prose."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.formats.instructions.layout import MARKDOWN, NAME, folders_above, locate, package_folder
from haive_lint.formats.instructions.left_out import is_another_project_s, left_out
from haive_lint.formats.instructions.places import SENT_BY_TOOLS, SITES
from haive_lint.formats.instructions.records import may_be_a_record
from haive_lint.model.note import LINKED, Document, Note
from haive_lint.model.patterns import Pattern, is_glob, joined, last_name
from haive_lint.model.reference import Reference
from haive_lint.model.store import A_RECORD
from haive_lint.repo.snapshot import Snapshot
from haive_lint.syntax.links import file_of

MOST_PAGES = 40
"""A file that leads to more pages than this is an index to look things up in, and no list of what to read."""
MOST_PAGES_OF_A_FOLDER = 15
"""The same for a folder that is read by convention, or whose own instructions list its pages. It is a manual."""

_LONGEST_PAGE = 100_000
_TOO_LONG = f"it has over {_LONGEST_PAGE:,} characters, so an agent would only search it; `include` has it checked"
_SENDERS = ("instructions", "import", "rule", "skill", "command", "subagent")


class Pointer(NamedTuple):
    path: str
    sender: str
    """The path of an instruction file, or a name for the tool or the convention that has agents read that place."""
    base: str
    """The folder that its paths and commands start from: the sender's, or that of the package that it lies in."""
    why_unread: str


def with_linked_files(
    documents: dict[str, Document], snapshot: Snapshot, read: Callable[[str], Document | None]
) -> dict[str, Document]:
    documents = dict(documents)
    followed = (each for each in pointers(documents.values(), snapshot) if not each.why_unread)
    # A file speaks for the deepest folder from which agents are sent to it.
    for path, pointer in {each.path: each for each in sorted(followed, key=lambda each: len(each.base))}.items():
        if (document := read(path)) is None:
            continue
        note = document.notes[0]
        is_too_long = len(note.body) > _LONGEST_PAGE
        if (note.readable and not is_too_long) or pointer.sender not in documents:
            note = replace(note, kind=LINKED, base=pointer.base, always_loaded=False, load_globs=(), imports=())
            documents[path] = replace(document, notes=(note,))
        else:
            sender = documents[pointer.sender].notes[0]
            reason = _TOO_LONG if is_too_long else note.faults[0].problem.message
            unchecked = {**sender.extra.get("unchecked", {}), path: reason}
            sender = replace(sender, extra=sender.extra | {"unchecked": unchecked})
            documents[sender.path] = replace(documents[sender.path], notes=(sender,))
    return documents


def pointers(documents: Iterable[Document], snapshot: Snapshot) -> Iterator[Pointer]:
    """Yield each file that agents are sent to and that is no note in its own right, once for each sender."""
    notes = [document.notes[0] for document in documents if document.notes[0].kind != LINKED]
    taken = {snapshot.resolve(note.path) for note in notes} | snapshot.listing.ignored
    for glob, sender in SENT_BY_TOOLS.items():
        found = {path: True for path in _real_files(glob, snapshot) if path not in taken}
        yield from _judged(found, sender, "", snapshot, MOST_PAGES_OF_A_FOLDER)
    for note in filter(_is_a_sender, notes):
        inside: dict[str, bool] = {}
        outside: dict[str, bool] = {}
        for reference in note.references:
            for path in (each for each in _files_meant(reference, note, snapshot) if each not in taken):
                found = inside if note.base and path.startswith(note.base) else outside
                found[path] = found.get(path, True) and is_glob(_written(reference))
        yield from _judged(inside, note.path, note.base, snapshot, MOST_PAGES_OF_A_FOLDER)
        yield from _judged(outside, note.path, "", snapshot, MOST_PAGES)


def _is_a_sender(note: Note) -> bool:
    """A plugin, and a skill that no tool loads here, speak of the files of whichever project installs them."""
    is_in_use = bool(note.tools) or note.kind == "import"
    is_this_project_s = note.plugin_folder is None and not note.historical and not is_another_project_s(note.base)
    return note.format == NAME and note.kind in _SENDERS and is_in_use and is_this_project_s


def _written(reference: Reference) -> str:
    return file_of(reference.value) if reference.form == "link" else reference.value.text


def _files_meant(reference: Reference, note: Note, snapshot: Snapshot) -> list[str]:
    """Return the real paths of the Markdown files that a reference names."""
    # A drawing of the folders, and the globs for which a rule loads, send nobody anywhere.
    if reference.kind != "path" or reference.form in ("entry", "load-glob", "argument"):
        return []
    written = _written(reference)
    # With no folder in front, as in `*.md`, a glob is a type of file.
    if not written.lower().endswith(MARKDOWN) or (is_glob(written) and not Pattern(written).folder.strip("./")):
        return []
    own = posixpath.dirname(snapshot.resolve(note.path) or note.path)
    is_from_own = not written.startswith("/") and (reference.form in ("link", "import") or note.skill_folder)
    for start in (own, note.base, "") if is_from_own else (note.base, own, ""):
        if found := _real_files(joined(posixpath.join(start, reference.folder), written), snapshot):
            return found
    return []


def _real_files(pattern: str, snapshot: Snapshot) -> list[str]:
    paths = snapshot.matching(pattern, extended=True) if is_glob(pattern) else (pattern,)
    return [real for path in paths if (real := snapshot.resolve(path)) and real in snapshot.files]


def _judged(found: dict[str, bool], sender: str, base: str, snapshot: Snapshot, most: int) -> Iterator[Pointer]:
    """`found` has the files of one sender, each with whether only a glob names it."""
    reasons = {path: _why_unread(path, is_by_glob, snapshot) for path, is_by_glob in found.items()}
    # A glob that takes in too much does not cost the files that are named one by one their check.
    counts = Counter(found[path] for path, reason in reasons.items() if not reason)
    for path, reason in reasons.items():
        too_many = f"{sender} leads to more than {most} such pages" if counts[found[path]] > most else ""
        yield Pointer(path, sender, max(base, package_folder(path, snapshot.files), key=len), reason or too_many)


def _why_unread(path: str, is_by_glob: bool, snapshot: Snapshot) -> str:
    if not path.lower().endswith(MARKDOWN):
        return "a symlink to it is named, but it is not Markdown"
    if locate(path, snapshot.files)[0].kind != "document":
        return left_out([path], snapshot).get(path, "excluded by the config")
    if may_be_a_record(path):
        return A_RECORD
    if is_another_project_s(path) or "template" in last_name(path).lower():
        return "a template, a test's input, or vendored"
    if is_by_glob and (config := _site_of(path, snapshot)):
        return f"a page of the site that {config} builds, and no instruction file names it by itself"
    return ""


def _site_of(path: str, snapshot: Snapshot) -> str | None:
    """Return the config of the docs site that a file is a page of. A site is never the whole repository."""
    for folder in folders_above(path):
        for config, pages in SITES.items():
            if folder + config in snapshot.files and folder + pages and path.startswith(folder + pages):
                return folder + config
    return None
