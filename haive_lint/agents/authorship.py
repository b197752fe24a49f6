"""Which commits are the agent's own, in whichever worktree it made them."""

from msgspec.structs import replace

from haive_lint.agents.checkout import Checkout
from haive_lint.agents.conversation import Authorship, Conversation
from haive_lint.repo.reflog import built_on, local_branches, published_tips


def record_others_work(checkout: Checkout, conversation: Conversation, has_moved: bool) -> Authorship:
    """Call it before a turn. `has_moved` says that someone else has changed which commit is checked out."""
    commits, branches = checkout.snapshot.commits, local_branches(checkout.git)
    record = conversation.authorship() or Authorship(start=commits, old_tips=frozenset(published_tips(checkout.git)))
    start = commits if has_moved else record.start
    others = frozenset(branches.tips.keys() - record.own.keys())
    old_tips = record.old_tips.union(start, (tip for name, tip in branches.tips.items() if tip != record.own.get(name)))
    record = Authorship(start=start, old_tips=old_tips, own=record.own, others=others)
    conversation.save_authorship(record)
    return record


def record_own_branches(checkout: Checkout, conversation: Conversation) -> Authorship:
    """Call it during or after a turn. A branch is the agent's if it is checked out, or was made during a turn."""
    record = conversation.authorship() or record_others_work(checkout, conversation, has_moved=True)
    branches = local_branches(checkout.git)
    own = {
        name: tip
        for name, tip in branches.tips.items()
        if name in branches.current or name in record.own or name not in record.others
    }
    record = replace(record, own=own)
    conversation.save_authorship(record)
    return record


def bases_of_work(checkout: Checkout, record: Authorship) -> tuple[str, ...]:
    """Return the commits whose findings are not the agent's doing: where it began, and those that it built on."""
    commits = checkout.snapshot.commits
    if not commits or commits == record.start:
        return record.start
    bases = (
        base for each in commits for base in built_on(checkout.git, each, record.old_tips, record.own, record.others)
    )
    return tuple(dict.fromkeys((*bases, *record.start)))
