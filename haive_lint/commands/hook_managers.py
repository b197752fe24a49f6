"""Adding the hook to the config of the hook manager that a repository has, and changing nothing else in it."""

import json
import os
import posixpath
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

from msgspec import Struct

from haive_lint.commands import pre_commit_config
from haive_lint.commands.source import NAME, Source
from haive_lint.model.fix import spliced
from haive_lint.model.regexes import regex
from haive_lint.model.text import BOM
from haive_lint.repo.git import Git, decode_path
from haive_lint.repo.writing import FileChange, read_working_file, why_not_writable, write_changes
from haive_lint.syntax.decoding import decode, is_utf8
from haive_lint.syntax.edits import newline_of, spell
from haive_lint.syntax.json_additions import parse_settings, with_member
from haive_lint.syntax.json_tree import JsonError
from haive_lint.syntax.toml_tree import TomlError, load_toml
from haive_lint.syntax.tree import as_data
from haive_lint.syntax.yaml import YamlError
from haive_lint.syntax.yaml_patcher import Patcher

_PRE_COMMIT_CONFIGS = (".pre-commit-config.yaml", ".pre-commit-config.yml")
LEFTHOOK_CONFIGS = tuple(
    f"{name}.{ending}"
    for ending in ("yml", "yaml", "toml", "json", "jsonc")
    for name in ("lefthook", ".lefthook", ".config/lefthook")
)
_OUR_COMMAND = regex(r"(?m)^[^#\n]*haive[-_]lint hook\b(?P<options>[^\r\n]*+)")
_ROOT_OPTION = regex(r"""--root[ =]\\?["']*+(?P<root>(?<=["'])[^"'\\]++|[^\s"']++)""")
_INLINE_REPOS = regex(r"""(?m)^\ufeff?[ \t]*+["']?repos["']?[ \t]*+=[ \t]*+\[""")
_LEFTHOOK_KEYS = ("pre-commit", "commands", NAME, "run")
_SYNTAX_ERRORS = (YamlError, TomlError, JsonError)
_HUSKY_OPENING = regex(r"\ufeff?(?:#!.*\n)?(?:\s*\. .*husky\.sh.*\n)?")


class Manager(Struct, frozen=True):
    name: str
    config: str
    """From the top of the repository. It need not exist yet."""


def hooks_folder(git: Git) -> Path:
    """git's own answer, which takes `core.hooksPath` and linked worktrees into account."""
    answer = git.run("-C", str(git.top), "rev-parse", "--git-path", "hooks")
    return git.top / decode_path(answer).removesuffix("\n")


def manager_in(top: Path, git: Git | None) -> Manager | None:
    """husky and lefthook come first, since they overwrite any other's hooks."""
    # husky's folder may be anywhere, such as beside the `package.json` of a front end.
    if git:
        folder = hooks_folder(git)
        home = folder.parent if folder.name == "_" else folder
        if os.path.isfile(home / "_/husky.sh") and home.is_relative_to(top):
            return Manager("husky", (home / "pre-commit").relative_to(top).as_posix())
    if (top / ".husky").is_dir():
        return Manager("husky", ".husky/pre-commit")
    for name, configs in (
        ("lefthook", LEFTHOOK_CONFIGS),
        ("prek", ("prek.toml",)),
        ("pre-commit", _PRE_COMMIT_CONFIGS),
    ):
        if config := next((each for each in configs if os.path.lexists(top / each)), None):
            return Manager(name, config)
    return None


def read_config(top: Path, path: str) -> dict[str, Any]:
    """Return a manager's settings, or none if they can't be parsed."""
    try:
        settings = _parsed(decode(read_working_file(top, path) or b""), path)
    except _SYNTAX_ERRORS:
        return {}
    return settings if isinstance(settings, dict) else {}


PRE_COMMIT = Manager("pre-commit", _PRE_COMMIT_CONFIGS[0])
OVERWRITING = ("husky", "lefthook")
"""They write git's hooks anew, and would silently drop a script of ours."""


