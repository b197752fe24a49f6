"""`check`, from a request to a result."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.baseline import read_baseline, write_baseline
from haive_lint.engine.choosing import Ask, Chooser
from haive_lint.engine.diffs import unified_diff
from haive_lint.engine.findings import as_findings
from haive_lint.engine.fixing import Repair, is_fixable, repair, site, with_only_possible_fixes, without_barred_fixes
from haive_lint.engine.identity import identify
from haive_lint.engine.privacy import shows_configuration, stays_local, without_argument
from haive_lint.engine.targets import Everything, Target, take_snapshots
from haive_lint.engine.upkeep import with_evidence_kept_up
from haive_lint.engine.verdict import Scope, Verdict, judge
from haive_lint.errors import UsageError
from haive_lint.formats.evidence.entries import FILE as EVIDENCE
from haive_lint.model.config import Config
from haive_lint.model.finding import FailOn, Result, RuleSummary, Skipped
from haive_lint.model.patterns import any_covers
from haive_lint.model.store import unchecked_files
from haive_lint.model.wording import counted
from haive_lint.references.context import Context
from haive_lint.repo.history import SHALLOW
from haive_lint.repo.snapshot import Snapshot
from haive_lint.repo.writing import write_changes, writing_lock
from haive_lint.rules import Rule
from haive_lint.workspace.project import Project
from haive_lint.workspace.workspace import StrPath


class Request(Struct, frozen=True, kw_only=True):
    target: Target = Everything()
    paths: Sequence[StrPath] = ()
    select: Sequence[str] | None = None
    ignore: Sequence[str] = ()
    fail_on: FailOn | None = None
    fix: bool = False
    unsafe_fixes: bool = False
    ask: Ask | None = None
    """With `fix` or `diff`: puts each unsafe fix to a person."""
    diff: bool = False
    """Work out the fixes, and write nothing."""
    write_baseline: bool = False
    is_plain_hook: bool = False
    """It is a hook with no options, so the next one may go by its watchlist alone."""


def run_check(project: Project, request: Request) -> Result:
    if request.write_baseline and (request.paths or request.diff or request.target != Everything()):
        raise UsageError("a baseline covers the whole working tree, so it takes no PATH, --staged, --since or --diff")
    writes = (request.fix and not request.diff) or request.write_baseline
    with writing_lock(project.root, project.git) if writes else nullcontext():
        return _check(project, request)


def choose_rules(project: Project, config: Config, request: Request) -> list[Rule]:
    """A rule picked on the command line runs even if the config ignores it."""
    for name in (*(request.select or ()), *request.ignore):
        project.registry.rule(name)
    by_config = set(project.registry.rules if config.select is None else config.select) - set(config.ignore)
    names = set(by_config if request.select is None else request.select) - set(request.ignore)
    whole = request.target == Everything()
    return [rule for name, rule in project.registry.rules.items() if name in names and (whole or not rule.calendar)]


def _check(project: Project, request: Request) -> Result:
    sides = take_snapshots(project, request.target)
    config = project.config(sides.head)
    scope = Scope(
        rules=choose_rules(project, config, request),
        bases=sides.bases,
        paths=[project.from_root(path) for path in request.paths],
        use_baseline=not request.write_baseline,
    )
    context = project.context(sides.head, config)
    context.bases = sides.bases
    verdict = without_barred_fixes(judge(project, context, scope))
    if verdict.survey:
        verdict.survey.keep(is_quiet=request.is_plain_hook and _has_nothing_to_add(project, context))
    # A hook that changed the evidence file by itself would stop a commit that broke nothing.
    has_upkeep = EVIDENCE in context.store.documents and sides.head.source == "worktree"
    has_work = has_upkeep or request.ask or any(is_fixable(hit, request.unsafe_fixes) for hit in verdict.hits)
    if not ((request.fix or request.diff) and has_work):
        return _result(project, request, scope, verdict)
    if sides.head.source == "commit":
        remark = "fixes are not applied to commits; run `haive-lint check --fix` and commit the result"
        return _result(project, request, scope, verdict, remark)
    mended = _mend(project, scope, verdict, request)
    mended = replace(mended, changes=with_evidence_kept_up(project, context, mended.changes))
    if request.diff:
        hidden = [change.path for change in mended.changes if shows_configuration(change, verdict.context)]
        project.remarks += (
            f"{path} is left out, as a config's lines may hold secrets; --fix mends it" for path in hidden
        )
        diff = unified_diff([change for change in mended.changes if change.path not in hidden], project.prefix)
        return replace(_result(project, request, scope, _with_refusals(verdict, mended)), diff=diff)
    write_changes(project.root, mended.changes)
    project.remarks += (each.fix.remark for each in mended.fixed if each.fix and each.fix.remark and not each.private)
    if sides.head.source == "worktree":
        result = _result(project, request, scope, _with_refusals(mended.verdict, mended))
        return replace(result, fixed=tuple(mended.fixed))
    result = _result(
        project, request, scope, _with_refusals(_still_staged(verdict, mended), mended), *_to_stage(verdict, mended)
    )
    return replace(result, fixed=tuple(mended.fixed), fixes_unstaged=True)


def _has_nothing_to_add(project: Project, context: Context) -> bool:
    """Tell whether a change that bears on no note would get no more than the line that says so."""
    store, registry = context.store, project.registry
    # Nothing says what a plugin's rule or format looks at.
    has_plugins = registry.third_party or registry.failures
    is_all_read = not store.unread and all(note.readable for note in store.notes)
    return is_all_read and not (has_plugins or project.remarks or project.bugs)


def _mend(project: Project, scope: Scope, verdict: Verdict, request: Request) -> Repair:
    first, unsafe = verdict.context, request.unsafe_fixes
    choose = Chooser(project, request.ask) if request.ask else None

    def recheck(snapshot: Snapshot) -> Verdict:
        context = project.context_like(first, snapshot)
        context.bases = first.bases
        # A fix takes a note's anchor away from the PATH that picked the note, so go by the notes first picked.
        unpicked = first.store.documents.keys() - {note.path for note in verdict.notes}
        notes = [note for note in context.store.notes if note.path not in unpicked]
        return without_barred_fixes(judge(project, context, scope, notes))

    if first.snapshot.source == "worktree":
        return repair(project, verdict, recheck, unsafe, choose=choose)
    # The code is judged as staged, but notes are mended as they stand on disk, unstaged and untracked ones included.
    on_disk = project.context_like(first, project.working_tree())
    concerned = {path for hit in verdict.hits if hit.problem.fix for path in hit.problem.fix.paths}
    differing: dict[str, bytes | None] = {}
    for path, document in on_disk.store.documents.items():
        data = on_disk.snapshot.read(path) if document.notes[0].readable or path in concerned else None
        if data is not None and (first.snapshot.kind(path) != "file" or data != first.snapshot.read(path)):
            differing[path] = data
    working = recheck(first.snapshot.with_changes(differing)) if differing else verdict
    only_on_disk = set(map(site, working.hits)) - set(map(site, verdict.hits))
    return repair(project, working, recheck, unsafe, only_on_disk, choose)


def _with_refusals(verdict: Verdict, mended: Repair) -> Verdict:
    return replace(verdict, skipped=[*verdict.skipped, *mended.refused])


def _still_staged(staged: Verdict, mended: Repair) -> Verdict:
    fixed = {(finding.path, finding.rule, finding.subject) for finding in mended.fixed}
    return replace(staged, hits=[hit for hit in staged.hits if site(hit) not in fixed])


def _to_stage(staged: Verdict, mended: Repair) -> list[str]:
    remaining = set(map(site, mended.verdict.hits))
    paths = {hit.note.path for hit in staged.hits if site(hit) not in remaining} | {c.path for c in mended.changes}
    return (
        [f"the repairs in {counted(len(paths), 'file')} are not staged: review them, then `git add`"] if paths else []
    )


def _result(project: Project, request: Request, scope: Scope, verdict: Verdict, *remarks: str) -> Result:
    context = verdict.context
    if request.write_baseline:
        verdict = _accept(project, scope, verdict)
        remarks = (*remarks, f"wrote {counted(verdict.baselined, 'finding')} to {context.config.baseline}")
    failures = (Skipped("", "", plugin, reason) for plugin, reason in project.registry.failures)
    unchecked = _unchecked(project, context, scope)
    local = frozenset(note.path for note in verdict.notes if stays_local(note, context))
    skipped = [replace(skip, private=skip.private or skip.path in local) for skip in _skipped(verdict, scope)]
    return Result(
        findings=tuple(as_findings(with_only_possible_fixes(project, verdict), context)),
        fail_on=request.fail_on or context.config.fail_on,
        files=tuple(dict.fromkeys(note.path for note in verdict.notes)),
        personal_files=local,
        skipped=tuple(sorted({*(without_argument(skip, context) for skip in skipped), *failures})),
        baselined=verdict.baselined,
        only_new=bool(scope.bases),
        asked_for=frozenset(request.select or ()),
        remarks=tuple(dict.fromkeys((*unchecked, *context.history.remarks, *project.remarks, *remarks))),
        unchecked=unchecked,
        rules=tuple(RuleSummary(rule.name, rule.severity, rule.summary, rule.manual) for rule in scope.rules),
        bugs=tuple(dict.fromkeys(project.bugs)),
        prefix=project.prefix,
    )


def _skipped(verdict: Verdict, scope: Scope) -> Iterator[Skipped]:
    """No change can break a file that is never checked, so only a whole check lists those."""
    yield from verdict.skipped
    for path, reason in () if scope.bases else unchecked_files(verdict.notes).items():
        if not any_covers(verdict.context.config.exclude, path):
            yield Skipped(path, "dead-reference", path, reason)


def _unchecked(project: Project, context: Context, scope: Scope) -> tuple[str, ...]:
    if project.git is None:
        return (f"{project.why_no_git}, so nothing that needs history was checked",)
    # A change that asked nothing of history has missed nothing.
    shallow = [SHALLOW] if context.history.is_shallow and not scope.bases else []
    return tuple(dict.fromkeys((*shallow, *context.history.gaps)))


def _accept(project: Project, scope: Scope, verdict: Verdict) -> Verdict:
    """Write the baseline. It keeps the entries of rules that did not run, and names no note of this machine's."""
    context, ran = verdict.context, {rule.name for rule in scope.rules}
    untracked = (hit for hit in verdict.hits if not context.snapshot.is_tracked(hit.note.path))
    local = [hit for hit in untracked if stays_local(hit.note, context)]
    entries = [identify(hit) for hit in verdict.hits if hit not in local]
    kept = []
    # Writing it afresh is the way out of a damaged baseline, but only if every rule ran.
    with suppress(UsageError) if ran == project.registry.rules.keys() else nullcontext():
        kept = [entry for entry in read_baseline(context) if entry.rule not in ran]
    write_baseline(project, context, [*kept, *entries])
    return replace(verdict, hits=local, baselined=len(entries))
