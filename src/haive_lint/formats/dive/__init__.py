"""Dive-Memory v2: `PROJECT.memory.md`, with `knowns/` and `tasks/` beside it."""

from typing import Any

from haive_lint.formats.api import Format
from haive_lint.formats.dive.layout import NAME, claims, outline, recognises
from haive_lint.formats.dive.starter import starter_files
from haive_lint.model.note import Document


def _read(path: str, text: str) -> Document:
    from haive_lint.formats.dive.reader import read_file

    return read_file(path, text)


def _json_schema() -> dict[str, Any]:
    from haive_lint.formats.dive.schema import json_schema

    return json_schema()


FORMAT = Format(
    name=NAME,
    endings=(".md",),
    claims=claims,
    recognises=recognises,
    read=_read,
    outline=outline,
    json_schema=_json_schema,
    starter=starter_files,
)
