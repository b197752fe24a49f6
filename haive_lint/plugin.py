"""What a third-party rule or format imports. Only what docs/writing-a-rule.md shows of it is stable."""

from haive_lint.formats.api import Format
from haive_lint.model.fix import Edit, Fix, Move
from haive_lint.model.note import Anchor, Document, Link, Note
from haive_lint.model.problem import Fault, Problem, Skip, Suggestion
from haive_lint.model.text import Span, Value
from haive_lint.references.context import Change, Context
from haive_lint.rules import Example, Rule
from haive_lint.syntax.edits import replace_value

__all__ = [
    "Anchor",
    "Change",
    "Context",
    "Document",
    "Edit",
    "Example",
    "Fault",
    "Fix",
    "Format",
    "Link",
    "Move",
    "Note",
    "Problem",
    "Rule",
    "Skip",
    "Span",
    "Suggestion",
    "Value",
    "replace_value",
]
