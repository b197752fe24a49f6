"""One pull request with the safe fixes, on one reused branch."""

import re

from haive_lint.engine.privacy import is_withheld
from haive_lint.engine.targets import Commits
from haive_lint.github.job import Job
from haive_lint.github.posts import BODY_BYTES, Posts
from haive_lint.github.repairs import AUTHOR, TITLE, Mender, digest_of
from haive_lint.model.finding import Finding
from haive_lint.model.wording import counted
from haive_lint.output.github import annotation
from haive_lint.output.markdown import brief_prose, bullets, file_link
from haive_lint.repo.committing import commit_changes, has_work_of_others
from haive_lint.repo.git import Git
from haive_lint.workspace.project import Project

_MESSAGE = f"{TITLE}\n\nThese are the safe fixes of `haive-lint check --fix`.\n"


def propose_fixes(project: Project, job: Job, git: Git, head: str, posts: Posts) -> None:
    branch = "-".join(("haive-lint/fixes", *re.findall(r"\w+", git.prefix)))
    base = (git.ask("symbolic-ref", "--quiet", "HEAD") or job.ref).removeprefix("refs/heads/")
    remote = job.remote(git)
    tip, base_tip = remote.branch(branch), remote.branch(base)
    if not base_tip or git.ask("merge-base", base_tip, head) != head:
        job.log(annotation("warning", f"no fixes are proposed: the checkout has commits that `{base}` lacks on GitHub"))
        return
    if tip and has_work_of_others(git, tip, head, AUTHOR):
        job.log(annotation("notice", f"`{branch}` holds someone's commits, so it is left alone until it is deleted"))
        return
    mended = Mender(project, Commits(head, ())).safe_fixes()
    if not mended.changes:
        posts.close_pull_request(branch, "Nothing is left that a safe fix would mend.")
        return
    mark = f"<!-- fixes {digest_of(mended)} -->"
    closed = None if posts.pull_request(branch) else posts.pull_request(branch, "closed")
    if closed and closed.ends_with(mark):
        job.log(f"Pull request {closed.number} held these same fixes and was closed, so they are not proposed again.\n")
        return
    commit = commit_changes(git, head, mended.changes, _MESSAGE, AUTHOR)
    if commit != tip:
        remote.replace_branch(branch, commit, expected=tip)
    body = _body(mended.fixed, git.prefix, job.files_url(head))
    pull = posts.write_pull_request(branch, base, TITLE, f"{body}\n{mark}")
    job.log(f"The safe fixes are in pull request {pull.number}.\n")


def _body(fixed: list[Finding], prefix: str, files_url: str) -> str:
    opening = (
        f"`haive-lint check --fix` made {counted(len(fixed), 'safe fix', 'safe fixes')}. "
        "Each run writes this branch anew, until someone else commits to it.\n\n"
    )
    lines = [_line(finding, prefix, files_url) for finding in fixed if not is_withheld(finding)]
    return opening + bullets(lines, BODY_BYTES)


def _line(finding: Finding, prefix: str, files_url: str) -> str:
    evidence = [suggestion.evidence for suggestion in finding.suggestions[:1]]
    words = (finding.message, *(evidence or [finding.fix.title if finding.fix else ""]))
    return f"{file_link(prefix + finding.path, files_url, finding.line)}: {'; '.join(map(brief_prose, words))}"
