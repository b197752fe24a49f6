"""One project that the editor has files of: its workspace, its open files and what was last seen on disk."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime

from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec, TextDocument

from haive_lint.lsp.positions import Positions
from haive_lint.model.finding import Finding
from haive_lint.model.text import BOM
from haive_lint.repo.stamps import stamp_of
from haive_lint.workspace.project import Project, request_to
from haive_lint.workspace.workspace import Workspace


class Folder:
    def __init__(self, workspace: Workspace, codec: PositionCodec, now: datetime | None) -> None:
        self.workspace = workspace
        self.documents: dict[str, TextDocument] = {}
        """The open files, by their real paths from the root. Of two buffers for one file, the last one edited."""
        self.findings: dict[str, list[Finding]] = {}
        """For those of them that hold notes, as of their last full check."""
        self.needs_check = False
        """Whether anything has changed since all the open files were last checked."""
        self._codec = codec
        self._now = now
        self._on_disk = workspace.on_disk()
        self._stamp = stamp_of(self._on_disk)

    def put(self, path: str, document: TextDocument) -> None:
        self._use(path, document)
        self.needs_check = True

    @contextmanager
    def reading_from(self, path: str, document: TextDocument) -> Iterator[None]:
        """Take a file's text from one buffer for a while. A file that is open through a symlink too has several."""
        usual = self.documents[path]
        if usual is document:
            yield
            return
        self._use(path, document)
        try:
            yield
        finally:
            self._use(path, usual)

    def close(self, path: str) -> None:
        self.documents.pop(path, None)
        self.workspace.buffers.pop(path, None)
        self.findings.pop(path, None)
        self.needs_check = True

    def look_at_disk(self) -> None:
        has_another_repository = self.workspace.look_for_repository()
        on_disk = self.workspace.on_disk()
        if (stamp := stamp_of(on_disk)) != self._stamp or has_another_repository:
            self._on_disk, self._stamp, self.needs_check = on_disk, stamp, True

    def drop_saved_code(self) -> None:
        """For code with no unsaved edit the disk counts, or a file that moved would live on in its buffer."""
        for path in self.workspace.buffers.keys() - self.findings.keys():
            with suppress(OSError):
                if self._on_disk.read(path).removeprefix(BOM.encode()) == self.workspace.buffers[path]:
                    del self.workspace.buffers[path]

    def request(self) -> AbstractContextManager[Project]:
        """It sees the disk as it last was, so that a keystroke need not list and read every file again."""
        return request_to(self.workspace, self._now, self._on_disk)

    def real_path(self, path: str) -> str:
        return self._on_disk.resolve(path) or path

    def uri(self, path: str) -> str:
        """An open file's is as the editor spelt it."""
        return (
            self.documents[path].uri if path in self.documents else str(from_fs_path(str(self.workspace.root / path)))
        )

    def positions_in(self, text: str) -> Positions:
        return Positions(text, self._codec)

    def _use(self, path: str, document: TextDocument) -> None:
        self.documents[path] = document
        self.workspace.buffers[path] = document.source.encode(errors="replace")
