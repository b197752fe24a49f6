import os

import pytest
from support import Repo

from haive_lint.repo.scratch import isolated_environment


@pytest.fixture(autouse=True)
def _isolated(monkeypatch):
    """No test sees this machine's git config, or the hook or CI job that runs the suite."""
    environment = isolated_environment()
    for name in list(os.environ):
        if name not in environment or name.startswith("GITHUB_") or name in ("FORCE_COLOR", "NO_COLOR"):
            monkeypatch.delenv(name)
    for name, value in environment.items():
        if name.startswith("GIT_"):
            monkeypatch.setenv(name, value)


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "repo")
