"""A graph as notes: one for the file, then one for each node, with its edges as links."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from haive_lint.formats.graph import faults, manual, schema
from haive_lint.formats.graph.detection import NAME, outline
from haive_lint.formats.graph.vocabulary import COVERAGE, LISTS, LOOSE_EDGES
from haive_lint.formats.graph.wording import private_spans, prose_of, words_of
from haive_lint.model.note import Document, Link, Note
from haive_lint.model.problem import Fault
from haive_lint.model.text import Span, Value
from haive_lint.syntax.json_tree import JsonError, parse_json, unfold
from haive_lint.syntax.tree import Mapping, Node, Scalar, Sequence, as_data, as_value, as_values, find

_UNTYPED_EDGE = "edge"


def read_graph(path: str, text: str) -> Document:
    try:
        return _Reader(path, text).document()
    except JsonError as error:
        fault = Fault("syntax", faults.json_problem(path, text, error))
        return Document(path, (replace(outline(path), readable=False, faults=(fault,)),))


class _Reader:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.root = parse_json(text, folded=LISTS)
        self.graph_id = as_value(find(self.root, "id"))
        self.may_have_private = "<" in text or "\\u003" in text
        self.private: list[Span] = list(private_spans(self.root))
        self.file_faults = faults.object_faults(path, text, self.root, schema.Envelope)
        self.marks: list[manual.Mark] = []
        self.tests: list[tuple[int, Mapping]] = []
        self.loose: list[list[str]] = []
        self.nodes: list[Note] = []
        # By the node's number. None stands for the file, which takes the edges that start at no node.
        self.links: dict[int | None, list[Link]] = defaultdict(list)
        self.faults: dict[int | None, list[Fault]] = defaultdict(list, {None: self.file_faults})

    def document(self) -> Document:
        for node in self._objects_in("nodes"):
            self._read_node(node)
        self._check_tests()
        self._read_edges()
        if self.marks:
            self.file_faults.append(Fault("misread", manual.dialect_problem(self.path, self.marks)))
        nodes = (self._completed(note, number) for number, note in enumerate(self.nodes))
        notes = (self._completed(self._envelope(), None), *nodes)
        return Document(self.path, notes, private=tuple(sorted(self.private)))

    def _objects_in(self, name: str) -> Iterator[Mapping]:
        items = find(self.root, name)
        for item in items.items if isinstance(items, Sequence) else ():
            if isinstance(item, Mapping) and isinstance(tree := unfold(self.text, item), Mapping):
                self.private += private_spans(tree) if self.may_have_private else ()
                yield tree

    def _envelope(self) -> Note:
        note, root = outline(self.path), self.root
        if not isinstance(root, Mapping):
            return note
        self.file_faults += faults.date_order_faults(root)
        self.file_faults += faults.count_faults(self.path, root)
        self.file_faults += faults.file_name_faults(self.path, root)
        if self.graph_id:
            note = replace(note, id=self.graph_id.text, key=self.graph_id.text, span=self.graph_id.span)
        name = as_value(find(root, "name"))
        return replace(note, title=words_of(name and name.text), extra={LOOSE_EDGES: self.loose})

    def _read_node(self, node: Mapping) -> None:
        node_id, kind = as_value(find(node, "id")), find(node, "type")
        number = len(self.nodes) if node_id else None
        marks = list(manual.marks_in(node, kind)) if isinstance(kind, Scalar) else []
        kind_name = kind.text if isinstance(kind, Scalar) else ""
        if marks:
            self.marks += marks
            model = marks[0].spelling.model
            found = faults.object_faults(self.path, self.text, node, model, faults.AGAINST_THE_MANUAL)
        else:
            found = faults.object_faults(self.path, self.text, node, schema.NODES.get(kind_name, schema.UnknownNode))
        if found and kind_name == "test" and number is not None:
            self.tests.append((number, node))
        found += faults.date_order_faults(node)
        found += faults.choice_faults(node) if kind_name == "decision" else ()
        if found:
            self.faults[number] += found
        if kind_name == "test":
            self.links[number] += (Link("related", each, COVERAGE) for each in as_values(find(node, COVERAGE)))
        if node_id:
            self.nodes.append(self._note(node, node_id, kind_name))

    def _check_tests(self) -> None:
        """A test node shows no sign of its dialect, so the other nodes decide what it is checked against."""
        for number, node in self.tests if self.marks else ():
            found = faults.object_faults(self.path, self.text, node, manual.Test)
            self.faults[number] = [*found, *faults.date_order_faults(node)]

    def _note(self, node: Mapping, node_id: Value, kind: str) -> Note:
        data = as_data(node)
        tags = data.get("tags")
        priority = words_of(data.get("priority") or data.get("impact"))
        return Note(
            self.path,
            NAME,
            id=node_id.text,
            kind=words_of(kind),
            span=node_id.span,
            source=node.span,
            key=f"{self.graph_id.text if self.graph_id else self.path} {node_id.text}",
            store=self.path,
            title=words_of(data.get("name")),
            body=prose_of(data),
            status=words_of(data.get("status")),
            tags=tuple(filter(None, map(words_of, tags))) if isinstance(tags, list) else (),
            created=faults.date_of(node, "createdAt"),
            historical=kind == "conversation",
            extra={"priority": priority} if priority else {},
        )

    def _read_edges(self) -> None:
        # Of two nodes with one id, AIDE finds the first.
        numbers = {note.id: number for number, note in reversed(list(enumerate(self.nodes)))}
        ids: set[str] = set()
        joins: set[tuple[str, str, str]] = set()
        for edge in self._objects_in("relationships"):
            edge_id, source, target, kind = (_value(edge, key) for key in ("id", "fromNodeId", "toNodeId", "type"))
            number = numbers.get(source.text) if source else None
            relation = (kind and kind.text) or _UNTYPED_EDGE
            ends = (source, target) if number is None else (target,)
            self.links[number] += (Link("related", end, relation) for end in ends if end)
            if found := faults.object_faults(self.path, self.text, edge, schema.Relationship):
                self.faults[number] += found
            if edge_id is None or source is None or target is None:
                continue
            join = (source.text, relation, target.text)
            if number is None:
                self.loose.append(list(join))
            if edge_id.text in ids:
                # `id-duplicate` passes over the file's own note.
                self.faults[number or 0].append(faults.repeated_edge_id(edge_id))
            elif join in joins:
                self.faults[number].append(faults.repeated_edge(target.span, join))
            ids.add(edge_id.text)
            joins.add(join)

    def _completed(self, note: Note, number: int | None) -> Note:
        return replace(note, links=tuple(self.links.pop(number, ())), faults=tuple(self.faults.pop(number, ())))


def _value(tree: Node, key: str) -> Value | None:
    return as_value(find(tree, key))
