"""Following `@path` imports as their tools do, and the files that a config adds to the instructions."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from haive_lint.formats.instructions.layout import MARKDOWN, NAME, outline
from haive_lint.formats.instructions.left_out import left_out
from haive_lint.formats.instructions.tools import TOOLS, tools_in_use
from haive_lint.model.note import Document, Note
from haive_lint.model.store import A_RECORD
from haive_lint.repo.snapshot import Snapshot


def with_imports(
    documents: dict[str, Document], snapshot: Snapshot, read: Callable[[str], Document | None]
) -> dict[str, Document]:
    importing = _Importing(documents, snapshot, read)
    for config in [document.notes[0] for document in documents.values() if "adds" in document.notes[0].extra]:
        importing.add_files_of(config)
    in_use = tools_in_use(document.notes[0] for document in documents.values())
    for note in [each for each in importing.notes.values() if each.kind == "instructions"]:
        # A project needs no file of its own for a tool that falls back on `AGENTS.md`.
        readers = (tool for tool in note.tools if tool in in_use or TOOLS[tool].own_instructions)
        importing.follow_from(note, [tool for tool in readers if TOOLS[tool].import_hops])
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
        self._expanded: dict[str, bool] = {}
        """The files whose imports a tool follows, each with whether it is known where those start from."""
        self._unchecked: dict[str, dict[str, str]] = defaultdict(dict)
        """By the path of a note or a config: the files that it loads and that are not read, with reasons."""
        notes = (document.notes[0] for document in documents.values())
        self.notes = {snapshot.resolve(note.path) or note.path: note for note in notes if note.format == NAME}
        """By their real paths."""

    def add_files_of(self, config: Note) -> None:
        for pattern in config.extra["adds"]:
            for path in self._snapshot.files_named(pattern):
                self._add(path, config, config.base)
        for name in config.extra.get("adds_in_each_folder", ()):
            for path in self._snapshot.under(config.base):
                if path.endswith(f"/{name}") and "/node_modules/" not in f"/{path}":
                    self._add(path, config, path.removesuffix(name))

    def follow_from(self, root: Note, tools: list[str]) -> None:
        if not tools:
            return
        real = self._snapshot.resolve(root.path) or root.path
        reached, latest = {real: None}, [real]
        for _ in range(max(TOOLS[tool].import_hops for tool in tools)):
            latest = [target for path in latest for target in self._targets(path, root) if target not in reached]
            reached |= dict.fromkeys(latest)
        if any(TOOLS[tool].imports_are_known for tool in tools):
            self._expanded |= dict.fromkeys(reached, True)
        self._expanded.setdefault(real, False)
        note = self.notes[real]
        self.notes[real] = replace(note, imported=tuple(reached)[1:], extra=note.extra | {"importing_tools": tools})

    def documents(self) -> dict[str, Document]:
        for real, note in self.notes.items():
            # To a tool that follows no imports, `@path` is only a mention.
            imports = tuple(each for each in note.imports if self._is_followed(each.text, real))
            kept = note if imports == note.imports else replace(note, imports=imports)
            self._documents[note.path] = replace(self._documents[note.path], notes=(kept,))
        for path, reasons in self._unchecked.items():
            note = self._documents[path].notes[0]
            marked = replace(note, extra={**note.extra, "unchecked": reasons})
            self._documents[path] = replace(self._documents[path], notes=(marked,))
        return self._documents

    def _add(self, path: str, config: Note, base: str) -> None:
        if note := self._note(path, config):
            if note.kind == "import":
                note = replace(note, kind="instructions", base=base if path.startswith(base) else "")
            tools = tuple(dict.fromkeys((*note.tools, *config.tools)))
            self.notes[path] = replace(note, tools=tools, always_loaded=not (config.base or note.base))

    def _is_followed(self, written: str, path: str) -> bool:
        """For a tool that might start an import at the root, only one that plainly starts at its own file counts."""
        is_from_its_file = "/" not in path or written.startswith(("./", "../"))
        return path in self._expanded and (self._expanded[path] or is_from_its_file)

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
