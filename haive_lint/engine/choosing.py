"""Putting the unsafe fixes to a person, one finding at a time."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from haive_lint.engine.diffs import unified_diff
from haive_lint.engine.evaluation import Hit
from haive_lint.engine.findings import as_findings
from haive_lint.engine.fixing import Site, site
from haive_lint.engine.patching import build_patch
from haive_lint.engine.privacy import may_be_shown
from haive_lint.model.finding import Finding
from haive_lint.references.context import Context
from haive_lint.workspace.project import Project


class Choice(Struct, frozen=True):
    title: str
    diff: str
    """Empty if it would show private text or a config's lines."""


Ask = Callable[[Finding, Sequence[Choice]], int | None]
"""Gives the index of the choice that a person takes, or None for none. It raises EOFError to stop."""


class Chooser:
    def __init__(self, project: Project, ask: Ask) -> None:
        self._project = project
        self._ask = ask
        self._passed: Counter[Site] = Counter()

    def __call__(self, offers: Sequence[tuple[Hit, Sequence[Hit]]], context: Context) -> Hit | None:
        """Return the next fix that is accepted. Each offer is a hit, and a copy of it for each fix that it can take."""
        seen: Counter[Site] = Counter()
        for hit, variants in offers:
            # An accepted fix shifts the text, but the hits that were passed over stay the first of their site.
            seen[site(hit)] += 1
            if seen[site(hit)] <= self._passed[site(hit)]:
                continue
            possible = [(each, choice) for each in variants if (choice := self._choice(each, context))]
            try:
                taken = self._ask(as_findings([hit], context)[0], [each for _, each in possible]) if possible else None
            except EOFError:
                return None
            if taken is not None:
                return possible[taken][0]
            self._passed[site(hit)] += 1
        return None

    def _choice(self, hit: Hit, context: Context) -> Choice | None:
        changes = build_patch(self._project, context, [hit])[0].file_changes(context.snapshot)
        if not (changes and hit.problem.fix):
            return None
        shown = [change for change in changes if may_be_shown(change, context)]
        return Choice(hit.problem.fix.title, unified_diff(shown, ""))
