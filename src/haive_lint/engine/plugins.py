"""Finding the rules and formats: ours, and those of installed packages."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import TypeVar

from msgspec import Struct

from haive_lint import formats, rules
from haive_lint.errors import UsageError
from haive_lint.formats.api import Format
from haive_lint.rules.api import Rule
from haive_lint.spelling import did_you_mean

Plugin = TypeVar("Plugin", Rule, Format)


class Registry(Struct, frozen=True):
    rules: Mapping[str, Rule]
    formats: Mapping[str, Format]
    third_party: frozenset[str]
    """The names of the rules and formats that are not ours."""
    versions: tuple[str, ...]
    failures: tuple[tuple[str, str], ...]
    """Each plugin that could not be loaded, and why."""

    def rule(self, name: str, where: str = "") -> Rule:
        if name not in self.rules:
            raise UsageError(f"{where}unknown rule `{name}`{did_you_mean(name, self.rules)}")
        return self.rules[name]


def load_registry() -> Registry:
    found_rules = {rule.name: rule for rule in _built_in(rules, "RULE", Rule, _modules_in(rules))}
    found_formats = {each.name: each for each in _built_in(formats, "FORMAT", Format, _packages_in(formats))}
    ours = {*found_rules, *found_formats}
    versions: list[str] = []
    failures: list[tuple[str, str]] = []
    if _may_have_plugins():
        _add_installed("haive_lint.rules", Rule, found_rules, versions, failures)
        _add_installed("haive_lint.formats", Format, found_formats, versions, failures)
    third_party = frozenset({*found_rules, *found_formats} - ours)
    return Registry(dict(sorted(found_rules.items())), found_formats, third_party, tuple(versions), tuple(failures))


def _built_in(package: ModuleType, attribute: str, kind: type[Plugin], names: Iterable[str]) -> Iterator[Plugin]:
    for name in sorted(names):
        plugin = getattr(import_module(f"{package.__name__}.{name}"), attribute, None)
        if isinstance(plugin, kind):
            yield plugin


def _modules_in(package: ModuleType) -> list[str]:
    return [name[:-3] for name in os.listdir(package.__path__[0]) if name.endswith(".py") and name[0] != "_"]


def _packages_in(package: ModuleType) -> list[str]:
    return [entry.name for entry in os.scandir(package.__path__[0]) if entry.is_dir() and entry.name[0] != "_"]


def _may_have_plugins() -> bool:
    """Importing importlib.metadata takes a fifth of a clean commit's time, so look before paying for it."""
    for folder in sys.path:
        with suppress(OSError):
            for name in os.listdir(folder or "."):
                if name.endswith((".dist-info", ".egg-info")) and _names_our_groups(os.path.join(folder, name)):
                    return True
    return False


def _names_our_groups(metadata_folder: str) -> bool:
    with suppress(OSError), open(os.path.join(metadata_folder, "entry_points.txt"), "rb") as stream:
        return b"[haive_lint." in stream.read()
    return False


def _add_installed(
    group: str, kind: type[Plugin], found: dict[str, Plugin], versions: list[str], failures: list[tuple[str, str]]
) -> None:
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=group), key=lambda entry: entry.value):
        try:
            plugin = entry.load()
            if not isinstance(plugin, kind):
                raise TypeError(f"it is not a {kind.__name__}")
            if plugin.name in found:
                raise ValueError(f"the name `{plugin.name}` is taken")
        except Exception as error:
            failures.append((entry.value, f"the plugin could not be loaded: {type(error).__name__}: {error}"))
            continue
        found[plugin.name] = plugin
        # A plugin that is being written changes without a new version.
        source = getattr(sys.modules[entry.module], "__file__", None)
        versions.append(f"{entry.value} {entry.dist and entry.dist.version} {source and os.path.getmtime(source)}")
