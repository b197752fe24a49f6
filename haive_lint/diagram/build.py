"""From a store to its diagram."""

from collections.abc import Iterator

from haive_lint.diagram.model import Arrow, Box, Diagram
from haive_lint.formats.graph.detection import NAME as GRAPH
from haive_lint.formats.graph.vocabulary import LOOSE_EDGES, NEVER_IN_A_LOOP, OFTEN_ALONE
from haive_lint.formats.haive.layout import is_memory
from haive_lint.model.note import Note
from haive_lint.model.store import Store
from haive_lint.references.context import Context
from haive_lint.references.kind import Loss
from haive_lint.references.paths.places import places_of
from haive_lint.references.relations.loops import SEE_ALSO, links_in_loops
from haive_lint.references.verdict.losses import loss_of

_LINK = "link"


def build_diagram(store: Store, context: Context | None = None) -> Diagram:
    """`store` is a public one. Without a `context`, only the links by id are drawn."""
    drawing = _Drawing(store, context)
    arrows = list(dict.fromkeys(arrow for note in drawing.notes for arrow in drawing.arrows_from(note)))
    joined = {end for arrow in arrows if not arrow.broken for end in (arrow.source, arrow.target)}
    incomplete = {end for arrow in arrows if arrow.broken for end in (arrow.source, arrow.target)}
    incomplete.update(
        number
        for number, box in drawing.boxes.items()
        if not (box.described and (box.stands_alone or number in joined))
    )
    return Diagram(drawing.boxes, arrows, frozenset(incomplete))


class _Drawing:
    def __init__(self, store: Store, context: Context | None) -> None:
        self.notes = store.notes
        self.boxes: dict[int, Box] = {}
        self._store = store
        self._context = context
        self._numbers: dict[int | tuple[str, str], int] = {}
        self._looping = links_in_loops(store, SEE_ALSO, *NEVER_IN_A_LOOP)
        for note in self.notes:
            if not note.container:
                self._number(note)

    def arrows_from(self, note: Note) -> Iterator[Arrow]:
        for source, kind, target in note.extra.get(LOOSE_EDGES, ()):
            yield Arrow(self._by_id(source, note), self._by_id(target, note), kind, broken=True)
        for link in () if note.container and note.format == GRAPH else note.links:
            if link.kind in ("related", "wiki"):
                target = self._by_id(link.target.text, note)
                in_loop = (
                    link.kind == "related" and (note.store, link.relation, note.id, link.target.text) in self._looping
                )
                kind = link.relation or link.kind if link.kind == "related" else _LINK
                yield Arrow(self._number(note), target, kind, self.boxes[target].missing, in_loop)
        if self._context:
            yield from self._arrows_by_path(note, self._context)

    def _arrows_by_path(self, note: Note, context: Context) -> Iterator[Arrow]:
        for reference in note.references:
            if reference.form not in ("link", "knowns", "import"):
                continue
            places = [place.path for place in places_of(reference, note)]
            if reference.declared and isinstance(loss_of(reference, note, context), Loss):
                yield Arrow(self._number(note), self._missing(places[0], ""), _LINK, broken=True)
            else:
                yield from self._arrow_to_file(note, places, _LINK if reference.declared else "import")

    def _arrow_to_file(self, note: Note, places: list[str], kind: str) -> Iterator[Arrow]:
        """A link to a file that holds no note is no part of the diagram."""
        assert self._context
        paths = (self._context.snapshot.resolve(place) or "" for place in places)
        document = next(filter(None, map(self._store.documents.get, paths)), None)
        if document and document.path != note.path:
            yield Arrow(self._number(note), self._number(document.notes[0]), kind)

    def _by_id(self, note_id: str, seen_from: Note) -> int:
        found = self._store.named(note_id, seen_from)
        return self._number(found[0]) if found else self._missing(note_id, seen_from.store)

    def _number(self, note: Note) -> int:
        if id(note) not in self._numbers:
            self._add(id(note), _box(note))
        return self._numbers[id(note)]

    def _missing(self, name: str, store: str) -> int:
        if (store, name) not in self._numbers:
            self._add((store, name), Box(id=name, missing=True))
        return self._numbers[store, name]

    def _add(self, key: int | tuple[str, str], box: Box) -> None:
        self._numbers[key] = len(self.boxes)
        self.boxes[len(self.boxes)] = box


def _box(note: Note) -> Box:
    anchor = note.anchor
    is_node = note.format == GRAPH
    return Box(
        id=note.id,
        title=note.title,
        kind=note.kind,
        format=note.format,
        path=note.path,
        retired=note.retired,
        described=note.container or bool(note.body.strip()),
        stands_alone=note.kind in OFTEN_ALONE
        if is_node
        else bool(anchor.paths or anchor.symbols or not is_memory(note)),
    )
