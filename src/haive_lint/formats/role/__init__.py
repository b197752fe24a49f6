"""Role memory: a role's `memory/` and `knowledge/` folders."""

from typing import Any

from haive_lint.formats.api import Format
from haive_lint.formats.role.layout import NAME, outline, owned, place_of
from haive_lint.formats.role.starter import starter_files
from haive_lint.model.note import Document


def _read(path: str, text: str) -> Document:
    from haive_lint.formats.role.reader import read_file

    return read_file(path, text)


def _json_schema() -> dict[str, Any]:
    from haive_lint.formats.role.schema import json_schema

    return json_schema()


FORMAT = Format(
    name=NAME,
    endings=(".md",),
    claims=lambda path, _: place_of(path) is not None,
    owned=owned,
    read=_read,
    outline=outline,
    json_schema=_json_schema,
    starter=starter_files,
)
