"""What `search` found, for people and as JSON."""

from termcolor import colored

from haive_lint.briefing.note_names import name_of
from haive_lint.briefing.notes_json import notes_json
from haive_lint.briefing.search import Found, SearchHit
from haive_lint.model.wording import counted, shortened
from haive_lint.output.escaping import printable
from haive_lint.syntax.passages import line_range

_LONGEST_TITLE = 100


def as_json(found: Found) -> str:
    return notes_json(found.notes, matched=found.matched, searched=found.searched)


def as_text(found: Found, colour: bool = False) -> str:
    summary = f"Searched {counted(found.searched, 'note')}: {counted(found.matched, 'match', 'matches')}"
    if found.matched > len(found.notes):
        summary += f"; --limit shows more than these {len(found.notes):,}"
    return "".join(_hit(hit, found.usual_labels, colour) for hit in found.notes) + f"{summary}.\n"


def _hit(hit: SearchHit, usual_labels: tuple[str, ...], colour: bool) -> str:
    title = printable(shortened(name_of(hit), _LONGEST_TITLE))
    label = "" if hit.trust in usual_labels else f" [{hit.trust}]"
    lines = [
        f"{colored(title, attrs=['bold'], force_color=True) if colour else title}{label}",
        printable(f"  --> {hit.path}:{line_range(hit.line, hit.end_line)}"),
        *([printable(f"  {hit.snippet}")] if hit.snippet not in ("", title) else []),
    ]
    return "\n".join(lines) + "\n\n"
