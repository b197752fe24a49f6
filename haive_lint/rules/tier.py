from haive_lint.rules import Example, Rule


def _tiers(high: str, normal: str) -> dict[str, str]:
    return {"memory/consolidated.md": f"# Learnings (High Priority)\n- {high}\n\n# Learnings (Normal)\n- {normal}\n"}


RULE = Rule(
    name="tier",
    severity="warning",
    summary="A learning whose use count belongs under another heading",
    manual="""
        In role memory the count decides the tier: 3 or more is High Priority, 1 or 2 is Normal, and 0 is New. To change
        the priority, change the count.

        A safe fix moves the line to where the owner would put it.
    """,
    examples=(
        Example(
            good=_tiers("(none)", "[2x] Pin the compiler version"),
            bad=_tiers("(none)", "[3x] Pin the compiler version"),
            fixed=_tiers("[3x] Pin the compiler version", "(none)"),
        ),
    ),
)
