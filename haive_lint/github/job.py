"""The job that the Action runs in: what the runner tells it, and where its results go."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, TypeVar, get_args
from uuid import uuid4

import msgspec
from msgspec import Meta, Struct

from haive_lint.errors import UsageError
from haive_lint.github.api import Api, ApiError, Refused
from haive_lint.github.events import Event, read_event
from haive_lint.github.posts import Posts
from haive_lint.model.finding import FailOn
from haive_lint.output.github import annotation
from haive_lint.repo.git import Git, GitError
from haive_lint.repo.remote import Remote

T = TypeVar("T")


class Inputs(Struct, frozen=True, kw_only=True):
    """The inputs of `action.yml` that reach the command, each as the variable `INPUT_` + its name in capitals."""

    token: str = ""
    root: str | None = None
    config: str | None = None
    fail_on: FailOn | None = None
    comment: bool = True
    briefing: bool = True
    commit_fixes: bool = False
    issue: bool = True
    fix_pull_request: bool = False
    review_with: str = ""
    review_limit: Annotated[int, Meta(gt=0)] = 25
    review_minutes: Annotated[float, Meta(gt=0, le=1440)] = 10
    upload_sarif: bool = False


class Job(Struct, frozen=True, kw_only=True):
    event_name: str
    event: Event
    inputs: Inputs
    repository: str
    ref: str
    environment: Mapping[str, str]
    log: Callable[[str], None]

    @property
    def server_url(self) -> str:
        return self.environment.get("GITHUB_SERVER_URL", "https://github.com").rstrip("/")

    @property
    def footer(self) -> str:
        run = self.environment.get("GITHUB_RUN_ID")
        url = f"{self.server_url}/{self.repository}/actions" + (f"/runs/{run}" if run else "")
        return f"<sub>Kept up to date by haive-lint. [The latest run]({url}) has the full reports.</sub>"

    def run_of(self, commit: str) -> str:
        """The same for every job of one attempt at a workflow run. It is empty if the runner does not say."""
        run, attempt = (self.environment.get(f"GITHUB_RUN_{name}", "") for name in ("ID", "ATTEMPT"))
        return run and f"run {run}.{attempt} on {commit}"

    def files_url(self, commit: str) -> str:
        return f"{self.server_url}/{self.repository}/blob/{commit}/"

    def remote(self, git: Git) -> Remote:
        return Remote(git, self.server_url, self.inputs.token)

    def post(self, git: Git, what: str, needs: str, write: Callable[[Posts], T]) -> T | None:
        """The verdict never depends on GitHub's API, so a failure here is only reported."""
        if not self.inputs.token:
            self.log(annotation("warning", f"{what} was not written: the `token` input is empty"))
            return None
        url = self.environment.get("GITHUB_API_URL") or "https://api.github.com"
        try:
            with closing(Api(url, self.inputs.token)) as api:
                return write(Posts(api, self.repository, git.prefix))
        except (Refused, GitError) as error:
            self.log(annotation("warning", f"{what} was not written: {error}", f"It needs {needs}."))
        except (ApiError, UsageError) as error:
            self.log(annotation("warning", f"{what} was not written: {error}"))
        return None

    def save(self, files: Mapping[str, str]) -> Path:
        """Write the files to a new folder outside the checkout."""
        with _writing("the reports"):
            folder = Path(tempfile.mkdtemp(prefix="haive-lint-", dir=self.environment.get("RUNNER_TEMP")))
            for name, text in files.items():
                (folder / name).write_bytes(text.encode(errors="replace"))
        return folder

    def add_summary(self, markdown: str) -> None:
        self._append("GITHUB_STEP_SUMMARY", markdown)

    def set_outputs(self, outputs: Mapping[str, object]) -> None:
        end = uuid4()
        self._append("GITHUB_OUTPUT", "".join(f"{name}<<{end}\n{value}\n{end}\n" for name, value in outputs.items()))

    def _append(self, variable: str, text: str) -> None:
        if file := self.environment.get(variable):
            with _writing(variable), open(file, "ab") as stream:
                stream.write(text.encode(errors="replace"))


def read_job(environment: Mapping[str, str], log: Callable[[str], None]) -> Job:
    for name in ("GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH", "GITHUB_REPOSITORY"):
        if not environment.get(name):
            raise UsageError(f"{name} is not set: this command runs in GitHub Actions; elsewhere, use `check`")
    return Job(
        event_name=environment["GITHUB_EVENT_NAME"],
        event=read_event(environment["GITHUB_EVENT_PATH"]),
        inputs=_read_inputs({"INPUT_TOKEN": environment.get("GITHUB_TOKEN", ""), **environment}),
        repository=environment["GITHUB_REPOSITORY"],
        ref=environment.get("GITHUB_REF", ""),
        environment=environment,
        log=log,
    )


def _read_inputs(environment: Mapping[str, str]) -> Inputs:
    values = {}
    for field in msgspec.structs.fields(Inputs):
        if text := environment.get(f"INPUT_{field.name.upper()}", "").strip():
            try:
                values[field.name] = msgspec.convert(text, field.type, strict=False)
            except msgspec.ValidationError as error:
                choices = {bool: ("true", "false"), FailOn | None: get_args(FailOn)}.get(field.type)
                wanted = f"one of {', '.join(choices)}" if choices else "a number above 0"
                raise UsageError(f"the input `{field.name.replace('_', '-')}` is `{text}`; use {wanted}") from error
    return Inputs(**values)


@contextmanager
def _writing(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"could not write {what} to {error.filename}: {error.strerror}") from error
