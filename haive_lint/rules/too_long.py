from collections.abc import Iterator

from haive_lint.model.note import Note, is_live
from haive_lint.model.problem import Problem
from haive_lint.references.context import Change, Context
from haive_lint.references.copies import copies_of
from haive_lint.references.costs import tokens_of
from haive_lint.rules import Example, Rule


def check(note: Note, context: Context) -> Iterator[Problem]:
    own, budget = tokens_of(note.path, context), context.config.token_budget
    imported = {path: tokens_of(path, context) for path in note.imported}
    # An imported note that is too long by itself has its own finding.
    tokens = own + sum(size for path, size in imported.items() if not _is_reported(path, size, context))
    if tokens > budget and next(each for each in copies_of(note, context) if each.always_loaded) is note:
        what = f"this file's {tokens:,} tokens or so" + (
            f", {tokens - own:,} of them by import" if tokens > own else ""
        )
        message = f"every session loads {what}, and the budget is {budget:,}"
        advice = "move details to files that load when they are needed, or raise `token-budget`"
        yield Problem(note.span, "length", message, advice)


def affected(note: Note, change: Change, context: Context) -> bool:
    return change.notes_changed or not change.paths.isdisjoint(note.imported)


def _is_reported(path: str, tokens: int, context: Context) -> bool:
    document = context.store.documents.get(path)
    return tokens > context.config.token_budget and document is not None and document.notes[0].always_loaded


RULE = Rule(
    name="too-long",
    severity="warning",
    summary="An always-loaded file over its token budget",
    manual="""
        Such a file takes context from every task. `token-budget` limits each file together with its imports, at four
        characters a token. Nested instruction files, skills and rules that load by glob have no budget.
    """,
    examples=(Example(good={"AGENTS.md": "Be brief.\n"}, bad={"AGENTS.md": "Be brief.\n" * 4001}),),
    check=check,
    applies=lambda note: is_live(note) and note.always_loaded,
    affected=affected,
)
