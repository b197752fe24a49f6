"""Where a project and its config lie."""

import os
from pathlib import Path

from haive_lint.errors import UsageError

CONFIG_FILE = ".haive-lint.toml"
PYPROJECT = "pyproject.toml"


def find_root(start: Path) -> Path:
    """The nearest folder at or above `start` that holds `.ai/` or `.git`; else `start`."""
    start = start.resolve()
    marked = (each for each in (start, *start.parents) if (each / ".ai").is_dir() or os.path.lexists(each / ".git"))
    return next(marked, start)


def given_root(root: str | os.PathLike[str]) -> Path:
    if not os.path.isdir(root):
        raise UsageError(f"the root {root} is not a folder")
    return Path(root).resolve()


def may_hold_config(path: str, content: bytes) -> bool:
    """Tell whether a `pyproject.toml` speaks of us at all. If not, it is not ours to parse, or to fail on."""
    return b"haive-lint" in content or b"haive_lint" in content
