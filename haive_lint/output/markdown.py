"""The Markdown report, for a job summary or a comment."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

from haive_lint.model.finding import Result
from haive_lint.model.problem import SEVERITIES
from haive_lint.model.wording import counted, shortened
from haive_lint.output.escaping import markdown_cell, markdown_code, markdown_prose
from haive_lint.output.grouping import Item, Place, by_cause
from haive_lint.output.phrases import fold, folded_lines, skipped_lines
from haive_lint.output.text import summary

SUMMARY_BYTES = 1_000_000
"""A little under the mebibyte that GitHub takes for a step's summary."""

_LONGEST_TEXT = 400
_MOST_REMARKS = 10
_PLACES_IN_SIGHT = 5
_ROOM_FOR_LAST_LINE = 200


def render(result: Result, limit: int = SUMMARY_BYTES, files_url: str = "", title: str = "haive-lint") -> str:
    """At most `limit` bytes, which lose the mildest findings first. With `files_url`, each place is a link."""
    shown, folded = fold(result)
    opening = f"## {markdown_prose(title)}\n\n{markdown_prose(summary(result, shown))}\n"
    remarks = (*(line for _, line in folded_lines(folded)), *result.remarks, *skipped_lines(result.skipped))
    closing = bullets([brief_prose(remark) for remark in remarks], limit // 2, most=_MOST_REMARKS)
    table = ""
    if shown:
        worst_first = sorted(by_cause(shown, quote="`"), key=lambda item: SEVERITIES.index(item.severity))

        def left_out(rows: int) -> str:
            findings = counted(sum(len(item.places) for item in worst_first[-rows:]), "more finding")
            return f"\nLeft out for size: {findings}, which `haive-lint check` lists.\n"

        room = limit - len(f"{opening}{closing}".encode())
        rows = _fitted([_row(item, result.prefix, files_url, room // 2) for item in worst_first], room, left_out)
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
    """`path` is from the top of the repository."""
    suffix, query = (f":{line}", f"?plain=1#L{line}") if line else ("", "")
    if line and end_line > line:
        suffix, query = f"{suffix}-{end_line}", f"{query}-L{end_line}"
    name = markdown_code(shortened(path, _LONGEST_TEXT) + suffix)
    return f"[{name}]({files_url}{quote(path, errors='surrogateescape')}{query})" if files_url else name


def _row(item: Item, prefix: str, files_url: str, bytes_for_places: int) -> str:
    def where(place: Place) -> str:
        link = file_link(prefix + place.finding.path, files_url, place.finding.line, place.finding.end_line)
        return f"{link} ({'; '.join(map(brief_prose, place.details))})" if place.details else link

    first, *others = (f"{where(place)}<br>" for place in item.places)
    places = [first, *_fitted(others, bytes_for_places, lambda left: f"and {left:,} more")]
    if len(item.places) > 2 * _PLACES_IN_SIGHT:
        places.insert(_PLACES_IN_SIGHT, f"<details><summary>{len(item.places) - _PLACES_IN_SIGHT:,} more</summary>")
        places.append("</details>")
    cells = (
        "<br>".join((item.severity, *map(markdown_code, item.rules))),
        "".join(places).removesuffix("<br>"),
        "<br>".join(map(brief_prose, (item.message, *item.advice))),
    )
    return f"| {' | '.join(map(markdown_cell, cells))} |\n"
