"""The questions of `check --fix --interactive`. They go to standard error, so that the result can still be piped."""

import sys
from collections.abc import Hashable, Iterator, Sequence

from msgspec.structs import replace

from haive_lint.cli.output import wants_colour
from haive_lint.engine.choosing import Choice
from haive_lint.model.finding import Finding
from haive_lint.output.escaping import printable, shortened
from haive_lint.output.grouping import by_cause, cause_key
from haive_lint.output.terminal import coloured, plain
from haive_lint.output.text import item_lines

_LONGEST_LINE = 160
_SHOWN_BEFORE_A_CHANGE = 60
_MOST_LINES_OF_A_DIFF = 20
_ROLES = {"-": "error", "+": "good"}


class Asker:
    def __init__(self) -> None:
        self._paint = coloured if wants_colour() and sys.stderr.isatty() else plain
        self._accepted_causes: set[Hashable] = set()

    def __call__(self, finding: Finding, choices: Sequence[Choice]) -> int | None:
        answers: dict[str, int | None] = {str(number + 1): number for number in range(len(choices))}
        if len(choices) > 1:
            prompt = f"Which one? 1 to {len(choices)}, [n]one, [q]uit: "
        elif cause_key(finding) in self._accepted_causes:
            return 0
        else:
            prompt = "Apply it? [y]es, [n]o, [a]ll with this cause, [q]uit: "
            answers |= dict.fromkeys(("y", "yes", "a", "all"), 0)
        answers |= dict.fromkeys(("", "n", "no", "none"))
        print("\n".join(self._question(finding, choices)), file=sys.stderr)
        while (answer := _answer_to(prompt)) not in answers:
            print(f"`{printable(shortened(answer, _LONGEST_LINE))}` is not one of the answers.", file=sys.stderr)
        if answer in ("a", "all"):
            self._accepted_causes.add(cause_key(finding))
        return answers[answer]

    def _question(self, finding: Finding, choices: Sequence[Choice]) -> Iterator[str]:
        (item,) = by_cause([replace(finding, fix=None)])
        doubt = [f"the fix is unsafe because {finding.fix.doubt}"] if finding.fix and finding.fix.doubt else []
        yield from item_lines(replace(item, advice=(*item.advice, *doubt)), self._paint)
        for number, choice in enumerate(choices, 1):
            yield f"  {number}. {printable(shortened(choice.title, _LONGEST_LINE))}"
            lines = list(_changed_lines(choice.diff))
            # The change may lie far into a long line.
            columns = zip(*(line[1:] for line in lines), strict=False)
            same = next((at for at, column in enumerate(columns) if len(set(column)) > 1), 0)
            if (cut := same - _SHOWN_BEFORE_A_CHANGE) > 0:
                lines = [f"{line[0]}…{line[cut + 1 :]}" for line in lines]
            for line in lines[:_MOST_LINES_OF_A_DIFF]:
                yield f"     {self._paint(printable(shortened(line, _LONGEST_LINE)), _ROLES[line[0]])}"
            if len(lines) > _MOST_LINES_OF_A_DIFF:
                yield f"     and {len(lines) - _MOST_LINES_OF_A_DIFF:,} more lines"


def _changed_lines(diff: str) -> Iterator[str]:
    is_in_hunk = False
    for line in diff.split("\n"):
        is_in_hunk = line.startswith("@@") or (is_in_hunk and not line.startswith("diff "))
        if is_in_hunk and line[:1] in _ROLES:
            yield line.rstrip("\r")


def _answer_to(prompt: str) -> str:
    """Raises EOFError for a quit, an interrupt or the end of the input."""
    try:
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
    except (KeyboardInterrupt, UnicodeDecodeError, OSError):
        line = ""
    answer = line.lstrip("\ufeff").strip().lower()
    # Only a terminal has echoed the answer and its line end.
    print("" if line and sys.stdin.isatty() else f"{printable(answer)}\n", file=sys.stderr)
    if not line or answer in ("q", "quit"):
        raise EOFError
    return answer
