"""The fixes of a commit. They are worked out on the commit, so that nothing left in the checkout can slip in."""

import hashlib
from collections.abc import Container

from msgspec.structs import replace

from haive_lint.engine.check import Request, choose_rules
from haive_lint.engine.fixing import Repair, Site, repair, site, without_barred_fixes
from haive_lint.engine.targets import Commits, Everything, take_snapshots
from haive_lint.engine.verdict import Scope, Verdict, judge
from haive_lint.repo.committing import Author
from haive_lint.repo.snapshot import Snapshot
from haive_lint.workspace.project import Project

TITLE = "Mend the agents' notes"
AUTHOR = Author("github-actions[bot]", "41898282+github-actions[bot]@users.noreply.github.com")


class Mender:
    def __init__(self, project: Project, change: Commits, only: Container[Site] | None = None) -> None:
        """It mends what the change breaks, or with no bases all that is broken. `only` narrows that further."""
        self._project = project
        sides = take_snapshots(project, change)
        self._config = project.config(sides.head)
        rules = choose_rules(project, self._config, Request(target=change if change.bases else Everything()))
        self._scope = Scope(rules=rules, bases=sides.bases if change.bases else ())
        self.verdict = self._judge(sides.head)
        """The hits that have a fix."""
        self._left = {site(hit) for hit in self.verdict.hits if only is not None and site(hit) not in only}
        self.verdict = replace(self.verdict, hits=[hit for hit in self.verdict.hits if site(hit) not in self._left])

    def safe_fixes(self) -> Repair:
        return self._repair(self.verdict, unsafe=False)

    def unsafe_fixes(self, after: Repair) -> Repair:
        return self._repair(after.verdict, unsafe=True)

    def _repair(self, verdict: Verdict, unsafe: bool) -> Repair:
        mended = repair(self._project, verdict, self._judge, unsafe, self._left)
        # A fix to a symlinked note belongs in the file that the link names.
        resolve = self.verdict.context.snapshot.resolve
        return replace(mended, changes=[replace(each, path=resolve(each.path) or each.path) for each in mended.changes])

    def _judge(self, snapshot: Snapshot) -> Verdict:
        context = self._project.context(snapshot, self._config)
        context.bases = tuple(self._scope.bases)
        personal = {note.path for note in context.store.notes if note.personal}
        found = without_barred_fixes(judge(self._project, context, self._scope))
        hits = [hit for hit in found.hits if hit.problem.fix and personal.isdisjoint(hit.problem.fix.paths)]
        return replace(found, hits=hits)


def digest_of(mended: Repair) -> str:
    """The same for the same fixes, on whichever commit."""
    fingerprints = " ".join(sorted(finding.fingerprint for finding in mended.fixed))
    return hashlib.sha256(fingerprints.encode()).hexdigest()[:16]
