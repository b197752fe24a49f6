"""Where a lost reference went, and the edit that leads there."""

import posixpath
import re

from msgspec.structs import replace

from haive_lint.code.names import read_symbol
from haive_lint.code.paths import follow_path
from haive_lint.code.symbols import follow_symbol
from haive_lint.code.trail import Trail
from haive_lint.formats.mentions.runners import RUNNERS, needs_run
from haive_lint.globs import literal_folder
from haive_lint.model.fix import Edit, Fix
from haive_lint.model.mention import Mention
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.rules.api import Context
from haive_lint.rules.support.references.losses import Loss
from haive_lint.rules.support.references.paths import LostPath, respelt, widened
from haive_lint.rules.support.references.runnables import LostRunnable, successor_of
from haive_lint.rules.support.references.sentences import REACH, also_names, is_called_code
from haive_lint.rules.support.references.symbols import LostSymbol

_MOST_DEFINITIONS_FOLLOWED = 3
_SHELVES = {"archive", "archived", "attic", "backup", "deprecated"}
# Anything else might need quoting in a command, or end a link or a code span.
_PLAIN = re.compile(r"[\w./@+*:$\[\](){},-]++")
_SPECIAL = frozenset("$()[]{}")


def advise_on_loss(problem: Problem, mention: Mention, loss: Loss, note: Note, context: Context) -> Problem:
    if isinstance(loss, LostPath):
        return _on_path(problem, mention, loss, note, context)
    if isinstance(loss, LostSymbol):
        return _on_symbol(problem, loss, note, context)
    return _on_runnable(problem, mention, loss, note, context)


def how_it_ended(trail: Trail) -> str:
    """For a problem's help, where no suggestion names the commit."""
    if trail.deletion:
        return trail.deletion.evidence
    return f"gone since {trail.broken_by.label}" if trail.broken_by and not trail.leads else ""


def _on_path(problem: Problem, mention: Mention, loss: LostPath, note: Note, context: Context) -> Problem:
    trail = follow_path(context.history, widened(loss.path), loss.origin.commit, exact=True)
    written = mention.value.text
    if mention.kind == "entry":
        branch = loss.path.removesuffix(posixpath.normpath(written).lstrip("/"))
        if not all(lead.place.path.startswith(branch) for lead in trail.leads):
            # The drawing has to change shape, which is no one edit.
            moves = tuple(Suggestion(lead.place.path, lead.evidence) for lead in trail.leads)
            return replace(problem, suggestions=moves, help=how_it_ended(trail))
        loss = replace(loss, start=branch)
    suggestions = [
        Suggestion(respelt(loss, written, new, context.history), lead.evidence)
        for lead in trail.leads
        if (new := _with_alternatives(loss.path, lead.place.path))
    ]
    certain = trail.certain and not _was_shelved(loss.path, trail.leads[0].place.path)
    # Only a code span of its own holds any path: a shell, or running text, ends one at a bracket.
    certain &= mention.partial or all(_SPECIAL.intersection(each.value) <= set(written) for each in suggestions)
    return _advised(problem, suggestions, certain, how_it_ended(trail), note, context)


def _with_alternatives(old: str, new: str) -> str:
    """Where a widened glob went, with its `{a,b}` put back. Empty if more than its folder has changed."""
    if widened(old) == old:
        return new
    rest = old.removeprefix(literal_folder(old))
    return new.removesuffix(widened(rest)) + rest if new.endswith(widened(rest)) else ""


def _was_shelved(old: str, new: str) -> bool:
    """Then the sentence needs more than a new path."""
    return not _SHELVES.isdisjoint(set(new.lower().split("/")) - set(old.lower().split("/")))


def _on_symbol(problem: Problem, loss: LostSymbol, note: Note, context: Context) -> Problem:
    paths = loss.paths[:_MOST_DEFINITIONS_FOLLOWED]
    trails = [follow_symbol(context.history, path, problem.subject, loss.origin.commit, exact=True) for path in paths]
    by_name: dict[str, Suggestion] = {}
    for lead in (lead for trail in trails for lead in trail.leads):
        name = read_symbol(lead.place.symbol).name
        if name != problem.subject:
            by_name.setdefault(name, Suggestion(name, lead.evidence))
    certain = paths == loss.paths and all(trail.certain for trail in trails)
    certain &= not _may_be_any_word(problem, context.text(note.path))
    return _advised(problem, list(by_name.values()), certain, how_it_ended(trails[0]), note, context)


def _may_be_any_word(problem: Problem, text: str) -> bool:
    """`grep` may mean the program, though a function had that name."""
    is_plain = problem.subject.isalpha() and problem.subject.islower()
    return is_plain and not (text.startswith("(", problem.span.end) or is_called_code(text, problem.span))


def _on_runnable(problem: Problem, mention: Mention, loss: LostRunnable, note: Note, context: Context) -> Problem:
    successor = successor_of(mention, loss, context.history)
    if successor is None:
        return problem
    if not successor.name:
        return replace(problem, help=f"removed in {successor.commit.label}")
    likeness = "same command" if successor.same_command else "a like name, but another command"
    evidence = f"renamed to `{successor.name}` in {successor.commit.label} ({likeness})"
    certain = successor.same_command and not loss.may_run_elsewhere
    advised = _advised(problem, [Suggestion(successor.name, evidence)], certain, "", note, context)
    command = context.text(note.path)[max(problem.span.start - REACH, 0) : problem.span.start]
    if advised.fix and needs_run(_program_or_run(command.split()), successor.name):
        edit = Edit(note.path, problem.span, f"run {successor.name}")
        return replace(advised, fix=replace(advised.fix, title=f"write `{edit.text}`", edits=(edit,)))
    return advised


def _program_or_run(words_before: list[str]) -> str:
    """`npm test` and `pnpm ship` need no `run`, but the script's new name may."""
    words = (word.rpartition("`")[2] for word in reversed(words_before))
    return next((word for word in words if word in RUNNERS or word in ("run", "run-script")), "")


def _advised(
    problem: Problem, suggestions: list[Suggestion], certain: bool, ending: str, note: Note, context: Context
) -> Problem:
    """A memory's body may be telling history, so no fix is safe there."""
    fix = None
    if len(suggestions) == 1 and _PLAIN.fullmatch(new := suggestions[0].value):
        safe = certain and note.instruction and not also_names(context.text(note.path), problem.span, new)
        fix = Fix(f"write `{new}`", (Edit(note.path, problem.span, new),), safe=safe)
    return replace(problem, suggestions=tuple(suggestions), help=ending, fix=fix)
