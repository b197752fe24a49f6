"""Rows of a format's table of losses, run through the real command."""

from dataclasses import dataclass

import pytest
from support import Repo


@dataclass(frozen=True)
class Loss:
    """A text, the one finding that it gives, and what a safe or an unsafe fix makes of it."""

    text: str
    rule: str
    line: int
    says: str
    safe: str | None = None
    unsafe: str | None = None


@pytest.fixture
def folder(tmp_path):
    """A row is about one file's text, and without git it takes half the time."""
    return Repo(tmp_path)


def rows(table):
    return pytest.mark.parametrize("row", table.values(), ids=table.keys())


def expect(repo, path, loss, wrap=str):
    """Gives the finding. `wrap` makes a whole file of a row's text."""
    repo.write({path: wrap(loss.text)})
    findings = repo.check().findings
    assert [(each["rule"], each["path"], each["line"]) for each in findings] == [(loss.rule, path, loss.line)], findings
    assert loss.says in f"{findings[0]['message']}; {findings[0]['help']}"
    fixed = loss.unsafe if loss.safe is None else loss.safe
    assert findings[0]["fix"] == (None if fixed is None else "unsafe" if loss.safe is None else "safe")
    if fixed is not None:
        remaining = repo.check("--fix", "--unsafe-fixes").findings
        assert (repo.read(path), remaining) == (wrap(fixed), [])
    return findings[0]


def expect_clean(repo, files):
    repo.write(files)
    run = repo.check()
    assert run.findings == []
    return run.json["summary"]["files"]
