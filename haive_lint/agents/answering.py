"""`agent-hook`, from an event to its reply.

An agent waits for every hook, and most events need no reply. So the engine and the briefing, which are slow to
import, are imported only once they are needed.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from haive_lint.agents.checkout import Checkout
from haive_lint.agents.clients import OPENING, Client, Reply
from haive_lint.agents.conversation import Conversation
from haive_lint.agents.events import Event
from haive_lint.agents.stopping import begin_work, broken_by_work, join_work
from haive_lint.errors import UsageError
from haive_lint.workspace.root import find_root

if TYPE_CHECKING:
    from haive_lint.model.note import Note
    from haive_lint.references.context import Context


def root_for(event: Event) -> Path:
    """The project in which the agent was started, unless it has gone into another repository or worktree since."""
    started_in = Path(os.environ.get("CLAUDE_PROJECT_DIR") or event.folder).resolve()
    for folder in (event.folder, *event.folder.parents):
        if folder == started_in:
            return find_root(started_in)
        if os.path.lexists(folder / ".git"):
            break
    return find_root(event.folder)


def answer(checkout: Checkout, client: Client, event: Event) -> Reply | None:
    """None if there is nothing to say."""
    conversation = Conversation(checkout.git, client.name, event.conversation, event.agent_id or "")
    moment = client.events[event.hook_event_name]
    if moment == "stop":
        reason = broken_by_work(checkout, conversation, event)
        return client.go_on(reason) if reason else None
    if moment == "compaction":
        conversation.save_shown(set())
        return None
    if moment == "turn":
        begin_work(checkout, conversation)
        return None
    if moment == "file":
        join_work(checkout, conversation)
        text = _after_files(checkout, conversation, client, event)
    else:
        begin_work(checkout, conversation)
        text = (
            _at_start(checkout, conversation, event)
            if moment == "start"
            else _on_prompt(checkout, conversation, client, event.task)
        )
    return client.add_context(event.hook_event_name, text) if text else None


def _at_start(checkout: Checkout, conversation: Conversation, event: Event) -> str:
    from haive_lint.agents.starting import wrong_statements

    conversation.remove_old_ones()
    if event.empties_context:
        conversation.save_shown(set())
    return wrong_statements(checkout.project, conversation.client, event.folder)


def _on_prompt(checkout: Checkout, conversation: Conversation, client: Client, task: str) -> str:
    from haive_lint.ranking.terms import is_small_talk

    # Gemini CLI sends the reason to go on back as a prompt.
    if task.startswith(OPENING) or is_small_talk(task):
        return ""
    from haive_lint.agents.addressed import memories

    if not (notes := memories(client, checkout.project.context())):
        return ""
    from haive_lint.agents.passages import new_passages

    return new_passages(checkout.project, conversation, notes, task=task, background=_uses_dive(checkout))


def _after_files(checkout: Checkout, conversation: Conversation, client: Client, event: Event) -> str:
    from haive_lint.agents.addressed import memories, skipped_instructions

    if not (files := list(_in_project(event.files(), checkout))):
        return ""
    context, working_folder = checkout.project.context(), next(_in_project([event.folder], checkout), "")
    notes = [*memories(client, context), *skipped_instructions(client, files, working_folder, context)]
    # Cursor can be told nothing on a prompt, so this is its first chance of Dive's constitution.
    background = not conversation.shown() and _uses_dive(checkout)
    if not notes or not (background or _is_any_tied_to(files, notes, context)):
        return ""
    from haive_lint.agents.passages import new_passages

    return new_passages(checkout.project, conversation, notes, files=files, background=background)


def _is_any_tied_to(files: list[str], notes: "list[Note]", context: "Context") -> bool:
    """The briefing's own test, on whole notes. It spares cutting every note into passages."""
    from haive_lint.briefing.evidence import file_evidence
    from haive_lint.briefing.focus import Focus
    from haive_lint.engine.targets import Sides

    focus = Focus(Sides(context.snapshot), files, context.cache)
    globs = (note.from_root(glob) for note in notes for glob in note.extra.get("activation", {}).get("globs", ()))
    return bool(file_evidence(notes, focus, context)) or any(map(focus.covered_by, globs))


def _uses_dive(checkout: Checkout) -> bool:
    """Dive puts its constitution before every request, whatever that is about."""
    from haive_lint.formats.dive.layout import MEMORY_FILE

    return any(path.endswith(MEMORY_FILE) for path in checkout.snapshot.files)


def _in_project(files: list[Path], checkout: Checkout) -> Iterator[str]:
    for file in files:
        with suppress(UsageError):
            yield checkout.project.from_root(file)
