"""Following `@path` imports as their tools do, and the files that a config adds to the instructions."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from haive_lint.formats.instructions.layout import MARKDOWN, NAME, outline
from haive_lint.formats.instructions.left_out import left_out
from haive_lint.formats.instructions.tools import TOOLS
from haive_lint.model.note import Document, Note
from haive_lint.model.store import A_RECORD
from haive_lint.repo.snapshot import Snapshot


def with_imports(
    documents: dict[str, Document], snapshot: Snapshot, read: Callable[[str], Document | None]
) -> dict[str, Document]:
    importing = _Importing(documents, snapshot, read)
    for config in [document.notes[0] for document in documents.values() if "adds" in document.notes[0].extra]:
        importing.add_files_of(config)
    for note in [each for each in importing.notes.values() if each.kind == "instructions"]:
        importing.follow_from(note)
    return importing.documents()


def target_of(written: str, path: str, snapshot: Snapshot) -> str | None:
    """The file that an import in `path` loads. It starts from that file's own folder, and from nowhere else."""
    for importer in (path, snapshot.resolve(path) or path):
        target = snapshot.resolve(posixpath.join(posixpath.dirname(importer), written))
        if target in snapshot.files:
            return target
    return None


def _why_unchecked(path: str, snapshot: Snapshot) -> str:
    # Nothing in a name such as `requirements.txt` or `rules.txt` shows which of them is prose.
    if not path.lower().endswith(MARKDOWN):
        return "an agent loads it, but it is not Markdown"
    return A_RECORD if outline(path, snapshot.files).historical else left_out([path], snapshot).get(path, "")


class _Importing:
    def __init__(self, documents: dict[str, Document], snapshot: Snapshot, read: Callable[[str], Document | None]):
        self._documents = dict(documents)
        self._snapshot = snapshot
        self._read = read
        self._expanded: set[str] = set()
        self._unchecked: dict[str, dict[str, str]] = defaultdict(dict)
        """By the path of a note or a config: the files that it loads and that are not read, with reasons."""
        notes = (document.notes[0] for document in documents.values())
        self.notes = {snapshot.resolve(note.path) or note.path: note for note in notes if note.format == NAME}
        """By their real paths."""

    def add_files_of(self, config: Note) -> None:
        for path in (path for pattern in config.extra["adds"] for path in self._snapshot.files_named(pattern)):
            if note := self._note(path, config):
                is_on_top = not config.base and (note.kind == "import" or not note.base)
                tools = tuple(dict.fromkeys((*note.tools, *config.tools)))
                kind = "instructions" if note.kind == "import" else note.kind
                self.notes[path] = replace(note, kind=kind, tools=tools, always_loaded=is_on_top)

    def follow_from(self, root: Note) -> None:
        hops = max((TOOLS[tool].import_hops for tool in root.tools), default=0)
        real = self._snapshot.resolve(root.path) or root.path
        reached, latest = {real: None}, [real]
        for _ in range(hops):
            latest = [target for path in latest for target in self._targets(path, root) if target not in reached]
            reached |= dict.fromkeys(latest)
        if hops:
            self._expanded.update(reached)
            self.notes[real] = replace(self.notes[real], imported=tuple(reached)[1:])

    def documents(self) -> dict[str, Document]:
        for real, note in self.notes.items():
            # To a tool that follows no imports, `@path` is only a mention.
            kept = replace(note, imports=()) if note.imports and real not in self._expanded else note
            self._documents[note.path] = replace(self._documents[note.path], notes=(kept,))
        for path, reasons in self._unchecked.items():
            note = self._documents[path].notes[0]
            marked = replace(note, extra={**note.extra, "unchecked": reasons})
            self._documents[path] = replace(self._documents[path], notes=(marked,))
        return self._documents

    def _targets(self, path: str, root: Note) -> Iterator[str]:
        note = self.notes.get(path)
        for value in note.imports if note else ():
            if note and (target := target_of(value.text, note.path, self._snapshot)):
                if (imported := self._note(target, root)) and imported.kind == "import" and root.always_loaded:
                    self.notes[target] = replace(imported, always_loaded=True)
                yield target

    def _note(self, path: str, importer: Note) -> Note | None:
        """The note at a real path. One with no place of its own speaks for the same folder as its importer."""
        if path not in self.notes and path not in self._documents:
            if reason := _why_unchecked(path, self._snapshot):
                self._unchecked[importer.path][path] = reason
            elif document := self._read(path):
                self._documents[path], self.notes[path] = document, document.notes[0]
        note = self.notes.get(path)
        if note and note.kind == "document":
            self.notes[path] = replace(
                note, kind="import", base=importer.base if path.startswith(importer.base) else ""
            )
        return self.notes.get(path)
