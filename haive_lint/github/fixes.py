"""One pull request with the safe fixes and a reader's corrections, on one reused branch."""

import re

from haive_lint.engine.targets import Commits
from haive_lint.github.job import Job
from haive_lint.github.posts import Posts
from haive_lint.github.proposal import Record, as_comment, body_of, record_in
from haive_lint.github.reading import read_tonight
from haive_lint.github.repairs import AUTHOR, TITLE, Mender, digest_of
from haive_lint.github.waiting import carry_over, upheld_sentences
from haive_lint.model.problem import Severity
from haive_lint.output.github import annotation
from haive_lint.repo.committing import commit_changes, has_work_of_others, messages_since
from haive_lint.repo.git import Git
from haive_lint.repo.listing import commit_snapshot
from haive_lint.review.choosing import ids_of
from haive_lint.review.targets import Draft
from haive_lint.workspace.project import Project

_FIXES = f"{TITLE}\n\nThese are the safe fixes of `haive-lint check --fix`.\n"
# A model's words go into a message only encoded, since "fixes #1" would close an issue.
_REVIEW = "Review the agents' notes\n\nThese are a model's corrections, and the evidence that it gave.\n"


def propose(project: Project, job: Job, git: Git, head: str, posts: Posts) -> str:
    """Return what the report must say about a review that did not run to its end."""
    branch = "-".join(("haive-lint/fixes", *re.findall(r"\w+", git.prefix)))
    base = (git.ask("symbolic-ref", "--quiet", "HEAD") or job.ref).removeprefix("refs/heads/")
    remote = job.remote(git)
    tip, base_tip = remote.branch(branch), remote.branch(base)
    # This also keeps a reader away from a fork's commits, whatever the workflow has checked out.
    if not base_tip or git.ask("merge-base", base_tip, head) != head:
        return _left_alone(job, "warning", f"the checkout has commits that `{base}` lacks on GitHub")
    closed = posts.closed_pull_requests(branch)
    # After a squash or a rebase, the commits of a merged branch are not in the base.
    if tip and not any(each.merged(tip) for each in closed) and has_work_of_others(git, tip, head, AUTHOR):
        return _left_alone(job, "notice", f"`{branch}` holds someone's commits, and is left alone until it is deleted")

    mender = Mender(project, Commits(head, ()))
    mended = mender.safe_fixes()
    fixed, mark = mended.fixed if mended.changes else [], f"<!-- fixes {digest_of(mended)} -->"
    if fixed and (same := next((each for each in closed if each.ends_with(mark)), None)):
        job.log(f"Pull request {same.number} held these same fixes and was closed, so they are not proposed again.\n")
        fixed = []
    commit = commit_changes(git, head, mender.to_commit(mended), _FIXES, AUTHOR) if fixed else head

    earlier, context = [record_in(each.body) for each in closed], project.context(commit_snapshot(git, commit))
    draft, record, remark = Draft(project, context, upheld_sentences(earlier, context)), Record(), ""
    # The commit has the record too, so that work whose pull request could not be written is not lost.
    message = "".join(messages_since(git, tip, [head])[:1]) if tip else ""
    if tip and message.startswith(_REVIEW) and record_in(message) not in earlier:
        record = carry_over(tip, record_in(message), draft, git)
    if job.inputs.review_with:
        skipped = {its_id for each in closed if not each.merged_at for its_id in record_in(each.body).passages}
        if not fixed:
            # A reader would only make the fixes that were turned down.
            skipped |= context.shared(ids_of).keys() - mended.verdict.context.shared(ids_of).keys()
        record, remark = read_tonight(draft, record, skipped, head, job)
    if changes := draft.changes:
        commit = commit_changes(git, commit, changes, f"{_REVIEW}\n{as_comment(record)}\n", AUTHOR)

    if commit == head:
        posts.close_pull_request(branch, "Nothing is left to mend.")
        return remark
    if commit != tip:
        remote.replace_branch(branch, commit, expected=tip)
    body = body_of(fixed, record if changes else None, git.prefix, head, job) + (f"\n{mark}" if fixed else "")
    job.log(f"The changes are in pull request {posts.write_pull_request(branch, base, TITLE, body).number}.\n")
    return remark


def _left_alone(job: Job, level: Severity, reason: str) -> str:
    job.log(annotation(level, f"nothing is proposed: {reason}"))
    return job.inputs.review_with and f"No review was run: {reason}."
