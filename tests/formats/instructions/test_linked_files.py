"""A Markdown file that agents are sent to read is checked as prose, and is no instruction that a tool loads."""

import json

import pytest

CODE = "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n"


def pages(*paths):
    return {path: f"# Page {number}\n\nTax is worked out in `src/tax.py`.\n" for number, path in enumerate(paths)}


def lose_the_code(repo, files):
    repo.commit({**files, "src/tax.py": CODE})
    repo.move("src/tax.py", "src/vat.py")
    return repo.check("--staged")


def levels(run):
    return {each["path"]: each["severity"] for each in run.findings}


def listed(repo):
    inventory = repo.lint("files", "--format", "json").json
    sent = {each["path"]: each["sent_by"] for each in inventory["files"] if each["sent_by"]}
    return sent, {each["path"]: each["reason"] for each in inventory["not_read"]}


def test_what_is_linked_or_named_one_step_away_gets_warnings(repo):
    read = ["CONTRIBUTING.md", "docs/my guide.md", "docs/style.md", "rules/a.md", "rules/b.md"]
    files = pages(*read, "docs/further.md", "drawn.md", "other.md", "notes/a.md")
    files["rules/a.md"] += "See [more](../docs/further.md).\n"
    files["AGENTS.md"] = (
        "Read `rules/*.md`, CONTRIBUTING.md and [this](docs/my%20guide.md#page-1). Wrap all `*.md` in `notes/`.\n\n"
        "```\n├── drawn.md\n└── rules/\n```\n"
    )
    files[".claude/rules/a.md"] = "@../../docs/style.md and `rules/b.md`\n"
    files[".haive-lint.toml"] = 'severity = {dead-reference = "error"}\n'
    run = lose_the_code(repo, files)
    assert (run.code, levels(run)) == (0, dict.fromkeys(read, "warning"))
    sent, not_read = listed(repo)
    assert (list(sent), sent["rules/b.md"]) == (read, [".claude/rules/a.md", "AGENTS.md"])
    assert "names only its folder" in not_read["notes/a.md"]
    assert "rules/a.md (by AGENTS.md)" in repo.lint("files").out
    assert repo.check("--fix").findings == []


def test_the_places_that_kits_have_agents_read(repo):
    read = [
        *(".planning/codebase/STACK.md", "openspec/project.md", "docs/agents/domain.md", ".jules/bolt.md"),
        *("_bmad-output/project-context.md", "REVIEW.md"),
    ]
    records = [".planning/phases/a.md", "docs/solutions/a.md", "docs/adr/a.md", "docs/plans/a.md"]
    assert levels(lose_the_code(repo, pages(*read, *records))) == dict.fromkeys(read, "warning")
    sent, not_read = listed(repo)
    assert sent["openspec/project.md"] == ["OpenSpec"]
    assert not_read == dict.fromkeys(records, "it is a record of the past")


def test_a_file_that_is_also_imported_or_included_keeps_its_errors(repo):
    files = {"CLAUDE.md": "@docs/agents/a.md\n", ".haive-lint.toml": 'include = ["docs/agents/b.md"]\n'}
    notes = pages("docs/agents/a.md", "docs/agents/b.md")
    assert levels(lose_the_code(repo, files | notes)) == dict.fromkeys(notes, "error")


def test_a_page_does_not_take_over_the_error_of_an_instruction_that_says_the_same(repo):
    block = "Read A.md.\n<!-- BEGIN tax -->\nTax is in `src/tax.py`.\n<!-- END tax -->\n"
    assert levels(lose_the_code(repo, {"GEMINI.md": block, **pages("A.md")})) == {
        "A.md": "warning",
        "GEMINI.md": "error",
    }


def test_records_templates_and_excluded_files_are_left_as_they_are(repo):
    left = pages("CHANGELOG.md", "docs/adr/a.md", "docs/plans/a.md", "rfc-tax.md", "tests/fixtures/a.md", "own.md")
    files = {"AGENTS.md": " ".join(f"[a]({path})" for path in left), ".haive-lint.toml": 'exclude = ["own.md"]\n'}
    assert lose_the_code(repo, files | left).findings == []
    repo.check("--fix", "--unsafe-fixes")
    assert {path: repo.read(path) for path in left} == left
    assert listed(repo)[1].keys() == left.keys()


