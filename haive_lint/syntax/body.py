"""What every format's Markdown prose holds: links, our own comments, and private or generated parts."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.model.note import Document, Link, Note, Suppression
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, text_outside
from haive_lint.syntax.directives import find_reviews, find_suppressions
from haive_lint.syntax.generated import find_generated
from haive_lint.syntax.markdown import Prose, scan_markdown, within
from haive_lint.syntax.private import find_private

_CURSOR_SCHEME = "mdc:"
_NOT_A_FILE = regex(r"[a-zA-Z][a-zA-Z0-9+.-]*+:|#|//|$")


class Body(Struct, frozen=True):
    prose: Prose
    text: str
    """Less the private blocks."""
    title: str
    links: tuple[Link, ...]
    span: Span
    suppressions: tuple[Suppression, ...]
    generated: tuple[Span, ...]
    private: tuple[Span, ...]

    def is_hidden(self, offset: int) -> bool:
        """In a comment or a private block, where nothing counts as a reference."""
        return within(self.private, offset) or within(self.prose.comments, offset)

    def document(self, *notes: Note) -> Document:
        reviews = tuple(find_reviews(self.prose.text, self.prose.comments))
        return Document(notes[0].path, notes, self.suppressions, self.generated, self.private, reviews)

    def as_body_of(self, note: Note) -> Note:
        return replace(
            note, title=self.title, body=self.text, body_start=self.span.start, prose=self.span, links=self.links
        )


def read_body(text: str, start: int = 0) -> Body:
    """The prose from `start` to the end of the file."""
    prose = scan_markdown(text, start)
    private = tuple(find_private(text, start, prose))
    titles = (each.text for each in prose.headings if not any(each.span.overlaps(span) for span in private))
    return Body(
        prose=prose,
        text=text_outside(text, Span(start, len(text)), private),
        title=next(titles, ""),
        links=tuple(_file_links(prose, private)),
        span=Span(start, len(text)),
        suppressions=tuple(find_suppressions(prose)),
        generated=tuple(find_generated(text, start, prose.comments)),
        private=private,
    )


def _file_links(prose: Prose, private: tuple[Span, ...]) -> Iterator[Link]:
    for destination in prose.destinations:
        if within(private, destination.span.start) or within(prose.comments, destination.span.start):
            continue
        if destination.text.startswith(_CURSOR_SCHEME):
            target = destination.part(len(_CURSOR_SCHEME), len(destination.text))
        else:
            target = destination
        if not _NOT_A_FILE.match(target.text):
            yield Link("file", target)
