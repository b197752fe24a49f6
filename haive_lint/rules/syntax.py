from collections.abc import Iterator

from msgspec.structs import replace

from haive_lint.formats.haive.samples import memory, memory_path, memory_text
from haive_lint.model.fix import Fix
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem
from haive_lint.model.text import Span
from haive_lint.model.wording import counted
from haive_lint.references.context import Context
from haive_lint.rules import Example, Rule, always, when_it_changes
from haive_lint.syntax.decoding import reencoded
from haive_lint.syntax.markdown import unclosed_fence


def check(note: Note, context: Context) -> Iterator[Problem]:
    if note.prose and ("```" in note.body or "~~~" in note.body):
        text = context.text(note.path)
        if (block := unclosed_fence(text, note.body_start)) and note.prose.holds(block.span.start):
            fence = block.span.of(text).splitlines()[0]
            hidden = counted(len(block.content.of(text).splitlines()), "line")
            message = f"this fence is never closed, so the next {hidden} are taken for code and not checked"
            yield Problem(Span(block.span.start, block.span.start + len(fence)), "fence", message, severity="warning")


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    guess = reencoded(context.snapshot.read(note.path)) if problem.subject == "encoding" else None
    if guess is None:
        return problem
    is_unicode = guess[0].startswith("utf")
    name = guess[0][:6].upper().replace("_", "-") if is_unicode else "Windows-1252"
    fix = Fix(f"save it as UTF-8, reading it as {name}", safe=is_unicode, to_utf8=(note.path,))
    return replace(problem, message=f"{problem.message}; it looks like {name}", fix=fix)


RULE = Rule(
    name="syntax",
    severity="error",
    summary="A file that can't be read",
    manual="""
        Tools drop an unreadable file without a word. This rule reports a wrong encoding, a missing or misplaced header,
        bad YAML or JSON, a repeated key, conflict markers, and a file past a limit. An unclosed code fence is a
        warning.

        The fix is safe where the intent is plain. Reading a file as Windows-1252 is a guess, so that fix is unsafe.
    """,
    examples=(
        Example(good=memory(), bad=memory("tags:\n  - *.ts"), fixed=memory("tags:\n  - '*.ts'")),
        Example(good=memory(), bad={memory_path(): f"\n{memory_text()}"}, fixed=memory()),
        Example(good=memory(), bad=memory("status: draft")),
    ),
    check=check,
    affected=when_it_changes,
    advise=advise,
    applies=always,
)
