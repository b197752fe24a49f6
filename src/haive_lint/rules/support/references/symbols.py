"""Functions, types and constants. Prose seldom says where one is, so it is gone only when no code has the word."""

import re
from collections import defaultdict
from functools import cache

from msgspec import Struct

from haive_lint.code.words import WordFinder, is_code, may_define
from haive_lint.model.mention import Mention
from haive_lint.model.note import Note
from haive_lint.repo.history import History
from haive_lint.repo.snapshot import Snapshot
from haive_lint.rules.api import Context, is_current
from haive_lint.rules.support.references.origins import Origin, origin_of
from haive_lint.rules.support.references.sentences import is_called_code

_DEFINING_WORDS = rb"\b(?:class|data|def|defn|defun|fn|fun|func|function|proc|struct|sub|type)[ \t]++"
# Looser, as it only picks the files to parse: a line that starts with a declaring word, or with the name itself.
_DECLARING_WORDS = (
    rb"(?m)^(?:[ \t]*+(?:async|class|const|def|enum|export|fn|fun|func|function|interface|internal|module|private"
    rb"|protected|pub|public|static|struct|trait|type|val)\b[^\n={]{0,80}?(?<=[ \t]))?"
)
_MOST_FILES_PARSED = 20


class LostSymbol(Struct, frozen=True):
    origin: Origin
    paths: tuple[str, ...]
    """The files that defined it when it was written."""


def lost_symbol(mention: Mention, note: Note, context: Context) -> LostSymbol | None:
    name, history = mention.value.text, context.history
    if not context.snapshot.commits or name in context.shared(_in_use):
        return None
    origin = origin_of(mention, note, context)
    if origin is None:
        return None
    roles = _roles_meant(mention, context.text(note.path))

    def definers() -> tuple[str, ...]:
        holders = context.shared(_Past).holders(origin.commit.id).get(name, [])
        if len(holders) > _MOST_FILES_PARSED:
            holders = sorted(holders, key=lambda path: not _follows(_DECLARING_WORDS, name, path, origin, history))
        return tuple(path for path in holders[:_MOST_FILES_PARSED] if _defines(path, name, roles, origin, history))

    key = f"{history.prefix} {origin.commit.id} {name} {roles}"
    paths = history.cache.table("definers", tuple[str, ...]).get(key, definers) if history.is_complete else definers()
    return LostSymbol(origin, paths) if paths else None


def names_taken_out(paths: frozenset[str], base: Snapshot, context: Context) -> set[str]:
    """The mentioned names that some changed files held and hold no more."""
    finder, history = context.shared(_finder), context.history
    changed = [path for path in paths if path in base.files and _is_source(path, context)]
    before = {name for path in changed for name in finder.outside_comments(base.files[path])}
    after = (
        finder.outside_comments(history.current_blob(path))
        for path in changed
        if before and path in context.snapshot.files
    )
    return before.difference(*after)


def _roles_meant(mention: Mention, text: str) -> tuple[str, ...]:
    """What a plain word must have been, since it may be anyone's name for anything. Empty if any definition will do."""
    name, span = mention.value.text, mention.value.span
    if not (name.isalnum() and (name.istitle() or name.islower() or name.isupper())) or text.startswith("(", span.end):
        return ()
    if name.isupper():
        return ("type", "value")
    is_function = name.islower() or text.endswith("<", 0, span.start) or is_called_code(text, span)
    return ("type", "function") if is_function else ("type",)


def _defines(path: str, name: str, roles: tuple[str, ...], origin: Origin, history: History) -> bool:
    from haive_lint.code.sources import Sources, presence

    found = presence(history, path, name, origin.commit)
    if found == "defined" and roles:
        outline = history.shared(Sources).outline(path, history.blob(origin.commit, path))
        return outline is not None and any(each.name == name and each.role in roles for each in outline.definitions)
    if found != "unparsed":
        return found == "defined"
    return _follows(_DEFINING_WORDS, name, path, origin, history)


def _follows(words: bytes, name: str, path: str, origin: Origin, history: History) -> bool:
    return bool(re.search(words + re.escape(name.encode()) + rb"\b", history.content(origin.commit, path) or b""))


def _finder(context: Context) -> WordFinder:
    mentions = (mention for note in context.store.notes if is_current(note) for mention in note.mentions)
    return WordFinder((mention.value.text for mention in mentions if mention.kind == "symbol"), context.history)


def _in_use(context: Context) -> set[str]:
    finder, history = context.shared(_finder), context.history
    used: set[str] = set()
    for blob in (history.current_blob(path) for path in context.snapshot.files if _is_source(path, context)):
        if not used.issuperset(finder.anywhere(blob)):
            used.update(finder.outside_comments(blob))
    return used


def _is_source(path: str, context: Context) -> bool:
    return is_code(path) and path not in context.store.documents


class _Past:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.holders = cache(self._holders)
        # A file that was added once and is still there has lost nothing.
        self._changed = [
            path
            for path, commits in context.history.graph.touching.items()
            if len(commits) > 1 and may_define(path) and _is_source(path, context)
        ]

    def _holders(self, commit_id: str) -> dict[str, list[str]]:
        """The names that files held at a commit, if those files have changed since."""
        history, finder = self._context.history, self._context.shared(_finder)
        commit = history.graph.by_id[commit_id]
        holders = defaultdict(list)
        for path in self._changed:
            if (blob := history.blob(commit, path)) and blob != history.current_blob(path):
                for name in finder.anywhere(blob):
                    holders[name].append(path)
        return holders
