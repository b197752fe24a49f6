"""From a check's findings and the history to the report."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from haive_lint.engine.check import Request, run_check
from haive_lint.engine.findings import as_findings
from haive_lint.engine.privacy import public_store, stays_local
from haive_lint.engine.verdict import Scope, judge
from haive_lint.model.finding import Finding, Result
from haive_lint.model.note import LINKED, is_current
from haive_lint.references.context import Context
from haive_lint.repo.address import web_address
from haive_lint.staleness.codeowners import CodeOwners
from haive_lint.staleness.coverage import coverage_of
from haive_lint.staleness.entries import Assessor
from haive_lint.staleness.gaps import find_gaps
from haive_lint.staleness.model import Entry, Report, Tally
from haive_lint.staleness.passages import PASSAGE_DRIFT, drift_problems
from haive_lint.workspace.project import Project

_AGE_LIMITS = (30, 60, 90, 180, 365)
_AGE_LABELS = ("0–30", "31–60", "61–90", "91–180", "181–365", "over 365")


def build_report(project: Project, result: Result | None = None, address: str = "") -> Report:
    """`result` is a check of the whole working tree, and `address` the repository's, if the caller has them."""
    result = result or run_check(project, Request())
    context, git = project.context(), project.git
    owners = CodeOwners(git.top, git.prefix) if git else CodeOwners(project.root, "")
    notes = [note for note in public_store(context.store).notes if not stays_local(note, context)]
    accepted = _baselined(project, context, result)
    with_drift = replace(result, findings=(*result.findings, *_drift(project, context, result)))
    # No tool loads a linked page, so it would only crowd the queue.
    with_findings = {finding.path for finding in (*result.findings, *accepted) if finding.severity != "notice"}
    assessed = [note for note in notes if note.kind != LINKED or note.path in with_findings]
    judged = list(Assessor(assessed, with_drift, accepted, context, owners).entries())
    entries = tuple(entry for entry, _ in judged)
    gaps = find_gaps(context, notes, owners)
    always_loaded, passages = coverage_of((*result.findings, *accepted), context)
    return Report(
        project=project.root.name,
        now=project.now,
        commit=next(iter(context.snapshot.commits), ""),
        decay_days=context.config.decay_days,
        notes=entries,
        broken=tuple(sorted((entry for entry in entries if entry.findings), key=_mildness)),
        due=tuple(sorted((row for _, rows in judged for row in rows), key=_patience)),
        always_loaded=always_loaded,
        passages=passages,
        address=address or (web_address(git) if git else ""),
        ages=_ages(entries),
        statuses=_statuses(entries),
        gaps=gaps,
        remarks=tuple(dict.fromkeys((*result.remarks, *context.history.remarks, *project.remarks))),
        result=result,
    )


def _baselined(project: Project, context: Context, result: Result) -> list[Finding]:
    """A fault that the team has put off still misleads an agent."""
    if not result.baselined:
        return []
    rules = [project.registry.rule(each.name) for each in result.rules]
    shown = {finding.fingerprint for finding in result.findings}
    hits = judge(project, context, Scope(rules=rules, use_baseline=False)).hits
    return as_findings((hit for hit in hits if hit.fingerprint not in shown), context)


def _drift(project: Project, context: Context, result: Result) -> list[Finding]:
    """The passages whose code has changed. They pass through the engine, so the config and ignore comments apply."""
    chosen = [project.registry.rule(each.name) for each in result.rules if each.name == PASSAGE_DRIFT]
    rules = [
        replace(rule, check=drift_problems, applies=lambda note: is_current(note) and note.kind != LINKED)
        for rule in chosen
    ]
    return as_findings(judge(project, context, Scope(rules=rules, use_baseline=False)).hits, context)


def _mildness(entry: Entry) -> tuple[bool, str]:
    return all(finding.severity != "error" for finding in entry.findings), entry.path


def _patience(entry: Entry) -> tuple[float, int, str]:
    return -(entry.review.score if entry.review else 0), -(entry.age_days or 0), entry.path


def _ages(entries: Sequence[Entry]) -> tuple[Tally, ...]:
    ages = [entry.age_days for entry in entries if entry.age_days is not None and entry.state != "retired"]
    counts = Counter(bisect_left(_AGE_LIMITS, age) for age in ages)
    return tuple(Tally(label, counts[number]) for number, label in enumerate(_AGE_LABELS)) if ages else ()


def _statuses(entries: Sequence[Entry]) -> tuple[Tally, ...]:
    counts = Counter(entry.status for entry in entries if entry.status)
    return tuple(Tally(*each) for each in sorted(counts.items(), key=lambda each: (-each[1], each[0])))
