from haive_lint.formats.haive.samples import memory
from haive_lint.model.note import is_readable
from haive_lint.rules import Example, Rule

RULE = Rule(
    name="unknown-key",
    severity="warning",
    summary="A key that the owning tool ignores, and strips at its next write",
    manual="""
        The finding names the nearest real key. Renaming is a safe fix if only letter case or punctuation differ, as in
        `relatedIds`.
    """,
    examples=(Example(good=memory(), bad=memory("tag: [tax]"), fixed=memory("tags: [tax]")),),
    applies=is_readable,
)
