import pytest
from losses import Loss, expect, expect_clean, rows

FILE = "PROJECT.memory.md"
GOOD = "---\nproject_goal: Ship it\n---\n# Notes\n"
GOAL = "project_goal: Ship it\n"
NO_MEMORY = "no memory"


def header(lines):
    is_complete = "goal" in lines.lower() or lines in ("- a", "persona: [a")
    return f"---\n{lines}\n{'' if is_complete else GOAL}---\n# Notes\n"


def trigger(intent="[migration]", rest="skill: db\n    suggestion_prompt: Use it"):
    return f"skill_triggers:\n  - intent: {intent}\n    {rest}".rstrip()


@rows(
    {
        "BOM": Loss(f"\ufeff{GOOD}", "syntax", 1, NO_MEMORY, safe=GOOD),
        "blank line": Loss(f"\n{GOOD}", "syntax", 2, NO_MEMORY, safe=GOOD),
        "title above": Loss("# Notes\n---\nproject_goal: Ship it\n---\n", "syntax", 1, NO_MEMORY, safe=GOOD),
        "no header": Loss("# Notes\n", "syntax", 1, NO_MEMORY),
        "empty file": Loss("", "syntax", 1, NO_MEMORY),
        "empty header": Loss("---\n---\n", "syntax", 1, NO_MEMORY),
        "no closing fence": Loss("---\nproject_goal: Ship it\n", "syntax", 1, "never closed"),
        "closed by dots": Loss("---\nproject_goal: Ship it\n...\n# Notes\n", "syntax", 3, NO_MEMORY, safe=GOOD),
        "labelled fence": Loss(GOOD.replace("---", "---yaml", 1), "syntax", 1, NO_MEMORY, safe=GOOD),
    }
)
def test_a_header_that_dive_can_not_find(folder, row):
    expect(folder, FILE, row)


@rows(
    {
        "YAML error": Loss("persona: [a", "syntax", 2, NO_MEMORY),
        "a list": Loss("- a", "syntax", 1, "no keys"),
        "colon": Loss("persona: Be: kind", "syntax", 2, NO_MEMORY, safe="persona: 'Be: kind'"),
        "tab": Loss("persona:\tkind", "syntax", 2, "tab", safe="persona: kind"),
        "line separator": Loss("persona: Be\u2028kind", "syntax", 2, NO_MEMORY, safe="persona: Be kind"),
        "non-breaking space": Loss("persona:\xa0kind", "syntax", 2, "non-breaking", safe="persona: kind"),
        "question mark": Loss(trigger("[why?]"), "syntax", 3, "`?`", safe=trigger("['why?']")),
        "impossible date": Loss(
            "dynamic_state:\n  due: 2026-02-30", "syntax", 3, "calendar", unsafe="dynamic_state:\n  due: '2026-02-30'"
        ),
        "dashes in a bare value": Loss("persona: a --- b", "misread", 2, "later keys vanish", unsafe="persona: a -- b"),
        "dashes in a block": Loss("persona: |\n  a\n  ---", "misread", 4, "cut short", unsafe="persona: |\n  a\n  --"),
        "dashes in quotes": Loss('persona: "a --- b"', "syntax", 2, NO_MEMORY, unsafe='persona: "a -- b"'),
        "unknown key": Loss("owner: me", "unknown-key", 2, "deletes it"),
        "misspelt key": Loss("behavioural_rules: [a]", "unknown-key", 2, "mean", unsafe="behavioral_rules: [a]"),
        "letter case": Loss("Project-Goal: a", "unknown-key", 2, "deletes it", safe="project_goal: a"),
        "comment": Loss("# one\n# two\npersona: kind", "misread", 2, "deletes this comment"),
        "rules as a string": Loss(
            "behavioral_rules: Be kind", "misread", 2, "character", "behavioral_rules: [Be kind]"
        ),
        "rules as a block": Loss(
            "behavioral_rules: |\n  - One\n  - Two", "misread", 2, "character", unsafe="behavioral_rules: [One, Two]"
        ),
        "rules as a map": Loss("behavioral_rules:\n  tests: run them", "misread", 2, "keys alone"),
        "rule with a colon": Loss(
            "behavioral_rules:\n  - 注意: 先跑测试", "misread", 3, "a map", "behavioral_rules:\n  - '注意: 先跑测试'"
        ),
        "bare no": Loss("behavioral_rules:\n  - no", "misread", 3, "`False`", safe="behavioral_rules:\n  - 'no'"),
        "intent as a string": Loss(trigger("migration"), "misread", 3, "letter by letter", safe=trigger()),
        "intents as a string": Loss(trigger("db, sql"), "misread", 3, "letter by letter", unsafe=trigger("[db, sql]")),
        "empty intent": Loss(trigger('[migration, ""]'), "misread", 3, "every prompt", safe=trigger()),
        "only an empty intent": Loss(trigger('[""]'), "misread", 3, "every prompt"),
        "curly quotes": Loss(trigger("[“db”]"), "misread", 3, "curly", safe=trigger("['db']")),
        "Chinese commas": Loss(trigger("[登录，认证]"), "misread", 3, "one entry", unsafe=trigger("[登录, 认证]")),
        "null intent": Loss(trigger(""), "schema", 3, "crashes"),
        "number as intent": Loss(trigger("[404]"), "schema", 3, "crashes", safe=trigger("['404']")),
        "bare skill": Loss("always_on_skills:\n  - db", "schema", 3, "crashes", "always_on_skills:\n  - name: db"),
        "bare skill inline": Loss("always_on_skills: [db]", "schema", 2, "crashes", "always_on_skills: [{name: db}]"),
        "misspelt skill key": Loss(
            "always_on_skills: [{Name: db}]", "unknown-key", 2, "no name", safe="always_on_skills: [{name: db}]"
        ),
        "bare trigger": Loss("skill_triggers: [db]", "schema", 2, "crashes"),
        "state as a list": Loss("dynamic_state:\n  - a", "schema", 2, "crashes"),
        "no prompt": Loss(trigger(rest="skill: db"), "dead-trigger", 3, "no `suggestion_prompt`"),
        "no skill": Loss(trigger(rest="promptTemplate: Use it"), "dead-trigger", 3, "no `skill_to_suggest`"),
        "no intents": Loss(trigger("[]"), "dead-trigger", 3, "matches no prompt"),
        "false alias": Loss(
            trigger(rest="skill: db\n    suggestionPrompt: Use it"), "dead-trigger", 5, "never", safe=trigger()
        ),
        "task number": Loss("dynamic_state:\n  task: #123", "misread", 3, "null", "dynamic_state:\n  task: '#123'"),
        "cut value": Loss("persona: Fix #12 first", "misread", 2, "only `Fix`", unsafe="persona: 'Fix #12 first'"),
        "clock time": Loss("dynamic_state:\n  at: 12:30", "misread", 3, "750", safe="dynamic_state:\n  at: '12:30'"),
        "duplicate key": Loss("persona: a\npersona: b", "syntax", 3, "only the last"),
        "empty goal": Loss("project_goal:", "schema", 1, "no `project_goal`"),
        "both spellings": Loss("project_goal: a\nprojectGoal: b", "misread", 3, "ignores `projectGoal`"),
    }
)
def test_what_dive_loses_or_misreads(folder, row):
    expect(folder, FILE, row, header)


