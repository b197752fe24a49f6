"""What a change is told: the findings, their fixes, and what to know about it."""

from collections.abc import Set

from msgspec import Struct

from haive_lint.briefing.note_names import name_of
from haive_lint.briefing.records import BriefedNote, Briefing
from haive_lint.github.api import ApiError
from haive_lint.github.job import Job
from haive_lint.github.offer import Offer, described
from haive_lint.github.posts import BODY_BYTES, Post, Posts
from haive_lint.github.suggestions import keep_suggestions
from haive_lint.model.finding import Result
from haive_lint.model.wording import counted
from haive_lint.output import markdown
from haive_lint.output.github import annotation
from haive_lint.output.markdown import brief_prose, bullets, file_link, gist

_HAD_FINDINGS = "<!-- had findings -->"
_HAS_SUGGESTIONS = "<!-- has suggestions -->"
_MOST_NOTES = 10
_BRIEFING_BYTES = 20_000
_LONGEST_EXCERPT = 240


class Overview(Struct, frozen=True):
    result: Result
    offer: Offer
    briefing: Briefing
    files_url: str

    def render(self, limit: int, all_fixed: bool = False, suggested: Set[str] = frozenset()) -> str:
        prefix = self.result.prefix
        title = "haive-lint" + (prefix and f" in {prefix.rstrip('/')}") + (": all fixed" if all_fixed else "")
        below = described(self.offer, limit // 2, suggested)
        below += _what_to_know(self.briefing, prefix, self.files_url) if self.briefing.notes else ""
        return markdown.render(self.result, limit - len(below.encode()), self.files_url, title) + below


def keep_comment(job: Job, number: int, overview: Overview, run: str, posts: Posts) -> None:
    """A pull request that breaks nothing, and that no note bears on, gets no comment."""
    comment, findings, offer = posts.comment(number), overview.result.findings, overview.offer
    # A notice of words that may claim nothing is not worth a comment of its own.
    if not (comment or overview.briefing.notes) and all(finding.is_doubted for finding in findings):
        return
    # Another use of the Action in this very run, as in a matrix, has found something.
    if not findings and comment and run and _found_in(run) in _marks_of(comment):
        return
    had_suggestions = bool(comment and _HAS_SUGGESTIONS in _marks_of(comment))
    has_suggestions, suggested = had_suggestions, frozenset[str]()
    if job.event.pull_request and (offer.suggestions or had_suggestions):
        try:
            suggested = keep_suggestions(number, offer.head, offer.suggestions, posts)
            has_suggestions = bool(suggested)
        except ApiError as error:
            job.log(annotation("notice", f"the suggestions were not written: {error}"))
    had_findings = bool(findings) or bool(comment and comment.ends_with(_HAD_FINDINGS))
    body = overview.render(BODY_BYTES, had_findings and not findings, suggested)
    marks = (
        _found_in(run) if findings and run else "",
        _HAS_SUGGESTIONS if has_suggestions else "",
        _HAD_FINDINGS if had_findings else "",
    )
    posts.write_comment(number, comment, f"{body}\n{job.footer}\n\n{''.join(marks)}")


def _marks_of(comment: Post) -> str:
    """They are its last line. Above that, a patch may quote anything."""
    return (comment.body or "").rstrip().rpartition("\n")[2]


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
