"""What AIDE rejects, strips or takes without complaint, in one object of a graph."""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime

from pydantic import BaseModel

from haive_lint.model.fix import Edit, Fix, Move, spliced
from haive_lint.model.problem import Fault, Problem
from haive_lint.model.text import Span, Value
from haive_lint.model.wording import counted
from haive_lint.syntax.dates import iso_date, readings, utc_timestamp
from haive_lint.syntax.edits import replace_source, replace_value
from haive_lint.syntax.graph_files import is_in_own_folder
from haive_lint.syntax.json_tree import JsonError, parse_json, remove_member, stray_tokens
from haive_lint.syntax.tree import Location, Mapping, Node, Scalar, Sequence, as_value, find, repeated_entries
from haive_lint.syntax.validation import Source, schema_faults

REJECTED = "AIDE then loads none of the graph"
AGAINST_THE_MANUAL = "the node is written to AIDE's manual, which asks for that"


def object_faults(path: str, text: str, tree: Node, model: type[BaseModel], consequence: str = REJECTED) -> list[Fault]:
    faults = schema_faults(model, Source(path, text, tree, "AIDE", consequence), _repair_date)
    for mapping, first, again in repeated_entries(tree):
        is_same = first.value.span.of(text) == again.value.span.of(text)
        fix = Fix("remove the repeat", (remove_member(path, mapping, again),), safe=True) if is_same else None
        message = f"the key `{again.key.text}` stands twice"
        faults.append(Fault("syntax", Problem(again.key.span, again.key.text, message, "AIDE keeps the last", fix)))
    return faults


def json_problem(path: str, text: str, error: JsonError) -> Problem:
    span = Span(error.offset, min(error.offset + 1, len(text)))
    problem = Problem(span, "json", f"the file is not valid JSON: {error}", REJECTED)
    edits = sorted(Edit(path, stray, "") for stray in stray_tokens(text)) if span.of(text) in "]}/" else []
    if not edits:
        return problem
    try:
        parse_json(spliced(text, edits))
    except JsonError:
        return problem
    if all(edit.span.of(text) == "," for edit in edits):
        fix = Fix("remove the trailing commas", tuple(edits), safe=True)
        return Problem(edits[0].span, "json", "JSON allows no comma after the last item", REJECTED, fix)
    comment = next(edit.span for edit in edits if edit.span.of(text) != ",")
    return Problem(comment, "json", "JSON allows no comments", REJECTED, Fix("remove the comments", tuple(edits)))


def date_of(tree: Mapping, key: str) -> datetime | None:
    written = as_value(find(tree, key))
    return iso_date(written.text) if written else None


def date_order_faults(tree: Mapping) -> Iterator[Fault]:
    created, updated = date_of(tree, "createdAt"), date_of(tree, "updatedAt")
    if created and updated and updated < created and (written := as_value(find(tree, "updatedAt"))):
        advice = "AIDE takes it as written, so one of the two dates misleads"
        message = "`updatedAt` is before `createdAt`"
        yield Fault("misread", Problem(written.span, written.text, message, advice, severity="warning"))


def choice_faults(decision: Mapping) -> Iterator[Fault]:
    options, chosen = find(decision, "options"), find(decision, "selectedOption")
    if not (isinstance(options, Sequence) and isinstance(chosen, Scalar) and _is_number(chosen)):
        return
    # AIDE starts a decision with no options and 0 for its choice.
    if chosen.data not in range(max(len(options.items), 1)):
        message = f"`selectedOption` counts from 0, and the decision has {counted(len(options.items), 'option')}"
        yield Fault("misread", Problem(chosen.span, chosen.text, message, "AIDE loads it, and finds nothing chosen"))


def count_faults(path: str, root: Mapping) -> Iterator[Fault]:
    for key, name, noun in (("nodeCount", "nodes", "node"), ("edgeCount", "relationships", "relationship")):
        stored, items = find(root, "metadata", "stats", key), find(root, name)
        if isinstance(stored, Scalar) and _is_number(stored) and isinstance(items, Sequence):
            count = len(items.items)
            if stored.data != count:
                message = f"`{key}` is {stored.text}, but the graph has {counted(count, noun)}"
                fix = Fix(f"write {count}", (replace_source(path, stored, str(count)),), safe=True)
                advice = "AIDE counts again when it loads the graph"
                yield Fault("misread", Problem(stored.span, key, message, advice, fix, severity="warning"))


def file_name_faults(path: str, root: Mapping) -> Iterator[Fault]:
    """Outside AIDE's folder a graph is an export, which may have any name."""
    graph_id, (folder, name) = as_value(find(root, "id")), posixpath.split(path)
    if graph_id and is_in_own_folder(path) and name != (wanted := f"{graph_id.text}.json"):
        move = Fix(f"rename the file to `{wanted}`", moves=(Move(path, f"{folder}/{wanted}"),))
        message = f"the graph's id is `{graph_id.text}`, but its file is `{name}`"
        advice = "AIDE loads by file name and saves by id, so its next save makes a second file"
        is_plain_name = re.fullmatch(r"\w[\w.-]{0,200}", graph_id.text) and "_backup_" not in wanted
        yield Fault("location", Problem(graph_id.span, graph_id.text, message, advice, move if is_plain_name else None))


def repeated_edge_id(edge_id: Value) -> Fault:
    message = f"the id `{edge_id.text}` is also that of an earlier relationship"
    advice = "removing either one in AIDE deletes both; give one of them a new id"
    return Fault("id-duplicate", Problem(edge_id.span, edge_id.text, message, advice))


def repeated_edge(span: Span, join: tuple[str, str, str]) -> Fault:
    message = "an earlier relationship already says that `{}` {} `{}`".format(*join)
    advice = "AIDE counts both, and removing one leaves the other"
    return Fault("misread", Problem(span, " ".join(join), message, advice, severity="warning"))


def _is_number(scalar: Scalar) -> bool:
    return isinstance(scalar.data, int | float) and not isinstance(scalar.data, bool)


def _repair_date(source: Source, location: Location, node: Node) -> Fix | None:
    dates = readings(node.text) if isinstance(node, Scalar) and isinstance(node.data, str) else []
    if len(dates) != 1 or not isinstance(node, Scalar):
        return None
    stamp = utc_timestamp(dates[0])
    return Fix(f"write `{stamp}`", (replace_value(source.path, node.value, stamp),), safe=True)
