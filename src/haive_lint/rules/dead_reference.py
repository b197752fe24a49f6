import re
from collections.abc import Iterator

from haive_lint.formats.instructions.layout import is_template
from haive_lint.model.mention import Mention
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Skip
from haive_lint.rules.api import Context, Example, Rule, is_current
from haive_lint.rules.support.copies import is_repeated
from haive_lint.rules.support.references.losses import Loss, could_lose, could_lose_by_edit, loss_of
from haive_lint.rules.support.references.paths import LostPath
from haive_lint.rules.support.references.runnables import LostRunnable
from haive_lint.rules.support.references.sentences import is_ruled_out

_JOINT = re.compile(r"::|[:#.]")
_RUNNABLES = {"script": "script", "make": "target", "just": "recipe", "task": "task"}


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    linked = {link.target.span.start for link in note.links}
    reported_to = -1
    dead_branches: tuple[str, ...] = ()
    for mention in note.mentions:
        value = mention.value
        if value.span.start <= reported_to or value.span.start in linked:
            continue
        loss = loss_of(mention, note, context)
        if loss is None or is_repeated(value, note, context) or _is_no_claim(mention, loss, note, context):
            continue
        # A name right behind a lost one, as in `a.py::total` or `Tax.total`, is the same loss.
        joint = _JOINT.match(context.text(note.path), value.span.end)
        reported_to = joint.end() if joint else value.span.end - 1
        if not isinstance(loss, LostPath):
            yield Problem(value.span, value.text, _message(mention, loss))
        elif context.snapshot.is_ignored(loss.path):
            yield Skip(value.text, "the path is git-ignored")
        elif not (mention.kind == "entry" and loss.path.startswith(dead_branches)):
            dead_branches += (f"{loss.path}/",) * (mention.kind == "entry")
            yield Problem(
                value.span, value.text, _message(mention, loss), severity="error" if note.instruction else None
            )


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    from haive_lint.rules.support.references.advice import advise_on_loss

    for mention in note.mentions:
        if mention.value.span == problem.span and (loss := loss_of(mention, note, context)):
            return advise_on_loss(problem, mention, loss, note, context)
    return problem


def _is_no_claim(mention: Mention, loss: Loss, note: Note, context: Context) -> bool:
    is_another_project_s = is_template(note) and isinstance(loss, LostPath) and not loss.path.startswith(note.base)
    return is_another_project_s or is_ruled_out(context.text(note.path), mention.value.span)


def _message(mention: Mention, loss: Loss) -> str:
    written = mention.value.text
    if isinstance(loss, LostPath):
        where = "" if loss.path == written.removeprefix("./").rstrip("/") else f" ({loss.path})"
        return f"`{written}`{where} no longer {'matches any file' if '*' in written else 'exists'}"
    if isinstance(loss, LostRunnable):
        return f"`{written}` is no longer a {_RUNNABLES[mention.kind]} in {loss.manifest}"
    return f"`{written}` is no longer in {loss.paths[0]}, or in any other code"


_TAX = "def {}(order):\n    return round(order.amount * order.rate, 2)\n"

RULE = Rule(
    name="dead-reference",
    severity="warning",
    summary="A path, import, symbol, script or target in prose that resolved when it was written and does not now",
    manual="""
        An agent that is sent to a missing file, or told to run a missing script, wastes its turns or makes something
        up. This rule checks paths and globs (in backticks, in commands, in tree drawings or bare), `@imports`,
        symbols, package scripts, make targets, just recipes and tasks.

        Most words that look like a path are not one, so git decides: a reference is reported only if it resolved in
        the commit that wrote it. Reflowing or moving the text does not change that commit. Rewriting the sentence to
        tell of the past ("`a.py` was removed") clears the finding.

        A path or an import in an instruction file is an error. The fix follows renames. It is safe in an instruction
        file, and unsafe in a memory's body, which may be telling history.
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
    affected=could_lose,
    affected_by_edit=could_lose_by_edit,
)
