"""hAIve's local read counts: `.ai/.cache/usage.json`, which git ignores."""

import json
from datetime import datetime

from msgspec import Struct

from haive_lint.formats.dates import iso_date

USAGE_FILE = ".ai/.cache/usage.json"


class Usage(Struct, frozen=True):
    read_count: int = 0
    last_read_at: datetime | None = None


def parse_usage(data: bytes) -> dict[str, Usage]:
    """By memory id. Records may be partial. Raises ValueError if the file is not a usage file at all."""
    try:
        records = json.loads(data)["by_id"].items()
    except (TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError("it has no `by_id` map") from error
    return {memory_id: _usage(record) for memory_id, record in records if isinstance(record, dict)}


def _usage(record: dict[str, object]) -> Usage:
    count, last_read = record.get("read_count"), record.get("last_read_at")
    return Usage(count if isinstance(count, int) else 0, iso_date(last_read) if isinstance(last_read, str) else None)
