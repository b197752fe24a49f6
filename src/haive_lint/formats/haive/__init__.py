"""hAIve memories: `.ai/memories/**/*.md`."""

from typing import Any

from haive_lint.formats.api import Format
from haive_lint.formats.haive.layout import NAME, is_memory_path, outline
from haive_lint.formats.haive.starter import starter_files
from haive_lint.model.note import Document


def _read(path: str, text: str) -> Document:
    # The reader needs pydantic, which a run with a warm cache never imports.
    from haive_lint.formats.haive.reader import read_memory

    return read_memory(path, text)


def _json_schema() -> dict[str, Any]:
    from haive_lint.formats.haive.schema import Frontmatter

    return Frontmatter.model_json_schema()


FORMAT = Format(
    name=NAME,
    endings=(".md",),
    claims=lambda path, _: is_memory_path(path),
    read=_read,
    outline=outline,
    json_schema=_json_schema,
    starter=starter_files,
)
