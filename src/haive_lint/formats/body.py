"""What every format's Markdown prose holds: links, mentions, suppressions, and private or generated parts."""

import re
from collections.abc import Iterator

from msgspec import Struct

from haive_lint.formats.generated import find_generated
from haive_lint.formats.markdown import Prose, scan_markdown, within
from haive_lint.formats.mentions.scan import find_mentions
from haive_lint.formats.mentions.words import part
from haive_lint.formats.private import find_private, without
from haive_lint.formats.suppressions import find_suppressions
from haive_lint.model.mention import Mention
from haive_lint.model.note import Document, Link, Note, Suppression
from haive_lint.model.text import Span, Value

_CURSOR_SCHEME = "mdc:"
_NOT_A_FILE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*+:|#|//|$")


class Body(Struct, frozen=True):
    prose: Prose
    text: str
    """Less the private blocks."""
    title: str
    links: tuple[Link, ...]
    mentions: tuple[Mention, ...]
    suppressions: tuple[Suppression, ...]
    generated: tuple[Span, ...]
    private: tuple[Span, ...]

    def is_hidden(self, offset: int) -> bool:
        """In a comment or a private block, where nothing counts as a reference."""
        return within(self.private, offset) or within(self.prose.comments, offset)

    def document(self, *notes: Note) -> Document:
        return Document(notes[0].path, notes, self.suppressions, self.generated, self.private)


def read_body(text: str, start: int = 0) -> Body:
    """The prose from `start` to the end of the file."""
    prose = scan_markdown(text, start)
    private = tuple(find_private(text, start, prose))
    titles = (each.text for each in prose.headings if not any(each.span.overlaps(span) for span in private))
    return Body(
        prose=prose,
        text=without(text, private, start),
        title=next(titles, ""),
        links=tuple(_file_links(prose, private)),
        mentions=tuple(each for each in find_mentions(text, prose) if not _is_hidden(prose, private, each.value)),
        suppressions=tuple(find_suppressions(text, prose.comments)),
        generated=tuple(find_generated(text, start, prose.comments)),
        private=private,
    )


def _file_links(prose: Prose, private: tuple[Span, ...]) -> Iterator[Link]:
    for destination in prose.destinations:
        if _is_hidden(prose, private, destination):
            continue
        if destination.text.startswith(_CURSOR_SCHEME):
            target = part(destination, len(_CURSOR_SCHEME), len(destination.text))
        else:
            target = destination
        if not _NOT_A_FILE.match(target.text):
            yield Link("file", target)


def _is_hidden(prose: Prose, private: tuple[Span, ...], value: Value) -> bool:
    return within(private, value.span.start) or within(prose.comments, value.span.start)
