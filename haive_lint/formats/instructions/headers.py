"""The headers that a tool rejects, or reads otherwise than they were meant."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from haive_lint.formats.instructions.configuration import configuration_in
from haive_lint.formats.instructions.demands import DEMANDS, REMOTE_SUBAGENT, Demands, source_of_layout
from haive_lint.formats.instructions.layout import stem_of
from haive_lint.formats.instructions.reader import GLOB_KEYS
from haive_lint.formats.instructions.settings import as_globs, as_text, header_settings
from haive_lint.formats.instructions.sources import best_known, resting_on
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
_PLURALS = {
    "skips it": "skip it",
    "drops its header": "drop its header",
    "does not offer it to the model": "do not offer it to the model",
}
_KEYS_OF_A_REMOTE_SUBAGENT = ("agent_card_url", "agent_card_json")


def header_problems(note: Note, text: str, tools: Sequence[str]) -> Iterator[Problem]:
    """`tools` are those of the note's readers that the project shows signs of."""
    path, header, settings = note.path, find_header(text), header_settings(text)[0]
    is_remote = note.tools[0] == "gemini" and any(key in settings for key in _KEYS_OF_A_REMOTE_SUBAGENT)
    kind = REMOTE_SUBAGENT if is_remote and note.kind == "subagent" else note.kind
    demands = {tool: DEMANDS[tool, kind] for tool in tools if (tool, kind) in DEMANDS}
    layout = source_of_layout(note.tools[0], note.kind)
    if path.endswith(".toml"):
        root = parse_toml(text)
        keys = (key for each in demands.values() for key in each.required if not as_value(find(root, key)))
        yield from (_lacks(key, FILE_START, note, demands) for key in keys)
    elif misplaced := next(_misplaced(note, text, header), None):
        yield resting_on(layout, misplaced)
    elif note.kind == "rule":
        yield from (resting_on(layout, each) for each in _loading_problems(note, text, settings))
    elif header and settings and (invalid := _yaml_problem(path, text, header, settings, demands)):
        yield invalid
    # With no header, a file among subagents is a page about them. A plugin's subagent loads under its file's name.
    elif note.kind == "skill" or (header and settings and note.plugin_folder is None):
        yield from _field_problems(note, text, header if settings else None, settings, demands)
        yield from _unknown_to_its_tool(settings, demands)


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
    return _with_outcomes(problem, minding, demands, lambda each: each.on_bad_yaml) if minding else None


def _with_outcomes(
    problem: Problem,
    tools: list[str],
    demands: dict[str, Demands],
    outcome: Callable[[Demands], str] = lambda _: "skips it",
) -> Problem:
    """Add what each tool then does, as in "so Gemini CLI skips it"."""
    tools, by_outcome = best_known(tools, lambda tool: demands[tool].source), defaultdict(list)
    for tool in tools:
        by_outcome[outcome(demands[tool])].append(tool)
    clauses = (f"{labels(each)} {_PLURALS[words] if len(each) > 1 else words}" for words, each in by_outcome.items())
    message = f"{problem.message}, so {' and '.join(clauses)}"
    return resting_on(demands[tools[0]].source, replace(problem, message=message))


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
    note: Note, text: str, header: Header | None, settings: dict[str, Value], demands: dict[str, Demands]
) -> Iterator[Problem]:
    place, stem = header.opening if header else FILE_START, stem_of(note.path)
    name, description = (as_text(settings.get(key)) for key in ("name", "description"))
    required = {key for each in demands.values() for key in each.required}
    if not description and "description" in required:
        yield _lacks("description", place, note, demands)
    elif not name and header and "name" in required:
        top = Span(header.content.start, header.content.start)
        edit = Edit(note.path, top, f"name: {spell(stem, 'plain')}{newline_of(text)}")
        fix = None if "name" in settings else Fix(f"name it `{stem}`", (edit,), safe=True)
        yield replace(_lacks("name", place, note, demands), fix=fix)
    elif name and (broken := {tool: rule for tool, each in demands.items() if (rule := _name_rule(each, name, stem))}):
        first, *others = best_known(broken, lambda tool: demands[tool].source)
        tools = [first, *(tool for tool in others if broken[tool] == broken[first])]
        edit = Edit(note.path, settings["name"].span, spell(stem, "plain"))
        fix = Fix(f"name it `{stem}`", (edit,), doubt="other files, and people, may call it by its present name")
        is_better = not _name_rule(demands[first], stem, stem)
        message = f"for {labels(tools)}, the name must be {broken[first]}"
        yield resting_on(demands[first].source, Problem(edit.span, "name", message, fix=fix if is_better else None))


def _name_rule(demands: Demands, name: str, stem: str) -> str:
    """Return the rule that a name breaks, if any."""
    if not re.fullmatch(demands.name, name):
        return demands.name_rule
    return "that of its folder" if demands.named_as_folder and name != stem else ""


def _lacks(key: str, place: Span, note: Note, demands: dict[str, Demands]) -> Problem:
    problem = Problem(place, key, f"this {note.kind} has no `{key}`")
    tools = [tool for tool, each in demands.items() if key in each.required]
    if key == "description":
        return _with_outcomes(problem, tools, demands, lambda each: each.without_description)
    return _with_outcomes(problem, tools, demands)


def _unknown_to_its_tool(settings: dict[str, Value], demands: dict[str, Demands]) -> Iterator[Problem]:
    """The keys and the names of tools that a subagent keeps when it is copied from another tool."""
    for tool, each in demands.items():
        unknown = [key for key in settings if key not in each.allowed] if each.allowed else []
        problems = [
            Problem(Span(at := settings[key].span.start, at), key, f"`{key}` is an unknown key") for key in unknown
        ]
        if each.tool_name and (listed := settings.get("tools")):
            is_a_list = listed.text.startswith(("[", "-", "#"))
            if not (is_a_list and all(re.fullmatch(each.tool_name, name.text) for name in as_globs(listed))):
                message = f"`tools` is not a list of {TOOLS[tool].label}'s own tools"
                problems.append(Problem(listed.span, "tools", message))
        yield from (_with_outcomes(problem, [tool], demands) for problem in problems)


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
