"""Finding the rules, the formats and the kinds of reference: ours, and those of installed packages."""

import os
import sys
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from operator import attrgetter
from typing import Any

from msgspec import Struct

from haive_lint import rules
from haive_lint.errors import UsageError
from haive_lint.formats.api import Format
from haive_lint.model.wording import did_you_mean
from haive_lint.references import kinds
from haive_lint.references.kind import Kind
from haive_lint.repo.cache import Cache
from haive_lint.rules import Rule
from haive_lint.workspace.built_in import built_in_formats, members_of
from haive_lint.workspace.installation import packages_stamp

_GROUPS = {"haive_lint.rules": Rule, "haive_lint.formats": Format}


class Registry(Struct, frozen=True):
    rules: Mapping[str, Rule]
    formats: Mapping[str, Format]
    kinds: Mapping[str, Kind[Any, Any]]
    """The kinds of reference, by name."""
    third_party: frozenset[str]
    """The names of the rules and formats that are not ours."""
    versions: tuple[str, ...]
    failures: tuple[tuple[str, str], ...]
    """Each plugin that could not be loaded, and why."""

    def rule(self, name: str, where: str = "") -> Rule:
        if name not in self.rules:
            raise UsageError(f"{where}unknown rule `{name}`{did_you_mean(name, self.rules)}")
        return self.rules[name]


def load_registry(cache: Cache | None = None) -> Registry:
    found: dict[type, dict[str, Any]] = {
        Rule: {rule.name: rule for rule in members_of(rules, "RULE", Rule)},
        Format: {format.name: format for format in built_in_formats()},
    }
    third_party: set[str] = set()
    versions: list[str] = []
    failures: list[tuple[str, str]] = []
    for group, target, version in _installed(cache or Cache()):
        module, _, attribute = target.partition(":")
        kind = _GROUPS[group]
        try:
            plugin = attrgetter(attribute.strip())(import_module(module.strip()))
            if not isinstance(plugin, Rule | Format) or not isinstance(plugin, kind):
                raise TypeError(f"it is not a {kind.__name__}")
            if plugin.name in found[kind]:
                raise ValueError(f"the name `{plugin.name}` is taken")
        except Exception as error:
            failures.append((target, f"the plugin could not be loaded: {type(error).__name__}: {error}"))
            continue
        found[kind][plugin.name] = plugin
        third_party.add(plugin.name)
        # A plugin that is being written changes without a new version.
        source = getattr(sys.modules[module.strip()], "__file__", None)
        versions.append(f"{target} {version} {source and os.path.getmtime(source)}")
    by_name = {name: each for each in members_of(kinds, "KIND", Kind) for name in each.names}
    ordered = dict(sorted(found[Rule].items()))
    return Registry(ordered, found[Format], by_name, frozenset(third_party), tuple(versions), tuple(failures))


def _installed(cache: Cache) -> list[tuple[str, str, str]]:
    """Each plugin's group, object and version. Asking takes a fifth of a clean commit's time, so it is cached."""
    stamp, table = packages_stamp(), cache.table("plugins", list[tuple[str, str, str]])
    installed: list[tuple[str, str, str]] = table.get(stamp, lambda: _entry_points(stamp))
    return installed


@lru_cache(maxsize=1)
def _entry_points(stamp: str) -> list[tuple[str, str, str]]:
    """A process that opens many projects asks again only when the stamp of its packages changes."""
    from importlib.metadata import entry_points

    entries = (entry for group in _GROUPS for entry in entry_points(group=group))
    return sorted(
        (each.group, f"{each.module}:{each.attr}", each.dist.version if each.dist else "") for each in entries
    )
