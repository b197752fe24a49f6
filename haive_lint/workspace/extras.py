"""The optional parts, which need packages that a plain install leaves out."""

import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from haive_lint.errors import UsageError

_PACKAGES = {"lsp": "pygls", "mcp": "mcp"}


def is_installed(extra: str) -> bool:
    return find_spec(_PACKAGES[extra]) is not None


def how_to_install(extra: str) -> str:
    """Name the command that adds an extra's packages to this very copy, which may have no clone and no pip."""
    from importlib.metadata import requires

    needs = (each.partition(";") for each in requires("haive-lint") or ())
    packages = [name.strip() for name, _, marker in needs if marker.strip(" '\"").endswith(extra)] or [_PACKAGES[extra]]
    if Path(sys.prefix, "pipx_metadata.json").exists():
        installer = ["pipx", "inject", Path(sys.prefix).name]
    elif find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:
        installer = ["uv", "pip", "install", "--python", sys.executable]
    return f"install the `{extra}` extra with `{shlex.join([*installer, *packages])}`"


def require_extra(extra: str) -> None:
    if not is_installed(extra):
        raise UsageError(f"this needs the package {_PACKAGES[extra]}, so {how_to_install(extra)}")
