"""Each kind of statement: true when it was written, reported by the change that makes it false, and by no other."""

import pytest
from statements import (
    CRATES,
    NEW_CRATE,
    STALE,
    STILL_TRUE,
    TREE,
    folders,
    package,
)


@pytest.mark.parametrize("kind", STALE)
def test_the_change_that_makes_it_false_hears_of_it(repo, kind):
    said, code, change, expected = STALE[kind]
    repo.commit({"AGENTS.md": f"{said}\n", **code})
    assert repo.check().findings == []
    repo.write(change)
    repo.git("add", "-A")
    assert [f"{each['rule']} {each['subject']}" for each in repo.check("--staged").findings] == [expected]
    repo.commit(message="Break it")
    repo.commit({"notes.txt": "Nothing.\n"})
    assert repo.check("--since", "HEAD~").findings == []
    run = repo.lint("check", "--fix")
    assert "Break it" in run.out
    assert repo.read("AGENTS.md") == f"{said}\n"
    repo.move("AGENTS.md", "CLAUDE.md")
    assert repo.check("--staged").findings == []
    assert expected in [f"{each['rule']} {each['subject']}" for each in repo.check().findings]


@pytest.mark.parametrize("kind", STALE)
def test_what_was_never_true_is_left_alone(repo, kind):
    said, code, change, _ = STALE[kind]
    repo.commit(
        {"AGENTS.md": f"{said}\n", **{path: text for path, text in (code | change).items() if text is not None}}
    )
    # A link must lead somewhere, whatever its history.
    assert repo.check("--ignore", "broken-link").findings == []


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [("bullets", "\n", "\r"), ("table", "\n", "\r\n"), ("tree", "\n", "\r\n"), ("toolchain", "s 2", "s\xa02")],
)
def test_a_note_as_people_save_it(repo, kind, old, new):
    said, code, change, expected = STALE[kind]
    repo.commit({"AGENTS.md": f"\ufeff# Shop\n\n{said}\n".replace(old, new), **code})
    repo.commit(change)
    assert [f"{each['rule']} {each['subject']}" for each in repo.check().findings] == [expected]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")])
@pytest.mark.parametrize(
    ("said", "path", "text"),
    [
        ("Use Node 18.", ".nvmrc", "# Café 2\n{}\n"),
        ("Use cobra 1.18.", "go.mod", "// Café\nrequire (\n\tgithub.com/spf13/cobra\tv1.{}.0 // Pinned\n)\n"),
        ("```sh\rmake all \\\r  v18\r```", "Makefile", "# Café\nall:\nv{}:\n"),
    ],
)
def test_a_manifest_as_people_save_it(repo, said, path, text, encoding, line_end):
    repo.commit({"AGENTS.md": said, path: text.format(18)})
    repo.commit({path: text.format(20).replace("\n", line_end).encode(encoding)})
    (finding,) = repo.check().findings
    assert "18" in finding["message"]


def test_a_package_s_note_is_held_against_its_own_manifest(repo):
    old, new = (package(dependencies={"react": version}) for version in ("18", "19"))
    repo.commit({"web/AGENTS.md": "Use React 18.\n", "web/package.json": old, "docs/package.json": old})
    repo.move("web", "apps/web")
    repo.commit()
    repo.commit({"apps/web/package.json": new, "docs/package.json": new})
    (finding,) = repo.check().findings
    assert finding["message"] == "this says react 18, but apps/web/package.json now asks for 19"


def test_a_manifest_that_cannot_be_parsed_is_named(repo):
    repo.commit({"AGENTS.md": "Use React 18.", "package.json": package(dependencies={"react": "18"})})
    repo.commit({"package.json": "{"})
    run = repo.check()
    assert (run.findings, [each["reason"] for each in run.json["skipped"]]) == ([], ["package.json can't be parsed"])


@pytest.mark.parametrize("kind", STILL_TRUE)
def test_what_is_still_true(repo, kind):
    said, code, change = STILL_TRUE[kind]
    repo.commit({"AGENTS.md": f"{said}\n", **code})
    repo.commit(change)
    assert repo.check().alarms == []


def test_a_key_that_a_skills_side_file_describes_may_be_a_services(repo):
    skill = {"skills/api/SKILL.md": "Set `page_size`.\n", "skills/api/references/paging.md": "It takes `page_size`.\n"}
    repo.commit({**skill, "client.py": 'query = {"page_size": 5}\n'})
    repo.commit({"client.py": "query = {}\n"})
    assert [each["path"] for each in repo.check("--select", "dead-reference").findings] == ["skills/api/SKILL.md"]


