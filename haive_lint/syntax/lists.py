"""The lists of names in a note: bullets, a table's first column, a tree's branches, and names parted by commas."""

import re
from collections import defaultdict
from collections.abc import Iterator

from haive_lint.model.patterns import joined
from haive_lint.model.reference import InferredForm, Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value, matched
from haive_lint.syntax.edits import line_end
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.tree_drawings import is_tree, tree_entries

_LEADING_NAME = regex(
    r"[ \t>]*+(?:[-*+] ++|\d++[.)] ++|\| *+)?(?:\*\*|\[)*+(?P<quote>`)?[ │├└─]*+(?P<name>@?[\w./][\w./@-]*+)"
    r"(?:\(\))?(?(quote)`|(?:\*\*|\]|:| [-–—|]| ++\|))"
)
_MEMBER = r"`?(?P<name>@?[\w.][\w./@-]*+(?<!\.))`?(?: \([^()]*+\))?"
_NEXT_MEMBER = regex(rf"(?:,\s++(?:and |or )?|\s++(?:and|or) |\s?[·、]\s?){_MEMBER}")
_FIRST_MEMBER = regex(rf"(?<![\w`./@-]){_MEMBER}(?=,\s|\s?[·、])")
_OPEN_ENDED = regex(
    r"\betc\b|\.\.\.|…|\be\.g\b|\b(?:such as|like|including|among|others|more|examples?)\b", re.IGNORECASE
)
_SAMPLE = regex(
    r"\b(?:key|main|important|common|notable|core|examples?|selected|useful|some|major|relevant|related|see also)\b",
    re.I,
)
_FEWEST = 2
# A few names in brackets are there to illustrate.
_FEWEST_IN_BRACKETS = 6
_REACH = 40


def find_lists(prose: Prose) -> Iterator[Reference]:
    """A list's value spans it, and has its members as lines. Its form is `code` if it stands in running text."""
    yield from (_as_list(members, "entry", "") for members in _by_lines(prose) if len(members) >= _FEWEST)
    yield from (_as_list(members, "entry", folder) for members, folder in _in_trees(prose) if len(members) >= _FEWEST)
    yield from (_as_list(members, "code", "") for members in _by_commas(prose) if len(members) >= _FEWEST)


def _as_list(members: list[Value], form: InferredForm, folder: str) -> Reference:
    span = Span(members[0].span.start, members[-1].span.end)
    return Reference("list", Value("\n".join(member.text for member in members), span), form, folder)


def _by_lines(prose: Prose) -> Iterator[list[Value]]:
    for each in prose.lists:
        above = prose.block_before(each.span.start)
        lead_in = " ".join(above.of(prose.text).splitlines()[-1:]) if above else ""
        if not (_SAMPLE.search(lead_in) or _OPEN_ENDED.search(lead_in)):
            names = (_LEADING_NAME.match(prose.text, item) for item in each.items)
            yield [matched(name, "name") for name in names if name]


def _in_trees(prose: Prose) -> Iterator[tuple[list[Value], str]]:
    for block in prose.code_blocks:
        if not is_tree(prose.text, block):
            continue
        branches = defaultdict(list)
        for name, folder in tree_entries(prose.text, block.content):
            branches[folder].append(name)
            remark = Span(name.span.end, line_end(prose.text, name.span.end))
            if name.text.endswith("/"):
                yield from ((members, joined(folder, name.text)) for members in _comma_runs(prose.text, remark))
        for folder, members in branches.items():
            if not re.search(
                r"(?:─|--) (?:\.\.\.|…)", prose.text[members[0].span.start : members[-1].span.end + _REACH * 3]
            ):
                yield members, folder


def _by_commas(prose: Prose) -> Iterator[list[Value]]:
    for block in prose.blocks:
        for members in _comma_runs(prose.text, block):
            # In running text, only code and file names are marked as names.
            is_marked = all(prose.in_code_span(each.span.start) or "." in each.text for each in members)
            is_an_aside = (
                prose.text.endswith(("(", "(`"), 0, members[0].span.start) and len(members) < _FEWEST_IN_BRACKETS
            )
            if is_marked and not is_an_aside:
                yield members


def _comma_runs(text: str, within: Span) -> Iterator[list[Value]]:
    at = within.start
    while first := _FIRST_MEMBER.search(text, at, within.end):
        members, at = [matched(first, "name")], first.end()
        while following := _NEXT_MEMBER.match(text, at, within.end):
            members.append(matched(following, "name"))
            at = following.end()
        around = text[max(first.start() - _REACH, within.start) : min(at + len(", and others"), within.end)]
        if not _OPEN_ENDED.search(around):
            yield members
