"""From a store to its diagram."""

import posixpath
from collections.abc import Iterator

from haive_lint.diagram.model import Arrow, Box, Diagram
from haive_lint.formats.graph.detection import NAME as GRAPH
from haive_lint.formats.graph.vocabulary import LOOSE_EDGES, NEVER_IN_A_LOOP, OFTEN_ALONE
from haive_lint.formats.haive.layout import is_memory
from haive_lint.formats.withholding import public
from haive_lint.model.note import Link, Note
from haive_lint.model.problem import Problem
from haive_lint.model.store import Store
from haive_lint.rules import broken_link
from haive_lint.rules.api import Context
from haive_lint.rules.support.loops import SEE_ALSO, links_in_loops
from haive_lint.rules.support.references.links import places_of

_LINK = "link"


def build_diagram(store: Store, context: Context | None = None, personal: bool = False) -> Diagram:
    """Without a `context`, only the links by id are drawn."""
    drawing = _Drawing(store, context, personal)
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
    def __init__(self, store: Store, context: Context | None, personal: bool) -> None:
        self.notes = [note for note in store.notes if personal or not note.personal]
        self.boxes: dict[int, Box] = {}
        self._store = store
        self._context = context
        self._personal = personal
        self._numbers: dict[int | tuple[str, str], int] = {}
        self._looping = links_in_loops(store, SEE_ALSO, *NEVER_IN_A_LOOP)
        for note in self.notes:
            if not note.container:
                self._number(note)

    def arrows_from(self, note: Note) -> Iterator[Arrow]:
        for source, kind, target in note.extra.get(LOOSE_EDGES, ()):
            yield Arrow(self._by_id(source, note), self._by_id(target, note), public(kind), broken=True)
        for link in () if note.container and note.format == GRAPH else note.links:
            if link.kind in ("related", "wiki"):
                target = self._by_id(link.target.text, note)
                in_loop = (
                    link.kind == "related" and (note.store, link.relation, note.id, link.target.text) in self._looping
                )
                kind = public(link.relation or link.kind) if link.kind == "related" else _LINK
                yield Arrow(self._number(note), target, kind, self.boxes[target].missing, in_loop)
        if self._context:
            yield from self._arrows_by_path(note, self._context)

    def _arrows_by_path(self, note: Note, context: Context) -> Iterator[Arrow]:
        links = [link for link in note.links if link.kind in ("file", "knowns")]
        faults = broken_link.check(note, context) if links else ()
        broken = {each.span for each in faults if isinstance(each, Problem)}
        for link in links:
            if link.target.span in broken:
                yield Arrow(self._number(note), self._missing(_path_of(link, note), ""), _LINK, broken=True)
            else:
                yield from self._arrow_to_file(note, [path for _, path in places_of(link, note)], _LINK)
        folder = note.path[: note.path.rfind("/") + 1]
        for mention in note.mentions:
            if mention.kind == "import":
                yield from self._arrow_to_file(note, [folder + mention.value.text.removeprefix("@")], "import")

    def _arrow_to_file(self, note: Note, places: list[str], kind: str) -> Iterator[Arrow]:
        """A link to a file that holds no note is no part of the diagram."""
        assert self._context
        paths = (self._context.snapshot.resolve(place) or "" for place in places)
        document = next(filter(None, map(self._store.documents.get, paths)), None)
        if document and document.path != note.path and (self._personal or not document.notes[0].personal):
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
            self._add((store, name), Box(id=public(name), missing=True))
        return self._numbers[store, name]

    def _add(self, key: int | tuple[str, str], box: Box) -> None:
        self._numbers[key] = len(self.boxes)
        self.boxes[len(self.boxes)] = box


def _box(note: Note) -> Box:
    anchor = note.anchor
    is_node = note.format == GRAPH
    return Box(
        id=public(note.id),
        title=public(note.title),
        kind=public(note.kind),
        format=note.format,
        path=note.path,
        retired=note.retired,
        described=note.container or bool(note.body.strip()),
        stands_alone=note.kind in OFTEN_ALONE
        if is_node
        else bool(anchor.paths or anchor.symbols or not is_memory(note)),
    )


def _path_of(link: Link, note: Note) -> str:
    return posixpath.normpath(places_of(link, note)[0][1])
