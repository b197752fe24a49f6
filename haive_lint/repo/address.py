"""Where a repository is on the web."""

from haive_lint.model.regexes import regex
from haive_lint.repo.git import Git

_REMOTE = regex(
    r"(?:(?:https?|ssh)://)?(?:[^@/]*+@)?(?P<host>[\w-]++(?:\.[\w-]++)++)(?::\d++(?=/))?[:/]"
    r"(?P<path>[\w.-]+/[\w./-]+?)(?:\.git)?/?"
)


def web_address(git: Git) -> str:
    """Return the address of `origin` with no credentials, or the empty string if it is on no host."""
    remote = _REMOTE.fullmatch(git.ask("config", "--get", "remote.origin.url") or "")
    return f"https://{remote['host']}/{remote['path']}" if remote else ""
