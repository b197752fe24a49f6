"""Finding our own rules, formats and kinds of reference, each of which is one module of its package."""

import os
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import TypeVar

from haive_lint import formats
from haive_lint.formats.api import Format

T = TypeVar("T")


def built_in_formats() -> list[Format]:
    return list(members_of(formats, "FORMAT", Format))


def members_of(package: ModuleType, attribute: str, kind: type[T]) -> Iterator[T]:
    """Yield an attribute of each module of a package that has it."""
    for name in sorted(name.removesuffix(".py") for name in os.listdir(package.__path__[0])):
        if name.isidentifier() and not name.startswith("_"):
            member = getattr(import_module(f"{package.__name__}.{name}"), attribute, None)
            if isinstance(member, kind):
                yield member
