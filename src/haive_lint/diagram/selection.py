"""A part of a diagram."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from haive_lint.diagram.model import Diagram
from haive_lint.errors import UsageError
from haive_lint.spelling import did_you_mean


def of_types(diagram: Diagram, types: Collection[str]) -> Diagram:
    """Each type is a note's or a link's. Naming only links keeps the notes that they join."""
    note_types = {box.kind for box in diagram.boxes.values()} | {box.format for box in diagram.boxes.values()}
    link_types = {arrow.kind for arrow in diagram.arrows}
    known = (note_types | link_types) - {""}
    for name in types:
        if name not in known:
            choices = f"; choose from {', '.join(sorted(known))}" if known else ""
            raise UsageError(f"no note or link has the type `{name}`{did_you_mean(name, known) or choices}")
    arrows = diagram.arrows if link_types.isdisjoint(types) else [each for each in diagram.arrows if each.kind in types]
    if note_types.isdisjoint(types):
        kept = {end for arrow in arrows for end in (arrow.source, arrow.target)}
    else:
        kept = {number for number, box in diagram.boxes.items() if box.kind in types or box.format in types}
        ends = [{arrow.source, arrow.target} for arrow in arrows if arrow.broken]
        kept |= {end for pair in ends if pair & kept for end in pair if diagram.boxes[end].missing}
    return _only(Diagram(diagram.boxes, arrows, diagram.incomplete), kept)


def around(diagram: Diagram, name: str, depth: int) -> Diagram:
    """What lies within `depth` links, in either direction, of the notes with an id, else a path, else a title."""
    boxes = diagram.boxes.items()
    centres = (
        [number for number, box in boxes if box.id == name]
        or [number for number, box in boxes if box.path and box.path == name.removeprefix("./")]
        or [number for number, box in boxes if box.title and box.title.casefold() == name.casefold()]
    )
    if not centres:
        names = {each for box in diagram.boxes.values() for each in (box.id, box.title) if each}
        raise UsageError(f"no note has the id, path or title `{name}`{did_you_mean(name, names)}")
    return _only(diagram, reach(neighbours(diagram), centres, depth))


def neighbours(diagram: Diagram) -> dict[int, list[int]]:
    beside = defaultdict(list)
    for arrow in diagram.arrows:
        beside[arrow.source].append(arrow.target)
        beside[arrow.target].append(arrow.source)
    return beside


def reach(beside: dict[int, list[int]], starts: Iterable[int], depth: int) -> set[int]:
    reached = set(starts)
    rim = set(reached)
    while rim and depth:
        rim = {other for number in rim for other in beside.get(number, ()) if other not in reached}
        reached |= rim
        depth -= 1
    return reached


def _only(diagram: Diagram, kept: set[int]) -> Diagram:
    boxes = {number: box for number, box in diagram.boxes.items() if number in kept}
    arrows = [arrow for arrow in diagram.arrows if arrow.source in kept and arrow.target in kept]
    return Diagram(boxes, arrows, diagram.incomplete)
