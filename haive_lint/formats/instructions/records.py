"""The names under which projects keep their changelogs, decision records and plans."""

from haive_lint.model.regexes import regex

_NAME = r"change[-_]?logs?|release[-_]?notes|adrs?|(?:architectur(?:e|al)[-_])?decisions?(?:[-_]?(?:log|records))?"
_FOLDER = regex(rf"(?i)(?:^|/)(?:{_NAME}|changelog\.d|\.changeset|changes|releases|rfcs|post-?mortems|archived?)/")
_FILE = regex(
    # A version or a language may follow the name, as in `CHANGELOG-1.2.md` and `HISTORY.ja.md`.
    rf"(?i)(?:^|/)(?:(?:{_NAME}|changes|history|news|releases)(?:[-_]v?\d[^/]*|\.[^/]*)?"
    # An ADR has a number in front, as in `0007-use-postgres.md`, and a dated record has its year there.
    r"|(?:adr[-_]?\d|\d{4}[-_])[^/]*|[^/]+[-_.](?:changelog|adr)\.\w+)$"
)
_PLAN = regex(
    r"(?i)(?:^|/)(?:(?:[^/]*[-_.])?plans|docs/solutions|\.planning(?!/codebase/)|(?:implementation|planning)-artifacts)/"
)
_WORK_LOG = regex(
    r"20\d\d[-_]?(?:0[1-9]|1[0-2])|(?<![a-z])(?:(?:phase|sprint|pr|issue)[-_]?\d|sessions?[-_/](?:\d|log|summary|notes))"
    r"|^(?:sessions|archived?)/|(?<![a-z])(?:checkpoint|handoff|changelog)(?![a-z])"
    r"|^(?!.*task).*[-_](?:plan|progress|completed?|(?<!code.)review|analysis|audit|report|findings|results)\.md$"
)
_PROPOSAL = regex(
    r"(?i)(?:^|/)(?:specs?|specifications?|proposals|prds?|designs?|research|reports)/"
    r"|(?<![a-z])(?:rfc|changes|plan|proposal|prd|roadmap|todo|backlog|migration|migrating|upgrade|upgrading)(?![a-z])[^/]*$"
)


def is_named_as_record(path: str) -> bool:
    return bool(_FOLDER.search(path) or _FILE.search(path) or _PLAN.search(path))


def is_named_as_work_log(path: str) -> bool:
    """Tell whether a name is like those that agents give to the account of one piece of work."""
    return bool(_WORK_LOG.search(path.lower()))


def may_be_a_record(path: str) -> bool:
    """For a file that is only linked, a hint that it tells of the past or the future is enough."""
    return is_named_as_record(path) or is_named_as_work_log(path) or bool(_PROPOSAL.search(path))
