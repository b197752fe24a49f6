"""What a project's manifests call its own packages, and which versions they give them."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from haive_lint.model.patterns import last_name
from haive_lint.model.regexes import regex
from haive_lint.symbols.manifests import manifest_text

GRADLE_SETTINGS = ("settings.gradle", "settings.gradle.kts")
_INCLUDE = regex(r"""\binclude[ (]\s*+((?:["'][^"'\n]++["']\s*+,?\s*+)++)""")
_NUMBER = r"v?(\d++\.\d[\w.+-]*+)"
_VERSION = regex(_NUMBER)
_ASSIGNED = rf"""(?im)^[ \t]*+(?:@|__)?version(?:__|_?name)?(?:: str)?[ :=]++["']?{_NUMBER}"""
# What follows these in a POM is about other artifacts, and so is its parent.
_OTHER_ARTIFACTS = regex(r"(?s)<parent>.*?</parent>|<(?:dependenc|build>|profiles>).*+")


def names_a_package(path: str) -> bool:
    return last_name(path) in (*_READERS, *GRADLE_SETTINGS) and "node_modules/" not in path


def gives_a_version(path: str) -> bool:
    return last_name(path) in (*_READERS, *_VERSION_FILES) and "node_modules/" not in path


def package_names(path: str, content: bytes) -> dict[str, str] | None:
    """Return each name that a file's packages go by, with its key in `spellings`. None if it can't be parsed."""
    if (said := _read(last_name(path), content)) is None:
        return None
    return {spelt: how for name in said[0] for how, spelt in reversed(spellings(name).items())}


def spellings(name: str) -> dict[str, str]:
    """Return a package's name as it is declared, without its scope, with underscores and with dashes."""
    return {"whole": name, "short": last_name(name), "module": name.replace("-", "_"), "dashed": name.replace("_", "-")}


def own_versions(path: str, content: bytes) -> dict[str, str] | None:
    """Return a project's version, under its lower-case name and the empty string. None if it can't be parsed."""
    if (said := _read(last_name(path), content)) is None:
        return None
    version = _VERSION.match(said[1])
    return dict.fromkeys(("", *map(str.lower, said[0])), version[1]) if version else {}


@lru_cache(maxsize=512)
def _read(file: str, content: bytes) -> tuple[list[str], str] | None:
    try:
        text = manifest_text(content)
        if file in GRADLE_SETTINGS:
            included = " ".join(_INCLUDE.findall(re.sub("//.*", "", text)))
            return [f":{name}" for name in re.findall(r"""["']:?([\w:.-]++)["']""", included)], ""
        if file in _VERSION_FILES:
            return [], _first(_VERSION_FILES[file], text)
        fields = _READERS[file](text)
        name, version = (each if isinstance(each := fields.get(key), str) else "" for key in ("name", "version"))
        return [name] if name else [], version
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None


def _first(pattern: str, text: str) -> str:
    return found[1] if (found := re.search(pattern, text)) else ""


def _tables(text: str, *locations: str) -> dict[str, Any]:
    """Merge some tables of a TOML file. A later one's strings win."""
    from haive_lint.syntax.toml_tree import load_toml

    data, merged = load_toml(text), dict[str, str]()
    for location in locations:
        table = data
        for key in location.split("."):
            table = table.get(key, {})
        merged |= {key: value for key, value in table.items() if isinstance(value, str)}
    return merged


def _pom(text: str) -> dict[str, Any]:
    own = _OTHER_ARTIFACTS.sub("", text)
    return {"name": _first("<artifactId>([^<]++)", own), "version": _first("<version>([^<]++)", own)}


def _by_patterns(name: str) -> Callable[[str], dict[str, Any]]:
    return lambda text: {"name": _first(name, text), "version": _first(_ASSIGNED, text)}


_READERS: dict[str, Callable[[str], dict[str, Any]]] = {
    **dict.fromkeys(("package.json", "project.json", "deno.json", "composer.json"), json.loads),
    "Cargo.toml": lambda text: _tables(text, "workspace.package", "package"),
    "pyproject.toml": lambda text: _tables(text, "tool.poetry", "project"),
    "pom.xml": _pom,
    "pubspec.yaml": _by_patterns(r"""(?m)^name: *+["']?(\w++)"""),
    "mix.exs": _by_patterns(r"\bapp: :(\w++)"),
}
_VERSION_FILES = {
    **dict.fromkeys(("VERSION", "version.txt"), rf"\A\s*+{_NUMBER}"),
    **dict.fromkeys(("gradle.properties", "setup.cfg", "setup.py", "version.rb"), _ASSIGNED),
    **dict.fromkeys(("__about__.py", "__version__.py", "_version.py", "version.py"), _ASSIGNED),
    "Directory.Build.props": rf"<Version(?:Prefix)?>{_NUMBER}",
}
