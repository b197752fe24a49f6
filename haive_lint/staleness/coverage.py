"""How much of the notes is known to be wrong, backed by evidence, or never reviewed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from haive_lint.model.finding import Finding
from haive_lint.references.context import Context
from haive_lint.references.evidence.sections import Section, all_sections
from haive_lint.references.evidence.standing import standing_of
from haive_lint.references.paths.places import is_template
from haive_lint.rules import PROVE_A_STATEMENT_WRONG
from haive_lint.staleness.model import Coverage


def coverage_of(findings: Iterable[Finding], context: Context) -> tuple[Coverage, Coverage]:
    """Return the counts of the passages that every prompt holds, and those of all passages."""
    wrong = defaultdict(list)
    for finding in findings:
        if finding.rule in PROVE_A_STATEMENT_WRONG and finding.severity != "notice":
            wrong[finding.path].append(finding.line)

    def count(sections: Sequence[Section]) -> Coverage:
        return Coverage(**Counter(states[each] for each in sections))

    def state_of(section: Section) -> str:
        lines = range(section.passage.line, section.passage.end_line + 1)
        return (
            "wrong" if any(line in lines for line in wrong[section.note.path]) else standing_of(section, context).state
        )

    states = {each: state_of(each) for each in all_sections(context) if not is_template(each.note)}
    return count([each for each in states if each.note.always_loaded]), count(list(states))
