"""When a note's body, or one passage, last changed in a way that took a reader's judgement. A fix is no review."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial

from msgspec.structs import replace

from haive_lint.model.note import Note, Passage
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import BOM, Span, Value
from haive_lint.references.context import Context
from haive_lint.references.dating.anchors import current_version
from haive_lint.references.dating.timeline import dates_of
from haive_lint.references.dating.versions import Excerpt, Version
from haive_lint.references.kind import proofs
from haive_lint.references.lookups import Lookups, is_false
from haive_lint.references.paths.anchors import files_ever_anchored
from haive_lint.repo.commits import Commit
from haive_lint.syntax.directives import is_of_one_passage, without_directives
from haive_lint.syntax.markdown import scan_markdown

_WORD = regex(r"[^\s\ufeff]++")
_RUN = "run"
"""It is passed over, since the fix for a renamed script may have to put it before the name."""
_RARE_WORD = 8
"""A word that stands in a file more often than this tells little of where a passage was."""
_REMEMBERED_VERSIONS = 256


def last_review(note: Note, context: Context) -> Version:
    return context.versions.oldest(current_version(note, context), partial(_says_the_same, note, context))


def last_review_of(passage: Passage, note: Note, context: Context) -> Commit:
    """Return the commit that last wrote or verified a passage. It has no id if that is not committed yet."""
    reviews = context.shared(_reviews)
    if (note.path, passage) not in reviews:
        passages = list(dict.fromkeys((passage, *note.passages)))
        reviews.update(
            zip(((note.path, each) for each in passages), _date_passages(passages, note, context), strict=True)
        )
    return reviews[note.path, passage]


def _reviews(context: Context) -> dict[tuple[str, Passage], Commit]:
    return {}


def _date_passages(passages: Sequence[Passage], note: Note, context: Context) -> list[Commit]:
    current = current_version(note, context)
    statements = [_PassageText(each, note, context) for each in passages]
    first = context.versions.first_versions(current, statements)
    return [first[each].commit for each in statements]


class _PassageText:
    """What a passage says, followed back through the versions of its file. It goes by words, since cuts move."""

    def __init__(self, passage: Passage, note: Note, context: Context) -> None:
        self._note, self._context = note, context
        self._read = context.shared(_word_reader)
        text, reviews = context.text(note.path), context.store.documents[note.path].reviews
        span = _with_its_review(passage.span, text, reviews)
        self._excerpt = Excerpt(text, span)
        self._words = [word[0] for word in _words(without_directives(span.of(text), keep_reviews=True))]
        self._references = {each.value.text for each in note.references if passage.span.holds(each.value.span.start)}
        self._whole_file = [review.text for review in reviews if not is_of_one_passage(review)]

    def is_unchanged_in(self, older: Version) -> bool:
        return all(stamp in older.text for stamp in self._whole_file) and self._excerpt.is_in(older.text)

    def goes_back_to(self, older: Version, newer: Version) -> bool:
        if not all(stamp in older.text for stamp in self._whole_file):
            return False
        before = self._read(older.text)
        if _joined(self._words) in before.joined:
            return True
        likest = before.likest(self._words) if self._references else []
        if len(likest) != len(self._words):
            return False
        pairs = [(old, new) for old, new in zip(likest, self._words, strict=True) if old[0] != new]
        # Reading both versions is slow, and only a reference can have been repaired.
        if not all(any(each in new for each in self._references) for _, new in pairs):
            return False
        changed = [old for old, _ in pairs]
        older, newer = replace(older, text=before.text), replace(newer, text=self._read(newer.text).text)
        if not _are_repairs(changed, older, newer, self._note, self._context):
            return False
        self._words = [word[0] for word in likest]
        self._references.update(word[0] for word in changed)
        return True


class _WordList:
    """A text's words, less its ignore comments."""

    def __init__(self, text: str) -> None:
        self.text = without_directives(text, keep_reviews=True)
        self.joined = _joined(word for word in self.text.removeprefix(BOM).split() if word != _RUN)

    @cached_property
    def words(self) -> list[re.Match[str]]:
        return _words(self.text)

    def likest(self, words: Sequence[str]) -> list[re.Match[str]]:
        """The run of as many words that agrees with them in most places."""
        places = ((at, self._places[word]) for at, word in enumerate(words))
        starts = Counter(
            place - at for at, found in places if len(found) <= _RARE_WORD for place in found if place >= at
        )
        return [word for start, _ in starts.most_common(1) for word in self.words[start : start + len(words)]]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for at, word in enumerate(self.words):
            places[word[0]].append(at)
        return places


def _word_reader(context: Context) -> Callable[[str], _WordList]:
    return lru_cache(_REMEMBERED_VERSIONS)(_WordList)


def _joined(words: Iterable[str]) -> str:
    return " ".join(("", *words, ""))


def _with_its_review(span: Span, text: str, reviews: Sequence[Value]) -> Span:
    """A code block can hold no comment, so the review of a passage that ends in one stands right below the block."""
    later = (each.span for each in reviews if each.span.start >= span.end and is_of_one_passage(each))
    if review := next(later, None):
        for block in scan_markdown(text).code_blocks:
            if block.span.holds(span.end - 1) and not text[block.span.end : review.start].strip():
                return Span(span.start, review.end)
    return span


def _says_the_same(note: Note, context: Context, older: Version, newer: Version) -> bool:
    """Wrapping, ignore comments and repaired references don't change what a note says."""
    older, newer = (replace(each, text=without_directives(each.text, keep_reviews=True)) for each in (older, newer))
    before, after = _words(older.text, older.body_start), _words(newer.text, newer.body_start)
    if len(before) != len(after):
        return False
    changed = [old for old, new in zip(before, after, strict=True) if old[0] != new[0]]
    return not changed or _are_repairs(changed, older, newer, note, context)


def _are_repairs(
    changed: Sequence[re.Match[str]], older: Version, newer: Version, note: Note, context: Context
) -> bool:
    """Whether each of the older version's changed words held a reference that had broken."""
    kept = {reference.value.text for reference in _references(newer, note, context)}
    gone = [reference for reference in _references(older, note, context) if reference.value.text not in kept]
    return all(
        any(
            _was_broken(each, older, newer, note, context)
            for each in gone
            if each.value.span.overlaps(Span(*word.span()))
        )
        for word in changed
    )


def _words(text: str, start: int = 0) -> list[re.Match[str]]:
    return [word for word in _WORD.finditer(text, start) if word[0] != _RUN]


def _references(version: Version, note: Note, context: Context) -> list[Reference]:
    document = context.parse_like(note, version.path, version.text)
    references = [reference for each in document.notes for reference in each.references] if document else []
    return [reference for reference in references if reference.value.span.start >= version.body_start]


def _was_broken(reference: Reference, older: Version, newer: Version, note: Note, context: Context) -> bool:
    """Tell whether a reference was true when it was written, and false by the time that it was replaced."""
    lookups = context.shared(Lookups)
    claim = None if reference.declared else lookups.claim(reference, note)
    if claim is None:
        return reference.declared
    origin = dates_of([claim], older, context)[0].first
    then = lookups.at(origin.commit, claim.kind, claim.query, None)
    if proofs(then) and is_false(lookups.at(newer.commit, claim.kind, claim.query, None)):
        return True
    # A name may linger elsewhere, though the anchored code has lost it.
    name, defines = reference.value.text, context.sources.defines
    definers = [file for file in files_ever_anchored(note, context) if defines(file, name, origin.commit)]
    return bool(definers) and not any(defines(file, name, newer.commit) for file in definers)
