import pytest

from haive_lint import UsageError, dive

MEMORY = """---
project_goal: Ship the tide tables <private>for Acme</private>
skill_triggers:
  - {intent: [create api], skill: api_generator, promptTemplate: Generate it}
  - {intent: [api, new], skill: reviewer, promptTemplate: Have it reviewed}
  - {intent: [api], skill: silent}
---
"""


@pytest.mark.parametrize(
    ("intent", "prompt", "matches"),
    [
        ("create api", "I need to create a new API", True),
        ("create api", "Create two APIs.", True),
        ("migrat", "Write the migration", True),
        ("创建 接口", "我要创建一个接口", True),
        ("c++ build", "the C++ part does not build", True),
        ("create api", "The API should create users", False),
        ("create api", "create a rapid prototype", False),
        (" ", "any prompt", False),
    ],
)
def test_an_intent_matches_as_a_substring_or_by_its_words_in_order(intent, prompt, matches):
    triggers = [{"intent": [intent], "skill": "some"}]
    assert dive.match_skill_triggers(prompt, triggers) == (triggers if matches else [])


def test_one_string_is_no_list_of_intents():
    with pytest.raises(UsageError, match="list of strings"):
        dive.match_skill_triggers("a", [{"intent": "api"}])


def test_the_prompt_is_built_as_dive_builds_it(folder):
    folder.write({"PROJECT.memory.md": MEMORY})
    result = dive.inject_context("I need to create a new API", folder.root)
    assert result.final_prompt == (
        "[BEGIN PROJECT CONSTITUTION]\nProject Goal: Ship the tide tables\n[END PROJECT CONSTITUTION]\n\n"
        "[Skill Suggestions]\n- reviewer: Have it reviewed\n- api_generator: Generate it\n\n"
        "[BEGIN USER REQUEST]\nI need to create a new API\n[END USER REQUEST]\n"
    )
    assert [each["skill_to_suggest"] for each in result.matched_triggers] == ["reviewer", "api_generator", "silent"]
    assert result.suggestions == ["Have it reviewed", "Generate it"]
    assert dive.match_skill_triggers("I need to create a new API", folder.root) == result.matched_triggers


def test_a_header_that_can_not_be_read_is_an_error(folder):
    folder.write({"PROJECT.memory.md": "---\npersona: [a\n---\n"})
    with pytest.raises(UsageError, match="can't be read"):
        dive.inject_context("Go", folder.root)
