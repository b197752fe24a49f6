import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from github_stand_in import REPOSITORY, TOKEN, Api, Hosted, read_outputs

from haive_lint.formats.haive.samples import OTHER_ID, memory


@dataclass(frozen=True)
class Step:
    code: int
    log: str
    summary: str
    outputs: dict

    @property
    def files(self):
        return {file.name: file.read_text() for file in Path(self.outputs["reports"]).iterdir()}

    @property
    def subjects(self):
        return [finding["subject"] for finding in json.loads(self.files["findings.json"])["findings"]]


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setenv("no_proxy", f"127.0.0.1,{os.environ.get('no_proxy', '')}")
    with Api() as server:
        yield server


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the client asks for, which are not sat out."""
    asked = []
    for module in ("api", "posts"):
        monkeypatch.setattr(f"haive_lint.github.{module}.sleep", asked.append)
    return asked


@pytest.fixture
def hosted(repo, api):
    """On main, one note anchors `src/tax.py`, and another has long been broken."""
    repo.commit(
        {
            "src/tax.py": "def tax(amount):\n    return round(amount * 0.2, 2)\n",
            "README.md": "A shop.\n",
            **memory("anchor:\n  paths: [src/tax.py]"),
            **memory("anchor:\n  paths: [src/old.py]", "Sum the lines first.", OTHER_ID),
        }
    )
    api.hosted = Hosted(repo)
    return api.hosted


@pytest.fixture
def step(hosted, api, monkeypatch, tmp_path_factory):
    """Runs `haive-lint github` for an event, as the Action does."""

    def run(event, *arguments, checkout=None, **inputs):
        temp = tmp_path_factory.mktemp("runner")
        files = {name: temp / name for name in ("GITHUB_EVENT_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        for name, file in files.items():
            file.write_text(json.dumps(event.payload) if name == "GITHUB_EVENT_PATH" else "")
        environment = {
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": api.url,
            "GITHUB_EVENT_NAME": event.name,
            "GITHUB_REF": event.ref,
            "GITHUB_REPOSITORY": REPOSITORY,
            "RUNNER_TEMP": temp,
            **files,
            **{f"INPUT_{name.upper()}": value for name, value in {"token": TOKEN, **inputs}.items()},
        }
        with monkeypatch.context() as patch:
            for name, value in environment.items():
                patch.setenv(name, str(value))
            done = (checkout or hosted.checkout(event.ref)).lint("github", *arguments)
        outputs = read_outputs(files["GITHUB_OUTPUT"].read_text())
        return Step(done.code, done.text, files["GITHUB_STEP_SUMMARY"].read_text(), outputs)

    return run
