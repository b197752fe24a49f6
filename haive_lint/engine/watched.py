"""Which references a change may have broken: those whose lookups read something that it alters."""

import marshal
from collections import defaultdict
from hashlib import blake2b
from typing import Any

from msgspec import msgpack

from haive_lint.formats.evidence.entries import FILE as EVIDENCE
from haive_lint.model.note import Document
from haive_lint.references.context import Change, Context
from haive_lint.references.evidence.placing import recorded_searches, statements_by_section
from haive_lint.references.kind import Claim
from haive_lint.references.lookups import Lookups
from haive_lint.references.verdict.suspects import written_since
from haive_lint.repo.git import Git
from haive_lint.trees.changes import Reads, changes_links
from haive_lint.trees.present import SnapshotFiles
from haive_lint.workspace.inputs import inputs_of
from haive_lint.workspace.project import Project
from haive_lint.workspace.watchlist import MOST_FILES_COMPARED, Watchlist, load_watchlist, save_watchlist


class Survey:
    """The lookups of all of a snapshot's references, each by a key. Those that the watchlist has are not run again."""

    def __init__(self, project: Project, context: Context) -> None:
        self._project = project
        self._context = context
        self._reads = Reads({})
        self._absent = frozenset[str]()
        self._is_false: dict[bytes, bool] = {}
        self._notes: dict[str, tuple[bytes, list[bytes]]] = {}
        """By each file of notes, its digest and the keys of its lookups."""
        digests = {path: _digest_of(document, context) for path, document in context.store.documents.items()}
        if project.git and project.cache.is_kept and (kept := load_watchlist(project.git)):
            self._take_from(kept, digests, project.git)
        self._complete(digests)

    def suspects(self, change: Change) -> dict[str, set[str]]:
        """Return, by file, the words of the references that a change writes or that it may give another verdict."""
        context, suspects = self._context, defaultdict[str, set[str]](set)
        base = SnapshotFiles(change.base, context.history, context.not_code)
        changed = set(self._is_false)
        # `change.paths` also has the symlinks that only lead to an edited file.
        paths = context.snapshot.changed_from(change.base)
        if not changes_links(context.files, base, paths):
            found = self._reads.changed(context.files, base, paths, change.notes_changed)
            changed = {key for _, keys in found for key in keys}
        for path, (_, keys) in self._notes.items():
            if path in change.paths or not changed.isdisjoint(keys):
                claims = self._claims_in(path)
                suspects[path].update(claim.value.text for key, claim in claims if key in changed)
                if path in change.paths:
                    false = [claim for key, claim in claims if self._is_false[key]]
                    suspects[path].update(written_since(change.base, false, context))
        # A new line of evidence may be out of date as it comes, as after a rebase.
        for section, statements in context.shared(statements_by_section).items() if EVIDENCE in change.paths else ():
            suspects[section.note.path].update(each.entry.quote for each in statements)
        return dict(suspects)

    def keep(self, is_quiet: bool) -> None:
        """Save the watchlist, unless the snapshot has files that git could not show again."""
        project, context = self._project, self._context
        if project.git and project.cache.is_kept and all(context.snapshot.files.values()):
            in_use = {key: self._is_false[key] for _, keys in self._notes.values() for key in keys}
            watchlist = Watchlist(
                context.snapshot.listing,
                self._absent.union(context.history.absent).intersection(context.snapshot.files.values()),
                context.not_code,
                self._reads.encoded(),
                marshal.dumps((in_use, self._notes)),
                inputs_of(project, context),
                len(context.store.documents) if is_quiet else 0,
            )
            save_watchlist(project.git, watchlist)

    def _take_from(self, kept: Watchlist, digests: dict[str, bytes], git: Git) -> None:
        """Take over the results of the lookups whose questions still have the same answers."""
        context, old = self._context, kept.files(git)
        paths = context.snapshot.changed_from(old.snapshot)
        is_void = len(paths) > MOST_FILES_COMPARED or kept.not_code != context.not_code
        if is_void or changes_links(context.files, old, paths):
            return
        reads, (is_false, notes) = Reads(kept.reads), marshal.loads(kept.lookups)
        notes_differ = digests != {path: digest for path, (digest, _) in notes.items()}
        changed = dict(reads.changed(context.files, old, paths, notes_differ))
        if not old.blobs.absent:
            reads.remove(changed)
            outdated = {key for keys in changed.values() for key in keys}
            self._reads, self._absent = reads, kept.absent
            self._is_false = {key: each for key, each in is_false.items() if key not in outdated}
            self._notes = {
                path: (digest, keys)
                for path, (digest, keys) in notes.items()
                if digests.get(path) == digest and outdated.isdisjoint(keys)
            }

    def _complete(self, digests: dict[str, bytes]) -> None:
        lookups, unknown = self._context.shared(Lookups), dict[bytes, Claim[Any]]()
        for path in sorted(digests.keys() - self._notes.keys()):
            claims = self._claims_in(path)
            self._notes[path] = digests[path], [key for key, _ in claims]
            unknown |= {key: claim for key, claim in claims if key not in self._is_false}
        lookups.expect(unknown.values())
        for key, claim in unknown.items():
            outcome = lookups.now(claim)
            self._is_false[key] = outcome.is_false
            self._reads.add(key, outcome.reads)

    def _claims_in(self, path: str) -> list[tuple[bytes, Claim[Any]]]:
        lookups, notes = self._context.shared(Lookups), self._context.store.documents[path].notes
        return [(_digest(claim.kind.names[0], claim.query), claim) for note in notes for claim in lookups.claims(note)]


def _digest_of(document: Document, context: Context) -> bytes:
    said = document, [recorded_searches(note, context) for note in document.notes]
    try:
        return blake2b(msgpack.encode(said), digest_size=8).digest()
    except (UnicodeEncodeError, OverflowError):
        return _digest(said)


def _digest(*values: object) -> bytes:
    return blake2b(repr(values).encode(errors="surrogatepass"), digest_size=8).digest()
