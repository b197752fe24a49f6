"""A config as one note, whose references are the files that it has its tool run or load."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from haive_lint.formats.agent_config import outline
from haive_lint.formats.document import unreadable_outline
from haive_lint.model.note import Document, Note
from haive_lint.model.patterns import is_glob, joined
from haive_lint.model.problem import Problem
from haive_lint.model.reference import DeclaredForm, Reference, Start
from haive_lint.model.regexes import regex
from haive_lint.model.text import BOM, Span, Value
from haive_lint.syntax.json_tree import JsonError, parse_json, without_comments
from haive_lint.syntax.launches import paths_in_command, paths_in_words
from haive_lint.syntax.server_words import servers_in
from haive_lint.syntax.toml_tree import TomlError, inside_quotes, parse_toml
from haive_lint.syntax.tree import Mapping, Node, Scalar, Sequence, find, walk

_STRICT_JSON = ("claude", "codex")
_COMMAND_KEYS = ("command", "bash", "powershell", "apiKeyHelper")
# Below these, a key named `command` is a variable's or a header's name.
_DATA_KEYS = ("env", "environment", "headers", "http_headers", "set")
_PLUGIN_PARTS = ("commands", "agents", "skills", "hooks", "mcpServers", "lspServers", "outputStyles")
_LIMITS = ("project_doc_max_bytes", "skillListingMaxDescChars")
_CHARACTER = regex(
    r"(?P<folded>\\[ \t\r\n]++)|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\U........|\\.|\r\n|.", re.DOTALL
)
_LITERAL_CHARACTER = regex(r"\r\n|.", re.DOTALL)
_ELSEWHERE = regex(r"[/~{$]|\w++:")


def read_config(path: str, text: str) -> Document:
    note = outline(path)
    if not text.removeprefix(BOM).strip():
        return Document(path, (note,))
    try:
        root = parse_toml(text) if path.endswith(".toml") else parse_json(_as_its_tool_reads(text, note))
    except (JsonError, TomlError) as error:
        return unreadable_outline(note, _syntax_problem(error))
    named = (*_launched(root, text), *_loaded(root, note, text), *servers_in(text, Span(0, len(text))))
    mentions = sorted(named, key=lambda each: each.value.span)
    note = replace(note, mentions=tuple(mentions), extra={**note.extra, **_settings(root, note)})
    return Document(path, (note,))


def _as_its_tool_reads(text: str, note: Note) -> str:
    """Most tools allow comments and trailing commas. Gemini CLI allows only the comments."""
    tool = note.tools[0]
    return text if tool in _STRICT_JSON else without_comments(text, keep_commas=tool == "gemini")


def _syntax_problem(error: JsonError | TomlError) -> Problem:
    at = error.offset
    message = str(error) if isinstance(error, TomlError) else f"the file is not valid JSON: {error}"
    return Problem(Span(at, at + 1), "syntax", message, "its tool loads none of its hooks, servers or settings")


def _launched(root: Node, text: str) -> Iterator[Reference]:
    for location, node in walk(root):
        if not isinstance(node, Mapping) or any(key in location for key in _DATA_KEYS):
            continue
        folder = "".join(each.text for each in _strings(find(node, "cwd"))[:1])
        for each in _strings(find(node, "cwd"))[:1]:
            yield from (_in_source(path, each, text) for _, path in paths_in_words(["cd", folder], ""))
        for command in (find(node, key) for key in _COMMAND_KEYS):
            words = [*_strings(command), *_strings(find(node, "args"))] if command else []
            if len(words) > 1 or (words and folder and " " not in words[0].text):
                found = paths_in_words([word.text for word in words], folder)
                yield from (_in_source(each, words[number], text) for number, each in found)
            elif words:
                for path in paths_in_command(words[0].text):
                    moved = replace(path, folder=folder, form="argument") if folder and not path.start else path
                    yield _in_source(moved, words[0], text)


def _loaded(root: Node, note: Note, text: str) -> Iterator[Reference]:
    """The files that a setting names."""
    named = [(each, ".codex") for each in _strings(find(root, "model_instructions_file"))]
    if note.tools[0] == "opencode":
        named += ((each, "") for each in _strings(find(root, "instructions")))
    if note.path.endswith("-plugin/plugin.json"):
        named += ((each, "") for part in _PLUGIN_PARTS for each in _strings(find(root, part)))
    if note.path.endswith("/marketplace.json") and isinstance(plugins := find(root, "plugins"), Sequence):
        sources = (each for plugin in plugins.items for each in _strings(find(plugin, "source")))
        named += ((each, "") for each in sources if each.text.startswith("./"))
    start: Start = "project" if note.plugin_folder is None else "plugin"
    for string, folder in named:
        if string.text.strip("./") and not _ELSEWHERE.match(string.text):
            form: DeclaredForm = "argument" if is_glob(string.text) else "opened"
            whole = Value(string.text, Span(0, len(string.text)))
            yield _in_source(Reference("path", whole, form, folder, start=start), string, text)


def _settings(root: Node, note: Note) -> dict[str, object]:
    """What changes how the tool reads its instructions: the files that it adds, and its limits."""
    adds = [joined(f"{note.base}.codex", each.text) for each in _strings(find(root, "model_instructions_file"))]
    settings: dict[str, object] = {}
    if note.tools[0] == "opencode":
        adds += (joined(note.base, each.text) for each in _strings(find(root, "instructions")))
    if note.tools[0] == "gemini":
        names = _strings(find(root, "context", "fileName") or find(root, "contextFileName"))
        adds += (joined(note.base, each.text) for each in names)
        settings["adds_in_each_folder"] = [joined("", each.text) for each in names]
    for key in _LIMITS:
        if isinstance(limit := find(root, key), Scalar) and isinstance(limit.data, int):
            settings[key] = limit.data
    return settings | {"adds": adds} if adds else settings


def _strings(node: Node | None) -> list[Scalar]:
    """A string, or those in a list."""
    items = node.items if isinstance(node, Sequence) else (node,)
    return [item for item in items if isinstance(item, Scalar) and isinstance(item.data, str)]


def _in_source(reference: Reference, string: Scalar, text: str) -> Reference:
    """A reference whose span counts in what a string says, with its span in the file, where there are escapes."""
    offsets, said = _offsets(string, text), reference.value.span
    return replace(reference, value=Value(reference.value.text, Span(offsets[said.start], offsets[said.end])))


@lru_cache(maxsize=1)
def _offsets(string: Scalar, text: str) -> list[int]:
    """Where each character of a string is written, and where the last one ends."""
    inside = inside_quotes(text, string.span)
    character = _LITERAL_CHARACTER if text[string.span.start] == "'" else _CHARACTER
    starts = [each.start() for each in character.finditer(text, inside.start, inside.end) if not each.lastgroup]
    # TOML drops the line end that opens a long string.
    return [*starts[len(starts) - len(string.text) :], inside.end]
