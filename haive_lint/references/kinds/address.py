"""A link to a file on the default branch at the repository's own address. It is checked as a relative link is."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haive_lint.model.note import Note
from haive_lint.model.patterns import joined
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import matched
from haive_lint.references.context import Context
from haive_lint.references.kind import Claim, Kind, Match, Missing
from haive_lint.references.kinds import path as paths
from haive_lint.references.paths.following import follow_lost_path
from haive_lint.references.paths.places import Destination, path_in
from haive_lint.references.paths.spelling import respell
from haive_lint.syntax.markdown import Prose

# As GitHub, GitLab, Bitbucket and Gitea write it. A branch with a digit is more likely a tag or a commit.
_FILE_AT = regex(
    r"https?://(?:raw\.githubusercontent\.com/(?P<raw>[\w.-]++/[\w.-]++)(?:/refs/heads)?"
    r"|(?:www\.)?(?P<repository>[\w.-]++(?:/[\w.-]++){2,6}?)(?:/-)?/(?:blob|tree|raw|blame|edit|src)(?:/branch)?)"
    r"""/(?P<branch>[A-Za-z]++)/(?P<path>[^\s<>()\[\]`"'|#?]*[^\s<>()\[\]`"'|#?.,;:!*_])"""
)
_REMOTE = regex(r"(?:\w++://)?(?:[^@/]++@)?(?P<host>[\w.-]++)(?::\d++)?[:/](?P<name>.+?)(?:\.git)?/?")
_IN_MANIFEST = regex(r"""(?im)^\W*+(?:repository|url|source|module)\b["\s:=]++(?:git\+)?([^\s"]++)""")
_MANIFESTS = ("package.json", "Cargo.toml", "pyproject.toml", "go.mod")
_ORIGIN = "refs/remotes/origin/"


class AddressDetails(NamedTuple):
    repository: str
    """Its host and its name, in lower case."""
    branch: str


def find(prose: Prose) -> Iterator[Reference]:
    for link in _FILE_AT.finditer(prose.text):
        details = AddressDetails((link["repository"] or f"github.com/{link['raw']}").lower(), link["branch"])
        yield Reference("address", matched(link, "path"), "link", details=details)


def query(reference: Reference, note: Note, path: str) -> paths.Path:
    return paths.Path((Destination("", joined("", path_in(reference))),))


def describe(
    claim: Claim[paths.Path],
    then: Sequence[Match[paths.Reading]],
    now: Sequence[Match[paths.Reading]],
    context: Context,
) -> Missing | Skip | None:
    # In code, an address that never led anywhere is an example.
    is_meant = then or not context.prose(claim.note).in_code(claim.value.span.start)
    is_own = as_record(AddressDetails, claim.reference.details) in context.shared(_own_addresses)
    return paths.describe(claim, then, now, context) if is_meant and is_own else None


def _own_addresses(context: Context) -> set[AddressDetails]:
    """Go by `origin`. A clone whose origin is no server goes by what its manifests say."""
    git, snapshot = context.snapshot.git, context.snapshot
    if git is None or git.prefix:
        return set()
    remotes = [_REMOTE.fullmatch(git.ask("config", "remote.origin.url") or "")]
    if not (remotes[0] and re.search(r"\w\.\w", remotes[0]["host"])):
        said = (
            url for name in _MANIFESTS if name in snapshot.files for url in _IN_MANIFEST.findall(context.text(name))
        )
        remotes = list(map(_REMOTE.fullmatch, said))
    default = (git.ask("symbolic-ref", f"{_ORIGIN}HEAD") or "").removeprefix(_ORIGIN)
    branches = ("HEAD", default) if default else ("HEAD", "main", "master")
    names = (f"{each['host']}/{each['name']}".lower() for each in remotes if each)
    return {AddressDetails(name, branch) for name in names for branch in branches}


KIND = Kind(
    names=("address",),
    find=find,
    query=query,
    lookup=paths.lookup,
    describe=describe,
    follow=follow_lost_path,
    respell=respell,
    joining="_-",
)
