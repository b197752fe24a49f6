"""At stop: what the agent's own work broke."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from haive_lint.agents.authorship import bases_of_work, record_others_work, record_own_branches
from haive_lint.agents.checkout import Checkout
from haive_lint.agents.conversation import Conversation, Progress, digest
from haive_lint.agents.events import Event
from haive_lint.model.wording import counted
from haive_lint.repo.listing import commit_snapshot
from haive_lint.repo.stamps import stamp_of

if TYPE_CHECKING:
    from haive_lint.model.finding import Finding

_CLOSING = "Other agents will act on these notes. Mend the notes, or the code if the change was a mistake."


def begin_work(checkout: Checkout, conversation: Conversation) -> None:
    """Before a turn. What is broken already is not the agent's doing, nor is what changed since it last stopped."""
    progress, snapshot = conversation.progress(), checkout.snapshot
    if progress and not progress.left:
        return
    has_moved = progress is not None and progress.left_at != snapshot.commits
    authorship, stamp = record_others_work(checkout, conversation, has_moved), stamp_of(snapshot)
    record_own_branches(checkout, conversation)
    if progress and progress.left == stamp:
        conversation.save_progress(replace(progress, left=""))
        return
    bases = bases_of_work(checkout, authorship)
    is_unchanged = bases and not snapshot.changed_from(commit_snapshot(checkout.git, bases[0]))
    known = frozenset(() if is_unchanged else map(_key, _findings(checkout, bases)))
    conversation.save_progress(Progress(known=known, checked=stamp, loop_count=progress.loop_count if progress else 0))


def join_work(checkout: Checkout, conversation: Conversation) -> None:
    """In the middle of a turn. No start was seen in a new worktree, or if the hooks have only just been added."""
    if conversation.progress() is None:
        record_own_branches(checkout, conversation)
        conversation.save_progress(Progress())


def broken_by_work(checkout: Checkout, conversation: Conversation, event: Event) -> str:
    """Each finding is told once, and again only if it comes back after it was mended."""
    stamp, authorship = stamp_of(checkout.snapshot), record_own_branches(checkout, conversation)
    last = conversation.progress() or Progress()
    may_go_on = event.may_go_on(last.loop_count)
    progress = replace(last, left=stamp, left_at=checkout.snapshot.commits, loop_count=event.loop_count or 0)
    if stamp == progress.checked or not (may_go_on or progress.known):
        conversation.save_progress(progress)
        return ""
    findings = _findings(checkout, bases_of_work(checkout, authorship))
    present = frozenset(map(_key, findings))
    if not may_go_on:
        # Anything new is left for the next stop, but this is where a mend shows.
        checked = stamp if present <= progress.known else ""
        conversation.save_progress(replace(progress, known=progress.known & present, checked=checked))
        return ""
    conversation.save_progress(replace(progress, known=present, checked=stamp))
    new = [each for each in findings if _key(each) not in progress.known]
    if not new:
        return ""
    from haive_lint.agents.telling import told

    return told(
        f"the changes made in this conversation leave {counted(len(new), 'problem')} in the notes.", new, _CLOSING
    )


def _findings(checkout: Checkout, bases: tuple[str, ...]) -> "list[Finding]":
    # A turn that changed nothing need not import the engine.
    from haive_lint.agents.telling import worth_telling
    from haive_lint.engine.check import Request, run_check
    from haive_lint.engine.targets import Work

    return worth_telling(run_check(checkout.project, Request(target=Work(bases))))


def _key(finding: "Finding") -> str:
    """The same when the note moves or its lines shift, and for every place where it repeats one mistake."""
    return digest(finding.rule, finding.note_key or finding.note_id, finding.subject)