def add_hook(top: Path, manager: Manager, root: str, source: Source | None = None, fix: bool = False) -> Iterator[str]:
    """Says what was done. If the config can't be edited safely, it gives what to paste."""
    options = shlex.join([*(["--root", root] if root else []), *(["--fix"] if fix else [])])
    # The config is shared, so it can't name this machine's Python.
    command = f"{NAME} hook {options}".rstrip()
    additions: dict[str, tuple[str, Callable[[str], str | None]]] = {
        "husky": (command, lambda text: _with_line(text, command, root)),
        "lefthook": (
            _lefthook_entry(command, manager.config),
            lambda text: _with_lefthook_command(text, command, root, manager.config),
        ),
        "prek": (pre_commit_config.table(root, source), lambda text: _with_table(text, root, source)),
        "pre-commit": (pre_commit_config.entry(root, source), lambda text: _with_item(text, root, source)),
    }
    (addition, add), path = additions[manager.name], manager.config
    before, is_there = read_working_file(top, path), os.path.lexists(top / path)
    old = decode(before or b"")
    new = add(old) if not is_there or (before is not None and is_utf8(before)) else None
    if new == old:
        yield f"kept {path}, which already has the hook"
    elif new is None or (is_there and why_not_writable(top, path)):
        where = " under `repos:`" if manager.name == "pre-commit" else ""
        yield f"kept {path}, which can't be edited safely; add this{where} yourself:"
        yield from indent(addition, "  ").splitlines()
    else:
        write_changes(top, [FileChange(path, before, new.encode())])
        if manager.name == "husky" and not is_there:
            (top / path).chmod(0o755)
        yield f"added the hook to {path}" if is_there else f"wrote {path}"


def has_hook(top: Path, manager: Manager) -> bool:
    return bool(_OUR_COMMAND.search(decode(read_working_file(top, manager.config) or b"")))


def _with_item(text: str, root: str, source: Source | None) -> str | None:
    if not text:
        return f"repos:\n{indent(pre_commit_config.entry(root, source), '  ')}"
    return pre_commit_config.with_entry(text, root, source)


def _with_table(text: str, root: str, source: Source | None) -> str | None:
    try:
        if pre_commit_config.our_hooks(config := load_toml(text), root):
            return text
        if inline := _INLINE_REPOS.search(text):
            item = pre_commit_config.inline_table(root, source) + ("," if config.get("repos") else "")
            edited = text[: inline.end()] + item + text[inline.end() :]
        else:
            edited = _appended(text, f"\n{pre_commit_config.table(root, source)}")
        return edited if pre_commit_config.our_hooks(load_toml(edited), root) else None
    except TomlError:
        return None


def _with_line(text: str, command: str, root: str) -> str:
    """It goes first, since the script may end in `exit` or `exec`."""
    if runs_on(text, root):
        return text
    opening = _HUSKY_OPENING.match(text)
    at = opening.end() if opening else 0
    return f"{text[:at]}{command} || exit{newline_of(text)}{text[at:]}"


def _with_lefthook_command(text: str, command: str, root: str, path: str) -> str | None:
    if runs_on(text, root):
        return text
    try:
        if path.endswith(".toml"):
            edited = _appended(text, f"\n{_lefthook_entry(command, path)}")
        elif ".json" in path:
            edited = with_member(text, _LEFTHOOK_KEYS, command)
        else:
            patcher = Patcher("", text, pre_commit_config.parse(text), len(text))
            edited = spliced(text, [patcher.set(_LEFTHOOK_KEYS, command)])
        old = _parsed(text, path)
        hook = old.get("pre-commit") or {}
        others = hook.get("commands") or {}
        wanted = {**old, "pre-commit": {**hook, "commands": {**others, NAME: {"run": command}}}}
        return edited if _parsed(edited, path) == wanted and NAME not in others else None
    except (*_SYNTAX_ERRORS, AttributeError, TypeError):
        return None


def _lefthook_entry(command: str, path: str) -> str:
    if path.endswith(".toml"):
        return f"[pre-commit.commands.{NAME}]\nrun = {json.dumps(command, ensure_ascii=False)}\n"
    if ".json" in path:
        return with_member("{}\n", _LEFTHOOK_KEYS, command)
    return f"pre-commit:\n  commands:\n    {NAME}:\n      run: {spell(command, 'plain')}\n"


def _parsed(text: str, path: str) -> Any:
    if path.endswith(".toml"):
        return load_toml(text)
    tree = parse_settings(text) if ".json" in path else pre_commit_config.parse(text)
    return as_data(tree) if tree else {}


def runs_on(text: str, root: str) -> bool:
    """Tell whether a script or a config has our command for a root."""
    given = (_ROOT_OPTION.search(match["options"]) for match in _OUR_COMMAND.finditer(text))
    return root in (posixpath.normpath(each["root"]) if each else "" for each in given)


def _appended(text: str, lines: str) -> str:
    gap = "" if not text.removeprefix(BOM) or text.endswith("\n") else "\n"
    return text + (gap + lines).replace("\n", newline_of(text))
