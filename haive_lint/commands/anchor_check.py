"""Checking the anchors of one memory, which need not be in the store."""

from msgspec.structs import replace

from haive_lint.engine.verdict import Scope, Verdict, judge
from haive_lint.formats.haive.memory import Memory, loadable_document, memory_path, serialize_memory
from haive_lint.model.config import Config
from haive_lint.model.store import Store
from haive_lint.references.context import Context
from haive_lint.references.paths.anchors import ANCHOR_RULES
from haive_lint.repo.snapshot import Snapshot
from haive_lint.workspace.project import Project


def check_anchors(project: Project, snapshot: Snapshot, memory: Memory) -> Verdict:
    """By the linter's rules, whatever the memory's status, its ignore comments or the config."""
    header = memory.frontmatter
    path, data = memory_path(header.scope, header.id, header.module), serialize_memory(Memory(header, "")).encode()
    document = loadable_document(data, path)
    note = replace(document.notes[0], retired=False, stale=False, historical=False)
    store = Store({path: replace(document, notes=(note,))})
    context = Context(project, snapshot.with_changes({path: data}), store, Config(), lambda _: None)
    rules = [rule for name, rule in project.registry.rules.items() if name in ANCHOR_RULES]
    return judge(project, context, Scope(rules=rules, use_baseline=False))