def test_a_change_does_not_hear_what_could_not_be_checked_beside_it(repo):
    repo.commit({"AGENTS.md": "See `out/a.js` and `src/b.py`.\n", "out/a.js": "", "src/b.py": "", "src/c.py": ""})
    repo.commit({"out/a.js": None, ".gitignore": "out/\n"})
    assert "git-ignored" in repo.lint("check").out
    repo.git("rm", "-q", "src/b.py")
    told = repo.lint("check", "--staged").out
    assert ("`src/b.py` no longer exists" in told, "git-ignored" in told) == (True, False)


def test_a_change_to_a_heading_is_blamed_for_the_link_to_it(repo):
    repo.commit({"AGENTS.md": "## Setup\n\nSee [it](#setup).\n"})
    repo.write({"AGENTS.md": "## Start\n\nSee [it](#setup).\n"})
    repo.git("add", "-A")
    assert [each["subject"] for each in repo.check("--staged").findings] == ["setup"]


@pytest.mark.parametrize("heading", ["Git history", "Legacy API"])
def test_a_section_on_something_old_still_speaks_of_today(repo, heading):
    text = "# Shop\n\n" + "Be brief.\n" * 30 + f"\n## {heading}\n\nIt is in `src/a.py`.\n"
    repo.commit({"AGENTS.md": text, "src/a.py": ""})
    repo.commit({"src/a.py": None})
    assert [each["subject"] for each in repo.check().findings] == ["src/a.py"]


def test_a_place_in_another_note_gives_nothing_private_away(repo):
    secret = "# Ops\n\n<private>\nthe root password is swordfish\n</private>\n\n## Deploy\n"
    repo.commit({"AGENTS.md": "See `ops/AGENTS.md:4`, and [this](ops/AGENTS.md#deploy).\n", "ops/AGENTS.md": secret})
    repo.commit({"ops/AGENTS.md": "# Ops\n\n<private>\n\n## Deploy acme\n\n</private>\n"})
    told = repo.lint("check").out
    assert (told.count("[dead-reference]"), "swordfish" in told, "acme" in told) == (2, False, False)


def test_a_command_that_came_after_the_first_words_about_it(repo):
    repo.commit({"AGENTS.md": "Run `/ship-it` to release.\n"})
    repo.commit({"AGENTS.md": "To publish, call `/ship-it`.\n", ".claude/commands/ship-it.md": "Ship.\n"})
    repo.commit({".claude/commands/ship-it.md": None}, "Drop it")
    [finding] = repo.check().findings
    assert (finding["subject"], "Drop it" in finding["help"]) == ("ship-it", True)


def test_two_spellings_that_the_text_tells_apart_are_not_made_one(repo):
    repo.commit({"AGENTS.md": "On Linux, `src/A.py` fails and `src/a.py` works.\n", "src/a.py": ""})
    assert [each["fix"] for each in repo.check().findings] == ["unsafe"]


def test_a_list_outlives_a_move_of_its_folder(repo):
    repo.commit({"AGENTS.md": "- `api`\n- `db`\n- `mail`\n", **CRATES})
    repo.move("crates", "libs")
    repo.commit()
    repo.commit(folders("libs", "tax"))
    assert [each["subject"] for each in repo.check().findings] == ["libs/"]


def test_a_finding_shows_the_evidence_then_and_now(repo):
    repo.commit({"AGENTS.md": f"# Layout\n\n{TREE}\n", **CRATES}, "Start")
    repo.commit(NEW_CRATE, "Add tax")
    [finding] = repo.check().findings
    assert (finding["line"], finding["end_line"]) == (5, 7)
    out = repo.lint("check").out
    assert all(words in out for words in ("lacks `tax/`", "named 3 of 3", '"Start"', '"Add tax"'))


@pytest.mark.parametrize(
    ("said", "path", "sound"),
    [
        ("Run `npm run ship`.", "package.json", '{"scripts": {"ship": "sh ship.sh"}}'),
        ("Run `task ship`.", "Taskfile.yml", "tasks:\n  ship:\n    cmds: [sh ship.sh]\n"),
    ],
)
def test_a_command_whose_file_cannot_be_parsed_is_listed_as_skipped(repo, said, path, sound):
    repo.commit({"AGENTS.md": said, path: sound})
    repo.commit({path: "{"})
    run = repo.check()
    assert (run.findings, [each["reason"] for each in run.json["skipped"]]) == ([], [f"{path} can't be parsed"])


def test_a_dependency_in_a_manifest_saved_as_utf_16_is_still_there(repo):
    manifest = '[project]\ndependencies = ["httpx"]\n'
    repo.commit({"AGENTS.md": "Requests go through `httpx`.", "pyproject.toml": manifest})
    repo.commit({"pyproject.toml": manifest.encode("utf-16")})
    assert repo.check().findings == []
