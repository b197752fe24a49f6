"""The local variables of a definition, whose names mean nothing outside it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from haive_lint.model.text import Span
from haive_lint.symbols.languages import Language
from haive_lint.symbols.outline import span_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_VARIABLES = ("identifier", "simple_identifier", "variable_name")
_BEFORE_A_MEMBER = (".", "?.", "&.", "->", "::")
_LABELS = ("keyword_argument", "argument", "value_argument")
# Callers or other code see these names, even if the function assigns to them.
_SHARED = ("parameter", "global_", "nonlocal_", "shorthand_field")


def numbered_locals(root: "SgNode", language: Language, name_at: int) -> dict[Span, str]:
    """Map each use of a local variable to a number, given in the order in which the variables first appear.

    The definition's own name, at `name_at`, is no such use even if a variable shares it.
    """
    bound, shared = set(), set()
    uses = []
    for node, outer in _variables(root):
        if any(part in kind for kind in outer for part in _SHARED):
            shared.add(node.text())
        elif _is_declared(node, language) and any(_is_function(kind, language) for kind in outer):
            bound.add(node.text())
        if not span_of(node).holds(name_at):
            uses.append(node)
    numbers: dict[str, int] = {}
    return {
        span_of(node): f"\1{numbers.setdefault(node.text(), len(numbers))}"
        for node in uses
        if node.text() in bound and node.text() not in shared
    }


def _variables(root: "SgNode") -> Iterator[tuple["SgNode", frozenset[str]]]:
    """Yield each name that is neither a member nor an argument's label, with the kinds of the nodes around it."""
    pending = [(root, frozenset[str]())]
    while pending:
        node, outer = pending.pop()
        if node.kind() in _VARIABLES:
            yield node, outer
            continue
        children, inner = node.children(), outer | {node.kind()}
        for at in reversed(range(len(children))):
            is_member = at > 0 and children[at - 1].kind() in _BEFORE_A_MEMBER
            is_label = at == 0 and node.kind() in _LABELS and len(children) > 1
            if not (is_label or (is_member and children[at].kind() in _VARIABLES)):
                pending.append((children[at], inner))


def _is_declared(node: "SgNode", language: Language) -> bool:
    parent = node.parent()
    if parent and parent.kind() == "expression_list":
        node, parent = parent, parent.parent()
    return parent is not None and any(
        kind == parent.kind() and (not field or span_of(node) in map(span_of, parent.field_children(field)))
        for kind, _, field in (binder.partition(".") for binder in language.binders.split())
    )


def _is_function(kind: str, language: Language) -> bool:
    return kind in language.forms and language.forms[kind].role in ("function", "block")
