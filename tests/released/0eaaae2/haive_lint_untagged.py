"""An example plugin: every hAIve memory must have a tag."""

from collections.abc import Iterator

from haive_lint.plugin import Context, Example, Note, Problem, Rule

PATH = ".ai/memories/team/2026-03-02-gotcha-tax.md"
HEADER = "id: 2026-03-02-gotcha-tax\nscope: team\ntype: gotcha\ncreated_at: 2026-03-02\n"


def check(note: Note, context: Context) -> Iterator[Problem]:
    if note.format == "haive" and not note.tags:
        yield Problem(note.span, subject="tags", message="this memory has no tag", help="add one under `tags`")


RULE = Rule(
    name="untagged",
    severity="warning",
    summary="A memory with no tag",
    manual="Search ranks a tag above a word in the body, so a memory with none is harder to find.",
    examples=(
        Example(
            good={PATH: f"---\n{HEADER}tags: [billing]\n---\nRound once.\n"},
            bad={PATH: f"---\n{HEADER}---\nRound once.\n"},
        ),
    ),
    check=check,
)
