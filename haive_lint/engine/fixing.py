"""The fix loop: patch, check again, and repeat until nothing more can be mended. Nothing is written here."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.evaluation import Hit
from haive_lint.engine.findings import as_findings
from haive_lint.engine.patching import Patch, build_patch, touches_generated
from haive_lint.engine.verdict import Verdict
from haive_lint.model.finding import Finding, Skipped
from haive_lint.references.context import Context
from haive_lint.references.verdict.generation import with_generation_told
from haive_lint.repo.snapshot import Snapshot
from haive_lint.repo.writing import FileChange, why_not_writable
from haive_lint.workspace.project import Project

_MOST_PASSES = 25
_NOT_FIXED = "not fixed: "

Site = tuple[str, str, str]
Choose = Callable[[Sequence[tuple[Hit, Sequence[Hit]]], Context], Hit | None]
"""Is given each open hit with a copy of it for each of its fixes, and returns the copy to apply next, if any."""


class Repair(Struct, frozen=True):
    verdict: Verdict
    """What remains."""
    fixed: list[Finding]
    changes: list[FileChange]
    refused: list[Skipped]


def site(hit: Hit) -> Site:
    return hit.note.path, hit.rule.name, hit.problem.subject


def is_fixable(hit: Hit, unsafe: bool) -> bool:
    return hit.problem.fix is not None and (unsafe or hit.problem.fix.safe)


def without_barred_fixes(verdict: Verdict) -> Verdict:
    """A tool will write a generated part again, so a finding there offers no fix."""
    context, hits = verdict.context, []
    for hit in verdict.hits:
        problem = with_generation_told(hit.problem, hit.note, context)
        is_barred = problem.fix and touches_generated(problem.fix, context)
        choices = tuple(fix for fix in problem.choices if not touches_generated(fix, context))
        hits.append(replace(hit, problem=replace(problem, fix=None if is_barred else problem.fix, choices=choices)))
    return replace(verdict, hits=hits)


def with_only_possible_fixes(project: Project, verdict: Verdict) -> list[Hit]:
    """The hits, less any fix that `--fix` has refused or would refuse."""
    context, fixable = verdict.context, [hit for hit in verdict.hits if hit.problem.fix]
    refused = {(skip.path, skip.rule, skip.subject) for skip in verdict.skipped if skip.reason.startswith(_NOT_FIXED)}
    if fixable:
        refused.update(map(site, build_patch(project, context, fixable)[1]))
    refused.update(site(hit) for hit in fixable if _obstacle(project, context.snapshot, hit, {}))
    return [
        replace(hit, problem=replace(hit.problem, fix=None)) if site(hit) in refused else hit for hit in verdict.hits
    ]


def repair(
    project: Project,
    verdict: Verdict,
    recheck: Callable[[Snapshot], Verdict],
    unsafe: bool,
    leave: Iterable[Site] = (),
    choose: Choose | None = None,
) -> Repair:
    """Safe fixes go first, so that a guess never takes the place of what a safe fix would have settled."""
    original = verdict.context.snapshot
    left = set(leave)
    refused: list[Skipped] = []
    fixed: list[Finding] = []
    origins: dict[str, str] = {}

    def refuse(hit: Hit, reason: str) -> None:
        left.add(site(hit))
        refused.append(Skipped(*site(hit), _NOT_FIXED + reason, hit.note.personal))

    def variants(hit: Hit) -> list[Hit]:
        fixes = {(fix.edits, fix.moves): fix for fix in (hit.problem.fix, *hit.problem.choices) if fix}
        copies = (replace(hit, problem=replace(hit.problem, fix=fix)) for fix in fixes.values())
        return [copy for copy in copies if not _obstacle(project, original, copy, origins)]

    passes = 0
    while (passes := passes + 1) <= _MOST_PASSES:
        for hit in verdict.hits:
            if (
                is_fixable(hit, unsafe)
                and site(hit) not in left
                and (why := _obstacle(project, original, hit, origins))
            ):
                refuse(hit, why)
        wanted = [hit for hit in verdict.hits if is_fixable(hit, unsafe) and site(hit) not in left]
        if choose and not wanted:
            chosen = choose([(hit, variants(hit)) for hit in verdict.hits if site(hit) not in left], verdict.context)
            wanted, passes = [chosen] if chosen else [], 0
        if not wanted:
            break
        patch, harmful = build_patch(project, verdict.context, [h for h in wanted if is_fixable(h, False)] or wanted)
        for hit in harmful:
            refuse(hit, "the fix would leave a note that can't be loaded")
        after = recheck(verdict.context.snapshot.with_changes(patch.changes()))
        if futile := list(_futile(patch, verdict, after)):
            for hit in futile:
                refuse(hit, "the fix does not clear the finding")
            continue
        fixed += as_findings(patch.hits, verdict.context)
        origins |= {patch.moves.get(path, path): origins.pop(path, path) for path in patch.contents}
        verdict = after
    changes = (
        FileChange(origin, original.read(origin), verdict.context.snapshot.read(path), path if path != origin else None)
        for path, origin in origins.items()
    )
    return Repair(verdict, fixed, [each for each in changes if each.moved_to or each.after != each.before], refused)


def _obstacle(project: Project, snapshot: Snapshot, hit: Hit, origins: dict[str, str]) -> str | None:
    assert hit.problem.fix
    fix = hit.problem.fix
    for move in fix.moves:
        if move.source in snapshot.listing.symlinks:
            return f"{move.source} is a symlink, which would break if it moved"
    # A commit's files need not be on this disk.
    if snapshot.source == "commit":
        return None
    for path in sorted(fix.paths - {move.target for move in fix.moves}):
        if why := why_not_writable(project.root, origins.get(path, path)):
            return f"{path} can't be written, as {why}"
    for move in fix.moves:
        if os.path.lexists(project.root / move.target) and move.target.lower() != move.source.lower():
            return f"{move.target} is already there"
    return None


def _futile(patch: Patch, before: Verdict, after: Verdict) -> Iterator[Hit]:
    """The hits that outlive their own fix, which would else be applied again on every run."""
    had, has = Counter(map(site, before.hits)), Counter(map(site, after.hits))
    return (hit for hit in patch.hits if has[site(hit)] >= had[site(hit)])
