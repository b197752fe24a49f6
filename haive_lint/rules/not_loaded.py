import posixpath
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from haive_lint.formats.api import lazily
from haive_lint.formats.instructions.demands import source_of_layout
from haive_lint.formats.instructions.imports import target_of
from haive_lint.formats.instructions.layout import NAME
from haive_lint.formats.instructions.sources import CLAUDE_MANUAL, resting_on
from haive_lint.formats.instructions.tools import TOOLS, importing_tools, labels, tools_in_use
from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Note
from haive_lint.model.patterns import joined, last_name, respelt
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.model.reference import Reference
from haive_lint.references.context import Change, Context
from haive_lint.references.paths.anchors import why_unseen
from haive_lint.references.paths.places import is_followed, is_template
from haive_lint.references.verdict.losses import loss_of
from haive_lint.rules import Example, Rule

_header_problems = lazily("haive_lint.formats.instructions.headers", "header_problems")
_limit_problems = lazily("haive_lint.formats.instructions.limits", "limit_problems")
_stray_problem = lazily("haive_lint.formats.instructions.strays", "stray_problem")

_WITH_HEADERS = ("rule", "skill", "command", "subagent")
# Without one of these, `@name` is more likely a person or a package.
_IMPORTED_ENDINGS = (".md", ".mdc", ".txt", ".json", ".toml", ".yml", ".yaml")
_LINK = "symlink"


def check(note: Note, context: Context) -> Iterator[Problem]:
    if target := note.extra.get("leads_to"):
        name = f"{target.rstrip()} with a line break after it" if target.endswith(("\r", "\n")) else target
        message = f"this is a link to {name}, which does not exist, so {TOOLS[note.tools[0]].label} loads nothing"
        yield Problem(note.span, _LINK, message)
    if not note.readable:
        return
    if stray := _stray_problem(note, context.snapshot):
        if not (note.historical or _is_reached(note, context)):
            yield _with_links_heeded(stray, note, context)
        return
    yield from _lost_imports(note, context)
    if note.tools and not TOOLS[note.tools[0]].regenerate:
        yield from _limit_problems(note, context.text(note.path), context.snapshot, context.store)
        yield from _in_header(note, context) if note.kind in _WITH_HEADERS else ()
    if (name := _subagent_name(note)) and context.shared(_subagent_names)[note.base, name] > 1:
        message = f"another subagent is named `{name}` too, so Claude Code loads only one of them"
        yield resting_on(CLAUDE_MANUAL, Problem(note.span, "same name", message))


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    """A fix edits text, so a link gets a suggestion only."""
    if problem.subject != _LINK:
        return problem
    trail, folder = context.tracker.follow_path(note.extra["leads_to"]), posixpath.dirname(note.path)
    found = tuple(Suggestion(respelt("", each.place.path, folder), each.evidence) for each in trail.candidates)
    advice = f"`ln -sfn {found[0].value} {note.path}` mends it" if trail.certain else trail.ending
    return replace(problem, suggestions=found, help=advice)


def _with_links_heeded(problem: Problem, note: Note, context: Context) -> Problem:
    """Moving a file would break whatever names it."""
    if not (problem.fix and problem.fix.safe and context.history.available):
        return problem
    history, name = context.history, last_name(note.path)
    holders = history.files_with_word(history.head, name)
    naming = (path for path in holders if name in (context.sources.text(history.current_blob(path)) or ""))
    if other := next((path for path in naming if path != note.path), None):
        return replace(problem, fix=replace(problem.fix, safe=False, doubt=f"{other} names it as it is"))
    return problem


def affected(note: Note, change: Change, context: Context) -> bool:
    loses_files = bool(change.removed) or any(last_name(path) == ".gitignore" for path in change.paths)
    return change.notes_changed or (loses_files and (bool(note.imports) or not note.readable))


def _in_header(note: Note, context: Context) -> list[Problem]:
    # `.agents/` is there for every tool, and a plugin for each that it has a manifest for. Any other folder is one
    # tool's, and the rest read it as guests.
    is_for_all = ".agents/" in note.path or note.plugin_folder is not None
    used = note.tools if is_for_all else context.shared(_tools_in_use) | {note.tools[0]}
    in_use = [tool for tool in note.tools if tool in used]
    key = f"{context.snapshot.content_id(note.path)} {note.path} {note.tools} {in_use} {note.plugin_folder}"
    problems: list[Problem] = context.cache.table("headers", list[Problem]).get(
        key, lambda: list(_header_problems(note, context.text(note.path), in_use))
    )
    return problems


def _tools_in_use(context: Context) -> set[str]:
    return tools_in_use(context.store.notes)


def _subagent_name(note: Note) -> str:
    is_claude_s = note.kind == "subagent" and note.tools[:1] == ("claude",) and note.plugin_folder is None
    return str(note.extra.get("name", "")) if is_claude_s else ""


def _subagent_names(context: Context) -> Counter[tuple[str, str]]:
    return Counter((note.base, _subagent_name(note)) for note in context.store.notes)


def _is_reached(note: Note, context: Context) -> bool:
    """Whether another of the agents' files names this one, and so has it read on purpose."""
    return any(
        each.note is not note and each.note.tools and last_name(note.path) in each.reference.value.text
        for each in context.index.naming_path(note.path)
        if each.reference.form != "entry"
    )


