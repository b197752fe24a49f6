"""haive-lint as a user gets it: in a clean environment, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from stores import NOTE, healthy
from support import PROJECT, Repo

pytestmark = pytest.mark.install

PYTHON = os.environ.get("HAIVE_LINT_TEST_PYTHON", sys.executable)


@pytest.fixture(autouse=True)
def _clean(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))


@pytest.fixture
def published(tmp_path):
    """The checkout as it stands, as a git repository of its own."""
    copy = Repo.create(tmp_path / "published")
    listed = subprocess.check_output(["git", "-c", "safe.directory=*", "ls-files", "-z"], cwd=PROJECT, text=True)
    for path in filter(None, listed.split("\0")):
        (copy.root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / path, copy.root / path)
    copy.commit()
    return copy


def succeed(repo, *command):
    run = repo.spawn(*command)
    assert run.code == 0, run.text
    return run


def test_from_a_wheel(repo, published, tmp_path):
    succeed(published, sys.executable, "-m", "hatchling", "build", "-t", "wheel")
    succeed(repo, PYTHON, "-m", "venv", tmp_path / "venv")
    succeed(repo, tmp_path / "venv/bin/pip", "install", "--no-compile", *published.root.glob("dist/*.whl"))
    command = tmp_path / "venv/bin/haive-lint"
    repo.commit(healthy())
    for arguments in (["check"], ["report", "--format=html"], ["search", "round"], ["init"], ["install", "--fix"]):
        succeed(repo, command, *arguments)
    assert list(Path(tmp_path, "venv").glob("lib/*/site-packages/haive_lint/py.typed"))
    repo.move("src/tax.py", "src/vat.py")
    assert repo.spawn("git", "commit", "-m", "Move").code == 1
    assert "src/vat.py" in repo.read(NOTE)


def test_from_a_git_url_under_pre_commit(repo, published):
    hooks = [{"id": "haive-lint-fix", "language_version": PYTHON}]
    source = {"repo": published.root.as_uri(), "rev": published.git("rev-parse", "HEAD"), "hooks": hooks}
    repo.commit({**healthy(), ".pre-commit-config.yaml": json.dumps({"repos": [source]})})
    succeed(repo, "pre-commit", "install")
    repo.move("src/tax.py", "src/vat.py")
    assert "fixed[anchor-path]" in repo.spawn("git", "commit", "-m", "Move").text
    succeed(repo, "git", "commit", "-am", "Move")
