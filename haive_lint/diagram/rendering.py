"""A diagram as Mermaid, DOT or JSON. Boxes go by number, so that a note's text is only ever a label."""

import textwrap
from collections.abc import Iterator

from msgspec.structs import asdict

from haive_lint.diagram.figures import measure
from haive_lint.diagram.model import Arrow, Box, Diagram
from haive_lint.model.regexes import regex
from haive_lint.model.wording import counted, shortened
from haive_lint.output.escaping import json_text, printable
from haive_lint.output.json import VERSION

MERMAID_LINKS, MERMAID_CHARACTERS = 500, 50_000
"""Mermaid's own limits, unless the page that shows it raises them."""

_LONGEST_LABEL = 100
_LINE_WIDTH = 40
_RED, _ORANGE, _GREY = "#d03b33", "#d97f00", "#8a8f98"
# Mermaid reads a label as Markdown and then as HTML.
_MERMAID_MARK = regex(r"[^\w ,./-]|(?<![^\W_])_|_(?![^\W_])|^-|(?<=\d)\.(?= )|(?<=www)\.|(?<=direction) ")


def as_mermaid(diagram: Diagram) -> str:
    lines = [f"%% {_figures_line(diagram)}"]
    for number, box in diagram.boxes.items():
        look = ":::missing" if box.missing else ":::retired" if box.retired else ""
        lines.append(f'n{number}["{"<br/>".join(map(_mermaid_text, _label(box)))}"]{look}')
    for arrow in diagram.arrows:
        shaft = "-.->" if arrow.broken else "==>" if arrow.in_loop else "-->"
        lines.append(f'n{arrow.source} {shaft}|"{_mermaid_text(_caption(arrow))}"| n{arrow.target}')
    for colour in (_RED, _ORANGE):
        if numbers := [str(number) for number, arrow in enumerate(diagram.arrows) if _colour(arrow) == colour]:
            lines.append(f"linkStyle {','.join(numbers)} stroke:{colour}")
    if any(box.missing for box in diagram.boxes.values()):
        lines.append(f"classDef missing fill:none,stroke:{_RED},color:{_RED},stroke-dasharray:4")
    if any(box.retired for box in diagram.boxes.values()):
        lines.append(f"classDef retired fill:none,stroke:{_GREY},color:{_GREY}")
    return "flowchart LR\n" + "".join(f"  {line}\n" for line in lines)


def as_dot(diagram: Diagram) -> str:
    lines = [
        f"// {_figures_line(diagram)}",
        "rankdir=LR;",
        'node [shape=box, style=rounded, fontname="Helvetica", fontsize=11];',
        'edge [fontname="Helvetica", fontsize=9];',
    ]
    for number, box in diagram.boxes.items():
        look = _dot_look(_RED if box.missing else _GREY if box.retired else "", "dashed,rounded" if box.missing else "")
        title, *rest = _label(box)
        wrapped = textwrap.wrap(title, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
        lines.append(f"n{number} [label={_dot_text(*wrapped, *rest)}{look}];")
    for arrow in diagram.arrows:
        look = _dot_look(_colour(arrow), "dashed" if arrow.broken else "bold" if arrow.in_loop else "")
        lines.append(f"n{arrow.source} -> n{arrow.target} [label={_dot_text(_caption(arrow))}{look}];")
    return "digraph notes {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def as_json(diagram: Diagram) -> str:
    """Its keys are a public contract. An id is unique only within a store, so an edge also gives two positions."""
    boxes, positions = diagram.boxes, {number: position for position, number in enumerate(diagram.boxes)}
    nodes = [
        {
            "id": box.id,
            "title": box.title,
            "type": box.kind,
            "format": box.format,
            "path": box.path,
            "missing": box.missing,
            "complete": number not in diagram.incomplete,
        }
        for number, box in boxes.items()
    ]
    edges = [
        {
            "from": boxes[arrow.source].id,
            "to": boxes[arrow.target].id,
            "type": arrow.kind,
            "broken": arrow.broken,
            "cycle": arrow.in_loop,
            "nodes": [positions[arrow.source], positions[arrow.target]],
        }
        for arrow in diagram.arrows
    ]
    data = {"version": VERSION, "summary": asdict(measure(diagram)), "nodes": nodes, "edges": edges}
    return json_text(data)


def _figures_line(diagram: Diagram) -> str:
    figures = measure(diagram)
    return (
        f"{counted(figures.notes, 'note')}, {counted(figures.links, 'link')}, {figures.broken_links:,} broken, "
        f"{figures.links_in_loops:,} in a cycle, "
        f"completeness {figures.completeness:.2f}, complexity {figures.complexity:,}"
    )


def _label(box: Box) -> Iterator[str]:
    names = (box.title, box.id) if box.title not in ("", box.id) else (box.id,)
    kind = "missing" if box.missing else "" if box.kind in box.id else box.kind
    for line in (*names, kind) if kind else names:
        yield printable(shortened(line, _LONGEST_LABEL)).strip() or "?"


def _caption(arrow: Arrow) -> str:
    kind = printable(shortened(arrow.kind, _LONGEST_LABEL))
    return f"{kind}, broken" if arrow.broken else f"{kind}, cycle" if arrow.in_loop else kind


def _colour(arrow: Arrow) -> str:
    return _RED if arrow.broken else _ORANGE if arrow.in_loop else ""


def _mermaid_text(text: str) -> str:
    return _MERMAID_MARK.sub(lambda mark: f"#{ord(mark[0])};", text)


def _dot_text(*lines: str) -> str:
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"{}"'.format("\\n".join(line.replace("<", "&lt;").replace(">", "&gt;") for line in escaped))


def _dot_look(colour: str, style: str) -> str:
    return (colour and f', color="{colour}", fontcolor="{colour}"') + (style and f', style="{style}"')
