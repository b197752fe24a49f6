"""What tells one installation from another, so that neither reads what the other has cached."""

import os
import sys
from collections.abc import Iterator
from functools import cache

from haive_lint.version import __version__

CACHE_FOLDER = "haive-lint"
"""In the git directory."""


@cache
def own_version() -> str:
    """Two revisions installed from git can share a version number, so the time of installing says which this is."""
    package, files = os.path.dirname(os.path.dirname(__file__)), [__file__]
    # In a source checkout, any file may change between two runs.
    if os.path.exists(f"{package}/../pyproject.toml"):
        files = sorted(_source_files(package))
    return " ".join((__version__, *(str(os.stat(file).st_mtime_ns) for file in files)))


def packages_stamp() -> str:
    """Installing or removing a package changes the folder that it lies in."""
    return " ".join(f"{folder} {os.stat(folder).st_mtime_ns}" for folder in sys.path if os.path.exists(folder))


def _source_files(folder: str) -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            yield entry.path
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _source_files(entry.path)
