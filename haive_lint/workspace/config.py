"""Reading the config."""

from collections.abc import Callable
from typing import Any, get_args

import msgspec

from haive_lint.errors import UsageError
from haive_lint.model.config import Config
from haive_lint.model.finding import FailOn
from haive_lint.model.problem import SEVERITIES
from haive_lint.model.text import Lines
from haive_lint.model.wording import did_you_mean
from haive_lint.syntax.decoding import decode
from haive_lint.workspace.plugins import Registry
from haive_lint.workspace.root import CONFIG_FILE, PYPROJECT, may_hold_config


def find_config(read: Callable[[str], bytes | None], registry: Registry) -> Config:
    if (data := read(CONFIG_FILE)) is not None:
        return parse_config(CONFIG_FILE, data, registry)
    data = read(PYPROJECT)
    return parse_config(PYPROJECT, data, registry) if data and may_hold_config(PYPROJECT, data) else Config()


def parse_config(name: str, data: bytes, registry: Registry) -> Config:
    table = _table(name, data)
    keys = Config.__struct_encode_fields__
    for key in table:
        if key not in keys:
            raise UsageError(f"{name}: unknown key `{key}`{did_you_mean(key, keys)}")
    try:
        config = msgspec.convert(table, Config)
    except msgspec.ValidationError as error:
        choices = get_args(FailOn) if "fail-on" in str(error) else SEVERITIES
        hint = f"; choose from {', '.join(choices)}" if "enum value" in str(error) else ""
        raise UsageError(f"{name}: {str(error).replace('$.', '')}{hint}") from error
    per_path = (rule for rules in config.per_path_ignores.values() for rule in rules)
    for rule in (*(config.select or ()), *config.ignore, *config.severity, *per_path):
        registry.rule(rule, where=f"{name}: ")
    return config


def _table(name: str, data: bytes) -> dict[str, Any]:
    from haive_lint.syntax.toml_tree import TomlError, load_toml

    try:
        document = load_toml(decode(data))
    except TomlError as error:
        line = Lines(decode(data)).position(error.offset).line
        raise UsageError(f"{name} is not valid TOML: {error.reason} (at line {line})") from error
    tools = document.get("tool")
    tools = tools if isinstance(tools, dict) else {}
    if "haive_lint" in tools:
        raise UsageError(f"{name}: unknown table `tool.haive_lint`; did you mean `tool.haive-lint`?")
    is_like_pyproject = name.endswith(PYPROJECT) or ("haive-lint" in tools and not name.endswith(CONFIG_FILE))
    table = tools.get("haive-lint", {}) if is_like_pyproject or list(document) == ["tool"] else document
    if not isinstance(table, dict):
        raise UsageError(f"{name}: `tool.haive-lint` must be a table")
    return table
