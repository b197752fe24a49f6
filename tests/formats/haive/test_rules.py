"""The hAIve rules, beyond the examples that each carries."""

import json

import pytest
from stores import NOTE, anchored

from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory, memory_path, memory_text

PERSONAL = f".ai/memories/personal/{OTHER_ID}.md"


def named(slug):
    return f"2026-03-02-gotcha-{slug}"


def web(**links):
    notes = (memory(f"related_ids: [{', '.join(map(named, to))}]", memory_id=named(at)) for at, to in links.items())
    return {path: text for note in notes for path, text in note.items()}


def personal(header=""):
    return {PERSONAL: memory_text(header, memory_id=OTHER_ID).replace("scope: team", "scope: personal")}


@pytest.mark.parametrize("slug", ["", "a" * 59 + "-", "v2-api"])
def test_ids_that_the_owner_writes_are_well_formed(repo, slug):
    repo.write(memory(memory_id=named(slug)))
    assert repo.check().findings == []


@pytest.mark.parametrize("wrong", ["tax-rounding", "2026_03_02_Gotcha_Tax_Rounding", named("tax--rounding-")])
def test_a_malformed_id_is_renamed_with_its_file_and_every_link(repo, wrong):
    def store(memory_id):
        body = f"[[{memory_id}]], [it](./{memory_id}.md#top)\n<private>[[{memory_id}]]</private>"
        linking = memory(f"related_ids: ['{memory_id}']", body, memory_id=OTHER_ID, status="deprecated")
        return {**memory(memory_id=memory_id), **linking}

    repo.write(store(wrong))
    assert repo.check("--fix").rules == ["id-format"]
    assert repo.check("--fix", "--unsafe-fixes").findings == []
    assert {path: repo.read(path) for path in store(MEMORY_ID)} == store(MEMORY_ID)
    assert not (repo.root / memory_path(wrong)).exists()


def test_an_id_is_not_renamed_to_one_that_is_taken(repo):
    repo.write({**memory(), **memory(memory_id="tax-rounding")})
    assert [(each["rule"], each["fix"]) for each in repo.check().findings] == [("id-format", None)]


def test_a_copy_is_one_finding_on_the_copy(repo):
    repo.write({**memory(), memory_path("a copy"): memory_text(body="Other words.")})
    assert [(each["rule"], each["path"]) for each in repo.check().findings] == [("id-duplicate", memory_path("a copy"))]


def test_a_module_note_moves_to_its_modules_folder(repo):
    text = memory_text("module: billing").replace("scope: team", "scope: module")
    repo.write({f".ai/memories/module/shop/{MEMORY_ID}.md": text})
    assert [each["subject"] for each in repo.check().findings] == ["billing"]
    repo.check("--fix", "--unsafe-fixes")
    assert repo.read(f".ai/memories/module/billing/{MEMORY_ID}.md") == text


def test_a_note_with_no_scope_is_given_its_folders_and_not_made_personal(repo):
    path = f".ai/memories/module/billing/{MEMORY_ID}.md"
    repo.write({path: memory_text("module: billing").replace("scope: team\n", "")})
    assert repo.check("--fix", "--unsafe-fixes").findings == []
    assert "scope: module" in repo.read(path)


def test_a_tracked_note_never_sees_an_ignored_one_in_any_store(repo):
    shared = memory_text(f"related_ids: [{MEMORY_ID}]", "Totals are net.", OTHER_ID).replace("team", "shared")
    notes = {f".ai/memories/shared/{OTHER_ID}.md": shared, **memory(f"related_ids: [{OTHER_ID}]")}
    repo.commit({".gitignore": "shared/\n"} | {f"app/{path}": text for path, text in notes.items()})
    run = repo.check()
    assert ([each["path"] for each in run.findings], run.json["summary"]["files"]) == ([f"app/{NOTE}"], 2)


def test_no_fix_takes_a_note_out_of_personal(repo):
    repo.write({PERSONAL: memory_text(memory_id=OTHER_ID)})
    assert [(each["rule"], each["fix"]) for each in repo.check().findings] == [("location", None)]


