"""Which commits an event is about."""

from contextlib import suppress

from haive_lint.engine.targets import Commits
from haive_lint.errors import UsageError
from haive_lint.github.events import PullRequest
from haive_lint.github.job import Job
from haive_lint.output.github import annotation
from haive_lint.repo.committing import recorded_parents
from haive_lint.repo.git import Git, GitError
from haive_lint.repo.revisions import require_commit

_FULL_CHECKOUT = "set `fetch-depth: 0` on actions/checkout, or give the job `contents: read`"


def fetch_history(job: Job, git: Git) -> None:
    """Without history, what exists can still be checked; where it went and when it changed cannot."""
    try:
        job.remote(git).complete()
    except GitError as error:
        job.log(annotation("warning", f"the history could not be fetched; {_FULL_CHECKOUT}", str(error)))


def changed_commits(job: Job, git: Git) -> Commits:
    change = _commits_of_event(job, git)
    # What can't be read can't be seen to break anything, so the run would pass.
    if job.remote(git).lacks_content(f"{change.head}^{{tree}}"):
        advice = "drop `sparse-checkout` and `filter` from actions/checkout, or give the job `contents: read`"
        raise UsageError(f"the files of commit {change.head[:12]} are needed and could not be fetched; {advice}")
    return change


def own_commits(git: Git, pull: PullRequest, change: Commits) -> Commits:
    """Return the pull request's branch, where `change` may be its test merge. Fixes have to apply to the branch."""
    if change.head == pull.head.sha:
        return change
    return Commits(pull.head.sha, (git.ask("merge-base", change.bases[0], pull.head.sha) or change.bases[0],))


def _commits_of_event(job: Job, git: Git) -> Commits:
    event = job.event
    if event.pull_request:
        return _pull_request(job, git, event.pull_request)
    if group := event.merge_group:
        return Commits(_require(job, git, group.head_sha), (_require(job, git, group.base_sha),))
    if job.event_name == "push":
        head = _require(job, git, event.after) if event.after else require_commit(git, "HEAD")
        return Commits(head, _before_push(job, git, head))
    events = "pull_request, pull_request_target, merge_group, push, schedule or workflow_dispatch"
    raise UsageError(f"this `{job.event_name}` event names no change to check; run haive-lint on {events}")


def is_no_commit(commit: str | None) -> bool:
    """GitHub writes zeros for the side of a push on which the ref does not exist."""
    return commit is not None and not commit.strip("0")


def _pull_request(job: Job, git: Git, pull: PullRequest) -> Commits:
    """GitHub's test merge is the better head: it also holds the notes that the base has gained since."""
    checkout = require_commit(git, "HEAD")
    parents = recorded_parents(git, checkout)
    if parents[1:] == [pull.head.sha] and job.event_name != "pull_request_target":
        return Commits(checkout, (_require(job, git, parents[0]),))
    head, base = _require(job, git, pull.head.sha), _require(job, git, pull.base.sha)
    if not (fork_point := git.ask("merge-base", base, head)):
        raise UsageError(f"this clone does not show where the pull request left its base; {_FULL_CHECKOUT}")
    # The event's base can be older than what the branch has merged from it since.
    with suppress(GitError):
        tip = pull.base.ref and job.remote(git).branch(pull.base.ref)
        if tip and (shared := git.ask("merge-base", tip, head)) != head:
            return Commits(head, _newest(git, fork_point, shared))
    return Commits(head, (fork_point,))


def _before_push(job: Job, git: Git, head: str) -> tuple[str, ...]:
    """What a push builds on: what it keeps of the branch, and what it takes from the default branch."""
    before, commits = job.event.before, job.event.commits
    taken = _shared_with_default_branch(job, git, head)
    if not before or is_no_commit(before):
        return _newest(git, taken, *_branched_from(job, git, head)) if taken else ()
    old_tip = job.remote(git).commit(before)
    kept = old_tip and git.ask("merge-base", old_tip, head)
    if kept or taken:
        # A branch that only catches up with the default one is still blamed for what that brings.
        return _newest(git, kept, None if kept and taken == head else taken)
    if old_tip:
        # The whole history was rewritten, but what was broken before it is still old.
        return (old_tip,)
    # A force push can leave the old tip unreachable. The event still lists what it brought.
    return _parents(job, git, commits[0].id if commits else head)


def _branched_from(job: Job, git: Git, head: str) -> tuple[str, ...]:
    """A new ref can start on any branch, and is not to blame for what that one broke."""
    if first := next((commit.id for commit in job.event.commits if commit.distinct), None):
        return _parents(job, git, first)
    return (head,) if job.event.base_ref else ()


def _parents(job: Job, git: Git, commit: str) -> tuple[str, ...]:
    return tuple(_require(job, git, parent) for parent in recorded_parents(git, _require(job, git, commit)))


def _newest(git: Git, *commits: str | None) -> tuple[str, ...]:
    """Those that none of the others descends from."""
    return tuple(git.run("merge-base", "--independent", *filter(None, commits)).decode().split())


def _shared_with_default_branch(job: Job, git: Git, head: str) -> str | None:
    default = job.event.repository.default_branch
    if not default or job.ref == f"refs/heads/{default}":
        return None
    try:
        tip = job.remote(git).branch(default)
    except GitError as error:
        if not (tip := git.commit_id(f"refs/remotes/origin/{default}")):
            raise UsageError(f"`{default}` is needed and could not be fetched; {_FULL_CHECKOUT} ({error})") from error
    return tip and git.ask("merge-base", tip, head)


def _require(job: Job, git: Git, commit: str) -> str:
    if not (found := job.remote(git).commit(commit)):
        raise UsageError(f"commit {commit[:12]} is needed and could not be fetched; {_FULL_CHECKOUT}")
    return found
