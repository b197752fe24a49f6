"""A pull request, a merge queue's entry or a push: report what it breaks."""

from functools import partial

from haive_lint.briefing.gathering import gather
from haive_lint.briefing.records import DEFAULT_BUDGET, Briefing, BriefRequest
from haive_lint.briefing.rendering import rendered
from haive_lint.engine.check import Request, run_check
from haive_lint.engine.privacy import publishable
from haive_lint.engine.targets import Commits
from haive_lint.github.comment import Overview, keep_comment
from haive_lint.github.job import Job
from haive_lint.github.offer import offer_fixes
from haive_lint.github.outputs import leave_outputs
from haive_lint.github.ranges import changed_commits
from haive_lint.model.finding import Result
from haive_lint.output.markdown import SUMMARY_BYTES
from haive_lint.repo.git import Git
from haive_lint.workspace.project import Project

_COMMENT_NEEDS = "`pull-requests: write`, which a pull request from a fork never gets; see the job summary"


def check_change(project: Project, job: Job, git: Git) -> Result:
    change = changed_commits(job, git)
    result = publishable(run_check(project, Request(target=change, fail_on=job.inputs.fail_on)))
    briefing, files = Briefing(), {}
    if job.inputs.briefing:
        briefing, files = gather(project, BriefRequest(target=change, background=False)), _for_agents(project, change)
    overview = Overview(result, offer_fixes(project, job, git, change, result), briefing, job.files_url(change.head))
    summary = overview.render(SUMMARY_BYTES)
    job.add_summary(summary)
    leave_outputs(project, job, git, change.head, result, {"summary.md": summary, **files})
    if job.inputs.comment and (number := job.event.pull_request_number):
        write = partial(keep_comment, job, number, overview, job.run_of(change.head))
        job.post(git, "the comment", _COMMENT_NEEDS, write)
    return result


def _for_agents(project: Project, change: Commits) -> dict[str, str]:
    whole = gather(project, BriefRequest(target=change))
    return {
        "briefing.md": rendered(whole, DEFAULT_BUDGET, "markdown").text,
        "briefing.json": rendered(whole, DEFAULT_BUDGET, "json").text,
    }
