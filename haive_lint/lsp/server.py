"""Which files the editor has open, and when they are checked. It all runs on the event loop, in turn."""

import asyncio
import os
import time
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from haive_lint.engine.findings import as_findings
from haive_lint.errors import UsageError
from haive_lint.lsp.diagnostics import SOURCE, as_diagnostic, completed, verdict_on
from haive_lint.lsp.folder import Folder
from haive_lint.model.finding import Finding
from haive_lint.output.phrases import skipped_lines
from haive_lint.version import __version__
from haive_lint.workspace.project import Project
from haive_lint.workspace.root import find_root
from haive_lint.workspace.workspace import Workspace

T = TypeVar("T")

_SECONDS_TO_CATCH_UP = 0.005
"""Enough to read the keystrokes that came during the last check, so that they are checked as one."""
_SECONDS_OF_PAUSE = 0.4
"""After this long without a keystroke, the disk is looked at and all the open notes are checked in full."""
_SECONDS_BETWEEN_LOOKS = 1.0
_MOST_SHARE_OF_TIME_LOOKING = 0.05
_A_BUG = "this is a bug; please report it with these lines:"


class Server(LanguageServer):
    def __init__(self, open_workspace: Callable[[Path], Workspace], root: Path | None, now: datetime | None) -> None:
        """Without a `root`, each file belongs to the nearest project above it."""
        super().__init__(SOURCE, __version__, types.TextDocumentSyncKind.Full)
        self._open_workspace = open_workspace
        self._root = root
        self._now = now
        self._folders: dict[Path, Folder] = {}
        self._places: dict[str, tuple[Folder, str]] = {}
        """Each open file's folder and path, by its URI."""
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._last_error = ""
        self._logged: set[str] = set()

    def open(self, uri: str) -> None:
        file = Path(to_fs_path(uri) or "").resolve()
        if not uri.startswith("file:") or ".git" in file.parts or (root := self._root_of(file)) is None:
            return
        with self._reporting_errors():
            if root not in self._folders:
                self._folders[root] = Folder(self._open_workspace(root), self.workspace.position_codec, self._now)
            folder, path = self._places[uri] = self._folders[root], file.relative_to(root).as_posix()
            document = self.workspace.get_text_document(uri)
            # Opening a file under a second name does not undo the unsaved edits under its first.
            folder.put(path, folder.documents.get(path, document))
            folder.look_at_disk()
            with folder.reading_from(path, document):
                self._check(folder, [path])
            folder.workspace.save()
        self.settle_soon()

    def change(self, uri: str) -> None:
        if uri in self._places:
            folder, path = self._places[uri]
            folder.put(path, self.workspace.get_text_document(uri))
            self._later(uri, _SECONDS_TO_CATCH_UP, lambda: self._check_quickly(folder, path))
            self.settle_soon()

    def save(self, uri: str) -> None:
        if uri in self._places:
            self._places[uri][0].needs_check = True
            self.settle_soon()

    def close(self, uri: str) -> None:
        if uri in self._places:
            folder, path = self._places.pop(uri)
            others = [each for each, place in self._places.items() if place == (folder, path)]
            if not others:
                folder.close(path)
            elif folder.documents[path].uri == uri:
                folder.put(path, self.workspace.get_text_document(others[0]))
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self.settle_soon()

    def settle_soon(self) -> None:
        self._later("settle", _SECONDS_OF_PAUSE, self._settle)

    def answer(self, uri: str, reply: Callable[[str, Folder, Project], T]) -> T | None:
        """What is asked for, by the disk as it is now. None for a file that is in no project."""
        if uri in self._places:
            folder, path = self._places[uri]
            with self._reporting_errors():
                folder.look_at_disk()
                with folder.reading_from(path, self.workspace.get_text_document(uri)), folder.request() as project:
                    return reply(path, folder, project)
        return None

    def save_caches(self) -> None:
        for folder in self._folders.values():
            folder.workspace.save()

    def _root_of(self, file: Path) -> Path | None:
        """A file outside any repository counts only in a folder that the editor has opened."""
        if self._root:
            return self._root if file.is_relative_to(self._root) else None
        nearest = find_root(file.parent)
        if (nearest / ".ai").is_dir() or os.path.lexists(nearest / ".git"):
            return nearest
        opened = (
            Path(to_fs_path(uri) or "").resolve() for uri in (*self.workspace.folders, self.workspace.root_uri) if uri
        )
        return next((folder for folder in opened if file.is_relative_to(folder)), None)

    def _settle(self) -> None:
        """Not every editor can watch files for a server, so the disk is looked at again and again."""
        looking = 0.0
        for folder in self._folders.values():
            with self._reporting_errors():
                if folder.findings or folder.needs_check or self._last_error:
                    started = time.monotonic()
                    folder.look_at_disk()
                    looking += time.monotonic() - started
                if folder.needs_check:
                    folder.needs_check = False
                    self._check_second_buffers(folder)
                    self._check(folder, folder.documents)
        self._later("settle", max(_SECONDS_BETWEEN_LOOKS, looking / _MOST_SHARE_OF_TIME_LOOKING), self._settle)

    def _check_second_buffers(self, folder: Folder) -> None:
        """A file that is open under two names has two texts, and each gets its own diagnostics."""
        for uri, (its_folder, path) in self._places.items():
            if its_folder is folder and folder.documents[path].uri != uri:
                with folder.reading_from(path, self.workspace.get_text_document(uri)):
                    self._check(folder, [path])

    def _check_quickly(self, folder: Folder, path: str) -> None:
        if path not in folder.findings:
            return
        with folder.request() as project:
            verdict = verdict_on([path], project, project.context(), is_quick=True)
            findings = completed(as_findings(verdict.hits, verdict.context), folder.findings[path])
            self._publish(folder, path, findings)
        # The time that this took was no pause of the user's.
        self.settle_soon()

    def _check(self, folder: Folder, paths: Collection[str]) -> None:
        with folder.request() as project:
            context = project.context()
            verdict = verdict_on(paths, project, context)
            findings = as_findings(verdict.hits, context)
        self._last_error = ""
        for path in paths:
            if path in context.store.documents:
                folder.findings[path] = [each for each in findings if each.path == path]
                self._publish(folder, path, folder.findings[path])
            elif folder.findings.pop(path, None):
                self._publish(folder, path, [])
        folder.drop_saved_code()
        for remark in (*context.history.remarks, *project.remarks, *skipped_lines(verdict.skipped), *project.bugs):
            if remark not in self._logged:
                self._logged.add(remark)
                self.window_log_message(types.LogMessageParams(types.MessageType.Info, remark))

    def _publish(self, folder: Folder, path: str, findings: list[Finding]) -> None:
        document = folder.documents[path]
        positions = folder.positions_in(document.source)
        diagnostics = [as_diagnostic(each, positions) for each in findings]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        )

    def _later(self, name: str, seconds: float, work: Callable[[], None]) -> None:
        """It takes the place of any work of that name that is still waiting."""

        def run() -> None:
            with self._reporting_errors():
                work()

        if name in self._timers:
            self._timers[name].cancel()
        self._timers[name] = asyncio.get_running_loop().call_later(seconds, run)

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        """A bad config fails every keystroke alike, and the user is told once."""
        try:
            yield
        except Exception as error:
            message = str(error) if isinstance(error, UsageError) else f"{_A_BUG}\n{traceback.format_exc()}"
            if message != self._last_error:
                self._last_error = message
                self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"{SOURCE}: {message}"))
