"""A scheduled or manual run: report on every note."""

from functools import partial

from haive_lint.engine.check import Request, run_check
from haive_lint.engine.project import Project
from haive_lint.github.fixes import propose_fixes
from haive_lint.github.job import Job
from haive_lint.github.outputs import leave_outputs
from haive_lint.github.posts import BODY_BYTES
from haive_lint.model.finding import Result
from haive_lint.repo.git import Git
from haive_lint.repo.revisions import require_commit
from haive_lint.reports import markdown
from haive_lint.reports.publishing import publishable

_FIXES_NEED = (
    "`contents: write` and `pull-requests: write`, "
    'and the setting "Allow GitHub Actions to create and approve pull requests"'
)


def report_staleness(project: Project, job: Job, git: Git) -> Result:
    head = require_commit(git, "HEAD")
    result = publishable(run_check(project, Request(fail_on=job.inputs.fail_on)))
    files_url = job.files_url(head)
    summary = markdown.render(result, files_url=files_url)
    job.add_summary(summary)
    leave_outputs(project, job, git, head, result, {"summary.md": summary})
    if not _is_on_default_branch(job):
        job.log("This is not the default branch, so the issue and the fixes' pull request are left as they are.\n")
        return result
    if job.inputs.issue:
        title = "Agent notes to review" + (git.prefix and f" in {git.prefix.rstrip('/')}")
        body = markdown.render(result, BODY_BYTES, files_url)
        job.post(
            git, "the issue", "`issues: write`", lambda posts: posts.write_issue(title, body, bool(result.findings))
        )
    if job.inputs.fix_pull_request:
        job.post(git, "the fixes' pull request", _FIXES_NEED, partial(propose_fixes, project, job, git, head))
    return result


def _is_on_default_branch(job: Job) -> bool:
    """A schedule runs nowhere else, and its event may not name the branch."""
    default = job.event.repository.default_branch
    return not default or job.ref == f"refs/heads/{default}"
