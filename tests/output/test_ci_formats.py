import json
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import jsonschema
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from ruamel.yaml import YAML
from support import PROJECT

from haive_lint.engine.check import Request, run_check
from haive_lint.formats.haive.samples import MEMORY_ID, OTHER_ID, memory, memory_path, memory_text
from haive_lint.output import markdown, sarif
from haive_lint.output.registry import FORMATS
from haive_lint.workspace.project import open_project

SARIF_SCHEMA = json.loads((Path(__file__).parent / "sarif/sarif-schema-2.1.0.json").read_bytes())
NOTE = memory_path()
HOSTILE = r"x\n::error::a ##[group] <img src=x> ` | @octocat \e[31m \uFFFE {0} [a](b) 100%,"
PERSONAL_ID = "2026-03-02-gotcha-my-salary"
PERSONAL = {
    f".ai/memories/personal/{PERSONAL_ID}.md": memory_text(
        "anchor:\n  paths: [salary.py]", "My salary.", PERSONAL_ID
    ).replace("team", "personal")
}


def anchored(*paths, **fields):
    return memory("anchor:\n  paths:\n" + "\n".join(f'    - "{path}"' for path in paths), **fields)


def report(repo, format, *arguments):
    return repo.lint("check", "--format", format, *arguments).out


def valid_sarif(text):
    log = json.loads(text)
    jsonschema.Draft4Validator(SARIF_SCHEMA).validate(log)
    return log["runs"][0]


def cases(text):
    return list(ElementTree.fromstring(text.encode()).iter("testcase"))


@pytest.fixture
def broken(repo):
    repo.commit({**anchored("src/gone.py"), **memory(memory_id=OTHER_ID)})
    return repo


def test_one_run_writes_every_report(broken, tmp_path):
    run = broken.lint("check", *(f"--report={format}:{tmp_path / format}" for format in FORMATS))
    assert run.code == 1
    for format in FORMATS:
        assert "src/gone.py" in (tmp_path / format).read_text()


@pytest.mark.parametrize("format", ["github", "junit", "sarif", "gitlab", "markdown"])
def test_paths_are_from_the_top_of_the_repository(repo, format):
    repo.commit({f"app/{NOTE}": anchored("gone.py")[NOTE]})
    assert f"app/{NOTE}" in report(repo, format, "--root", "app")


def test_an_annotation_points_at_the_value(broken):
    first, last = report(broken, "github").splitlines()
    assert first.startswith(f"::error title=haive-lint (anchor-path),file={NOTE},line=9,endLine=9,col=7,endColumn=20::")
    assert last == "Checked 2 files: 1 error."


def test_findings_past_the_limit_on_annotations_stay_in_the_log(repo):
    repo.commit(anchored(*(f"gone{number}.py" for number in range(13))))
    out = report(repo, "github")
    assert (out.count("::error "), out.count("\nerror[anchor-path]: ")) == (10, 3)


@pytest.mark.parametrize("format", ["github", "markdown"])
def test_decay_is_one_line(repo, format):
    repo.commit({**memory(), **memory(memory_id=OTHER_ID)})
    out = report(repo, format, "--now", "2027-01-01")
    assert "2 notes are due for review" in out
    assert MEMORY_ID not in out


def test_junit_has_failing_and_passing_cases(broken):
    failing, passing = cases(report(broken, "junit"))
    assert (failing.get("classname"), failing.get("file")) == ("haive-lint.anchor-path", NOTE)
    assert "src/gone.py" in failing.find("failure").get("message")
    assert (passing.get("name"), len(passing)) == (memory_path(OTHER_ID), 0)


def test_junit_has_a_case_even_with_no_notes(repo):
    assert len(cases(report(repo, "junit"))) == 1


def test_junit_fails_a_warning_only_when_the_run_does(repo):
    repo.commit(memory(body="See [[2026-01-01-gotcha-gone]] and [[2026-01-01-gotcha-gone]]."))
    lenient, strict = (cases(report(repo, "junit", "--fail-on", level)) for level in ("error", "warning"))
    assert {child.tag for case in lenient for child in case} == {"system-out"}
    assert {child.tag for case in strict for child in case} == {"failure"}
    assert len({case.get("name") for case in strict}) == len(strict)


def test_junit_lists_what_was_skipped(repo):
    repo.commit({".gitignore": "dist/\n", **anchored("dist/app.js")})
    assert cases(report(repo, "junit"))[0].find("skipped") is not None


def test_sarif_has_what_code_scanning_needs(broken):
    run = valid_sarif(report(broken, "sarif"))
    (result,) = run["results"]
    rules = run["tool"]["driver"]["rules"]
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == "anchor-path"
    assert result["partialFingerprints"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": NOTE},
        "region": {"startLine": 9, "startColumn": 7, "endLine": 9, "endColumn": 20},
    }
    for rule in rules:
        assert rule["help"]["text"]
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription"))


def test_a_sarif_fix_gives_the_same_bytes_as_fix(repo):
    before = memory("tag: [a]")[NOTE]
    repo.commit({NOTE: before})
    (fix,) = valid_sarif(report(repo, "sarif"))["results"][0]["fixes"]
    ((edit,),) = (change["replacements"] for change in fix["artifactChanges"])
    region, lines = edit["deletedRegion"], before.splitlines(keepends=True)
    start, end = (
        len("".join(lines[: region[f"{side}Line"] - 1])) + region[f"{side}Column"] - 1 for side in ("start", "end")
    )
    repo.lint("check", "--fix", "--unsafe-fixes")
    assert before[:start] + edit["insertedContent"]["text"] + before[end:] == repo.read(NOTE) != before