def test_a_site_or_an_index_is_not_read_whole(repo):
    site, wiki = pages("docs/a.md", "docs/b.md"), pages(*(f"wiki/{number}.md" for number in range(41)))
    files = {"AGENTS.md": "See `docs/**/*.md`, `wiki/*.md` and above all `docs/a.md`.\n", "mkdocs.yml": "a: b\n"}
    assert levels(lose_the_code(repo, files | site | wiki)) == {"docs/a.md": "warning"}
    not_read = listed(repo)[1]
    assert "mkdocs.yml" in not_read["docs/b.md"]
    assert not_read["wiki/0.md"] == "AGENTS.md leads to more than 40 such pages"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("Café\n".encode("cp1252"), "UTF-8", id="encoding"),
        pytest.param(b"x" * 3_000_000, "larger than", id="size"),
        pytest.param("<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n", "conflict", id="conflict"),
    ],
)
def test_one_that_cannot_be_read_stops_no_commit(repo, content, cause):
    repo.commit({"AGENTS.md": "Read `rules/*.md`.\n", "rules/a.md": "Be brief.\n"})
    repo.write({"rules/a.md": content, "REVIEW.md": content})
    repo.git("add", "-A")
    run = repo.check("--staged")
    assert (run.code, levels(run)) == (0, {"REVIEW.md": "warning"})
    assert [cause in each["reason"] for each in repo.check().json["skipped"]] == [True]


def test_it_costs_nothing_and_no_hook_hands_it_over(repo):
    repo.commit({"CLAUDE.md": "Read `rules/tax.md`.\n"})
    before = repo.lint("files", "--format", "json").json["every_prompt"]
    lose_the_code(repo, {"rules/tax.md": "---\nalwaysApply: true\n---\n# Tax\nTax is worked out in `src/tax.py`.\n"})
    repo.commit()
    assert repo.lint("files", "--format", "json").json["every_prompt"] == before
    for name in ("SessionStart", "UserPromptSubmit"):
        event = {"hook_event_name": name, "session_id": "a", "cwd": str(repo.root), "prompt": "How is tax worked out?"}
        assert repo.spawn("haive-lint", "agent-hook", "claude", stdin=json.dumps(event)).text == ""


def test_a_page_for_people_may_link_to_routes_and_name_its_readers_tools(repo):
    page = "Run `npm install shop`. See [the FAQ](../faq/) and [the API](api.md).\n"
    repo.commit({"AGENTS.md": "See `docs/a.md`.\n", "docs/a.md": page, "package.json": "{}", "package-lock.json": "{}"})
    repo.commit({"package-lock.json": None, "pnpm-lock.yaml": "lockfileVersion: 9\n"})
    assert [(each["subject"], each["severity"]) for each in repo.check().findings] == [
        ("npm", "notice"),
        ("api.md", "warning"),
    ]


def test_a_page_speaks_for_its_own_package(repo):
    scripts = '{"scripts": {"test": "vitest"}}'
    files = {"AGENTS.md": "See `web/README.md`.\n", "web/README.md": "Run `npm run test`.\n"}
    repo.commit({**files, "package.json": scripts, "web/package.json": scripts})
    repo.commit({"package.json": "{}"})
    assert repo.check().findings == []
    repo.commit({"web/package.json": "{}"})
    assert levels(repo.check()) == {"web/README.md": "warning"}


def test_a_name_may_live_on_in_a_package_that_left_the_repository(repo):
    package = {"packages/tax/package.json": "{}", "packages/tax/a.js": "export function calcTax(amount) {}\n"}
    repo.commit({"AGENTS.md": "See `docs/a.md`.\n", "docs/a.md": "Call `calcTax()` of `packages/tax/`.\n", **package})
    repo.commit(dict.fromkeys(package))
    assert [each["severity"] for each in repo.check().findings] == ["notice", "warning"]


def test_a_picture_that_moves_to_where_its_site_serves_it_from_is_not_relinked(repo):
    page = {"docs/a.md": "![The till](/till.svg)\n", "docs/package.json": "{}", "docs/till.svg": "<svg>A till</svg>"}
    repo.commit({"AGENTS.md": "See `docs/a.md`.\n", **page})
    repo.move("docs/till.svg", "docs/public/till.svg")
    assert repo.check().findings == []


def test_a_page_that_is_too_long_to_read_whole_is_listed_as_skipped(repo):
    page = pages("a.md")["a.md"] + "Be brief. " * 10_000
    assert lose_the_code(repo, {"AGENTS.md": "Read `a.md`.\n", "a.md": page}).findings == []
    assert ["100,000 characters" in each["reason"] for each in repo.check().json["skipped"]] == [True]


def test_a_page_is_in_the_report_only_for_its_findings(repo):
    repo.commit({"AGENTS.md": "Read `a.md` and `b.md`.\n", **pages("a.md"), "b.md": "Be brief.\n", "src/tax.py": CODE})
    repo.commit({"src/tax.py": None})
    report = repo.lint("report", "--format", "json", "--now", "2027-01-01").json
    assert {each["path"]: each["state"] for each in report["notes"]} == {"AGENTS.md": "due", "a.md": "broken"}
    assert [each["path"] for each in report["queue"]] == ["AGENTS.md"]
