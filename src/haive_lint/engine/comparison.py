"""Which findings a change is to blame for."""

from collections.abc import Sequence

from haive_lint.engine.evaluation import Hit, evaluate
from haive_lint.engine.identity import already_known, identify
from haive_lint.engine.project import Project
from haive_lint.engine.suppression import unsuppressed
from haive_lint.repo.snapshot import Snapshot
from haive_lint.rules import unused_ignore
from haive_lint.rules.api import Change, Context, Rule


def describe_change(project: Project, head: Context, base: Snapshot) -> Change:
    snapshot = head.snapshot
    paths = snapshot.changed_from(base)
    paths |= {link for link in snapshot.listing.symlinks if snapshot.resolve(link) in paths}
    removed = frozenset(path for path in paths if path not in snapshot.files)
    edited_notes = not paths.isdisjoint(head.store.documents)
    return Change(paths, removed, edited_notes or project.loader.could_hold_notes(removed, base, head.config), base)


def old_fingerprints(
    project: Project, head: Context, hits: Sequence[Hit], bases: Sequence[Snapshot], rules: Sequence[Rule]
) -> set[str]:
    """The hits that any base has too. A base is checked only for the rules and notes that have hits."""
    if not hits:
        return set()
    names = {hit.rule.name for hit in hits}
    needed = rules if unused_ignore.RULE.name in names else [rule for rule in rules if rule.name in names]
    traits = {trait for hit in hits for trait in (hit.note.path, hit.note.id, hit.note.key) if trait}
    old: set[str] = set()
    for base in bases:
        context = _with_repairs(project, project.context(base, head.config), head)
        paths = {note.path for note in context.store.notes if not traits.isdisjoint((note.path, note.id, note.key))}
        notes = [note for note in context.store.notes if note.path in paths]
        before = unsuppressed(evaluate(project, context, needed, notes), context, needed, notes, project.registry)
        old |= already_known(hits, [identify(hit) for hit in before], head.store)
    return old


def _with_repairs(project: Project, base: Context, head: Context) -> Context:
    """The base as if its unreadable notes had been mended then, so that mending one is blamed for nothing."""
    repaired = {
        path: head.snapshot.read(path)
        for path, document in base.store.documents.items()
        if not document.notes[0].readable
        and path in head.store.documents
        and head.store.documents[path].notes[0].readable
    }
    return project.context(base.snapshot.with_changes(repaired), head.config) if repaired else base
