from haive_lint.rules import Example, Rule


def _trigger(*lines: str) -> dict[str, str]:
    keys = "".join(f"    {line}\n" for line in lines)
    return {"PROJECT.memory.md": f"---\nskill_triggers:\n  - intent: [migration]\n{keys}---\n"}


_SKILL, _PROMPT = "skill_to_suggest: db_helper", "suggestion_prompt: Draft it with db_helper"

RULE = Rule(
    name="dead-trigger",
    severity="warning",
    summary="A Dive trigger that can never suggest anything",
    manual="""
        Dive passes over a trigger that lacks an intent, a skill or a prompt. `skill` and `promptTemplate` are aliases;
        `skillToSuggest` and `suggestionPrompt` are not.

        The fix renames a misspelt key. It is safe if only letter case or punctuation differ.
    """,
    examples=(
        Example(good=_trigger(_SKILL, _PROMPT), bad=_trigger(_SKILL)),
        Example(
            good=_trigger(_SKILL, _PROMPT),
            bad=_trigger("skillToSuggest: db_helper", _PROMPT),
            fixed=_trigger(_SKILL, _PROMPT),
        ),
    ),
)
