"""Running the lookups of a snapshot's references: in that snapshot, and at earlier commits."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, get_args

from msgspec import Struct

from haive_lint.model.note import Note
from haive_lint.model.reference import Reference
from haive_lint.references.context import Context
from haive_lint.references.dating.versions import Origin
from haive_lint.references.evidence.placing import recorded_searches
from haive_lint.references.kind import Claim, Kind, Match
from haive_lint.repo.cache import Table
from haive_lint.repo.commits import Commit
from haive_lint.trees.past import CommitFiles, PastWords
from haive_lint.trees.tree import Question, Tree, words_searched


class Outcome(Struct, frozen=True):
    """What a lookup found in today's tree, up to the first match that agrees, and what it read for that."""

    matches: list[Match[Any]]
    reads: set[Question]

    @property
    def is_false(self) -> bool:
        return is_false(self.matches)


def is_false(matches: Sequence[Match[Any]]) -> bool:
    return bool(matches) and not any(match.agrees for match in matches)


class Lookups:
    """Get it with `context.shared(Lookups)`."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._claims: dict[int, tuple[Note, list[Claim[Any]]]] = {}
        self._now: dict[tuple[Kind[Any, Any], Any], Outcome] = {}
        self._trees: dict[tuple[str, tuple[str, ...] | None], Tree] = {}

    def claim(self, reference: Reference, note: Note) -> Claim[Any] | None:
        """Return None for a reference that there is nothing to look up for."""
        is_anchored = reference.form == "anchor" and reference.kind == "symbol"
        kind = self._context.kinds["anchored symbol" if is_anchored else reference.kind]
        query = kind.query(reference, note, self._context.files.resolve(note.path) or note.path)
        return None if query is None else Claim(note, reference, kind, query)

    def claims(self, note: Note) -> list[Claim[Any]]:
        if id(note) not in self._claims:
            references = (*note.references, *recorded_searches(note, self._context))
            # The note is kept too, so that no other takes its id.
            self._claims[id(note)] = note, [claim for each in references if (claim := self.claim(each, note))]
        return self._claims[id(note)][1]

    def now(self, claim: Claim[Any]) -> Outcome:
        if (claim.kind, claim.query) not in self._now:
            self._now[claim.kind, claim.query] = self._run(claim)
        return self._now[claim.kind, claim.query]

    def expect(self, claims: Iterable[Claim[Any]]) -> None:
        """Run some lookups as far as their searches for words, so that one pass over the code serves them all."""
        tried = set()
        with self._context.files.postponing_searches():
            for claim in claims:
                if (key := (claim.kind, claim.query)) not in self._now and key not in tried:
                    tried.add(key)
                    if not words_searched((outcome := self._run(claim)).reads):
                        self._now[key] = outcome

    def then(self, claim: Claim[Any], origin: Origin) -> list[Match[Any]]:
        """Return all the matches of a claim that is false today, at an earlier commit."""
        query, searched, key = self._earlier(claim, origin)
        if query is None:
            return []
        return self._table(claim.kind).get(key, lambda: self.at(origin.commit, claim.kind, query, searched))

    def expect_then(self, claim: Claim[Any], origin: Origin) -> None:
        """Have one pass over old code serve this lookup along with others. It only saves time."""
        if origin.commit.id and self._earlier(claim, origin)[2] not in self._table(claim.kind):
            self._past_words.expect(words_searched(self.now(claim).reads), origin.commit)

    def at(
        self, commit: Commit, kind: Kind[Any, Any], query: Any, searched: tuple[str, ...] | None
    ) -> list[Match[Any]]:
        """Return all the matches at a commit. A search for words covers some files, or with None all the code."""
        history = self._context.history
        if not commit.id:
            return list(kind.lookup(query, self._context.tree))
        if (commit.id, searched) not in self._trees:
            files = CommitFiles(commit, history, self._past_words if searched is None else searched)
            self._trees[commit.id, searched] = Tree(files, history.paths)
        tree = self._trees[commit.id, searched]
        # A commit never changes, so what is read of it need not be kept.
        tree.reads = set()
        return list(kind.lookup(query, tree))

    @cached_property
    def _past_words(self) -> PastWords:
        return PastWords(self._context.history, self._context.files)

    def _run(self, claim: Claim[Any]) -> Outcome:
        tree, matches = self._context.tree, []
        tree.reads = reads = set[Question]()
        for match in claim.kind.lookup(claim.query, tree):
            matches.append(match)
            if match.agrees:
                break
        tree.reads = set()
        return Outcome(matches, reads)

    def _earlier(self, claim: Claim[Any], origin: Origin) -> tuple[Any, tuple[str, ...] | None, str]:
        """Return the query as it was at an origin, the files to search for words there, and a key made of those."""
        query, now = claim.kind.query(claim.reference, claim.note, origin.path), self.now(claim)
        matched = tuple(sorted({match.path for match in now.matches})) if words_searched(now.reads) else ()
        searched = None if claim.kind.searches_old_code else matched
        return query, searched, f"{self._context.history.prefix} {origin.commit.id} {query!r} {searched}"

    def _table(self, kind: Kind[Any, Any]) -> Table[list[Match[Any]]]:
        (match,) = get_args(kind.lookup.__annotations__["return"])
        return self._context.history.table(f"then-{kind.names[0]}", list[match])  # type: ignore[valid-type]
