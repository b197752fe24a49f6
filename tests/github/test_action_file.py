"""The real `action.yml` and the shipped workflows: linted, and run by act against the stand-in."""

import json
import os
import re
import shutil
import sys
import tomllib
from pathlib import Path

import msgspec
import pytest
from github_stand_in import REPOSITORY, TOKEN, event
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from reviewing import FILES, MOVED_PORT, TRIED, calls, reader
from ruamel.yaml import YAML
from support import PROJECT, Repo

from haive_lint.commands.workflows import PLACEHOLDER
from haive_lint.formats.haive.samples import memory_path
from haive_lint.github.job import Inputs
from haive_lint.repo.scratch import write_files

ACTION = YAML(typ="safe").load(PROJECT / "action.yml")
WORKFLOWS = PROJECT / "examples/workflows"

# The actions of others need GitHub itself. Each is replaced by one that takes the same inputs.
STAND_INS = {
    "actions/setup-python": {
        "inputs": ("python-version", "update-environment"),
        "run": f'echo "python-path={sys.executable}" >> "$GITHUB_OUTPUT"',
    },
    "actions/upload-artifact": {
        "inputs": ("name", "path", "overwrite"),
        "run": 'cp -r "${{ inputs.path }}" "$SEEN/${{ inputs.name }}"',
    },
    "github/codeql-action/upload-sarif": {
        "inputs": ("sarif_file", "checkout_path", "category"),
        "run": 'cp "${{ inputs.sarif_file }}" "$SEEN/uploaded.sarif"',
    },
}


def tool(name):
    folders = (PROJECT / ".tools/bin", Path(sys.executable).parent, os.environ["PATH"])
    if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
        return found
    reason = f"{name} is not installed; `.ci/install-tools` gets act and actionlint, and the dev extra has zizmor"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def test_every_input_is_used_and_documented():
    (passed,) = (step["env"] for step in ACTION["runs"]["steps"] if step.get("id") == "run")
    for field in msgspec.structs.fields(Inputs):
        name = field.name.replace("_", "-")
        assert passed[f"INPUT_{field.name.upper()}"] == f"${{{{ inputs.{name} }}}}"
        if field.type is bool:
            assert ACTION["inputs"][name]["default"] == str(field.default).lower()
    manual = (PROJECT / "docs/github-action.md").read_text()
    assert [name for name in (*ACTION["inputs"], *ACTION["outputs"]) if f"`{name}`" not in manual] == []


def test_no_expression_reaches_a_script_and_every_action_is_pinned():
    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step["run"] if "run" in step else re.search(r"@[0-9a-f]{40}$", step["uses"])


def test_the_lock_was_made_from_today_s_dependencies():
    lock = (PROJECT / "locks/runtime.txt").read_text()
    pins = re.findall(r"(?m)^([\w-]+)==(\S+).*\n(?: +--hash=.*\n)+((?: +#.*\n)+)", lock)
    direct = [(name, version) for name, version, needed_by in pins if "haive-lint (pyproject.toml)" in needed_by]
    dependencies = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    wanted = {canonicalize_name(each.name): each.specifier for each in map(Requirement, dependencies)}
    assert {name for name, _ in direct} == set(wanted), "run `make locks`"
    assert [name for name, version in direct if version not in wanted[name]] == [], "run `make locks`"


@pytest.mark.parametrize("name", ["runtime.txt", "uv.txt"])
def test_a_lock_names_no_index_and_no_path(name):
    assert "/" not in (PROJECT / "locks" / name).read_text()


def test_actionlint_passes_the_workflows_and_their_use_of_the_action(repo):
    repo.lint("init", "--from", f"https://github.com/{PLACEHOLDER}")
    for file in (repo.root / ".github/workflows").iterdir():
        # actionlint reads an action's own file only where it is local.
        local = file.read_text().replace(PLACEHOLDER, "./action")
        repo.write({f".github/workflows/local-{file.name}": local})
    repo.write({"action/action.yml": (PROJECT / "action.yml").read_text()})
    run = repo.spawn(tool("actionlint"))
    assert (run.code, run.text) == (0, "")


