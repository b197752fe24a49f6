"""Private blocks in a string that is not a note's body, such as a header's value or a node's name."""

from haive_lint.formats.body import read_body


def has_private(text: str) -> bool:
    return "<" in text and "<private" in text.lower()


def public(text: str) -> str:
    return read_body(text).text.strip() if has_private(text) else text
