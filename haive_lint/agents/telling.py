"""Findings as a text for an agent, within what the clients pass on."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from haive_lint.agents.clients import OPENING
from haive_lint.engine.evaluation import CRASH
from haive_lint.engine.privacy import publishable
from haive_lint.model.finding import Finding, Result
from haive_lint.output.concise import advised_lines

# Claude Code passes on 10,000 characters and Codex about 2,500 tokens. The other two state no limit.
_MOST_BYTES = 9000


def fits(text: str) -> bool:
    return len(text.encode(errors="replace")) <= _MOST_BYTES


def worth_telling(result: Result) -> list[Finding]:
    """Errors first. Nothing fails here, so a private finding needs no stand-in."""
    findings = [each for each in publishable(replace(result, fail_on="never")).findings if each.subject != CRASH]
    return [each for severity in ("error", "warning") for each in findings if each.severity == severity]


def told(heading: str, findings: Sequence[Finding], closing: str = "") -> str:
    """Where not all fits, every cause is told before any gets a second place."""
    items = advised_lines(findings)
    kept: list[list[str]] = [[] for _ in items]

    def text(left: int) -> str:
        rest = [f"... and {left:,} more, which `haive-lint check` lists."] if left else []
        return "\n".join([f"{OPENING} {heading}", *chain.from_iterable(kept), *rest, closing]).strip()

    # The first place of a cause comes with its heading, and each later one is a single line.
    turns = [(0, number, lines[:2]) for number, lines in enumerate(items)]
    turns += [(turn, number, [line]) for number, lines in enumerate(items) for turn, line in enumerate(lines[2:], 1)]
    left = len(findings)
    for _, number, lines in sorted(turns):
        kept[number] += lines
        if not fits(text(left - 1)):
            del kept[number][-len(lines) :]
            break
        left -= 1
    return text(left)
