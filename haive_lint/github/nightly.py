"""A scheduled or manual run: report on every note."""

from functools import partial

from msgspec.structs import replace

from haive_lint.engine.check import Request, run_check
from haive_lint.engine.privacy import is_withheld, publishable
from haive_lint.github.fixes import propose_fixes
from haive_lint.github.job import Job
from haive_lint.github.outputs import leave_outputs
from haive_lint.github.posts import BODY_BYTES
from haive_lint.model.finding import Result
from haive_lint.output.markdown import SUMMARY_BYTES, brief_prose, bullets
from haive_lint.repo.git import Git
from haive_lint.repo.revisions import require_commit
from haive_lint.staleness import as_markdown, rendering
from haive_lint.staleness.build import build_report
from haive_lint.workspace.project import Project

_WITHHELD_BYTES = 2000
_FIXES_NEED = (
    "`contents: write` and `pull-requests: write`, "
    'and the setting "Allow GitHub Actions to create and approve pull requests"'
)


def report_staleness(project: Project, job: Job, git: Git) -> Result:
    head = require_commit(git, "HEAD")
    report = build_report(
        project, run_check(project, Request(fail_on=job.inputs.fail_on)), f"{job.server_url}/{job.repository}"
    )
    result, withheld = publishable(report.result), _withheld(report.result)

    def markdown(limit: int) -> str:
        return as_markdown.render(report, limit - _WITHHELD_BYTES) + withheld

    summary = markdown(SUMMARY_BYTES)
    job.add_summary(summary)
    pages = {f"staleness.{format}": rendering.render(format, report) for format in ("html", "json")}
    leave_outputs(project, job, git, head, result, {"summary.md": summary, **pages})
    if not _is_on_default_branch(job):
        job.log("This is not the default branch, so the issue and the fixes' pull request are left as they are.\n")
        return result
    if job.inputs.issue:
        title = "Agent notes to review" + (git.prefix and f" in {git.prefix.rstrip('/')}")
        body = f"{markdown(BODY_BYTES)}\n{job.footer}"
        wanted = report.needs_review or bool(withheld)
        job.post(git, "the issue", "`issues: write`", lambda posts: posts.write_issue(title, body, wanted))
    if job.inputs.fix_pull_request:
        job.post(git, "the fixes' pull request", _FIXES_NEED, partial(propose_fixes, project, job, git, head))
    return result


def _withheld(result: Result) -> str:
    """The report leaves out personal notes and a private block's milder findings, but a failed run must say why."""
    left_out = (
        each
        for each in result.findings
        if each.path in result.personal_files or (is_withheld(each) and each.severity != "error")
    )
    stand_ins = publishable(replace(result, findings=tuple(left_out))).findings
    lines = dict.fromkeys(brief_prose(f"`{each.rule}`: {each.message}; {each.help}") for each in stand_ins)
    return f"\n### Withheld\n\n{bullets(list(lines), _WITHHELD_BYTES)}" if lines else ""


def _is_on_default_branch(job: Job) -> bool:
    """A schedule runs nowhere else, and its event may not name the branch."""
    default = job.event.repository.default_branch
    return not default or job.ref == f"refs/heads/{default}"
