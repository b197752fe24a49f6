"""A list, a table or a tree that named all of a set: a folder's entries, a type's members or a file's exports."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.model.fix import Edit
from haive_lint.model.note import Note
from haive_lint.model.patterns import joined, last_name
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.text import Span
from haive_lint.model.wording import first_few
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    Claim,
    Kind,
    Loss,
    Match,
    Missing,
    Respelling,
)
from haive_lint.references.kinds.shared import (
    is_incidental,
)
from haive_lint.repo.paths import name_key
from haive_lint.symbols.definitions import public_names
from haive_lint.symbols.languages import ending_of
from haive_lint.symbols.names import subwords
from haive_lint.symbols.roles import is_source
from haive_lint.syntax.edits import line_end, line_start
from haive_lint.syntax.lists import find_lists
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.sentences import REACH
from haive_lint.tracking.trail import Place
from haive_lint.trees.tree import Tree

_FEWEST_MEMBERS = 3
_FEWEST_UNINTRODUCED = 6
_SHARE_IN_THE_SET = 0.7
# A list that leaves out one member in nine was meant to be whole.
_LISTED_PER_OVERSIGHT = 8
_SHORTEST_AFFIX = 4
_MOST_NAMED = 5
_MOST_FILES_PARSED = 9


class ListDetails(NamedTuple):
    before: str
    """What stands before it on its first line."""
    rest: str
    """The list as it is written, up to the end of its last line."""


class Listing(NamedTuple):
    members: tuple[str, ...]
    folder: str
    """The folder that it stands below in a tree."""
    base: str
    is_running_text: bool
    details: ListDetails


class Members(NamedTuple):
    owner: str | None
    """For a file, the type that holds them, which is empty for the file itself. None for a folder."""
    names: tuple[str, ...]
    unlisted: tuple[str, ...]


def find(prose: Prose) -> Iterator[Reference]:
    text = prose.text
    for each in find_lists(prose):
        start, end = each.value.span.start, each.value.span.end
        before = text[max(line_start(text, start), start - REACH) : start]
        yield replace(each, details=ListDetails(before, text[start : min(line_end(text, end), end + REACH)]))


def query(reference: Reference, note: Note, path: str) -> Listing:
    members, details = tuple(reference.value.text.split("\n")), as_record(ListDetails, reference.details)
    return Listing(members, reference.folder, note.base, reference.form == "code", details)


def lookup(listing: Listing, tree: Tree) -> Iterator[Match[Members]]:
    keys = set(map(name_key, listing.members))
    if (found := _set_of(listing, keys, tree)) is None:
        return
    path, owner, entries = found
    if listing.is_running_text and not _is_introduced(listing, owner or posixpath.splitext(last_name(path))[0]):
        return
    names = _of_the_listed_sort(entries, keys, path if owner is None else None)
    # A member counts as listed wherever the list's own lines name it, as in a remark or a longer path.
    words = re.findall(r"[\w.-]++", "".join(listing.details))
    named = {*map(name_key, words), *(name_key(one + other) for one, other in pairwise(words))}
    unlisted = tuple(each for each in names if name_key(each) not in named)
    is_whole = len(unlisted) * _LISTED_PER_OVERSIGHT <= len(names) - len(unlisted)
    yield Match(path, agrees=not unlisted, proves=is_whole, value=Members(owner, names, unlisted))


def describe(
    claim: Claim[Listing], then: Sequence[Match[Members]], now: Sequence[Match[Members]], context: Context
) -> Missing | None:
    path, before, after = now[0].path, then[0].value, now[0].value
    assert before and after
    lacking = [each for each in after.unlisted if each not in before.names]
    # A set may have moved since, but one that is still in its old place is another set.
    if not lacking or before.owner != after.owner or (then[0].path != path and context.snapshot.exists(then[0].path)):
        return None
    subject = f"{path or '.'}/" if after.owner is None else after.owner or path
    named = [f"`{each}`" for each in lacking]
    more = f"it also lacks {', '.join(named[_MOST_NAMED:])}; " if named[_MOST_NAMED:] else ""
    return Missing(
        f"this list of what is in `{subject}` lacks {first_few(named, _MOST_NAMED)}",
        tuple(joined(path, each) for each in lacking) if after.owner is None else (path,),
        evidence=f"{more}it named {len(before.names) - len(before.unlisted)} of {len(before.names)}",
        subject=subject,
        successor=lacking[0] if len(lacking) == 1 else "",
    )


def respell(loss: Loss[Listing], place: Place, context: Context) -> Respelling:
    """Only a list in running text is extended: a row or a branch needs words of its own."""
    text, span, last = context.text(loss.note.path), loss.value.span, loss.value.text.rpartition("\n")[2]
    new = place.symbol if last.endswith("/") else place.symbol.rstrip("/")
    new = last.removesuffix(last_name(last)) + new if "." in last_name(last) else posixpath.splitext(new)[0]
    first = loss.value.text.partition("\n")[0]
    is_running = text.startswith(f"{first}`, `", span.start) and "/" not in first.rstrip("/")
    edits = [Edit(loss.note.path, Span(span.start, span.start), f"{new}`, `")] if is_running else []
    return Respelling(new, edits, f"add `{new}`")


def is_made_in(reference: Reference, text: str) -> bool:
    return all(member in text for member in reference.value.text.split("\n"))


def _set_of(listing: Listing, keys: set[str], tree: Tree) -> tuple[str, str | None, Sequence[str]] | None:
    """Return the folder or file that the members belong to, the type that holds them there, and all of its members."""
    members = listing.members
    hints = {listing.folder, *(posixpath.dirname(each.rstrip("/")) for each in members)} - {""}
    if len(hints) > 1 or not (hints or len(keys) >= _FEWEST_MEMBERS or _affixes(members) != ("", "")):
        return None
    votes = Counter(folder for key in keys for folder in set(map(posixpath.dirname, tree.named_like(key))))
    most = max(*votes.values(), _SHARE_IN_THE_SET * len(keys), 0)
    best = sorted(folder for folder, count in votes.items() if count == most)
    told = [
        each for each in best for hint in hints if f"/{each}".endswith(f"/{hint}") or f"/{hint}".endswith(f"/{each}")
    ]
    own = [each for each in best if f"{each}/".startswith(listing.base)]
    folders = told or ([] if "/" in listing.folder else own or best)
    if len(folders) == 1 and (len(keys) >= _FEWEST_MEMBERS or told or _affixes(members) != ("", "")):
        return folders[0], None, tree.entries(folders[0])
    if len(keys) < _FEWEST_MEMBERS or not all(map(str.isidentifier, members)):
        return None
    sources = list(tree.holders(is_source, *members))
    for path in sources if len(sources) <= _MOST_FILES_PARSED else ():
        for owner, names in (tree.fact(public_names, path) or {}).items():
            if set(members) <= set(names):
                return path, owner, names
    return None


def _is_introduced(listing: Listing, name: str) -> bool:
    """A few names in a sentence may be all of some set by chance, so the words before them must name that set."""
    if len(set(listing.members)) >= _FEWEST_UNINTRODUCED or _affixes(listing.members)[0].endswith("."):
        return True
    before = {word.rstrip("s") for word in subwords(listing.details.before)}
    return bool(name) and {word.rstrip("s") for word in subwords(name)} <= before


def _of_the_listed_sort(entries: Sequence[str], keys: set[str], folder: str | None) -> tuple[str, ...]:
    """Return the entries that are like the listed ones: folders, or files of one ending, or names of one pattern."""
    listed = {each for each in entries if name_key(each) in keys}
    sorts, (prefix, suffix) = set(map(_sort_of, listed)), _affixes(list(listed))
    alike = {each for each in entries if _sort_of(each) in sorts and each.startswith(prefix) and each.endswith(suffix)}
    return tuple(
        sorted(each for each in alike if each in listed or prefix or folder is None or not is_incidental(each, folder))
    )


def _sort_of(entry: str) -> str:
    return "/" if entry.endswith("/") else ending_of(entry)


def _common_start(names: Sequence[str]) -> str:
    return os.path.commonprefix(names)  # noqa: RUF071 - names are compared by letter, not by folder


def _affixes(names: Sequence[str]) -> tuple[str, str]:
    prefix, suffix = _common_start(names), _common_start([name[::-1] for name in names])[::-1]
    is_telling = len(posixpath.splitext(f"x{suffix}")[0].rstrip("/")) > _SHORTEST_AFFIX
    return prefix if len(prefix) >= _SHORTEST_AFFIX else "", suffix if is_telling else ""


KIND = Kind(
    names=("list",),
    rule="stale-list",
    find=find,
    query=query,
    lookup=lookup,
    describe=describe,
    respell=respell,
    is_made_in=is_made_in,
)
