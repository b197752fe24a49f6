"""`commit-fixes`: the safe fixes as one more commit on a pull request's branch."""

from haive_lint.engine.fixing import Repair
from haive_lint.engine.targets import Commits
from haive_lint.github.events import PullRequest
from haive_lint.github.job import Job
from haive_lint.github.repairs import AUTHOR, TITLE, digest_of
from haive_lint.output.github import annotation
from haive_lint.repo.committing import commit_changes, messages_since
from haive_lint.repo.git import Git, GitError


def push_fixes(job: Job, git: Git, pull: PullRequest, branch: Commits, mended: Repair) -> str | None:
    """Return the commit that was pushed. If none was, the log says why."""
    subject = TITLE + (git.prefix and f" in {git.prefix.rstrip('/')}")
    trailer = f"Haive-Lint-Fixes: {digest_of(mended)}"
    message = f"{subject}\n\nThese are the safe fixes of `haive-lint check --fix`.\n\n{trailer}\n"
    remote = job.remote(git)
    try:
        reason = _why_not_there(job, pull) or _why_not_again(git, branch, subject, trailer)
        # A push would bring back a branch that was deleted, or commits that were taken off it.
        if not reason and remote.branch(pull.head.ref) != branch.head:
            reason = "the branch has moved since this run began"
        if reason:
            job.log(annotation("notice", f"the fixes were not pushed: {reason}"))
            return None
        commit = commit_changes(git, branch.head, mended.changes, message, AUTHOR)
        remote.advance_branch(pull.head.ref, commit)
    except GitError as error:
        needs = "It needs `contents: write`, and a branch whose rules let the token push an unsigned commit."
        job.log(annotation("warning", f"the fixes were not pushed: {error}", needs))
        return None
    job.log(f"The safe fixes were pushed as {commit[:7]}.\n")
    return commit


def _why_not_there(job: Job, pull: PullRequest) -> str:
    if not pull.head.repo or pull.head.repo.full_name.lower() != job.repository.lower():
        return "the branch is in a fork"
    if pull.head.ref == job.event.repository.default_branch:
        return "the pull request comes from the default branch"
    return "" if pull.state == "open" else "the pull request is closed"


def _why_not_again(git: Git, branch: Commits, subject: str, trailer: str) -> str:
    """An app's push starts another run, and another bot may undo what this one did."""
    messages = messages_since(git, branch.head, branch.bases)
    if messages and messages[0].startswith(f"{subject}\n"):
        return "the branch already ends in a commit of fixes"
    return "these same fixes were pushed before, and undone" if any(trailer in each for each in messages) else ""
