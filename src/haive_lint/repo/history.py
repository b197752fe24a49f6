"""What happened before a snapshot."""

from haive_lint.cache import Cache
from haive_lint.repo.snapshot import Snapshot


class History:
    """The past of one snapshot. Making one costs nothing: git is asked only when a question needs it."""

    def __init__(self, snapshot: Snapshot, cache: Cache) -> None:
        self.snapshot = snapshot
        self.cache = cache
        self.remarks: list[str] = []
        """What the user should know about missing history. The engine prints each once."""
