"""Where this copy of haive-lint came from, so that a team can install the very same."""

import json
import os
import shlex
import shutil
import sys
import sysconfig
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from msgspec import Struct

from haive_lint.errors import UsageError
from haive_lint.model.regexes import regex
from haive_lint.repo.git import Git, GitError, decode_path, open_git

NAME = "haive-lint"

_GIVEN = regex(
    r"(?:git\+)?(?P<url>(?!-)(?:[\w+]++://)?(?:[^/@\s]++@(?=[^/@]++[:/]))?[^@\s]++)(?:@(?P<revision>[\w./-]++))?"
)
_CREDENTIALS = regex(r"(?<=^https://)[^/@]++@|(?<=^http://)[^/@]++@")
_SHORT_COMMIT = regex(r"(?i)[0-9a-f]{7,39}")
_ON_GITHUB = regex(r"(?:\w++://)?(?:git@)?github\.com[:/](?P<name>[\w.-]++/[\w.-]+?)(?:\.git)?/?")


class Source(Struct, frozen=True):
    url: str
    revision: str

    @property
    def action(self) -> str:
        """What a workflow `uses`. It is empty unless the repository is on GitHub."""
        match = _ON_GITHUB.fullmatch(self.url)
        return f"{match['name']}@{self.revision}" if match else ""


def given_source(text: str, git: Git | None) -> Source:
    """From `URL[@REV]`. Without a revision, it is pinned to the repository's latest commit."""
    match = _GIVEN.fullmatch(text)
    if match is None:
        raise UsageError(f"`{text}` is not a git URL with an optional @REVISION")
    url = _CREDENTIALS.sub("", match["url"])
    given = Source(url, match["revision"] or "")
    if given.revision and not (given.action and _SHORT_COMMIT.fullmatch(given.revision)):
        return given
    if (own := own_source()) and own.url == url and own.revision.startswith(given.revision.lower()):
        return own
    refs = _remote_refs(match["url"], git)
    if given.revision:
        return _with_full_commit(given, refs)
    if "HEAD" not in refs:
        raise UsageError(f"could not ask {url} for its latest commit; give one, as in --from {url}@COMMIT")
    return Source(url, refs["HEAD"])


def _remote_refs(url: str, git: Git | None) -> dict[str, str]:
    """Return each ref's commit, or nothing if the repository can't be reached."""
    with suppress(GitError):
        words = decode_path(git.run("ls-remote", url)).split() if git else []
        return dict(zip(words[1::2], words[::2], strict=False))
    return {}


def _with_full_commit(given: Source, refs: dict[str, str]) -> Source:
    """GitHub refuses to start a workflow that uses a shortened commit id."""
    if f"refs/tags/{given.revision}" in refs or f"refs/heads/{given.revision}" in refs:
        return given
    commits = {commit for commit in refs.values() if commit.startswith(given.revision.lower())}
    if len(commits) != 1:
        raise UsageError(
            f"a workflow can't use the shortened commit `{given.revision}`; give a tag or the whole id, "
            f"which `git rev-parse {given.revision}` prints in a clone of {given.url}"
        )
    return Source(given.url, commits.pop())


def own_source() -> Source | None:
    """By the installer's record. A name on a public site is never assumed, since anyone could register it."""
    try:
        record = json.loads(distribution(NAME).read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        return None
    if commit := record.get("vcs_info", {}).get("commit_id"):
        return Source(_CREDENTIALS.sub("", record["url"]), commit)
    if "dir_info" in record:
        return _source_of_clone(Path(url2pathname(urlsplit(record["url"]).path)))
    return None


def own_command() -> str:
    """How the user can start this copy."""
    return f"{shlex.quote(sys.executable)} -P -m haive_lint" if path_command() else NAME


def path_command() -> str:
    """Return the command that puts `haive-lint` on the user's PATH, or nothing if it is there."""
    # uvx and `pipx run` keep a copy in their cache, which is on the PATH only for this one run.
    folders = (each for each in os.get_exec_path() if not _is_in_a_cache(Path(each).parent))
    if shutil.which(NAME, path=os.pathsep.join(folders)):
        return ""
    scripts = sysconfig.get_path("scripts")
    if shutil.which(NAME, path=scripts) and not _is_in_a_cache(Path(sys.prefix)):
        if Path(sys.prefix, "pipx_metadata.json").exists():
            return "pipx ensurepath"
        return f'export PATH="$PATH":{shlex.quote(scripts)}'
    source = own_source()
    installer = "uv tool install" if shutil.which("uv") else "pipx install"
    return f"{installer} {shlex.quote(f'git+{source.url}@{source.revision}') if source else 'git+URL'}"


def _is_in_a_cache(environment: Path) -> bool:
    return any(os.path.exists(folder / "CACHEDIR.TAG") for folder in environment.parents)


def _source_of_clone(folder: Path) -> Source | None:
    """Only a commit that the remote has can be installed from there."""
    with suppress(UsageError, OSError):
        git = open_git(folder.resolve())
        url, commit = git.ask("remote", "get-url", "origin"), git.commit_id("HEAD")
        if url and commit and not git.prefix and git.ask("for-each-ref", "--contains", commit, "refs/remotes/origin"):
            return Source(_CREDENTIALS.sub("", url), commit)
    return None
