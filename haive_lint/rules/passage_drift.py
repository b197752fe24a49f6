from haive_lint.rules import Rule

RULE = Rule(
    name="passage-drift",
    severity="warning",
    summary="A passage whose code has changed while the passage has not",
    manual="""
        Much of what goes stale can't be proved wrong: the function is still there, and does something else. That is
        no ground for a warning, so `check` reports nothing under this rule. `haive-lint report` puts such a passage
        into its queue, unless the config or an ignore comment turns the rule off for it.

        Edit the passage, or run `haive-lint verify PATH:LINE` if it is still true.
    """,
    examples=(),
)
