"""Every English phrase that bears on a finding. A cue only ever lowers a finding to a notice, and gives the reason."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.syntax.edits import line_start
from haive_lint.syntax.markdown import CodeBlock, Prose
from haive_lint.syntax.sentences import REACH, less_code, sentence_around, words_after, words_before

Scope = Literal["before", "after", "label"]
"""Its sentence up to it, or from it on; what labels its code block or its column."""


class Cue(Struct, frozen=True):
    reason: str
    scope: Scope
    patterns: tuple[str, ...]
    holds_for: tuple[str, ...] = ()
    """Kinds of reference; `path` is one with a folder, and `file name` one without. Empty means all."""


_MARKS = r"[ `*]*+\Z"
_OTHERS = r"(?:`[^`]*+`,? (?:or |and )?)*+`\Z"
_AN_EXAMPLE = r"(?:\b(?:for example|examples?|e\.g|such as|like|naming(?: \w++)?(?=\W*:))\b|例如|比如)"
_NOT_A_PLACE = r"(?!(?:in|under|from|using|with|like|to)\b)\w++"

CUES = (
    Cue(
        "the sentence rules it out",
        "before",
        (
            rf"\b(?:instead of|rather than)(?: (?:the|an?) \w++|(?: \w++)?(?: (?:the|an?|to|from|in))?){_MARKS}",
            rf"(?:, not|\b(?:no|neither|nor)(?: (?:an?|the|separate|more))?){_MARKS}",
            rf"(?:\bnot|\bnever|n['’]t) (?:create|maintain|have)(?: an?| any)? {_OTHERS}",
        ),
    ),
    Cue(
        "the sentence has its reader make it",
        "before",
        (
            rf"\b(?:needs?|add|create|write) an?{_MARKS}",
            rf"(?:\A|,)\W*+(?:then |now |first )?(?:create|generate|scaffold)s?(?: {_NOT_A_PLACE})*+\W*+\Z",
        ),
    ),
    Cue(
        "the sentence has its reader remove it",
        "before",
        (rf"\A\W*+(?:remove|delete|unset) {_OTHERS}",),
        ("environment", "file name", "symbol"),
    ),
    Cue("the sentence only gives it as a name", "before", (rf"\b(?<!is )(?<!are )(?:named|called|\w+ed as){_MARKS}",)),
    Cue(
        "it is only an example of a name",
        "before",
        (r"\(\s*+(?:e\.g\.|for example|such as)[^()]*+\Z", rf"{_AN_EXAMPLE}[ ,:]*+(?:{_OTHERS}|\Z)"),
        ("file name",),
    ),
    Cue("it is quoted as an example", "before", (r"""\b(?:examples?|e\.g\.)\W{0,3}["“][^"”]*+\Z""",)),
    Cue(
        "the sentence is about that version",
        "before",
        (r"\b(?:against|since|in|before|until|after|from|as of|than|unlike|under)[ `*]++\S++[ `*v]*+\Z",),
        ("version", "release"),
    ),
    Cue(
        "the sentence says what that version does",
        "after",
        (r"\A[`*]*+(?:'s| (?:[a-z]+(?:[^si]s|ed)(?<!required)(?<!pinned)|can|will|then|did|does)\b)",),
        ("version", "release"),
    ),
    Cue(
        "the sentence says that it is gone",
        "after",
        (
            r"\A(?:\(\))?[`*]*+\s(?:is|are)\s(?:now\s)?(?:deprecated|obsolete)\b",
            r"\A\S*+(?:\s++\w++)?\s++(?:matches nothing|no longer (?:match|exist)e?s)",
            r"\A\S*+(?:\s++\w++)?\s++(?:was|has been) (?:deleted|removed)",
        ),
    ),
    Cue("the sentence shows a rename", "after", (r"\A[`*]*+ (?:→|->) `",), ("path",)),
    Cue(
        "the sentence has its reader look whether it is there",
        "after",
        (r"\A[`*]*+ (?:already )?(?:exists|does(?: not|n't) exist|is missing|is present)\b", r" (?:all|both) exist\b"),
        ("path", "file name"),
    ),
    Cue(
        "it is shown as the wrong way, or the old one",
        "label",
        (r"\b(?:bad|wrong|incorrect|don't|do not|avoid|never)\b|❌|✗", r"\A\W*+(?:before|old)\W*+(?:\(|\Z)"),
    ),
)

_THE_PAST = regex(
    r"(?i)\b(?:removed|deleted|dropped|retired|renamed|moved|replace[ds]|superseded|former(?:ly)?|previous(?:ly)?|old"
    r"|legacy|gone|was|were|no longer|any ?more|earlier|originally|used to|re-?create|re-?introduce|re-?add"
    r"|bring back)\b|删除|移除|废弃|重命名|不再|以前|原来|旧"
)
_NEGATION = regex(r"(?i)\b(?:no|not|never|avoid|without|\w+n['’]t)\b|不要|禁止|没有")
_NOT_YET = regex(
    r"(?i)\b(?:will|would|should|could|may|might|if|when|new|add|write|put"
    r"|planned|todo|optional|your|generated?|outputs?)\b"
)
_OPENS_AN_EXAMPLE = regex(rf"(?i){_AN_EXAMPLE}(?:\W|\b(?:and|or)\b)*+\Z")
_COMMENT_LINE = regex(r"(?m)^[ \t]*+(?://|#|--|/\*|\*\*)[^\r\n]*+")
_LONGEST_LABEL = 40


def wording_doubts(reference: Reference, prose: Prose) -> Iterator[str]:
    """Yield each reason why the words around a reference may not claim that the thing is here now."""
    is_file_name = reference.kind == "path" and "/" not in reference.value.text.removeprefix("./").rstrip("/")
    kind, words = "file name" if is_file_name else reference.kind, _words_by_scope(reference, prose)
    for cue in (cue for cue in CUES if kind in (cue.holds_for or (kind,)) and words.get(cue.scope)):
        if any(re.search(pattern, words[cue.scope], re.IGNORECASE) for pattern in cue.patterns):
            yield cue.reason


def tells_of_the_past(text: str, span: Span) -> bool:
    return bool(_THE_PAST.search(_own_words(text, span)))


def is_negated(text: str, span: Span) -> bool:
    """Tell whether a sentence is like "never import `a.py`", which may well be written after that file is gone."""
    return bool(_NEGATION.search(less_code(words_before(text, span))))


def may_be_a_plan(text: str, span: Span) -> bool:
    return bool(_NOT_YET.search(_own_words(text, span)))


def is_an_example(text: str, span: Span) -> bool:
    """Tell whether a sentence is like "name it like `a_test.py`", and not like "for an example, see `a_test.py`"."""
    return bool(_OPENS_AN_EXAMPLE.search(less_code(words_before(text, span))))


def _own_words(text: str, span: Span) -> str:
    return less_code(" ".join(sentence_around(text, span)).replace(span.of(text), ""))


def _words_by_scope(reference: Reference, prose: Prose) -> dict[Scope, str]:
    text, span = prose.text, reference.value.span
    if block := prose.code_block_at(span.start):
        return {"label": _label_of(span, block, text)}
    # A qualified name is judged by what stands before the whole of it.
    before = re.sub(r"[\w.:]*+\Z", "", re.sub(r"\s++", " ", words_before(text, span)))
    return {"before": before, "after": words_after(text, span), "label": _heading_of_column(span, prose)}


def _label_of(span: Span, block: CodeBlock, text: str) -> str:
    """Return the nearest comment above a place in a block, or else the line that introduces the block."""
    comments = _COMMENT_LINE.findall(text, block.span.start, span.start)
    above = text[max(block.span.start - REACH, 0) : block.span.start].rstrip().rpartition("\n")[2]
    return str(comments[-1] if comments else above)[:_LONGEST_LABEL]


def _heading_of_column(span: Span, prose: Prose) -> str:
    header = next((each.header for each in prose.lists if each.header and each.span.holds(span.start)), None)
    if header is None or header.holds(span.start):
        return ""
    cells, column = (
        header.of(prose.text).split("|"),
        prose.text.count("|", line_start(prose.text, span.start), span.start),
    )
    return cells[column] if column < len(cells) else ""
