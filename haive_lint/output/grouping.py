"""One item for each cause, with all its places. Nothing here is escaped yet."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from msgspec import Struct

from haive_lint.model.finding import Finding
from haive_lint.model.problem import SEVERITIES, Severity
from haive_lint.output.phrases import advice, fix_command, help_lines, suggested

_LONGEST_REPEATED = 80


class Place(Struct, frozen=True):
    finding: Finding
    details: tuple[str, ...] = ()
    """What holds for this place, and not for all of its item's."""


class Item(Struct, frozen=True):
    message: str
    advice: tuple[str, ...]
    """What holds for every place."""
    places: tuple[Place, ...]
    """The worst first."""

    @property
    def severity(self) -> Severity:
        return self.places[0].finding.severity

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(place.finding.rule for place in self.places))

    @property
    def label(self) -> str:
        return f"{self.severity}[{', '.join(self.rules)}]"


def by_cause(findings: Iterable[Finding], quote: str = "") -> list[Item]:
    """Return the items in the order of their first findings. `quote` goes around a command."""
    groups = defaultdict(list)
    for finding in findings:
        groups[cause_key(finding)].append(finding)
    return [_item(sorted(group, key=_rank), quote) for group in groups.values()]


def cause_key(finding: Finding) -> Hashable:
    """Return what findings share if one event broke them all, or if they are one and the same fault."""
    return finding.cause or (finding.rule, finding.severity, finding.message)


def _rank(finding: Finding) -> int:
    return SEVERITIES.index(finding.severity)


def _item(findings: Sequence[Finding], quote: str) -> Item:
    first, cause = findings[0], findings[0].cause
    if len(findings) == 1:
        return Item(first.message, tuple(advice(first, quote)), (Place(first),))
    evidence = _shared([[each.evidence for each in finding.suggestions] for finding in findings])
    details = [list(_details(finding, evidence, quote)) for finding in findings]
    shared = _shared(details)
    lines, message = [*evidence, *shared], first.message
    if cause and not any(cause.commit in line for line in lines):
        lines.insert(0, f"since {cause.commit}")
    is_wider = False
    if cause and cause.path and any(finding.message != message for finding in findings):
        is_wider, message = True, f"`{cause.path}` no longer exists"

    places, previous = [], None
    for finding, all_details in zip(findings, details, strict=True):
        own = [line for line in all_details if line not in shared]
        level = [finding.severity] if finding.severity != first.severity else []
        subject = [f"`{finding.subject}`"] if is_wider else []
        is_repeated = own == previous and sum(map(len, own)) > _LONGEST_REPEATED
        places.append(Place(finding, (*level, *subject, *(["as above"] if is_repeated else own))))
        previous = own
    return Item(message, (*lines, *_fixes(findings, quote)), tuple(places))


def _shared(lists: Sequence[Sequence[str]]) -> list[str]:
    return [line for line in dict.fromkeys(lists[0]) if all(line in other for other in lists)]


def _details(finding: Finding, shared_evidence: Sequence[str], quote: str) -> Iterator[str]:
    """Only a guess needs evidence of its own."""
    for suggestion in finding.suggestions:
        if suggestion.evidence not in shared_evidence:
            yield suggested(finding, suggestion, with_evidence=finding.fix_safety != "safe")
        elif suggestion.value not in suggestion.evidence:
            yield suggested(finding, suggestion, with_evidence=False)
    yield from help_lines(finding, quote)
    if finding.fix and not finding.suggestions:
        yield f"the fix is to {finding.fix.title}"
    if finding.fix and finding.fix.doubt:
        yield f"the fix is unsafe because {finding.fix.doubt}"


def _fixes(findings: Sequence[Finding], quote: str) -> Iterator[str]:
    for safety in ("safe", "unsafe"):
        if count := sum(finding.fix_safety == safety for finding in findings):
            share = f" ({count:,} of the {len(findings):,} places)" if count < len(findings) else ""
            yield fix_command(safety == "safe", quote) + share
