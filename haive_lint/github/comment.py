"""What a change is told: the findings, then what to know about it."""

from haive_lint.briefing.note_names import name_of
from haive_lint.briefing.records import BriefedNote, Briefing
from haive_lint.github.posts import BODY_BYTES, Posts
from haive_lint.model.finding import Result
from haive_lint.model.wording import counted
from haive_lint.output import markdown
from haive_lint.output.markdown import brief_prose, bullets, file_link, gist

_HAD_FINDINGS = "<!-- had findings -->"
_MOST_NOTES = 10
_BRIEFING_BYTES = 20_000
_LONGEST_EXCERPT = 240


def keep_comment(
    number: int, result: Result, briefing: Briefing, files_url: str, footer: str, run: str, posts: Posts
) -> None:
    """A pull request that breaks nothing, and that no note bears on, gets no comment."""
    comment = posts.comment(number)
    # A notice of words that may claim nothing is not worth a comment of its own.
    if not (comment or briefing.notes) and all(finding.is_doubted for finding in result.findings):
        return
    # Another use of the Action in this very run, as in a matrix, has found something.
    if not result.findings and comment and run and _found_in(run) in (comment.body or ""):
        return
    had_findings = bool(result.findings) or bool(comment and comment.ends_with(_HAD_FINDINGS))
    body = overview(result, briefing, files_url, BODY_BYTES, all_fixed=had_findings and not result.findings)
    marks = (_found_in(run) if result.findings and run else "") + (_HAD_FINDINGS if had_findings else "")
    posts.write_comment(number, comment, f"{body}\n{footer}\n\n{marks}")


def overview(result: Result, briefing: Briefing, files_url: str, limit: int, all_fixed: bool = False) -> str:
    title = "haive-lint" + (result.prefix and f" in {result.prefix.rstrip('/')}") + (": all fixed" if all_fixed else "")
    folded = _what_to_know(briefing, result.prefix, files_url) if briefing.notes else ""
    return markdown.render(result, limit - len(folded.encode()), files_url, title) + folded


def _found_in(run: str) -> str:
    return f"<!-- found in {run} -->"


def _what_to_know(briefing: Briefing, prefix: str, files_url: str) -> str:
    notes = briefing.notes
    label = counted(len(notes), "note")
    if approvals := sum(note.requires_human_approval for note in notes):
        label += f", <b>{counted(approvals, 'needs', 'need')} a person's approval</b>"
    items = [_item(note, briefing.usual_labels, prefix, files_url) for note in notes]
    listed = bullets(items, _BRIEFING_BYTES, _MOST_NOTES)
    return f"\n<details>\n<summary>What to know about this change ({label})</summary>\n\n{listed}\n</details>\n"


def _item(note: BriefedNote, usual_labels: tuple[str, ...], prefix: str, files_url: str) -> str:
    doubts = note.warnings or ([] if note.trust in usual_labels else [note.trust])
    lines = (
        f"**{brief_prose(name_of(note))}** ({file_link(prefix + note.path, files_url, note.line, note.end_line)})",
        "**Needs a person's approval.**" if note.requires_human_approval else "",
        brief_prose(gist(note.text, _LONGEST_EXCERPT)),
        f"*Why:* {brief_prose(note.reason)}",
        f"*Trust:* {'; '.join(map(brief_prose, doubts))}" if doubts else "",
        f"*Expires when:* {brief_prose(note.expires_when)}" if note.expires_when else "",
    )
    return "<br>".join(filter(None, lines))
