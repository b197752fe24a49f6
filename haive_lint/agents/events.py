"""One hook event, as any of the clients sends it."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

import msgspec
from msgspec import Struct

from haive_lint.errors import UsageError
from haive_lint.model.regexes import regex
from haive_lint.model.text import BOM
from haive_lint.syntax.decoding import decode

_PATH_KEYS = ("file_path", "path", "notebook_path")
_PATCHED_FILE = regex(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$", re.MULTILINE)
_SHELL_WORD = regex(r""""([^"\n]++)"|'([^'\n]++)'|([^\s"';|&<>()]++)""")
_MOST_WORDS = 200


class Event(Struct, frozen=True, kw_only=True):
    """The keys are the clients' own. Each client sends some of them."""

    hook_event_name: str
    session_id: str | None = None
    conversation_id: str | None = None
    agent_id: str | None = None
    """Of a subagent, which has a context of its own."""
    cwd: str | None = None
    workspace_roots: tuple[str, ...] = ()
    source: str | None = None
    prompt: str | None = None
    tool_input: Any = None
    stop_hook_active: bool | None = None
    loop_count: int | None = None
    status: str | None = None

    @property
    def conversation(self) -> str:
        return self.conversation_id or self.session_id or ""

    @property
    def folder(self) -> Path:
        return Path(native_path(self.cwd or next(iter(self.workspace_roots), "."))).resolve()

    @property
    def empties_context(self) -> bool:
        return self.source in ("clear", "compact")

    @property
    def task(self) -> str:
        """The user's own words. Gemini CLI puts the text of the start hook before them."""
        return (self.prompt or "").rpartition("</hook_context>")[2].strip()

    def may_go_on(self, last_loop_count: int) -> bool:
        """Not if a hook has just sent the agent back, or if the user or an error stopped it.

        Cursor's count of follow-ups may run through the whole conversation, so only a rise since the last stop tells.
        """
        was_sent_back = self.stop_hook_active or (self.loop_count or 0) > last_loop_count
        return not was_sent_back and self.status in (None, "completed")

    def files(self) -> list[Path]:
        """The files that a tool read or wrote."""
        return [self.folder / native_path(name) for name in dict.fromkeys(self._file_names())]

    def _file_names(self) -> Iterator[str]:
        given = self.tool_input if isinstance(self.tool_input, dict) else {}
        yield from (given[key] for key in _PATH_KEYS if isinstance(given.get(key), str) and given[key])
        if isinstance(command := given.get("command"), str):
            # Codex edits with a patch, and reads through the shell.
            words = ("".join(groups) for groups in _SHELL_WORD.findall(command)[:_MOST_WORDS])
            yield from _PATCHED_FILE.findall(command) or (word for word in words if os.path.isfile(self.folder / word))


def native_path(path: str) -> str:
    """On Windows, Cursor writes a slash before the drive, as in `/c:/Users`."""
    return path[1:] if path.startswith("/") and PurePath(path[1:]).drive else path


def read_event(data: bytes) -> Event:
    try:
        # JavaScript can send half of a surrogate pair, which msgspec's own parser refuses.
        event = msgspec.convert(json.loads(decode(data).removeprefix(BOM)), Event)
        # This refuses what can't be a path, such as one with a NUL or a loop of links.
        for path in (event.folder, *event.files()):
            path.resolve()
    except (ValueError, RuntimeError, OSError, msgspec.ValidationError) as error:
        raise UsageError(f"standard input is not a hook's event: {error}") from error
    return event