def test_a_missing_goal_is_only_a_notice(folder):
    folder.write({FILE: "---\npersona: kind\n---\n"})
    run = folder.check("--fail-on", "warning")
    assert (run.code, [(each["severity"], each["subject"]) for each in run.findings]) == (
        0,
        [("notice", "project_goal")],
    )


def test_dashes_in_a_comment_cut_the_header(repo):
    repo.write({FILE: header("# --- who ---\npersona: kind")})
    (finding,) = repo.check().findings
    assert (finding["rule"], finding["severity"], finding["help"]) == ("misread", "error", "later keys vanish")
    (left,) = repo.check("--fix").findings
    assert (repo.read(FILE), left["severity"]) == (header("# -- who --\npersona: kind"), "warning")


@rows(
    {
        "CRLF": header(trigger()).replace("\n", "\r\n"),
        "bare CR": GOOD.replace("\n", "\r"),
        "aliases": header("projectGoal: a\nalwaysOnSkills: [{name: a}]\nbehavioralRules: [a]\ndynamicState: {a: 1}"),
        "empty snake_case": header("behavioral_rules: []\nbehavioralRules: [a]"),
        "null values": header("persona: ~\nskill_triggers:\ndynamic_state: []"),
        "as Dive rewrites it": "---\ndynamic_state:\n  done: true\n  id: '0820'\n  next:\n  - a\n  total: 6\n"
        "persona: ''\nproject_goal: A long goal that is\n  folded\nskill_triggers: []\n---\n\n# Notes",
        "hash and tab in values": header("persona: 'a #1\tb'\nproject_goal: |\n  # Goal\n  C#\tonly"),
        "rule in the body": f"{GOOD}\n---\n\nMore.\n",
        "extra trigger key": header(trigger() + "\n    note: mine"),
    }
)
def test_what_dive_reads_well_is_clean(folder, row):
    assert expect_clean(folder, {f"apps/x/{FILE}": row}) == 1


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_saved_as_utf8(repo, encoding):
    repo.write({FILE: header("persona: café").encode(encoding)})
    assert set(repo.check().rules) == {"syntax"}
    assert repo.check("--fix", "--unsafe-fixes").findings == []
    assert repo.read(FILE) == header("persona: café")


def test_an_ignore_comment_in_the_body_covers_a_header_value(repo):
    assert expect_clean(repo, {FILE: header("owner: me") + "<!-- haive-lint: ignore-file[unknown-key: owner] -->\n"})


def test_an_alias_bomb_is_one_finding(repo):
    levels = "".join(f"  l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(12))
    repo.write({FILE: header(f"dynamic_state:\n  l0: &l0 [a]\n{levels}")})
    (finding,) = repo.check().findings
    assert "limit" in finding["message"]


def test_no_briefing_shows_private_text_from_the_header(repo):
    secret = "<private>hunter2</private>"
    repo.write({FILE: header(f"persona: Be kind {secret}\ndynamic_state:\n  key: {secret}")})
    briefing = repo.lint("brief", "--task", "Rename the module").out
    assert "Be kind" in briefing and "hunter2" not in briefing
