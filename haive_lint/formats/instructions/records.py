"""The names under which projects keep their changelogs and decision records."""

from haive_lint.model.regexes import regex

_NAME = r"change[-_]?logs?|release[-_]?notes|adrs?|(?:architectur(?:e|al)[-_])?decisions?(?:[-_]?(?:log|records))?"
_FOLDER = regex(rf"(?i)(?:^|/)(?:{_NAME}|changelog\.d|\.changeset|changes|releases|rfcs|post-?mortems|archived?)/")
_FILE = regex(
    # A version or a language may follow the name, as in `CHANGELOG-1.2.md` and `HISTORY.ja.md`.
    rf"(?i)(?:^|/)(?:(?:{_NAME}|changes|history|news|releases)(?:[-_]v?\d[^/]*|\.[^/]*)?"
    # An ADR has a number in front, as in `0007-use-postgres.md`, and a dated record has its year there.
    r"|(?:adr[-_]?\d|\d{4}[-_])[^/]*|[^/]+[-_.](?:changelog|adr)\.\w+)$"
)


def is_named_as_record(path: str) -> bool:
    return bool(_FOLDER.search(path) or _FILE.search(path))
