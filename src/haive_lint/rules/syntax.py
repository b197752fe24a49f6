from haive_lint.rules.api import Example, Rule, always
from haive_lint.rules.support.samples import memory, memory_path, memory_text

RULE = Rule(
    name="syntax",
    severity="error",
    summary="A file that can't be read",
    manual="""
        The tools that own these files drop an unreadable one without a word, so agents never see it. This rule
        reports a wrong encoding, a missing or misplaced header, bad YAML or JSON, a key that stands twice,
        merge conflict markers, and a file past one of the limits.

        The fix is safe where the intent is plain, such as a blank line above the header or a glob without quotes.
        Reading a file as Windows-1252 is a guess, so that fix is unsafe.
    """,
    examples=(
        Example(good=memory(), bad=memory("tags:\n  - *.ts"), fixed=memory("tags:\n  - '*.ts'")),
        Example(good=memory(), bad={memory_path(): f"\n{memory_text()}"}, fixed=memory()),
        Example(good=memory(), bad=memory("status: draft")),
    ),
    applies=always,
)
