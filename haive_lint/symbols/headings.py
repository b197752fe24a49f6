"""The places in a Markdown file that a link can lead to."""

from haive_lint.syntax.decoding import as_source
from haive_lint.syntax.fragments import fragments_in, public_heading_slugs


def fragments(path: str, content: bytes) -> frozenset[str]:
    """Return the fragments of the headings, and the ids that the text gives itself."""
    return frozenset(fragments_in(as_source(content)))


def public_fragments(path: str, content: bytes) -> frozenset[str]:
    """Return the fragments of the headings that are not private."""
    return frozenset(public_heading_slugs(as_source(content)))
