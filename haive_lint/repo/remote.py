"""Fetching from `origin` and pushing to it. Only the GitHub Action does either."""

import base64
from contextlib import suppress

from haive_lint.repo.git import Git, GitError, with_settings
from haive_lint.repo.porcelain import run_porcelain

_ORIGIN = "origin"


class Remote:
    def __init__(self, git: Git, server_url: str, token: str) -> None:
        """The token goes to `server_url` alone, and only through the environment of one git process."""
        self._git = git
        self._environment = {**git.environment, "GIT_COMMON_DIR": str(git.common_dir)}
        if token:
            self._environment |= _credentials(git, server_url, token)

    def complete(self) -> None:
        """Give a shallow or partial clone the history and the contents that it lacks."""
        head = self._git.commit_id("HEAD") or "HEAD"
        if self._git.is_shallow:
            self._fetch(head, "--unshallow")
        self._make_whole(head)

    def lacks_content(self, revision: str) -> bool:
        """Whether this is a partial clone, and lacks something that a commit or a tree leads to."""
        if not self._git.ask("config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$"):
            return False
        return b"\n?" in self._git.run("rev-list", "--objects", "--no-object-names", "--missing=print", revision, "--")

    def commit(self, commit_id: str) -> str | None:
        """The commit, fetched if need be. None if the remote no longer has it, or can't be reached."""
        with suppress(GitError):
            self._make_whole(commit_id)
        return self._git.commit_id(commit_id)

    def branch(self, name: str) -> str | None:
        """Where a branch stands on the remote, with its commits fetched. None if there is no such branch."""
        ref = f"refs/heads/{name}"
        listed = self._run("ls-remote", _ORIGIN, ref).splitlines()
        tip = next((line.split()[0] for line in listed if line.endswith(f"\t{ref}")), None)
        if tip:
            self._make_whole(tip)
        return tip

    def advance_branch(self, name: str, commit: str) -> None:
        """Refused unless the commit descends from the branch's tip."""
        self._run("push", "--no-verify", _ORIGIN, f"{commit}:refs/heads/{name}")

    def replace_branch(self, name: str, commit: str, expected: str | None) -> None:
        """Refused if the branch has moved from `expected`, so that nobody's push is lost."""
        ref = f"refs/heads/{name}"
        self._run("push", "--no-verify", f"--force-with-lease={ref}:{expected or ''}", _ORIGIN, f"{commit}:{ref}")

    def _make_whole(self, commit_id: str) -> None:
        if not self._git.commit_id(commit_id):
            self._fetch(commit_id)
        # A plain fetch leaves out the contents of the commits that the clone has, and so does one that also unshallows.
        if self.lacks_content(commit_id):
            self._fetch(commit_id, "--refetch")

    def _fetch(self, commit_id: str, *options: str) -> None:
        always = ("--quiet", "--no-tags", "--no-recurse-submodules", "--no-filter")
        self._run("fetch", *always, *options, "--", _ORIGIN, commit_id)

    def _run(self, *arguments: str) -> str:
        return run_porcelain(self._git.root, self._environment, *arguments)


def _credentials(git: Git, server_url: str, token: str) -> dict[str, str]:
    basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    key = f"http.{server_url.rstrip('/')}/.extraheader"
    # The empty value clears the header that a checkout may have left: GitHub refuses a request with two.
    return with_settings(git.environment, [(key, ""), (key, f"Authorization: Basic {basic}")])
