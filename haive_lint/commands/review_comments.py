"""Writing the comment that says that a memory was read and is still true."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from haive_lint.model.fix import Edit
from haive_lint.model.note import Document
from haive_lint.model.text import Lines, Span, Value
from haive_lint.syntax.dates import iso_date, utc_timestamp
from haive_lint.syntax.directives import is_of_one_passage, review_comment
from haive_lint.syntax.edits import newline_of


def file_review(document: Document, text: str, now: datetime) -> list[Edit]:
    """One comment is left. It takes the place of the last of its kind, or else ends the file."""
    comment = review_comment(utc_timestamp(_later_than(document.reviews, now)))
    last = next((each for each in reversed(document.reviews) if not is_of_one_passage(each)), None)
    edits = [Edit(document.path, _with_its_space(each.span, text), "") for each in document.reviews if each is not last]
    if last:
        return [*edits, Edit(document.path, last.span, comment)]
    newline = newline_of(text)
    gap = newline * max(2 - text[len(text.rstrip()) :].count(newline), 0)
    return [*edits, Edit(document.path, Span(len(text), len(text)), gap + comment + newline)]


def _later_than(reviews: Sequence[Value], now: datetime) -> datetime:
    """A review has to change the text, even if `--now` gives it the time of the last one."""
    stamps = (iso_date(review.text) for review in reviews if not is_of_one_passage(review))
    same_second = [stamp for stamp in stamps if stamp and now <= stamp < now + timedelta(seconds=1)]
    return max(same_second) + timedelta(milliseconds=1) if same_second else now


def _with_its_space(comment: Span, text: str) -> Span:
    """The space before a comment that ends a line; or the whole line, if it stands alone."""
    lines = Lines(text)
    line = lines.position(comment.start).line
    before = text[lines.start(line) : comment.start]
    if before.strip():
        return Span(lines.start(line) + len(before.removesuffix(" ")), comment.end)
    if text[comment.end : lines.span(line).end].strip():
        return comment
    is_after_a_gap = line == 1 or not lines.span(line - 1).of(text).strip()
    following = lines.position(_next_text(text, comment.end)).line if is_after_a_gap else line + 1
    return Span(lines.start(line), max(lines.start(following), comment.end))


def _next_text(text: str, offset: int) -> int:
    return len(text) - len(text[offset:].lstrip())