def _lost_imports(note: Note, context: Context) -> Iterator[Problem]:
    for reference in (each for each in note.mentions if is_followed(each, note)) if note.imports else ():
        value, importers = reference.value, context.shared(_importers)
        target = target_of(value.text, note.path, context.snapshot)
        tools = importers.get(context.snapshot.resolve(note.path) or note.path, [])
        if target is None and tools:
            yield from _dangling(reference, note, tools, context)
        elif target not in importers and (tool := next((each for each in tools if TOOLS[each].imports_are_known), "")):
            message = f"{TOOLS[tool].label} follows imports {TOOLS[tool].import_hops} deep, and this is one more"
            problem = Problem(value.span, value.text, message, "import it from a file nearer the top")
            yield resting_on(source_of_layout(tool, "instructions"), problem)


def _dangling(reference: Reference, note: Note, tools: list[str], context: Context) -> Iterator[Problem]:
    """One that has resolved before is `dead-reference`'s to report."""
    value, snapshot, folder = reference.value, context.snapshot, posixpath.dirname(note.path)
    path = joined(folder, value.text)
    if path.startswith("../"):
        yield from _outside(reference, note, path, context)
        return
    is_unknown = value.text.startswith("/") or snapshot.kind(path) != "missing" or why_unseen(path, value.text, context)
    meant = next(filter(snapshot.files.__contains__, (joined(start, value.text) for start in (note.base, ""))), None)
    if is_unknown or not (meant or path.endswith(_IMPORTED_ENDINGS)) or loss_of(reference, note, context):
        return
    if _loads_anyway(meant, tools, context):
        return
    problem = Problem(value.span, value.text, f"{path} does not exist, so {labels(tools)} can't import it")
    if meant and meant != note.path:
        new = respelt(value.text, meant, folder)
        fix = Fix(f"write `@{new}`", (Edit(note.path, value.span, new),), safe=True)
        problem = replace(problem, help="an import starts from the folder of its own file", fix=fix)
    yield problem


def _outside(reference: Reference, note: Note, path: str, context: Context) -> Iterator[Problem]:
    """An import may be meant for a folder around the clone, so it takes a file of that name inside to report it."""
    value, snapshot, folder = reference.value, context.snapshot, posixpath.dirname(note.path)
    below = "/".join(part for part in path.split("/") if part != "..")
    meant = next(filter(snapshot.files.__contains__, (joined(folder, below), below)), note.path)
    if meant != note.path and joined(snapshot.prefix, path).startswith("../") and not loss_of(reference, note, context):
        new = respelt(value.text, meant, folder)
        doubt = "it may be meant for a file in the folder that holds the clone"
        fix = Fix(f"write `@{new}`", (Edit(note.path, value.span, new),), doubt=doubt)
        message = f"`@{value.text}` leads outside the repository, so it does not import {meant}"
        suggestion = Suggestion(new, "an import starts from the folder of its own file")
        yield Problem(value.span, value.text, message, fix=fix, suggestions=(suggestion,))


def _loads_anyway(path: str | None, tools: list[str], context: Context) -> bool:
    document = context.store.documents.get(path or "")
    return document is not None and document.notes[0].always_loaded and set(tools) <= set(document.notes[0].tools)


def _importers(context: Context) -> dict[str, list[str]]:
    """Each file that imports start from or reach, with the tools that follow them."""
    reached: dict[str, list[str]] = {}
    for note in context.store.notes:
        if tools := importing_tools(note):
            for path in (context.snapshot.resolve(note.path) or note.path, *note.imported):
                reached[path] = list(dict.fromkeys((*reached.get(path, ()), *tools)))
    return reached


_SUBAGENT = ".gemini/agents/ship.md"
_SUBAGENT_TEXT = "---\nname: ship\ndescription: {}\n---\nTag the commit.\n"
_RULE_TEXT = "---\nalwaysApply: true\n---\nValidate input.\n"

RULE = Rule(
    name="not-loaded",
    severity="warning",
    summary="A file, or a part of one, that its tool will skip or cut without a word",
    manual="""
        This rule finds a rejected header, a missing field, a bad name, a symlink or an import that leads nowhere, a
        misplaced file, and text past a tool's limit. Each finding names the tool, and is a notice where only that
        tool's manual says what happens.

        The fix quotes a value, adds a name, renames a key, or moves the header or the file.
    """,
    examples=(
        Example(
            good={_SUBAGENT: _SUBAGENT_TEXT.format("Ship a release")},
            bad={_SUBAGENT: _SUBAGENT_TEXT.format("Use when: you ship")},
            fixed={_SUBAGENT: _SUBAGENT_TEXT.format("'Use when: you ship'")},
        ),
        Example(
            good={"AGENTS.md": "Be brief.\n"},
            bad={".cursor/rules/api.md": _RULE_TEXT},
            fixed={".cursor/rules/api.md": None, ".cursor/rules/api.mdc": _RULE_TEXT},
        ),
    ),
    check=check,
    advise=advise,
    applies=lambda note: note.format == NAME and not is_template(note),
    affected=affected,
)
