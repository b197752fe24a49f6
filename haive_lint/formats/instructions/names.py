"""The names that skills, commands and subagents are called by."""

import re
from collections.abc import Container

from haive_lint.formats.instructions.layout import locate, stem_of
from haive_lint.model.regexes import regex
from haive_lint.syntax.decoding import decode

_NAME = regex(r"""^name[ \t]*+[:=][ \t]*+["']?(?P<name>[\w.:-]++)["']?[ \t]*+\r?$""", re.MULTILINE)
_CALLED = ("skill", "command", "subagent")
_HEADER_END = regex(r"\n---|\Z")


class _AnyFile:
    def __contains__(self, path: object) -> bool:
        return True


def may_be_callable(path: str) -> bool:
    """Tell whether a file is a skill, a command or a subagent, if the files that its place needs are there."""
    places = (locate(path, files)[0] for files in ((), _AnyFile())) if path.endswith((".md", ".toml")) else ()
    return any(place.kind in _CALLED for place in places)


def callable_names(path: str, content: bytes) -> dict[str, str]:
    """Return each word that may end a call of a file, with the `name` in the file's header."""
    given = _NAME.search(_HEADER_END.split(decode(content).lstrip(), maxsplit=1)[0])
    name = given["name"] if given else ""
    return dict.fromkeys((stem_of(path), name.rpartition(":")[2]), name)


def names_of(path: str, files: Container[str], header_name: str) -> tuple[str, ...]:
    """Return the names that call a file, given the `name` in its header."""
    place, base = locate(path, files)
    if place.kind not in _CALLED or place.belongs:
        return ()
    if place.kind == "command":
        # Gemini CLI calls `commands/git/release.toml` by `/git:release`, and by nothing shorter.
        below = path.removeprefix(base).rpartition("commands/")[2]
        return (below.removesuffix(".toml").replace("/", ":") if path.endswith(".toml") else stem_of(path),)
    group, _, given = header_name.rpartition(":")
    # Claude Code calls a project's skill by its folder, so `name` is a label unless it is a call such as `shop:ship`.
    if not given or (place.kind == "skill" and place.glob.startswith(".claude/") and not group):
        return (stem_of(path),)
    if place.kind == "subagent" and place.tools[0] != "copilot":
        return (given,)
    return tuple(dict.fromkeys((stem_of(path), given)))
