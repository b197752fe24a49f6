"""Which findings a change is to blame for."""

from collections.abc import Sequence

from msgspec.structs import replace

from haive_lint.engine.evaluation import Hit, evaluate
from haive_lint.engine.identity import Identity, already_known, identify
from haive_lint.engine.suppression import unsuppressed
from haive_lint.model.store import Store
from haive_lint.references.context import Change, Context, Wanted
from haive_lint.repo.snapshot import Snapshot
from haive_lint.rules import Rule, unused_ignore
from haive_lint.workspace.project import Project


def describe_change(project: Project, head: Context, base: Snapshot) -> Change:
    snapshot = head.snapshot
    paths = snapshot.changed_from(base)
    linked = (*snapshot.listing.symlinks, *head.store.documents) if snapshot.listing.symlinks else ()
    paths |= {path for path in linked if snapshot.resolve(path) in paths}
    removed = frozenset(path for path in paths if path not in snapshot.files)
    edits_notes = not paths.isdisjoint(head.store.documents)
    removes_notes = bool(project.loader.claimed_by_name(removed, base, head.config))
    return Change(paths, removed, edits_notes or removes_notes, base)


def old_fingerprints(
    project: Project, head: Context, hits: Sequence[Hit], bases: Sequence[Snapshot], rules: Sequence[Rule]
) -> set[str]:
    """The hits that any base has too. A base is checked only for the rules, notes and subjects that have hits."""
    if not hits:
        return set()
    names = {hit.rule.name for hit in hits}
    # Whether an ignore comment is unused depends on every verdict.
    needs_all = unused_ignore.RULE.name in names
    needed = rules if needs_all else [rule for rule in rules if rule.name in names]
    traits = {trait for hit in hits for trait in (hit.note.path, hit.note.id, hit.note.key) if trait}
    old: set[str] = set()
    for base in bases:
        context = _with_repairs(project, project.context_like(head, base), head)
        if not needs_all:
            context = context.narrowed(_could_have_the_subject(hits))
        paths = {note.path for note in context.store.notes if not traits.isdisjoint((note.path, note.id, note.key))}
        notes = [note for note in context.store.notes if note.path in paths]
        before = unsuppressed(*evaluate(project, context, needed, notes), context, needed, notes, project.registry)
        renamed = _renamed_ids(context.store, head.store) if before else {}
        edited = {path for path in paths if head.snapshot.files.get(path) != base.files.get(path)}
        # A doubt that a change takes away makes a new finding, while one that it adds makes none.
        for is_doubted in (False, True):
            known = [_as_renamed(identify(hit), renamed) for hit in before if is_doubted or not hit.problem.doubt]
            old |= already_known(
                [hit for hit in hits if bool(hit.problem.doubt) == is_doubted], known, head.store, edited
            )
    return old


def _could_have_the_subject(hits: Sequence[Hit]) -> Wanted:
    """Most findings have a mention's words as their subject. If one has another, any mention of its kind may."""
    subjects = {hit.problem.subject for hit in hits}
    places = {(hit.note.path, hit.problem.span) for hit in hits}
    notes = {id(hit.note): hit.note for hit in hits}.values()
    found = (each for note in notes for each in note.mentions if (note.path, each.value.span) in places)
    kinds = {each.kind for each in found if each.value.text not in subjects}
    return lambda note, each: each.declared or each.value.text in subjects or each.kind in kinds


def _renamed_ids(base: Store, head: Store) -> dict[str, str]:
    old_ids, new_ids = ({(note.store, note.id) for note in store.notes} for store in (base, head))
    added = {note.key: note.id for note in head.notes if note.key and (note.store, note.id) not in old_ids}
    return {
        note.id: added[note.key] for note in base.notes if note.key in added and (note.store, note.id) not in new_ids
    }


def _as_renamed(identity: Identity, renamed: dict[str, str]) -> Identity:
    """A subject may be an id, or the sorted ids of a loop."""
    ids = identity.subject.split(", ")
    if renamed.keys().isdisjoint(ids):
        return identity
    return replace(identity, subject=", ".join(sorted(renamed.get(each, each) for each in ids)))


def _with_repairs(project: Project, base: Context, head: Context) -> Context:
    """The base as if its unreadable notes had been mended then, so that mending one is blamed for nothing."""
    repaired = {
        path: head.snapshot.read(path)
        for path, document in base.store.documents.items()
        if not document.notes[0].readable
        and path in head.store.documents
        and head.store.documents[path].notes[0].readable
    }
    return project.context_like(head, base.snapshot.with_changes(repaired)) if repaired else base
