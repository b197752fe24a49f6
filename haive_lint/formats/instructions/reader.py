"""An instruction file as one note."""

from collections.abc import Iterator

from msgspec.structs import replace

from haive_lint.formats.document import unreadable_outline
from haive_lint.formats.instructions.configuration import LAUNCH_KEYS, configuration_in
from haive_lint.formats.instructions.layout import outline
from haive_lint.formats.instructions.settings import as_globs, as_text, header_settings
from haive_lint.formats.instructions.tools import TOOLS
from haive_lint.model.note import Document, Link, Note
from haive_lint.model.problem import Problem
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value, matched
from haive_lint.syntax.body import Body, read_body
from haive_lint.syntax.launches import paths_behind_variables, paths_in_command
from haive_lint.syntax.path_words import find_paths
from haive_lint.syntax.server_words import servers_in
from haive_lint.syntax.toml_tree import TomlError, inside_quotes, parse_toml
from haive_lint.syntax.tree import as_value, find

GLOB_KEYS = ("globs", "paths", "applyTo", "fileMatchPattern")
_EVERYTHING = {"**", "**/*"}
_PROSE_KEYS = {"command": "prompt", "subagent": "developer_instructions"}
_KEYS_WITH_NAMES = ("skills", "agent", "agents")
_KIRO_LINK = regex(r"#\[\[file:[ \t]*+(?P<path>[^\]\r\n]{0,300}[^\]\s])[ \t]*+\]\]")
_SERENA_LINK = regex(r"mem:(?P<name>[\w./-]++)")
_HANDOFF = regex(r"\bagent:[ \t]*+[\"']?(?P<name>[\w.-]++)")
_COMMAND = regex(r"""\bcommand:[ \t]*+(?P<quote>["']?)(?P<command>[^\r\n]+?)(?P=quote)[ \t]*+(?![^\r\n])""")


def read_instructions(path: str, text: str) -> Document:
    note = outline(path)
    if path.endswith(".toml") and note.kind in _PROSE_KEYS:
        return _read_toml(note, text)
    settings, start = header_settings(text)
    if configuration := configuration_in(path, text):
        # A misplaced header would otherwise be prose, which briefings and reports quote.
        start = max(start, configuration.end)
    body = read_body(text, start)
    note = _with_body(note, body, as_text(settings.get("name")), as_text(settings.get("description")))
    note = replace(note, mentions=(*_in_header(settings, note), *note.mentions))
    note = replace(note, mentions=(*servers_in(text, Span(0, start)), *note.mentions))
    return body.document(_with_loading(note, settings) if note.kind in ("rule", "skill", "document") else note)


def _read_toml(note: Note, text: str) -> Document:
    """Gemini's commands and Codex's subagents keep their Markdown in a string."""
    try:
        root = parse_toml(text)
    except TomlError as error:
        return unreadable_outline(note, Problem(Span(error.offset, error.offset), "toml", str(error)))
    name, description, prose = (as_value(find(root, key)) for key in ("name", "description", _PROSE_KEYS[note.kind]))
    span = inside_quotes(text, prose.span) if prose else Span(len(text), len(text))
    body = read_body(text[: span.end], span.start)
    return body.document(_with_body(note, body, name.text if name else "", description.text if description else ""))


def _with_body(note: Note, body: Body, name: str, description: str) -> Note:
    behind_variables = paths_behind_variables(body.prose.text, body.span)
    given = {"name": name, "description": description}
    return replace(
        body.as_body_of(note),
        title=body.title or name,
        extra=note.extra | {key: value for key, value in given.items() if value},
        links=(*body.links, *(link for link in _own_links(note, body) if not body.is_hidden(link.target.span.start))),
        mentions=tuple(each for each in behind_variables if not body.is_hidden(each.value.span.start)),
        imports=tuple(_imports(body)),
    )


def _own_links(note: Note, body: Body) -> Iterator[Link]:
    prose = body.prose
    if note.extra["tool"] == "kiro":
        links = _KIRO_LINK.finditer(prose.text, body.span.start)
        yield from (Link("file", matched(link, "path")) for link in links if not prose.in_code(link.start()))
    if note.extra["tool"] == "serena":
        for code in prose.code_spans:
            if link := _SERENA_LINK.fullmatch(code.text):
                yield Link("memory", code.part(*link.span("name")))


def _imports(body: Body) -> Iterator[Value]:
    """`@path` imports a file only at the start of a word, and outside code."""
    prose = body.prose
    for reference in find_paths(prose) if "@" in body.text else ():
        at = reference.value.span.start - len("@")
        starts_a_word = not prose.text[max(at - 1, 0) : at].strip().strip("\ufeff*_")
        if reference.form == "import" and starts_a_word and not prose.in_code(at) and not body.is_hidden(at):
            yield reference.value


def _in_header(settings: dict[str, Value], note: Note) -> Iterator[Reference]:
    """The skills and subagents that a header names, and the scripts of its own hooks and servers."""
    if note.kind not in ("skill", "command", "subagent"):
        return
    for key, setting in settings.items():
        if key in _KEYS_WITH_NAMES:
            yield from (Reference("skill", name) for name in as_globs(setting))
        elif key == "handoffs":
            yield from (
                Reference("skill", setting.part(*each.span("name"))) for each in _HANDOFF.finditer(setting.text)
            )
        elif key in LAUNCH_KEYS:
            for command in _COMMAND.finditer(setting.text):
                written = setting.part(*command.span("command"))
                # The tools differ on whether a bare path starts at the project or at the skill.
                for each in paths_in_command(written.text):
                    found = written.part(each.value.span.start, each.value.span.end)
                    yield replace(each, value=found, form="argument")


def _with_loading(note: Note, settings: dict[str, Value]) -> Note:
    tool = TOOLS.get(note.extra["tool"]) if note.kind == "rule" else None
    # Under another tool's key, globs still say what a rule is for, unless its own tool then always loads it.
    keys = (tool.glob_key,) if tool and (tool.glob_key in settings or tool.loads_plain_rules) else GLOB_KEYS
    globs = tuple(glob for key in keys if key in settings for glob in as_globs(settings[key]))
    trigger = as_text(settings.get("trigger") or settings.get("inclusion"))
    always = (
        as_text(settings.get("alwaysApply")).lower() == "true"
        or trigger in ("always_on", "always")
        or any(glob.text in _EVERYTHING for glob in globs)
        or (not globs and not trigger and tool is not None and tool.loads_plain_rules)
    )
    uses_globs = not always and trigger in ("", "glob", "fileMatch")
    # A generator's source reaches an agent only as its copy.
    is_read = note.kind == "document" or (bool(note.tools) and not (tool and tool.regenerate))
    return replace(
        note,
        load_globs=globs if uses_globs else (),
        globs_at_any_depth=tool is None or tool.globs_at_any_depth,
        always_loaded=always and is_read and not note.base,
    )
