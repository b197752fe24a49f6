"""The words of a note that call a skill, a command or a subagent by its name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import matched
from haive_lint.syntax.markdown import Prose, within
from haive_lint.syntax.tree_drawings import PLAIN

_NAME = r"[A-Za-z][\w-]*+(?:\.[a-z][\w-]*+)*+"
_KIND = r"(?i:skill|sub-?agent|agent|slash command)s?\b"
_CALLS = (
    # `/ship`, `/plugin:ship`, Codex's `$ship` and `@agent-ship`
    rf"(?<![^\s`(*\"'])(?:/(?P<prefix>(?:[\w-]++:)*+)|\$(?=[a-z])|@agent-)(?P<name>{_NAME})(?![/=]|:\w)",
    rf"(?:`|\*\*)@?(?P<name>{_NAME})(?:`|\*\*)++\s{_KIND}",
    rf"(?<![\w/.`-])(?P<name>[a-z]\w*+(?:-\w++)++)\s{_KIND}",
    rf"\b{_KIND}:?\s(?:`|\*\*)@?(?P<name>{_NAME})(?:`|\*\*)",
    rf"\b(?:subagent_type[\"']?\s*+[:=]\s*+|Skill\()[\"'`]?(?P<name>{_NAME})",
)
_A_ROUTE = regex(r"\b(?:GET|POST|PUT|PATCH|DELETE|cd)\W*+\Z")
_ROUTE_REACH = 12


class SkillDetails(NamedTuple):
    has_slash: bool = False
    prefix: str = ""
    """What stands between the slash and the name, as `git:` does in `/git:release`."""


def find_skills(prose: Prose) -> Iterator[Reference]:
    text, destinations = prose.text, [each.span for each in prose.destinations]
    blocks = (*prose.blocks, *(block.content for block in prose.code_blocks if block.language in PLAIN))
    calls = [re.compile(call) for call in _CALLS]
    found = (match for block in blocks for call in calls for match in call.finditer(text, block.start, block.end))
    for name, match in {matched(match, "name"): match for match in reversed(list(found))}.items():
        at = name.span.start
        if not within(destinations, at) and not _A_ROUTE.search(text, max(at - _ROUTE_REACH, 0), at):
            prefix = match.groupdict().get("prefix")
            yield Reference("skill", name, details=SkillDetails(prefix is not None, prefix or ""))