def test_zizmor_passes_the_action_and_the_workflows():
    files = (PROJECT / "action.yml", *WORKFLOWS.glob("haive-lint*.yml"))
    run = Repo(PROJECT).spawn(tool("zizmor"), "--offline", "--strict-collection", "--persona=pedantic", *files)
    assert run.code == 0, run.text


@pytest.fixture(scope="module")
def actions(tmp_path_factory):
    """Options that make act take every action from a folder."""
    folder = tmp_path_factory.mktemp("actions")
    shipped = (
        Repo(PROJECT)
        .git("-c", "safe.directory=*", "ls-files", "--cached", "--others", "--exclude-standard")
        .splitlines()
    )
    write_files(folder / "own", {path: (PROJECT / path).read_bytes() for path in shipped})
    options = [f"--local-repository={PLACEHOLDER}={folder / 'own'}"]
    for name, _, commit in (step["uses"].partition("@") for step in ACTION["runs"]["steps"] if "uses" in step):
        stand_in = {
            "name": name,
            "inputs": {each: {"description": each} for each in STAND_INS[name]["inputs"]},
            "outputs": {"python-path": {"description": "Python", "value": "${{ steps.it.outputs.python-path }}"}},
            "runs": {"using": "composite", "steps": [{"id": "it", "shell": "bash", "run": STAND_INS[name]["run"]}]},
        }
        write_files(folder, {f"{name}/action.yml": json.dumps(stand_in)})
        repository = "/".join(name.split("/")[:2])
        options.append(f"--local-repository={repository}@{commit}={folder / repository}")
    return options


@pytest.fixture
def act(hosted, api, actions, tmp_path_factory):
    """Runs a shipped workflow. Gives the run, and a folder with what the job uploaded and what its next step saw."""
    program = tool("act")
    # Runs share the private environment, as two uses in one job do.
    runner_temp = tmp_path_factory.getbasetemp() / "runner-temp"
    runner_temp.mkdir(exist_ok=True)

    def run(workflow_name, event, **inputs):
        seen, work = tmp_path_factory.mktemp("seen"), tmp_path_factory.mktemp("act")
        workflow = YAML(typ="safe").load(WORKFLOWS / workflow_name)
        ((_, job),) = workflow["jobs"].items()
        step = job["steps"][-1]
        step |= {"id": "lint", "with": {**step.get("with", {}), **inputs}, "env": {"RUNNER_TEMP": str(runner_temp)}}
        note_python = {"run": 'command -v python3 >> "$SEEN/pythons"', "if": "always()"}
        note_outputs = {"run": 'echo "$ERRORS" > "$SEEN/errors"', "if": "always()"}
        note_outputs["env"] = {"ERRORS": "${{ steps.lint.outputs.errors }}"}
        job["steps"] = [note_python, *job["steps"], note_python, note_outputs]
        write_files(work, {"workflow.yml": json.dumps(workflow), "event.json": json.dumps(event.payload)})
        variables = {"GITHUB_API_URL": api.url, "GITHUB_REPOSITORY": REPOSITORY, "GITHUB_REF": event.ref, "SEEN": seen}
        done = hosted.checkout(event.ref).spawn(
            program,
            event.name,
            *(f"--workflows={work / 'workflow.yml'}", f"--eventpath={work / 'event.json'}"),
            *("--platform=ubuntu-latest=-self-hosted", "--container-daemon-socket=-"),
            *("--action-offline-mode", f"--action-cache-path={work / 'cache'}", *actions),
            *("--no-cache-server", "--artifact-server-addr=127.0.0.1", "--cache-server-addr=127.0.0.1"),
            f"--secret=GITHUB_TOKEN={TOKEN}",
            *(f"--env={name}={value}" for name, value in variables.items()),
            env={"ACT_DISABLE_VERSION_CHECK": "1", "PYTHONPATH": ""},
        )
        return done, seen

    return run


