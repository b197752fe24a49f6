"""A question as a reader gets it, and what came of the answer."""

from collections.abc import Iterator
from importlib.resources import files

from msgspec import to_builtins

from haive_lint.model.wording import counted, shortened
from haive_lint.output.escaping import json_text, markdown_block, printable
from haive_lint.review.outcome import Outcome
from haive_lint.review.question import Asked, Question
from haive_lint.syntax.passages import line_range

VERSION = 1
BY_COMMAND = """\
Pipe it to `haive-lint review --answer -`, or save it outside the repository and give that file for `-`. That makes the
corrections and records the evidence; with `--diff` it only shows them. Each statement is accepted or refused by itself.
After a refusal, run `haive-lint review` again, and answer what it still asks as the reason says."""
BY_TOOL = "Give its `passages` to the tool `answer`, which makes the corrections and records the evidence."
BY_REPLY = "Reply with that object, and nothing else."
IN_A_COPY = (
    f"{BY_REPLY} You are in a copy that lacks agents' configs, `.env`, symlinks and untracked files, so what is "
    "said of those is `unknown`."
)
"""How the answer is to be handed in."""

_LONGEST_SHOWN = 80
NOTHING_TO_ASK = "No passage needs a reader."


def as_markdown(question: Question, handing_in: str) -> str:
    if not question.passages:
        return f"{NOTHING_TO_ASK}\n"
    more = f"{counted(question.waiting, 'more passage waits', 'more passages wait')} for a later review."
    parts = (
        f"# Review\n\n{_instructions(handing_in)}",
        *map(_passage, question.passages),
        more * bool(question.waiting),
    )
    return "\n\n".join(filter(None, parts)) + "\n"


def as_json(question: Question, handing_in: str) -> str:
    instructions = {"instructions": _instructions(handing_in)} if question.passages else {}
    return json_text({"version": VERSION, **instructions, **to_builtins(question)})


def outcome_lines(outcome: Outcome) -> Iterator[str]:
    """Yield each correction and each refusal, and then the totals. A reader's words are made printable."""
    for each in outcome.corrected:
        yield printable(f'corrected {each.path}:{each.line}: "{each.quote}" -> "{each.replacement}"')
    for refusal in outcome.refused:
        where = f" ({refusal.path}:{refusal.line})" if refusal.path else ""
        quote = f', "{shortened(refusal.quote, _LONGEST_SHOWN)}"' if refusal.quote else ""
        yield printable(f"refused {shortened(refusal.id, _LONGEST_SHOWN)}{where}{quote}: {refusal.reason}")
    yield from map(printable, dict.fromkeys(outcome.remarks))
    counts = f"{len(outcome.corrected):,} corrected, {outcome.confirmed:,} confirmed, {outcome.unknown:,} left unknown"
    refused = f", {len(outcome.refused):,} refused" if outcome.refused else ""
    yield f"Reviewed {counted(outcome.passages, 'passage')}{' in full' if refused else ''}: {counts}{refused}."


def _instructions(handing_in: str) -> str:
    return f"{files(__package__).joinpath('instructions.md').read_text(encoding='utf-8')}\n{handing_in}"


def _passage(passage: Asked) -> str:
    place = printable(f"{passage.path}:{line_range(passage.line, passage.end_line)}")
    text = "\n".join(map(printable, passage.text.splitlines()))
    under = [printable(f"Under: {' > '.join(passage.headings)}")] if passage.headings else []
    facts = ["Facts:", *(f"- {printable(fact)}" for fact in passage.facts)] if passage.facts else []
    return "\n".join((f"## Passage {passage.id}: {place}", *under, markdown_block(text, "text"), *facts))
