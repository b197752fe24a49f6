"""What an instruction file owes to the files around it: symlinks, its skill or plugin, imports and generators."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from haive_lint.formats.instructions.generators import with_generated_copies
from haive_lint.formats.instructions.imports import with_imports
from haive_lint.formats.instructions.layout import (
    CALLED,
    NAME,
    folders_above,
    locate,
    outline,
    plugin_folder,
    skill_folder,
)
from haive_lint.formats.instructions.linked import with_linked_files
from haive_lint.formats.instructions.places import SKILL
from haive_lint.formats.instructions.tools import TOOLS
from haive_lint.model.note import Document, Note
from haive_lint.model.patterns import last_name
from haive_lint.repo.snapshot import Snapshot

# Names that show whether a link stands where a tool looks for a folder.
_PROBES = ("x.md", "x.mdc", SKILL, f"x/{SKILL}", "rules/x.md", "steering/x.md")
_NAMED_ANYWHERE = ("path", "skill", "server", "address")


def relate(
    documents: Mapping[str, Document], snapshot: Snapshot, read: Callable[[str], Document | None]
) -> dict[str, Document]:
    aliases = other_names(snapshot)
    related = dict(documents)
    for path, document in documents.items():
        if document.notes[0].format == NAME:
            names = [path, *(each for each in aliases.get(snapshot.resolve(path) or path, ()) if each != path)]
            related[path] = replace(document, notes=(_in_its_places(document.notes[0], names, snapshot),))
    related |= {note.path: Document(note.path, (note,)) for note in _dangling_links(snapshot)}
    return with_linked_files(with_generated_copies(with_imports(related, snapshot, read)), snapshot, read)


def other_names(snapshot: Snapshot) -> dict[str, list[str]]:
    """The paths that lead to a file through a symlink, by its real path."""
    names = defaultdict(list)
    for link in sorted(snapshot.listing.symlinks):
        if real := snapshot.resolve(link):
            for path in [real] if real in snapshot.files else snapshot.under(real):
                names[path].append(link + path[len(real) :])
    return names


def _in_its_places(note: Note, names: list[str], snapshot: Snapshot) -> Note:
    files = snapshot.files
    own, *others = outlines = [outline(name, files) for name in names]
    tools = [tool for each in outlines for tool in each.tools if not _prefers_another(tool, each, snapshot)]
    note = replace(
        note,
        kind=own.kind,
        base=own.base,
        historical=own.historical,
        extra=note.extra | own.extra,
        tools=tuple(dict.fromkeys(tools)),
        always_loaded=(note.always_loaded or any(each.always_loaded for each in outlines))
        and bool(tools or own.kind == "document"),
    )
    if note.kind not in CALLED:
        return note
    note = replace(note, skill_folder=skill_folder(note.path, files))
    is_installed_here = any(each.tools and not locate(each.path, files)[0].in_plugin for each in (own, *others))
    plugin = plugin_folder(note.path, files)
    # In a project that is a plugin as a whole, the hidden folders are still its own.
    if is_installed_here or plugin is None or (not plugin and note.path.startswith(".")):
        return note
    # The scripts and the code that a plugin speaks of are those of its user's project.
    mentions = tuple(each for each in note.mentions if each.kind in _NAMED_ANYWHERE)
    return replace(note, plugin_folder=plugin, mentions=mentions)


def _prefers_another(tool: str, note: Note, snapshot: Snapshot) -> bool:
    choices, name = TOOLS[tool].first_of, last_name(note.path)
    if name == "AGENTS.md" and (own := TOOLS[tool].own_instructions):
        folders = (note.base, *folders_above(note.base))
        return any(folder + each in snapshot.files for folder in folders for each in own)
    return name in choices and any(note.base + each in snapshot.files for each in choices[: choices.index(name)])


def _dangling_links(snapshot: Snapshot) -> Iterator[Note]:
    """A link to what git ignores, or to a submodule, may well lead somewhere on a developer's machine."""
    for link in sorted(snapshot.listing.symlinks):
        target = snapshot.resolve(link)
        if target and snapshot.kind(link) == "missing" and not snapshot.is_ignored(target):
            outlines = (outline(path, snapshot.files) for path in (link, *(f"{link}/{each}" for each in _PROBES)))
            if meant := next((each for each in outlines if each.tools), None):
                extra = {**meant.extra, "leads_to": target}
                yield replace(meant, path=link, id=link, readable=False, always_loaded=False, extra=extra)