@pytest.mark.install
def test_a_breaking_pull_request_and_its_pushed_fix(hosted, api, act):
    modules = dict.fromkeys(("venv.py", "pip.py", "sysconfig.py"), "raise SystemExit('the checked-out code ran')")
    move = {"src/tax.py": None, "src/vat.py": hosted.repo.read("src/tax.py")}
    head = hosted.on_branch("topic", {**move, "uv.toml": "not TOML", **modules})
    run, seen = act("haive-lint.yml", hosted.pull_request(), **{"upload-sarif": "true", "commit-fixes": "true"})
    assert (run.code, (seen / "errors").read_text()) == (1, "1\n"), run.text
    assert "title=haive-lint (anchor-path)" in run.text
    assert "uv.toml" not in run.text
    assert "src/tax.py" in api.comments[0]["body"]
    assert "src/tax.py" in (seen / "uploaded.sarif").read_text()
    assert {"junit.xml", "briefing.md"} <= {file.name for file in (seen / "haive-lint").iterdir()}
    before, after = (seen / "pythons").read_text().splitlines()
    assert before == after

    pushed, parent = hosted.repo.git("rev-parse", "topic", "topic^").split()
    assert parent == head and pushed in api.comments[0]["body"]
    assert "paths: [src/vat.py]" in hosted.repo.git("show", f"topic:{memory_path()}")

    run, seen = act("haive-lint.yml", hosted.pull_request(), **{"commit-fixes": "true"})
    assert hosted.repo.git("rev-parse", "topic") == pushed
    assert (run.code, (seen / "errors").read_text()) == (0, "0\n"), run.text
    (comment,) = api.comments
    assert "all fixed" in comment["body"]
    assert not (seen / "uploaded.sarif").exists()


@pytest.mark.install
def test_a_pull_request_from_a_fork(hosted, api, act):
    api.read_only = True
    head = hosted.on_branch("topic", {"src/tax.py": None, "src/vat.py": hosted.repo.read("src/tax.py")})
    inputs = {"python": sys.executable, "commit-fixes": "true"}
    run, seen = act("haive-lint.yml", hosted.pull_request(source="stranger/shop"), **inputs)
    assert (run.code, api.comments, hosted.repo.git("rev-parse", "topic")) == (1, [], head), run.text
    assert "the comment was not written" in run.text
    assert "src/tax.py" in (seen / "haive-lint/summary.md").read_text()


@pytest.mark.install
def test_a_night_s_review_and_a_quiet_second_night(hosted, api, act):
    hosted.repo.commit(FILES)
    # The reader also notes the environments of the processes between it and act.
    above = f"{hosted.repo.root.parent}/above"
    spy = f"p=$$; while [ $p -gt 1 ] && [ $(cat /proc/$p/comm) != act ]; do cat /proc/$p/environ >> {above};"
    spy += " p=$(cut -d' ' -f4 /proc/$p/stat); done"
    inputs = {"review-with": f"{spy}; {reader(hosted.repo, [TRIED, MOVED_PORT])}"}
    run, seen = act("haive-lint-nightly.yml", event("schedule"), **inputs)
    assert run.code == 0, run.text
    pull, issue = api.issues
    assert "src/old.py" in issue["body"] and "Now: `port 4620`" in pull["body"]
    assert "src/old.py" in (seen / "haive-lint/staleness.html").read_text()
    environments = Path(above).read_text().split("\0")
    assert "INPUT_REVIEW_LIMIT=25" in environments
    # Unlike GitHub's runner, act gives every step the token as GITHUB_TOKEN.
    assert {each.partition("=")[0] for each in environments if TOKEN in each} <= {"GITHUB_TOKEN"}

    before = hosted.repo.git("rev-parse", "haive-lint/fixes"), len(api.writes), len(calls(hosted.repo))
    run, _ = act("haive-lint-nightly.yml", event("schedule"), **inputs)
    assert run.code == 0, run.text
    assert (hosted.repo.git("rev-parse", "haive-lint/fixes"), len(api.writes), len(calls(hosted.repo))) == before
