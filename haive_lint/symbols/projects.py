"""What a project's manifests say of it: its programs, its dependencies and the versions of its tools."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from haive_lint.model.patterns import joined, last_name
from haive_lint.model.regexes import regex
from haive_lint.symbols.manifests import is_runner_file, load_yaml, manifest_text

_REQUIREMENT = regex(r"\s*+([\w.-]++)(?:\[[^\]]*+\])?\s*+([^;]*+)")
_BOUND = regex(r"<\s*+(\d++(?:\.\d++)*+)")
# Anything else before a number makes it part of a URL, a commit, a date or another product's version.
# 0.0.0 with a suffix stands for a commit too.
_VERSION = regex(r"(?:workspace:|prefix:|ruby-)?[^\w/]*+v?(?!0\.0\.0-)(\d++(?:\.\d++)*+)(?![^/]*+/)")
_JAVA_VENDOR = regex(r"^[a-z-]++")
_REQUIREMENTS_FILE = regex(r"(?:^|/)(?:[\w.-]*requirements[\w.-]*|requirements/[\w.-]+)\.(?:txt|in)\Z")
_INCLUDED = regex(r"(?m)^[ \t]*+(?:-r|--requirement)[ \t=]*+(\S++)")
_DIRECT_MODULE = regex(
    r"(?m)^(?:require|[ \t])[ \t]*+\S*?/([^/\s]++)(?:/v\d++)?[ \t]++v(\S++)[ \t]*+(?:$|//(?! ?indirect))"
)
# A file that holds nothing but one tool's version.
_PINS = {
    ".nvmrc": "node",
    ".node-version": "node",
    ".python-version": "python",
    ".ruby-version": "ruby",
    "rust-toolchain": "rust",
}
_ALIASES = {"nodejs": "node", "golang": "go"}
GO_TOOLCHAIN = "go toolchain"
"""The name under which `versions` gives the Go that builds a module, beside the oldest that it allows."""


def is_manifest(path: str) -> bool:
    name = last_name(path)
    return (name in _READERS or name in _PINS or is_requirements(path)) and "node_modules/" not in path


def is_requirements(path: str) -> bool:
    return "requirements" in path and bool(_REQUIREMENTS_FILE.search(path))


def included_requirements(path: str, content: bytes) -> dict[str, list[str]]:
    """Return under `-r` the files that pip takes in for such lines, if their names don't show them to be manifests."""
    with suppress(ValueError):
        named = (joined(posixpath.dirname(path), name) for name in _INCLUDED.findall(manifest_text(content)))
        if others := [each for each in named if not is_manifest(each)]:
            return {"-r": others}
    return {}


def may_run_tools(path: str) -> bool:
    """Tell whether a file is a manifest, a script or a workflow."""
    is_script = path.endswith((".sh", ".yml", ".yaml", ".toml", ".nix", "Dockerfile"))
    return is_script or is_runner_file(path) or is_manifest(path)


def versions(path: str, content: bytes) -> dict[str, tuple[str, str]] | None:
    """Return each tool and dependency by its lower-case name, or None if the file can't be parsed.

    Each has the lowest version that is asked for and the one that it must stay below. Either may be empty.
    """
    said = _read(last_name(path), content)
    return (
        None
        if said is None
        else {_ALIASES.get(tool, tool.lower()): _range(tool, asked) for tool, asked in said[1].items()}
    )


def programs(path: str, content: bytes) -> dict[str, bool] | None:
    """Return the commands that installing a project gives, or None if the file can't be parsed."""
    said = _read(last_name(path), content)
    return None if said is None else dict.fromkeys(said[0], True)


@lru_cache(maxsize=512)
def _read(name: str, content: bytes) -> tuple[list[str], dict[str, object]] | None:
    try:
        text = manifest_text(content)
        if name in _PINS:
            return [], {_PINS[name]: re.sub("#.*", "", text)}
        # A file that pip takes in may have any name.
        commands, wanted = _READERS.get(name, _requirements_txt)(text)
        return list(map(str, commands)), dict(wanted)
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return None


