"""Which files decide what a snapshot's notes and settings are, for the watchlist."""

from haive_lint.model.patterns import last_name
from haive_lint.references.context import Context
from haive_lint.trees.tree import name_of
from haive_lint.workspace.project import Project
from haive_lint.workspace.root import CONFIG_FILE, PYPROJECT, may_hold_config
from haive_lint.workspace.watchlist import Inputs

# git's own settings; a list of the skills that are other projects'; a manifest, which makes a skill's folder a project.
_STARTS = (".git", "skills-lock.json", "go.mod")


def inputs_of(project: Project, context: Context) -> Inputs:
    snapshot, store, config, formats = context.snapshot, context.store, context.config, project.formats.values()
    paths = {CONFIG_FILE, config.baseline, config.schema or "", *store.documents, *store.left_out}
    paths.update(path for note in store.notes for path in (*note.imported, *note.extra.get("unchecked", ())))
    paths.update(file for link in snapshot.listing.symlinks for file in snapshot.files_named(link))
    paths.update(path for path in snapshot.files if last_name(path).startswith(_STARTS[:2]))
    sniffed = {}
    for path, (first, *others) in project.loader.claimed_by_name(snapshot.files, snapshot, config).items():
        if first.could_start and not others:
            sniffed[path] = name_of(first.could_start)
        else:
            paths.add(path)
    if may_hold_config(PYPROJECT, context.read_setting(PYPROJECT) or b""):
        paths.add(PYPROJECT)
    return Inputs(
        paths,
        sniffed | {PYPROJECT: name_of(may_hold_config)},
        tuple({ending for format in formats for ending in format.endings}),
        (*_STARTS, *(start for format in formats for start in (*format.starts, *format.signs))),
        tuple(config.include),
    )
