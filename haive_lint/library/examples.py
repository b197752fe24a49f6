"""Runs a rule's examples through the real engine. Built-in rules and plugins use the same harness."""

from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from haive_lint.engine.check import Request, run_check
from haive_lint.engine.targets import Since
from haive_lint.model.finding import Result
from haive_lint.repo.scratch import commit_files
from haive_lint.rules import Example, Rule
from haive_lint.workspace.project import open_project

_FIRST_DAY, _SECOND_DAY = "2026-03-02T12:00:00Z", "2026-03-04T12:00:00Z"


def check_examples(rule: Rule) -> None:
    """Raise AssertionError unless every example tells the truth. A plugin's rule must be installed."""
    _expect(bool(rule.examples and rule.manual.strip()), f"{rule.name} needs a manual and an example")
    for number, example in enumerate(rule.examples, 1):
        with TemporaryDirectory() as folder:
            _check_example(rule, example, Path(folder), f"{rule.name}, example {number}")


def _check_example(rule: Rule, example: Example, root: Path, name: str) -> None:
    # `unused-ignore` can judge a suppression only if the rule that it names runs too.
    select = None if rule.name == "unused-ignore" else [rule.name]

    def run(request: Request, now: str = example.now) -> Result:
        with open_project(root, now=datetime.fromisoformat(now)) as project:
            result = run_check(project, request)
        _expect(
            all(each.subject != "crash" for each in result.findings) and not result.bugs, f"{name} crashes: {result}"
        )
        return result

    for _ in range(example.lasts):
        commit_files(root, example.good, "Write the note", _FIRST_DAY)
    _expect(not (found := run(Request(select=select), _SECOND_DAY).findings), f"{name}: `good` gives {found}")

    commit_files(root, example.bad, "Change things", _SECOND_DAY)
    findings = run(Request(select=select)).findings
    _expect(any(finding.rule == rule.name for finding in findings), f"{name}: `bad` gives no finding")
    blamed = run(Request(select=select, target=Since("HEAD~"))).findings
    _expect(bool(blamed) != rule.calendar, f"{name}: the change is {'' if blamed else 'not '}blamed")
    _expect(not run(Request(select=select, target=Since("HEAD"))).findings, f"{name}: an old finding is blamed again")

    fixing = Request(select=select, fix=True, unsafe_fixes=True)
    remaining = run(fixing).findings
    expected = {
        path: text for path, text in {**example.good, **example.bad, **example.fixed}.items() if text is not None
    }
    _expect((actual := _files_in(root)) == expected, f"{name}: the fix gives {actual}, not {expected}")
    _expect(not (example.fixed and remaining), f"{name}: the fix leaves {remaining}")
    _expect(not run(fixing).fixed and _files_in(root) == expected, f"{name}: a second fix changes something")


def _files_in(root: Path) -> dict[str, str]:
    files = (file.relative_to(root) for file in root.rglob("*") if file.is_file())
    return {file.as_posix(): (root / file).read_bytes().decode() for file in files if file.parts[0] != ".git"}


def _expect(holds: bool, complaint: str) -> None:
    if not holds:
        raise AssertionError(complaint)