def _range(tool: str, asked: object) -> tuple[str, str]:
    first = asked[0] if isinstance(asked, list) and asked else asked
    written = str(first.get("version", "") if isinstance(first, dict) else first)
    if tool == "java":
        written = _JAVA_VENDOR.sub("", written)
    lowest, bound = _VERSION.match(re.sub(r"[<!]=?\s*+[\d.*]++", "", written)), _BOUND.search(written)
    return lowest[1] if lowest else "", bound[1] if bound else ""


def _toml(text: str) -> dict[str, Any]:
    from haive_lint.syntax.toml_tree import load_toml

    return load_toml(text)


def _package(package: Any) -> tuple[Iterable[str], dict[str, object]]:
    programs, manager = package.get("bin", {}), package.get("packageManager", "").partition("@")
    wanted = {**package.get("devDependencies", {}), **package.get("dependencies", {}), **package.get("engines", {})}
    wanted |= _catalogs(package.get("workspaces")) | _catalogs(package)
    wanted |= {manager[0]: manager[2]} if manager[0] else {}
    return [last_name(package.get("name", ""))] if isinstance(programs, str) else programs, wanted


def _catalogs(workspace: Any) -> dict[str, object]:
    """Return the versions that a workspace's packages share. Where named catalogs differ, none is the version."""
    if not isinstance(workspace, dict):
        return {}
    wanted: dict[str, object] = {}
    for catalog in (workspace.get("catalogs") or {}).values():
        wanted |= {name: asked if wanted.get(name, asked) == asked else "" for name, asked in catalog.items()}
    return wanted | dict(workspace.get("catalog") or {})


def _pyproject(text: str) -> tuple[Iterable[str], dict[str, object]]:
    data = _toml(text)
    project, poetry = data.get("project", {}), data.get("tool", {}).get("poetry", {})
    groups = (*project.get("optional-dependencies", {}).values(), *data.get("dependency-groups", {}).values())
    lines = (line for group in (*groups, project.get("dependencies", ())) for line in group if isinstance(line, str))
    wanted = _requirements(lines)
    if "requires-python" in project:
        wanted["python"] = project["requires-python"]
    return [*project.get("scripts", {}), *poetry.get("scripts", {})], poetry.get("dependencies", {}) | wanted


def _requirements(lines: Iterable[str]) -> dict[str, object]:
    return {match[1]: match[2] for match in map(_REQUIREMENT.match, lines) if match}


def _requirements_txt(text: str) -> tuple[Iterable[str], dict[str, object]]:
    return (), _requirements(line.partition("#")[0] for line in text.splitlines() if line[:1].isalnum())


def _cargo(text: str) -> tuple[Iterable[str], dict[str, object]]:
    data = _toml(text)
    workspace = data.get("workspace", {})
    package = data.get("package") or workspace.get("package", {})
    wanted = {**data.get("dev-dependencies", {}), **data.get("dependencies", {}), **workspace.get("dependencies", {})}
    wanted |= {name: package[key] for key, name in (("rust-version", "rust"), ("edition", "edition")) if key in package}
    return [each["name"] for each in data.get("bin", ())], wanted


def _go_mod(text: str) -> tuple[Iterable[str], dict[str, object]]:
    """A module goes by the last part of its path, less its major version."""
    toolchain = [(GO_TOOLCHAIN, version) for version in re.findall(r"(?m)^toolchain[ \t]++go(\S++)", text)]
    return (), dict([*_DIRECT_MODULE.findall(text), *re.findall(r"(?m)^(go)[ \t]++(\S++)", text), *toolchain])


def _tool_versions(text: str) -> tuple[Iterable[str], dict[str, object]]:
    return (), dict(re.findall(r"(?m)^(\w\S*+)[ \t]++(\S++)", text))


_READERS: dict[str, Callable[[str], tuple[Iterable[str], dict[str, object]]]] = {
    "package.json": lambda text: _package(json.loads(text)),
    "package.yaml": lambda text: _package(load_yaml(text)),
    "pnpm-workspace.yaml": lambda text: ((), _catalogs(load_yaml(text))),
    "pyproject.toml": _pyproject,
    "Cargo.toml": _cargo,
    "go.mod": _go_mod,
    ".tool-versions": _tool_versions,
    **dict.fromkeys(("mise.toml", ".mise.toml"), lambda text: ((), _toml(text).get("tools", {}))),
    "rust-toolchain.toml": lambda text: ((), {"rust": _toml(text)["toolchain"]["channel"]}),
}
