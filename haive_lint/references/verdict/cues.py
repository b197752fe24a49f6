"""Every English phrase that bears on a finding. A cue only ever lowers a finding to a notice, and gives the reason."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.syntax.edits import line_start
from haive_lint.syntax.markdown import CodeBlock, Prose
from haive_lint.syntax.sentences import REACH, less_code, sentence_around, words_after, words_before

Scope = Literal["before", "after", "label", "remark"]
"""Its sentence up to it, or from it on; what labels its code block or its column; the comment that it stands in."""


class Cue(Struct, frozen=True):
    scope: Scope
    pattern: str
    reason: str
    kinds: tuple[str, ...] = ()
    """The kinds of reference that it holds for. `name` stands for any but a path with a folder. Empty means all."""


_MARKS = r"[ `*]*+\Z"
_OTHERS = r"(?:`[^`]*+`,? (?:or |and )?)*+`\Z"
_AN_EXAMPLE = r"(?:\b(?:for example|examples?|e\.g|such as|like|naming(?: \w++)?(?=\W*:))\b|例如|比如)"

CUES = (
    Cue(
        "before",
        rf"(?:\b(?:instead of|rather than)(?: (?:the|an?) \w++|(?: \w++)?(?: (?:the|an?|to|from|in))?)|, not){_MARKS}",
        "the sentence rules it out",
    ),
    Cue(
        "before",
        rf"\b(?:no|neither|nor)(?: (?:an?|the|separate|more))?{_MARKS}",
        "the sentence says that there is none",
    ),
    Cue(
        "before",
        rf"(?:\bnot|\bnever|n['’]t) (?:create|maintain|have)(?: an?| any)? {_OTHERS}",
        "the sentence says not to have it",
    ),
    Cue(
        "before",
        rf"\b(?:needs?|add|create|write) an?{_MARKS}|(?:\A|,)\W*+(?:then |now |first )?(?:create|generate|scaffold)s?(?: (?!(?:in|under|from|using|with|like|to)\b)\w++)*+\W*+\Z",
        "the sentence has its reader make it",
    ),
    Cue("before", rf"\A\W*+(?:remove|delete|unset) {_OTHERS}", "the sentence has its reader remove it", ("name",)),
    Cue("before", rf"\bdefaults?(?: to| is|:){_MARKS}", "it is only a default", ("path",)),
    Cue("before", rf"\b(?<!is )(?<!are )(?:named|called|\w+ed as){_MARKS}", "the sentence only gives it as a name"),
    Cue(
        "before",
        rf"""\(\s*+(?:e\.g\.|for example|such as)[^()]*+\Z|\b(?:examples?|e\.g\.)\W{{0,3}}["“][^"”]*+\Z|{_AN_EXAMPLE}[ ,:]*+(?:{_OTHERS}|\Z)""",
        "it is only an example",
        ("name",),
    ),
    Cue(
        "before",
        r"\b(?:against|since|in|before|until|after|from|as of|than|unlike|under)[ `*]++\S++[ `*v]*+\Z",
        "the sentence is about that version",
        ("version",),
    ),
    Cue(
        "after",
        r"\A[`*]*+(?:'s| (?:[a-z]+(?:[^si]s|ed)(?<!required)(?<!pinned)|can|will|then|did|does)\b)",
        "the sentence says what that version does",
        ("version",),
    ),
    Cue(
        "after",
        r"\A(?:\(\))?[`*]*+(?:\s(?:is|are)\s(?:now\s)?(?:deprecated|obsolete)|(?:\s++\w++)?\s++(?:matches nothing|no longer (?:match|exist)e?s|(?:was|has been) (?:deleted|removed)))\b",
        "the sentence says that it is gone",
    ),
    Cue("after", r"\A[`*]*+ (?:→|->) `", "the sentence shows a rename", ("path",)),
    Cue(
        "after",
        r"\A[`*]*+ (?:already )?(?:exists|does not exist|doesn't exist|is missing|is present)\b|\A.* (?:all|both) exist\b",
        "the sentence has its reader look whether it is there",
        ("path",),
    ),
    Cue(
        "label",
        r"\b(?:bad|wrong|incorrect|don't|do not|avoid|never)\b|❌|✗|\A\W*+(?:before|old)\W*+(?:\(|\Z)",
        "it is shown as the wrong way, or the old one",
    ),
    Cue("remark", r"\b(?:anti-?patterns?|history|deprecated|removed|legacy)\b", "its comment speaks of the past"),
)

_THE_PAST = regex(
    r"(?i)\b(?:removed|deleted|dropped|retired|renamed|moved|replace[ds]|superseded|former(?:ly)?|previous(?:ly)?|old"
    r"|legacy|gone|was|were|no longer|any ?more|earlier|originally|used to|re-?create|re-?introduce|re-?add|bring back)\b"
    r"|删除|移除|废弃|重命名|不再|以前|原来|旧"
)
_NEGATION = regex(r"(?i)\b(?:no|not|never|avoid|without|\w+n['’]t)\b|不要|禁止|没有")
_NOT_YET = regex(
    r"(?i)\b(?:will|would|should|could|may|might|if|when|new|add|write|put|planned|todo|optional|your|generated?|outputs?)\b"
)
_OPENS_AN_EXAMPLE = regex(rf"(?i){_AN_EXAMPLE}(?:\W|\b(?:and|or)\b)*+\Z")
_COMMENT_LINE = regex(r"(?m)^[ \t]*+(?://|#|--|/\*|\*\*)[^\r\n]*+")
_REMARK = regex(r"(?<!\S)(?://|#) [^\r\n]*+")
_LONGEST_LABEL = 40


def wording_doubts(reference: Reference, prose: Prose) -> Iterator[str]:
    """Yield each reason why the words around a reference may not claim that the thing is here now."""
    is_whole_path = reference.kind == "path" and "/" in reference.value.text.removeprefix("./").rstrip("/")
    kinds, words = {reference.kind, "path" if is_whole_path else "name"}, _words_by_scope(reference, prose)
    for cue in CUES:
        if (
            words.get(cue.scope)
            and (not cue.kinds or kinds.intersection(cue.kinds))
            and _compiled(cue.pattern).search(words[cue.scope])
        ):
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


@lru_cache(None)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _words_by_scope(reference: Reference, prose: Prose) -> dict[Scope, str]:
    text, span = prose.text, reference.value.span
    if block := prose.code_block_at(span.start):
        remark = _REMARK.search(text, max(line_start(text, span.start), span.start - REACH), span.end + REACH)
        is_inside = remark is not None and remark.start() < span.start
        return {"label": _label_of(span, block, text), "remark": less_code(remark[0]) if remark and is_inside else ""}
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