def test_sarif_offers_no_half_of_a_fix_that_moves_a_file(repo):
    repo.commit(memory(memory_id="2026-03-02-decision-tax"))
    assert repo.check().findings[0]["fix"] == "unsafe"
    assert "fixes" not in valid_sarif(report(repo, "sarif"))["results"][0]


def test_gitlab_fingerprints_differ_and_outlive_a_moved_line(repo):
    repo.commit(anchored("a.py", "b.py"))
    before = json.loads(report(repo, "gitlab"))
    repo.write({NOTE: repo.read(NOTE).replace("anchor:", "tags: []\nanchor:")})
    after = json.loads(report(repo, "gitlab"))
    assert [item["fingerprint"] for item in before] == [item["fingerprint"] for item in after]
    assert before[0]["fingerprint"] != before[1]["fingerprint"]
    assert (after[0]["severity"], after[0]["location"]) == ("major", {"path": NOTE, "lines": {"begin": 10}})


def test_a_report_over_its_limit_loses_the_mildest_findings(broken, monkeypatch):
    with open_project(broken.root) as project:
        result = run_check(project, Request(select=["anchor-path"]))
    (error,) = result.findings
    notice = replace(error, severity="notice", message="注意" * 100)
    notices = [replace(notice, message=f"{notice.message} {number}") for number in range(200)]
    text = markdown.render(replace(result, findings=(*notices, error)), limit=10_000)
    assert 9_000 < len(text.encode()) <= 10_000
    assert "| error" in text
    assert f"{200 - text.count('| notice')} more findings" in text
    monkeypatch.setattr(sarif, "_MOST_RESULTS", 25)
    results = json.loads(sarif.render(replace(result, findings=(*[notice] * 25, error))))["runs"][0]["results"]
    assert (len(results), results[0]["level"]) == (25, "error")


def test_a_loop_does_not_quote_the_private_text_of_a_member(repo):
    repo.lint("init", "--format", "graph")
    graph = json.loads(repo.read("memory-graphs/project.json"))
    ids = ["a", "b", "c <private>hunter2</private>"]
    graph["nodes"] += [{**graph["nodes"][1], "id": each} for each in ids]
    graph["relationships"] += [
        {"id": f"r{number}", "fromNodeId": ids[number - 1], "toNodeId": ids[number], "type": "depends_on"}
        for number in (1, 2, 0)
    ]
    repo.write({"memory-graphs/project.json": json.dumps(graph, indent=1)})
    run = repo.lint("check", "--format", "markdown")
    assert (run.code, "dependency-cycle" in run.out, "hunter2" in run.out) == (1, True, False)


class TestHostileText:
    ODD_PATH = ".ai/memories/team/a,b: c|d\n::warning::\udcff.md"

    @pytest.fixture
    def repo(self, repo):
        repo.commit({**anchored(HOSTILE), self.ODD_PATH: "no header"})
        return repo

    def test_github(self, repo):
        out = report(repo, "github")
        commands = [line for line in out.splitlines() if line.lstrip().startswith("::")]
        assert len(commands) == len(repo.check().findings)
        assert "file=.ai/memories/team/a%2Cb%3A c|d%0A%3A%3Awarning" in out
        assert "100%25," in out
        assert not re.search(r"##\[|\x1b", out)

    def test_junit(self, repo):
        assert "<img src=x>" in cases(report(repo, "junit"))[0].find("failure").text

    def test_sarif(self, repo):
        *others, last = valid_sarif(report(repo, "sarif"))["results"]
        assert "{{0}} [a] (b)" in others[0]["message"]["text"]
        uri = last["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        assert unquote(uri, errors="surrogateescape") == self.ODD_PATH

    def test_gitlab(self, repo):
        assert not re.search(r"\\u001b|\\udcff", report(repo, "gitlab"))

    def test_markdown(self, repo):
        out = report(repo, "markdown")
        html = MarkdownIt("commonmark").enable("table").render(out)
        assert html.count("<td>") == 3 * len(repo.check().findings)
        assert html.count("100%") >= 1
        assert not re.search(r"<img|<a |@octocat|\x1b|##\[|\n::", html)


@pytest.mark.parametrize("format", FORMATS)
class TestPrivacy:
    def written(self, repo, format, *arguments):
        file = repo.root.parent / "report"
        return repo.lint("check", f"--report={format}:{file}", *arguments).code, file.read_text()

    def test_a_committed_personal_memory_fails_without_being_named(self, repo, format):
        repo.commit(PERSONAL)
        code, text = self.written(repo, format)
        assert code == 1
        assert "git tracks a personal memory" in text
        assert "salary" not in text

    def test_a_private_block_is_withheld(self, repo, format):
        repo.commit(memory(body="<private>\nSee [[2026-01-01-gotcha-salary]].\n</private>\n[[2026-01-01-gotcha-open]]"))
        code, text = self.written(repo, format, "--fail-on", "warning")
        assert code == 1
        assert "gotcha-open" in text
        assert "salary" not in text


def test_the_gitlab_job_fails_a_merge_request_and_leaves_its_reports(broken):
    job = YAML(typ="safe").load(PROJECT / "examples/workflows/gitlab-ci.yml")["haive-lint"]
    base = broken.git("rev-parse", "HEAD")
    broken.commit(anchored("src/gone.py", "src/new.py"))
    run = broken.spawn("sh", "-c", *job["script"], env={"CI_MERGE_REQUEST_DIFF_BASE_SHA": base})
    assert run.code == 1, run.text
    for file in job["artifacts"]["reports"].values():
        assert ("src/new.py" in broken.read(file), "src/gone.py" in broken.read(file)) == (True, False)
