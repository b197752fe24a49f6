"""What a report says in place of a finding that must not leave the machine."""

import re

from haive_lint.model.finding import Finding

# Alone in a code span, the tag is only being talked about.
_OPENING_TAG = r"(?i)<private\s*+>(?!`)"
_WITHHELD_HELP = "it is withheld from reports; run `haive-lint check` on your own machine to see it"
_TRACKED_HELP = "run `haive-lint check --select personal-committed` to see which, and untrack it with `git rm --cached`"


def is_withheld(finding: Finding) -> bool:
    """A finding can also quote a private block that lies elsewhere, as a loop does with its members."""
    quoted = (word for each in finding.suggestions for word in (each.value, each.evidence))
    words = (finding.subject, finding.message, finding.help, finding.fix.title if finding.fix else "", *quoted)
    return finding.private or any(re.search(_OPENING_TAG, word) for word in words)


def stand_in(finding: Finding, number: int, personal: bool) -> Finding:
    """Says which rule failed. It is built afresh, so that no field can bring the note along."""
    top_folder, below, _ = finding.path.partition("/")
    line = 1 if personal else finding.line
    if finding.rule == "personal-committed":
        message, help = "git tracks a personal memory", _TRACKED_HELP
    else:
        message, help = f"a {'personal note' if personal else 'private block'} breaks this rule", _WITHHELD_HELP
    return Finding(
        rule=finding.rule,
        severity=finding.severity,
        path=(top_folder if below else ".") if personal else finding.path,
        line=line,
        column=1,
        end_line=line,
        end_column=1,
        subject="",
        message=message,
        help=help,
        fix=None,
        suggestions=(),
        fingerprint=f"{number:032x}",
        note_id="",
        note_key="",
        excerpt="",
        private=False,
    )
