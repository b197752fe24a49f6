from collections.abc import Iterator, Sequence
from typing import Any

from haive_lint.model.note import Note, is_current
from haive_lint.model.problem import Problem, Skip
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.references.context import Context
from haive_lint.references.kind import Loss
from haive_lint.references.verdict.levels import as_problem, has_suspects
from haive_lint.references.verdict.losses import losses_in
from haive_lint.references.verdict.repairs import advise
from haive_lint.rules import Example, Rule
from haive_lint.syntax.edits import line_start

_JOINT, _SPACE = regex(r"::|[:#.]"), regex(" ++")


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    """Report each fault once, though several references may share it."""
    verdicts = list(losses_in(note, context, "dead-reference"))
    yield from (each for each in verdicts if isinstance(each, Skip))
    if lost := [each for each in verdicts if isinstance(each, Loss)]:
        # If only some references are being checked, a neighbour's older loss may account for theirs.
        verdicts = list(losses_in(note, _with_neighbours(lost, context), "dead-reference"))
    losses = [each for each in verdicts if isinstance(each, Loss)]
    # A script that went with its package is the same loss.
    packages = {each.value.text for each in losses if each.reference.kind == "package"}
    losses = [each for each in losses if each.reference.kind != "script" or each.query.details.package not in packages]
    reported_to = -1
    dead_branches: tuple[str, ...] = ()
    for loss in sorted(losses, key=lambda each: (each.value.span.start, each.kind.follow is None)):
        span, is_entry = loss.value.span, loss.reference.form == "entry"
        if span.start <= reported_to or (is_entry and loss.missing.paths[0].startswith(dead_branches)):
            continue
        # A name right behind a lost one, as in `a.py::total`, `Tax.total` or `shop cloud sync`, is the same loss.
        joint = (_SPACE if loss.reference.kind == "subcommand" else _JOINT).match(context.text(note.path), span.end)
        reported_to = joint.end() if joint else span.end - 1
        if is_entry:
            dead_branches += (f"{loss.missing.paths[0]}/",)
        yield as_problem(loss, context)


def _with_neighbours(losses: Sequence[Loss[Any]], context: Context) -> Context:
    text, has_entries = context.text(losses[0].note.path), any(loss.reference.form == "entry" for loss in losses)
    lines = {line_start(text, loss.value.span.start) for loss in losses}

    def is_wanted(note: Note, reference: Reference) -> bool:
        is_near = (has_entries and reference.form == "entry") or line_start(text, reference.value.span.start) in lines
        return is_near or context.is_wanted(note, reference)

    return context.narrowed(is_wanted, context.bases)


_TAX = "def {}(order):\n    return round(order.amount * order.rate, 2)\n"

RULE = Rule(
    name="dead-reference",
    severity="warning",
    summary="A path, name, command or place in a file that once resolved and does not now",
    manual="""
        An agent that is sent to a missing file or script wastes its turns or makes something up. This rule checks
        paths, imports, symbols, keys, packages, commands, skills, headings and cited lines, among others. A reference
        is reported only if git's history shows that it once resolved.

        A whole path or an import in an instruction file is an error. A sentence that may not claim that the thing is
        here now ("`a.py` was removed") gets a notice.

        The fix follows renames. It is never safe in a memory's body, which may be telling history.
    """,
    examples=(
        Example(
            good={"AGENTS.md": "Tax is worked out in `src/tax.py`.\n", "src/tax.py": _TAX.format("calc_tax")},
            bad={"src/tax.py": None, "src/billing/tax.py": _TAX.format("calc_tax")},
            fixed={"AGENTS.md": "Tax is worked out in `src/billing/tax.py`.\n"},
        ),
        Example(
            good={"AGENTS.md": "Always round with `calc_tax()`.\n", "src/tax.py": _TAX.format("calc_tax")},
            bad={"src/tax.py": _TAX.format("compute_tax")},
            fixed={"AGENTS.md": "Always round with `compute_tax()`.\n"},
        ),
        Example(
            good={"AGENTS.md": "Run `make lint` first.\n", "Makefile": "lint:\n\truff check .\n"},
            bad={"Makefile": "check:\n\truff check .\n"},
            fixed={"AGENTS.md": "Run `make check` first.\n"},
        ),
    ),
    check=check,
    advise=advise,
    applies=lambda note: bool(note.mentions) and is_current(note),
    affected=has_suspects,
)
