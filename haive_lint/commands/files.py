"""What agents load: each file that is checked, when it loads and what it costs, and the files that are not checked."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from haive_lint.engine.privacy import public_store
from haive_lint.engine.verdict import Scope, judge
from haive_lint.formats.evidence.entries import FILE as EVIDENCE_FILE
from haive_lint.formats.instructions.layout import MARKDOWN, folders_above, locate
from haive_lint.formats.instructions.linked import pointers
from haive_lint.formats.instructions.places import PLACES
from haive_lint.formats.instructions.records import is_named_as_record
from haive_lint.formats.instructions.tools import TOOLS, importing_tools, tools_in_use
from haive_lint.model.note import LINKED, Note
from haive_lint.model.store import A_RECORD, unchecked_files
from haive_lint.model.tokens import estimate_tokens
from haive_lint.references.context import Context
from haive_lint.references.costs import tokens_of
from haive_lint.references.paths.places import places_of
from haive_lint.rules import not_loaded
from haive_lint.workspace.project import Project

# A tool lists these in every prompt, by their descriptions.
_LISTED = ("skill", "subagent")
_LOOK_LIKE_AN_AGENTS = (".md", ".mdc", "mcp.json")
_WHEN = {
    "skill-file": "with its skill",
    "command": "when called",
    "subagent": "when called",
    "agent-memory": "with its subagent",
    "mode-rule": "in one mode",
    "output-style": "when chosen",
    "config": "as settings",
}


class Checked(Struct, frozen=True):
    path: str
    format: str
    kind: str
    tools: tuple[str, ...]
    loads: str
    always_loaded: bool
    tokens: int
    not_loaded: tuple[str, ...]
    """The messages of that rule."""
    sent_by: tuple[str, ...]
    """If no tool loads it: the instruction files, or the kit, that send agents to read it."""


class Unchecked(Struct, frozen=True, order=True):
    path: str
    reason: str


class Inventory(Struct, frozen=True):
    files: tuple[Checked, ...]
    every_prompt: dict[str, int]
    """The tokens that every prompt holds, for each tool that the project shows signs of."""
    not_read: tuple[Unchecked, ...]


def take_inventory(project: Project) -> Inventory:
    context = project.context()
    store = public_store(context.store)
    problems = defaultdict(list)
    for hit in judge(project, context, Scope(rules=[not_loaded.RULE], use_baseline=False, advise=False)).hits:
        if not hit.private:
            problems[hit.note.path].append(hit.problem.message)
    importers = defaultdict(list)
    for note in store.notes:
        for path in note.imported:
            importers[path].append(note)
    senders, passed_over = defaultdict(list), dict[str, str]()
    for pointer in pointers(store.documents.values(), context.snapshot):
        if pointer.why_unread:
            passed_over.setdefault(pointer.path, pointer.why_unread)
        else:
            senders[pointer.path].append(pointer.sender)
    files = tuple(
        _checked(document.notes, importers[path], problems[path], senders.get(path, []))
        for path, document in store.documents.items()
    )
    used = tools_in_use(store.notes)
    costs = {tool: _cost(tool, store.notes, context) for tool in TOOLS if tool in used or TOOLS[tool].own_instructions}
    passed_over |= {path: f"{by[0]} sends agents to it, but the config excludes it" for path, by in senders.items()}
    passed_over |= {
        path: f"{by[0].path} imports it, but the config excludes it" for path, by in importers.items() if by
    }
    not_read = tuple(sorted(_not_read(context, passed_over)))
    return Inventory(files, {tool: cost for tool, cost in costs.items() if cost}, not_read)


def _checked(notes: tuple[Note, ...], importers: list[Note], problems: list[str], senders: list[str]) -> Checked:
    note = notes[0]
    by_import = (tool for importer in importers for tool in importing_tools(importer))
    return Checked(
        path=note.path,
        format=note.format,
        kind=note.kind,
        tools=tuple(dict.fromkeys((*note.tools, *by_import))),
        loads=_when(note, importers),
        always_loaded=note.always_loaded,
        tokens=sum(estimate_tokens(each.body.replace("\r\n", "\n")) for each in notes),
        not_loaded=tuple(problems),
        sent_by=tuple(dict.fromkeys(senders)),
    )


def _when(note: Note, importers: list[Note]) -> str:
    if not note.readable:
        return "can't be read"
    if note.always_loaded:
        return "always"
    if note.path == EVIDENCE_FILE:
        return "never"
    if note.kind == LINKED:
        return "if opened"
    if note.load_globs:
        return "for " + ", ".join(note.base + glob.text for glob in note.load_globs)
    if importers and not note.tools:
        return f"with {importers[0].path}"
    if note.tools and TOOLS[note.tools[0]].regenerate:
        return "as its copies"
    if note.instruction and not note.tools and note.kind != "skill-file":
        return "if asked for"
    if note.kind == "instructions":
        return f"in {note.base}"
    return _WHEN.get(note.kind, "on demand")


def _cost(tool: str, notes: tuple[Note, ...], context: Context) -> int:
    own = [note for note in notes if tool in note.tools and note.readable and note.plugin_folder is None]
    always = [note for note in own if note.always_loaded]
    imported = (path for note in always if tool in importing_tools(note) for path in note.imported)
    whole = sum(tokens_of(path, context) for path in {*(note.path for note in always), *imported})
    listed = (note.extra.get("description", "") for note in own if note.kind in _LISTED and not note.base)
    return whole + sum(map(estimate_tokens, listed))


def _not_read(context: Context, passed_over: dict[str, str]) -> Iterator[Unchecked]:
    snapshot, store = context.snapshot, context.store
    read = {snapshot.resolve(path) for path in store.documents}
    reasons = passed_over | unchecked_files(store.notes) | dict(store.left_out)
    reasons |= {each.path: each.reason for each in store.unread}
    reasons |= {note.path: "" for note in store.excluded if note.personal}
    folders = {folder for place in PLACES if (folder := place.glob.partition("/")[0]).startswith(".")} - {
        ".github",
        ".ai",
    }
    named = set(_folders_named(context))
    for path in {*snapshot.files, *reasons}:
        if snapshot.resolve(path) in read or reasons.get(path) == "":
            continue
        if path in reasons:
            yield Unchecked(path, reasons[path])
        elif locate(path, snapshot.files)[0].kind == "code":
            yield Unchecked(path, "its tool runs it, and it is code")
        elif path.endswith(_LOOK_LIKE_AN_AGENTS) and not folders.isdisjoint(path.split("/")):
            yield Unchecked(path, "no tool loads it from there; `include` has it checked")
        elif path.endswith(MARKDOWN) and is_named_as_record(path):
            yield Unchecked(path, A_RECORD)
        elif path.endswith(MARKDOWN) and not named.isdisjoint(folders_above(path)):
            yield Unchecked(path, "an instruction file names only its folder; `include` has it checked")


def _folders_named(context: Context) -> Iterator[str]:
    """Yield the folders that the instructions of a tool name, each with a trailing `/`."""
    for note in public_store(context.store).notes:
        for reference in note.references if note.tools and note.kind in ("instructions", "rule") else ():
            if reference.kind == "path" and reference.form not in ("entry", "load-glob"):
                yield from (f"{place.path}/" for place in places_of(reference, note))
