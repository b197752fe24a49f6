"""The headers that a tool rejects, or reads otherwise than they were meant."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from haive_lint.formats.instructions.configuration import configuration_in
from haive_lint.formats.instructions.demands import DEMANDS, Demands
from haive_lint.formats.instructions.layout import stem_of
from haive_lint.formats.instructions.reader import GLOB_KEYS
from haive_lint.formats.instructions.settings import as_globs, as_text, header_settings
from haive_lint.formats.instructions.tools import TOOLS, labels
from haive_lint.model.fix import Edit, Fix, spliced
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.model.regexes import regex
from haive_lint.model.text import FILE_START, Span, Value
from haive_lint.syntax.edits import line_start, newline_of, spell
from haive_lint.syntax.header import Header, find_header
from haive_lint.syntax.header_faults import comment_above_header, fence_problems
from haive_lint.syntax.toml_tree import parse_toml
from haive_lint.syntax.tree import as_value, find
from haive_lint.syntax.yaml import YamlError, YamlLimitError, parse_yaml
from haive_lint.syntax.yaml_faults import read_yaml

_KNOWN_KEY = regex(rf"^(?:name|description|inclusion|trigger|alwaysApply|{'|'.join(GLOB_KEYS)}):", re.MULTILINE)
# It is not known to mind blank lines above a header.
_LENIENT = ("cursor",)
# Each key that may need quotes is parsed on its own, which is slow.
_MOST_KEYS = 100


def header_problems(note: Note, text: str, in_use: Sequence[str]) -> Iterator[Problem]:
    """`in_use` are those of the note's tools that the project shows signs of. Only they count for a skill's name."""
    path = note.path
    demands = {tool: DEMANDS[tool, note.kind] for tool in note.tools if (tool, note.kind) in DEMANDS}
    if path.endswith(".toml"):
        root = parse_toml(text)
        keys = (key for each in demands.values() for key in each.required if not as_value(find(root, key)))
        yield from (_lacks(key, FILE_START, list(demands), note) for key in keys)
        return
    header = find_header(text)
    if misplaced := next(_misplaced(note, text, header), None):
        yield misplaced
        return
    settings, _ = header_settings(text)
    if note.kind == "rule":
        yield from _loading_problems(note, text, settings)
    elif header and settings and (invalid := _yaml_problem(path, text, header, settings, demands)):
        yield invalid
    # With no header, a file among subagents is a page about them. A plugin's subagent loads under its file's name.
    elif note.kind == "skill" or (header and settings and note.plugin_folder is None):
        yield from _field_problems(note, text, header if settings else None, settings, demands, in_use)


def _misplaced(note: Note, text: str, header: Header | None) -> Iterator[Problem]:
    if not _KNOWN_KEY.search(text) or (note.kind == "rule" and not TOOLS[note.tools[0]].glob_key):
        return
    consequence = f"{TOOLS[note.tools[0]].label} sees no header"
    if header is None:
        problems = list(comment_above_header(note.path, text, ""))
    elif not _KNOWN_KEY.search(header.content.of(text)) or (note.tools[0] in _LENIENT and not header.title):
        problems = []
    elif header.closing is None:
        problems = [Problem(header.opening, "header", "the header is never closed by `---`")]
    else:
        problems = list(fence_problems(note.path, text, header, ""))
    yield from (replace(each, message=f"{each.message}, so {consequence}") for each in problems)


def _yaml_problem(
    path: str, text: str, header: Header, settings: dict[str, Value], demands: dict[str, Demands]
) -> Problem | None:
    minding = [tool for tool, each in demands.items() if each.yaml != "any"]
    if not minding or not (error := _yaml_error(text, header.content)):
        return None
    if isinstance(error, YamlLimitError):
        return Problem(header.opening, "header", f"the header can't be checked: {error}")
    bare = {key: value for key, value in islice(settings.items(), _MOST_KEYS) if _needs_quotes(key, value)}
    edits = tuple(Edit(path, value.span, _quoted(value.text)) for value in bare.values())
    mended = find_header(after := spliced(text, edits))
    if bare and mended and not _yaml_error(after, mended.content):
        key, value = next(iter(bare.items()))
        doubt = "what follows ` #` may be a comment" if any(" #" in each.text for each in bare.values()) else ""
        fix = Fix("quote it", edits, safe=not doubt, doubt=doubt)
        problem = Problem(value.span, key, f"the `{key}` is not valid YAML without quotes", fix=fix)
        if not any("\n" in each.text for each in bare.values()):
            minding = [tool for tool in minding if demands[tool].yaml == "strict"]
    else:
        problem = read_yaml(path, text, header.content)[1][0]
        if configuration_in(path, text):
            # The parser's words may quote a whole command line.
            problem = replace(problem, subject="header", message="the header is not valid YAML")
    outcomes = [f"{TOOLS[tool].label} {demands[tool].on_bad_yaml}" for tool in minding]
    return replace(problem, message=f"{problem.message}, so {' and '.join(outcomes)}") if outcomes else None


def _needs_quotes(key: str, value: Value) -> bool:
    """A value that YAML rejects, and that is plainly a line of text, or several that are indented."""
    source = f"{key}: {value.text}"
    is_block = re.match(r"""["'|>]|- |[\w-]++:(?:\s*+$|.*\n)""", value.text) or re.search(r"\n\S", value.text)
    return not is_block and _yaml_error(source, Span(0, len(source))) is not None


