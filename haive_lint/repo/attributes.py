"""Which files git passes through a filter."""

import os
from collections.abc import Collection

from haive_lint.repo.snapshot import Snapshot

_NO_FILTER = ("unspecified", "unset", "set")


def filters_of(paths: Collection[str], snapshot: Snapshot) -> dict[str, str]:
    """Return those of some files that have a filter, such as `git-crypt`, each with its name."""
    if snapshot.git is None or not paths:
        return {}
    real = {path: snapshot.resolve(path) or path for path in sorted(paths)}
    asked = b"".join(os.fsencode(path) + b"\0" for path in real.values())
    names = snapshot.git.records("check-attr", "-z", "--stdin", "filter", stdin=asked)[2::3]
    return {path: name for path, name in zip(real, names, strict=True) if name not in _NO_FILTER}
