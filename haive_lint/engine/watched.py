"""Gathering all that a snapshot's notes watch, for the watchlist."""

from collections.abc import Iterator
from itertools import chain

from haive_lint.engine.verdict import Verdict
from haive_lint.references.anchors import anchored_files
from haive_lint.references.context import Context
from haive_lint.symbols.languages import LANGUAGES
from haive_lint.symbols.watching import Watch
from haive_lint.workspace.project import Project
from haive_lint.workspace.watchlist import PlainFiles, Watchlist, load_watchlist, save_watchlist, state_of


def keep_watchlist(project: Project, verdict: Verdict) -> None:
    """After a check of what is staged. There is none where a hook has more to say than that nothing is broken."""
    context, git, registry = verdict.context, project.git, project.registry
    has_more_to_say = verdict.skipped or project.remarks or project.bugs or registry.failures or not verdict.notes
    # Nothing says what a plugin's rule or format looks at.
    if git is None or has_more_to_say or registry.third_party:
        return
    # Who edits notes often goes on doing so, and each edit would make it void.
    if verdict.notes_changed:
        return
    kept = load_watchlist(git)
    if kept is None or kept.state != state_of(git, kept.plain):
        plain = _plain_files(project, context)
        watch = Watch(*(set(chain.from_iterable(part)) for part in zip(*_watches(context), strict=True)))
        save_watchlist(git, Watchlist(len(context.store.documents), state_of(git, plain), plain, watch))


def _plain_files(project: Project, context: Context) -> PlainFiles:
    snapshot, store = context.snapshot, context.store
    endings = (".md", *(ending for language in LANGUAGES for ending in language.endings.split()))
    exceptions = {
        *project.loader.claimed_by_name(snapshot.files, snapshot, context.config),
        *store.documents,
        *(path for note in store.notes for path in note.imported),
        *snapshot.listing.symlinks,
        context.config.baseline,
    }
    exceptions |= {file for link in snapshot.listing.symlinks for file in snapshot.files_named(link)}
    return PlainFiles(endings, exceptions)


def _watches(context: Context) -> Iterator[Watch]:
    yield from _for_references(context)
    yield from _for_drift(context)


def _for_references(context: Context) -> Iterator[Watch]:
    snapshot, store = context.snapshot, context.store
    for resolver in dict.fromkeys(context.resolvers.values()):
        citations = list(context.index.of_kind(*resolver.kinds))
        if citations and resolver.rests_on:
            yield Watch(paths=list(filter(resolver.rests_on, snapshot.files)))
        if resolver.watch is None:
            continue
        for each in citations:
            watch = resolver.watch(each.reference)
            yield watch._replace(texts=list(map(tuple, watch.texts)))
            # A word that comes back leaves an ignore comment unused.
            if store.documents[each.note.path].suppressions:
                yield Watch(texts=[(word,) for word in watch.words])


def _for_drift(context: Context) -> Iterator[Watch]:
    for note in context.store.notes:
        if note.anchor.symbols:
            yield Watch(paths=list(anchored_files(note, context)))
