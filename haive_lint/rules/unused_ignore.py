"""The engine runs this rule last, since only then is it known what each suppression suppressed."""

from collections.abc import Collection

from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Document, Suppression, is_live
from haive_lint.model.problem import Problem
from haive_lint.model.text import LINE_END, Span
from haive_lint.model.wording import did_you_mean
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule
from haive_lint.syntax.edits import line_end, line_start


def problem(suppression: Suppression, document: Document, rule_names: Collection[str], context: Context) -> Problem:
    name = suppression.rule
    if name.text not in rule_names:
        return Problem(name.span, name.text, f"there is no rule `{name.text}`{did_you_mean(name.text, rule_names)}")
    is_alone = sum(other.comment == suppression.comment for other in document.suppressions) == 1
    removal = Edit(document.path, _with_its_space(context.text(document.path), suppression.comment), "")
    fix = Fix("remove the comment", (removal,)) if is_alone else None
    return Problem(name.span, name.text, f"this comment ignores `{name.text}`, which finds nothing here", fix=fix)


def _with_its_space(text: str, comment: Span) -> Span:
    start, end = line_start(text, comment.start), line_end(text, comment.end)
    before, after = text[start : comment.start], text[comment.end : end]
    if before.strip():
        return Span(start + len(before.rstrip()), comment.end)
    if after.strip():
        return Span(comment.start, end - len(after.lstrip()))
    ending = LINE_END.match(text, end)
    return Span(start, ending.end() if ending else end)


_COMMENT = "<!-- haive-lint: ignore[broken-link] -->"

RULE = Rule(
    name="unused-ignore",
    severity="notice",
    summary="A suppression that suppresses nothing",
    manual="""
        It would hide the next real finding. A comment that names no known rule is reported too. One for a rule that did
        not run, could not check the file, or goes by the calendar is left alone.

        The fix removes the comment. It is unsafe, since another branch or config may still need it.
    """,
    examples=(
        Example(
            good={"AGENTS.md": f"See [the rates](rates.md). {_COMMENT}\n"},
            bad={"AGENTS.md": f"See the rates. {_COMMENT}\n"},
            fixed={"AGENTS.md": "See the rates.\n"},
        ),
    ),
    applies=is_live,
)
