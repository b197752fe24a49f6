"""Things in the repository that prose names without linking to them."""

from typing import Literal

from msgspec import Struct

from haive_lint.model.text import Value

MentionKind = Literal["path", "name", "entry", "import", "symbol", "script", "make", "just", "task"]
"""`name` is a file's name alone in running text, and `entry` a line of a tree drawing.

The last four are what a package manager, or the tool of that name, runs.
"""


class Mention(Struct, frozen=True, array_like=True, gc=False):
    """Words that are shaped like a reference. Only history can tell whether they ever were one."""

    kind: MentionKind
    value: Value
    folder: str = ""
    """Where the text says it is: the folder that a command changes to, or the entries above it in a tree."""
    package: str = ""
    """The workspace package that a script is run in; `*` for any."""
    partial: bool = False
    """It may be only the end of a path, as a file's name in backticks often is."""
