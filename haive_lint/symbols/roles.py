"""What a file or a name is for. The same code in another role is another thing."""

import re
from functools import lru_cache

from haive_lint.model.regexes import regex
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.names import subwords

_ROLES = {
    "a test": "test tests testing spec specs e2e",
    "a mock": "mock mocks fake fakes stub stubs dummy",
    "a fixture": "fixture fixtures testdata",
    "a snapshot": "snapshot snapshots snap golden expected",
    "a leftover": (
        "archive archived archives attic backup backups bak copy deprecated disabled graveyard legacy obsolete old "
        "orig original previous reference retired tmp trash unused"
    ),
    "an example": "example examples sample samples demo demos template templates",
    "a benchmark": "bench benches benchmark benchmarks",
    "vendored code": "vendor vendored thirdparty",
    "build output": "dist generated",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}
# As a folder these hold documentation, and in a name they say what the code does.
_ONLY_IN_A_NAME = {"reference", "copy"}
_ALTERNATIVES = (
    "dev,development local test qa sandbox preview staging,stage,stg prod,production,live",
    "debug release",
    "linux macos,darwin,osx windows,win ios android web",
    "client,frontend server,backend",
    "postgres,postgresql,pg mysql sqlite mongo,mongodb",
    "aws gcp azure",
    "up down",
    "start stop",
    "enable disable",
    "min max",
    "read write",
    "encode decode",
    "public private,internal",
)
"""Each line has words that stand for different things of one sort. A comma joins spellings of the same one."""
_ABOUT_COMMANDS = regex(r"(?i)cli|cmd|command|main|bin/")
_VERSION = regex(r"(?<![a-zA-Z])[vV]\d++|(?<=[a-z])V\d++")


@lru_cache(maxsize=2**16)
def is_peripheral(path: str) -> bool:
    """Whether a file is a test, a fixture or the like, where a name may linger after the product has lost it."""
    # `snapshot.py` is code that takes snapshots.
    is_snapshot = "a snapshot" in _roles_of(path[: path.rfind("/") + 1] if language_of(path) else path)
    return is_snapshot or not _roles_of(path).isdisjoint(("a test", "a mock", "a fixture"))


def is_central(path: str) -> bool:
    return not is_peripheral(path)


def is_source(path: str) -> bool:
    """Whether a file is the product's own code, in a language that has a grammar here."""
    return bool(language_of(path)) and not is_peripheral(path)


def is_about_commands(path: str) -> bool:
    """Whether a file's path suggests that it defines a command line."""
    return bool(_ABOUT_COMMANDS.search(path)) and is_source(path)


def is_product(path: str) -> bool:
    """Whether the strings and keys in a file are the project's own."""
    return not _roles_of(path) and not path.startswith(".")


def is_vendored(path: str) -> bool:
    return "vendored code" in _roles_of(path)


def change_of_role(old: str, new: str) -> str:
    """Why a path can't simply stand for another. Empty if it can."""
    before, after = _roles_of(old), _roles_of(new)
    if gained := sorted(after - before):
        return f"{new} looks like {gained[0]}, and {old} did not"
    if lost := sorted(before - after - {"a leftover"}):
        return f"{old} looked like {lost[0]}, and {new} does not"
    return change_of_variant(old, new)


def change_of_name(old: str, new: str) -> str:
    """The same for the name of a definition or a task."""
    gained = {_ROLE_OF.get(word) for word in subwords(new)} - {_ROLE_OF.get(word) for word in subwords(old)}
    # A script may simply be called `test`.
    if new != "test" and (roles := sorted(gained & {"a test", "a mock", "a leftover"}, key=str)):
        return f"`{new}` sounds like {roles[0]}, and `{old}` did not"
    return change_of_variant(old, new)


def change_of_variant(old: str, new: str) -> str:
    """As from `staging` to `production`, or from `v1` to `v2`."""
    dropped, added = subwords(old) - subwords(new), subwords(new) - subwords(old)
    for line in _ALTERNATIVES:
        was, now = (
            {each.partition(",")[0] for each in line.split() if words & set(each.split(","))}
            for words in (dropped, added)
        )
        if was and now and was != now:
            return f"the old name says `{min(was)}`, and the new one `{min(now)}`"
    was, now = ({each.lower() for each in _VERSION.findall(name)} for name in (old, new))
    return f"the new name says `{min(now - was)}`, which the old one did not" if now - was else ""


def _roles_of(path: str) -> set[str]:
    *folders, name = re.sub("third[_-]party", "thirdparty", path).split("/")
    words = subwords(name) | (subwords(" ".join(folders)) - _ONLY_IN_A_NAME)
    roles = {_ROLE_OF[word] for word in words if word in _ROLE_OF}
    return roles | {"a leftover"} if name.endswith("~") else roles
