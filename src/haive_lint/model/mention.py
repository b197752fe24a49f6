"""Things in the repository that prose names without linking to them."""

from msgspec import Struct

from haive_lint.model.text import Value


class Mention(Struct, frozen=True, array_like=True):
    kind: str
    value: Value