def _quoted(source: str) -> str:
    """In single quotes, lines fold just as they do in a bare value."""
    return "'" + source.replace("'", "''") + "'"


def _yaml_error(text: str, span: Span) -> YamlError | None:
    try:
        parse_yaml(text, span)
    except YamlError as error:
        return error
    return None


def _field_problems(
    note: Note,
    text: str,
    header: Header | None,
    settings: dict[str, Value],
    demands: dict[str, Demands],
    in_use: Sequence[str],
) -> Iterator[Problem]:
    def minding(is_broken: Callable[[Demands], object]) -> list[str]:
        return [tool for tool, each in demands.items() if tool in in_use and is_broken(each)]

    place, stem = header.opening if header else FILE_START, stem_of(note.path)
    name, description = (as_text(settings.get(key)) for key in ("name", "description"))
    if not description:
        # A skill with no header at all is written for Claude Code, which needs none.
        needing = [tool for tool, each in demands.items() if "description" in each.required]
        if tools := needing if header else [tool for tool in needing if tool in in_use]:
            yield _lacks("description", place, tools, note)
    elif not name:
        if header and (tools := minding(lambda each: "name" in each.required)):
            top = Span(header.content.start, header.content.start)
            edit = Edit(note.path, top, f"name: {spell(stem, 'plain')}{newline_of(text)}")
            fix = None if "name" in settings else Fix(f"name it `{stem}`", (edit,), safe=True)
            yield replace(_lacks("name", place, tools, note), fix=fix)
    elif tools := minding(lambda each: each.name and not re.fullmatch(each.name, name)):
        yield _bad_name(f"must be {demands[tools[0]].name_rule}", settings["name"], tools, note)
    elif tools := minding(lambda each: each.named_as_folder and name != stem):
        yield _bad_name(f"must be that of its folder, `{stem}`", settings["name"], tools, note)
    listed = len(description) + len(as_text(settings.get("when_to_use")))
    for tool in minding(lambda each: each.longest_description and listed > each.longest_description):
        message = f"{TOOLS[tool].label} cuts this description at {demands[tool].longest_description:,} characters"
        span = (settings.get("description") or settings["when_to_use"]).span
        yield Problem(span, "description length", message, f"it has {listed:,}, with any `when_to_use`")


def _lacks(key: str, place: Span, tools: list[str], note: Note) -> Problem:
    return Problem(place, key, f"this {note.kind} has no `{key}`, so {_skip(tools)} it")


def _bad_name(rule: str, name: Value, tools: list[str], note: Note) -> Problem:
    stem = stem_of(note.path)
    edit = Edit(note.path, name.span, spell(stem, "plain"))
    fix = Fix(f"name it `{stem}`", (edit,), doubt="other files, and people, may call it by its present name")
    is_better = stem != as_text(name) and re.fullmatch(DEMANDS[tools[0], note.kind].name, stem)
    return Problem(name.span, "name", f"for {labels(tools)}, the name {rule}", fix=fix if is_better else None)


def _skip(tools: list[str]) -> str:
    return f"{labels(tools)} {'skips' if len(tools) == 1 else 'skip'}"


def _loading_problems(note: Note, text: str, settings: dict[str, Value]) -> Iterator[Problem]:
    tool = TOOLS[note.tools[0]]
    own_keys = {TOOLS[each].glob_key for each in note.tools}
    mode = settings.get("inclusion") if note.tools[0] == "kiro" else None
    foreign = next((key for key in GLOB_KEYS if key in settings and any(as_globs(settings[key]))), None)
    is_always = as_text(settings.get("alwaysApply")) == "true" or as_text(settings.get("trigger")) == "always_on"
    heeds_globs = not is_always and as_text(mode) in ("", "fileMatch")
    if foreign and tool.glob_key and own_keys.isdisjoint(settings) and heeds_globs:
        start = text.rindex(foreign, 0, settings[foreign].span.start)
        key = Span(line_start(text, start), start + len(foreign))
        outcome = "loads in every session" if tool.loads_plain_rules and not mode else "is not loaded for these files"
        fix = Fix(f"rename it to `{tool.glob_key}`", (Edit(note.path, key, tool.glob_key),), safe=True)
        message = f"{tool.label} reads `{tool.glob_key}` and not `{foreign}`, so this rule {outcome}"
        yield Problem(key, foreign, message, fix=fix)
    elif mode:
        needed = {"fileMatch": (tool.glob_key,), "auto": ("name", "description")}.get(as_text(mode), ())
        if key_lacked := next((key for key in needed if not as_text(settings.get(key))), None):
            message = f"Kiro needs a `{key_lacked}` to load a rule with `inclusion: {as_text(mode)}`"
            yield Problem(mode.span, key_lacked, message)
