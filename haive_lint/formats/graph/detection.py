"""Telling a graph from any other JSON. It has no magic key, and many tools write `nodes` and `relationships`."""

import posixpath
import re
from typing import get_args

from msgspec import DecodeError, Raw, ValidationError, json

from haive_lint.formats.graph.vocabulary import LISTS, NodeType
from haive_lint.model.note import Note
from haive_lint.model.regexes import regex
from haive_lint.model.text import BOM
from haive_lint.syntax.graph_files import is_in_own_folder

NAME = "graph"

_ENVELOPE = {"id", "name", "version", "createdAt", "updatedAt"}
_NODE_TYPE = regex(rf'"type"\s*+:\s*+"(?:{"|".join(get_args(NodeType))})"')
_ENDPOINT = regex(r'"(?:from|to)NodeId"\s*+:')


def could_be_graph(path: str) -> bool:
    return "_backup_" not in path[path.rfind("/") + 1 :] and "node_modules/" not in path


def is_graph(path: str, text: str) -> bool:
    at_home = is_in_own_folder(path)
    if not at_home and '"nodes"' not in text:
        return False
    try:
        members = json.decode(text.removeprefix(BOM), type=dict[str, Raw])
    except ValidationError:
        return False
    except (DecodeError, RecursionError):
        return '"edges"' not in text if at_home else _is_damaged_graph(text)
    if at_home:
        is_editors = "edges" in members and "relationships" not in members
        return not is_editors and (not members.keys().isdisjoint(LISTS) or members.keys() >= _ENVELOPE)
    nodes, relationships = (bytes(members.get(name, b"")).decode() for name in LISTS)
    if not (nodes.startswith("[") and relationships.startswith("[")):
        return False
    has_envelope = _is_envelope(set(members))
    has_nodes, has_edges = bool(_NODE_TYPE.search(nodes)), bool(_ENDPOINT.search(relationships))
    if "{" in relationships:
        return has_edges and (has_envelope or has_nodes)
    if has_nodes and all(f'"{key}"' in nodes for key in _ENVELOPE):
        return True
    return has_envelope and (has_nodes or "{" not in nodes or members.keys() >= _ENVELOPE)


def outline(path: str) -> Note:
    return Note(path, NAME, id=posixpath.basename(path)[: -len(".json")], kind=NAME, store=path, container=True)


def _is_envelope(keys: set[str]) -> bool:
    return len(keys & _ENVELOPE) >= len(_ENVELOPE) - 1


def _is_damaged_graph(text: str) -> bool:
    """A file that is cut short has lost its relationships, so the rest has to be plain enough."""
    if not (re.match(r"\ufeff?\s*+[{/<`]", text) and re.search(r'"nodes"\s*+:\s*+\[', text)):
        return False
    has_envelope = _is_envelope({key for key in _ENVELOPE if f'"{key}"' in text})
    if not (has_envelope and _NODE_TYPE.search(text)):
        return False
    if re.search(r'"relationships"\s*+:\s*+\[\s*+\{', text) and _ENDPOINT.search(text):
        return True
    return '"edges"' not in text and bool(re.search(r'"version"\s*+:\s*+"0\.[12]\.0"', text))