def test_an_ignored_personal_note_is_checked_but_never_seen_by_a_team_note(repo):
    repo.commit(
        {
            ".gitignore": ".ai/memories/personal/\n",
            **personal(f"related_ids: [{MEMORY_ID}, nothing]"),
            **memory(f"related_ids: [{OTHER_ID}]"),
        }
    )
    findings = repo.check().findings
    assert [(each["path"], each["subject"]) for each in findings] == [(PERSONAL, "nothing"), (NOTE, OTHER_ID)]
    assert findings[1]["suggestions"] == []
    assert repo.check("--since", "HEAD").findings == []


def test_a_retired_note_gets_only_the_rules_on_its_form(repo):
    repo.write(memory("anchor: {paths: [gone.py]}\nrelated_ids: [nothing]\ncolour: red", "[[none]]", status="rejected"))
    assert repo.check("--now", "2030-01-01").rules == ["unknown-key"]


def test_a_session_recap_is_history(repo):
    files = anchored("gone.py", memory_id="2026-03-02-session_recap-x")
    repo.write({path: text.replace("type: gotcha", "type: session_recap") for path, text in files.items()})
    assert repo.check("--now", "2030-01-01").findings == []


@pytest.mark.parametrize(
    ("links", "loops"),
    [
        ({"a": "b", "b": "a"}, []),
        ({"a": "bc", "b": "ac", "c": "ab"}, []),
        ({"a": "a"}, ["a"]),
        ({"a": "b", "b": "ac", "c": "a"}, ["abc"]),
        ({"a": "bd", "b": "c", "c": "a", "d": "e", "e": "a"}, ["abc", "ade"]),
    ],
)
def test_each_loop_is_reported_once_and_a_see_also_is_none(repo, links, loops):
    repo.write(web(**links))
    findings = repo.check("--select", "related-cycle").findings
    assert [each["subject"] for each in findings] == [", ".join(map(named, loop)) for loop in loops]


def test_wiki_links_count_in_prose_and_in_code_spans_shaped_like_an_id(repo):
    body = f"[[a]] `[[id]]` `[[{named('b')}]]` [[1]] [[ -f x ]]\n\n```\n[[{named('c')}]]\n```\n<!-- [[d]] -->"
    repo.write(memory(body=body))
    assert [each["subject"] for each in repo.check().findings] == ["a", named("b")]


def test_a_date_expires_when_its_day_is_over(repo):
    repo.write(memory("expires_when: '2026-03-31'"))
    assert [repo.check("--now", now).rules for now in ("2026-03-31T23:00", "2026-04-01")] == [[], ["expired"]]


def test_decay_counts_from_the_latest_read_or_review(repo):
    repo.write({**memory(), **memory("verified_at: '2026-06-01T00:00:00Z'", "Totals are net.", OTHER_ID)})
    assert [each["path"] for each in repo.check("--now", "2026-07-01").findings] == [NOTE]
    repo.write({".ai/.cache/usage.json": json.dumps({"by_id": {MEMORY_ID: {"last_read_at": "2026-06-01T00:00:00Z"}}})})
    assert repo.check("--now", "2026-07-01").findings == []
    repo.write({".ai/.cache/usage.json": "{"})
    damaged = repo.check("--now", "2026-07-01")
    assert (damaged.rules, "usage.json can't be read" in damaged.err) == (["decay"], True)


def test_a_team_schema_adds_demands_and_fetches_nothing(repo):
    schema = {"required": ["domain"], "properties": {"tags": {"items": {"enum": ["tax"]}}}}
    repo.write({".haive-lint.toml": 'schema = "s.json"', "s.json": json.dumps(schema), **memory("tags: [tax, vat]")})
    assert [(each["subject"], each["line"]) for each in repo.check().findings] == [("domain", 2), ("vat", 7)]
    for broken, cause in (
        ('{"$ref": "other.json"}', "stay within"),
        ('{"type": 1}', "not a JSON Schema"),
        (None, "not a file"),
    ):
        repo.write({"s.json": broken})
        run = repo.check()
        assert (run.code, cause in run.err) == (2, True)
