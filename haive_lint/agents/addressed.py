"""Which notes a hook may hand to an agent: those that are addressed to it, and that its client does not load."""

from collections.abc import Sequence

from haive_lint.agents.clients import Client
from haive_lint.agents.loaded import imported_by, loaded_by
from haive_lint.formats.api import CONSTITUTION
from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.references.context import Context

_FOR_EVERY_AGENT = "AGENTS.md"
_MEMORIES_AMONG_INSTRUCTIONS = ("memory", "project-context", "module-context")


def memories(client: Client, context: Context) -> list[Note]:
    """Dive's constitution is among them even if it is imported, since its triggers work only through a hook."""
    loaded = loaded_by(client.name, context)
    notes = filter(_is_memory, context.store.notes)
    return [note for note in notes if note.path not in loaded or note.kind == CONSTITUTION]


def skipped_instructions(client: Client, files: Sequence[str], working_folder: str, context: Context) -> list[Note]:
    """The instructions of the folders that hold `files`, where the client does not load them by itself."""
    instructions = [note for note in context.store.notes if note.instruction and note.kind == "instructions"]
    above = [note for note in instructions if any(file.startswith(note.base) for file in files)]
    own = [note for note in above if client.name in note.tools]
    if not client.loads_subfolders:
        return [note for note in own if not f"{working_folder}/".startswith(note.base)]
    if _reads_agents_md(client, instructions, working_folder, context):
        return []
    served, imported = {"", *(note.base for note in own)}, imported_by(client.name, own)
    shared = (note for note in above if last_name(note.path) == _FOR_EVERY_AGENT)
    return [note for note in shared if note.base not in served and note.path not in imported]


def _is_memory(note: Note) -> bool:
    if note.instruction:
        return note.kind in _MEMORIES_AMONG_INSTRUCTIONS
    # A task, a graph's plan and a role's persona are orders for whoever takes them up.
    return note.format != "graph" and (note.format, note.kind) not in (("dive", "task"), ("role", "core"))


def _reads_agents_md(client: Client, instructions: Sequence[Note], working_folder: str, context: Context) -> bool:
    """Whether the client's settings, or the lack of a file of its own, make it load each folder's `AGENTS.md`."""
    if client.falls_back_on_agents_md:
        own = (note for note in instructions if client.name in note.tools and last_name(note.path) != _FOR_EVERY_AGENT)
        return not any(f"{working_folder}/".startswith(note.base) for note in own)
    return any(
        client.name in note.tools and _FOR_EVERY_AGENT in note.extra.get("adds", ()) for note in context.store.notes
    )
