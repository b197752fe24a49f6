"""The Markdown report, for a job summary or a comment."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

from haive_lint.model.finding import Finding, Result
from haive_lint.model.problem import SEVERITIES
from haive_lint.model.wording import counted
from haive_lint.output.escaping import markdown_cell, markdown_code, markdown_prose, shortened
from haive_lint.output.phrases import advice, fold, folded_lines, skipped_lines
from haive_lint.output.text import summary

SUMMARY_BYTES = 1_000_000
"""A little under the mebibyte that GitHub takes for a step's summary."""

_LONGEST_TEXT = 400
_MOST_REMARKS = 10
_ROOM_FOR_LAST_LINE = 200


def render(result: Result, limit: int = SUMMARY_BYTES, files_url: str = "", title: str = "haive-lint") -> str:
    """At most `limit` bytes, which lose the mildest findings first. With `files_url`, each place is a link."""
    shown, folded = fold(result)
    opening = f"## {markdown_prose(title)}\n\n{markdown_prose(summary(result, shown))}\n"
    remarks = (*(line for _, line in folded_lines(folded)), *result.remarks, *skipped_lines(result.skipped))
    closing = bullets([brief_prose(remark) for remark in remarks], limit // 2, most=_MOST_REMARKS)
    table = ""
    if shown:
        worst_first = sorted(shown, key=lambda finding: SEVERITIES.index(finding.severity))
        rows = _fitted(
            [_row(finding, result.prefix, files_url) for finding in worst_first],
            limit - len(f"{opening}{closing}".encode()),
            lambda left: f"\nLeft out for size: {counted(left, 'more finding')}, which `haive-lint check` lists.\n",
        )
        table = f"| Level | Where | Finding |\n|---|---|---|\n{''.join(rows)}"
    return "\n".join(filter(None, (opening, table, closing)))


def bullets(items: list[str], limit: int, most: int | None = None) -> str:
    """A list of Markdown lines, in at most `limit` bytes."""
    return "".join(_fitted([f"- {item}\n" for item in items], limit, lambda left: f"- and {left:,} more\n", most))


def _fitted(lines: list[str], limit: int, last_line: Callable[[int], str], most: int | None = None) -> Iterator[str]:
    """As many whole lines as fit in `limit` bytes, up to `most`, then one that says how many are left."""
    room = limit - _ROOM_FOR_LAST_LINE
    for number, line in enumerate(lines):
        room -= len(line.encode())
        if room < 0 or number == most:
            yield last_line(len(lines) - number)
            return
        yield line


def brief_prose(text: str) -> str:
    return markdown_prose(shortened(text, _LONGEST_TEXT))


def gist(text: str, length: int) -> str:
    """The start of some Markdown on one line. Escaped, the marks of headings and bold text would only be clutter."""
    unmarked = re.sub(r"(?m)(`[^`\n]+`)|^#+ |\*\*|^\s*```.*", lambda match: match[1] or "", text[: length * 4])
    return shortened(" ".join(unmarked.split()), length)


def file_link(path: str, files_url: str, line: int | None = None, end_line: int = 0) -> str:
    """`path` is from the top of the repository. A link shows only the file's name."""
    suffix, query = (f":{line}", f"?plain=1#L{line}") if line else ("", "")
    if line and end_line > line:
        suffix, query = f"{suffix}-{end_line}", f"{query}-L{end_line}"
    if not files_url:
        return markdown_code(shortened(path, _LONGEST_TEXT) + suffix)
    name = markdown_code(shortened(path.rpartition("/")[2], _LONGEST_TEXT) + suffix)
    return f"[{name}]({files_url}{quote(path, errors='surrogateescape')}{query})"


def _row(finding: Finding, prefix: str, files_url: str) -> str:
    cells = (
        f"{finding.severity}<br>{markdown_code(finding.rule)}",
        file_link(prefix + finding.path, files_url, finding.line, finding.end_line),
        "<br>".join(map(brief_prose, (finding.message, *advice(finding, quote="`")))),
    )
    return f"| {' | '.join(map(markdown_cell, cells))} |\n"
