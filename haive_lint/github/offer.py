"""The fixes that a change is offered: a pushed commit, suggestions, and patches for the rest."""

from collections.abc import Iterable, Iterator, Set

from msgspec import Struct
from msgspec.structs import replace

from haive_lint.engine.diffs import unified_diff
from haive_lint.engine.fixing import Repair, site
from haive_lint.engine.privacy import may_be_shown
from haive_lint.engine.targets import Commits
from haive_lint.engine.verdict import Verdict
from haive_lint.github.job import Job
from haive_lint.github.pushing import push_fixes
from haive_lint.github.ranges import own_commits
from haive_lint.github.repairs import Mender
from haive_lint.github.suggestions import Suggested, suggestions_for
from haive_lint.model.finding import Result
from haive_lint.model.wording import counted, first_few
from haive_lint.output.escaping import is_verbatim, markdown_block, markdown_code
from haive_lint.references.context import Context
from haive_lint.repo.git import Git
from haive_lint.workspace.project import Project

_MOST_FILES_NAMED = 5


class Patch(Struct, frozen=True):
    is_safe: bool
    fingerprints: frozenset[str]
    """Those of the findings that it mends."""
    diffs: dict[str, str]
    """By path."""
    left_out: dict[str, str]
    """Why a comment can't show the diff of each other file."""


class Offer(Struct, frozen=True):
    head: str = ""
    """The commit that the fixes were worked out on."""
    pushed: str | None = None
    suggestions: list[Suggested] = []
    patches: list[Patch] = []
    """Each applies after the one before it."""
    needs_base: bool = False
    """Some findings arise only in the merge with the base, so no fix to the branch mends them."""


def offer_fixes(project: Project, job: Job, git: Git, change: Commits, result: Result) -> Offer:
    """With `commit-fixes`, this pushes the safe ones."""
    pull, fixable = job.event.pull_request, {(f.path, f.rule, f.subject) for f in result.findings if f.fix}
    # Nobody can commit to a merge queue's branch.
    if not fixable or job.event.merge_group:
        return Offer()
    branch = own_commits(git, pull, change) if pull else change
    mender = Mender(project, branch, only=fixable)
    safe = mender.safe_fixes()
    unsafe = mender.unsafe_fixes(after=safe)
    pushed = push_fixes(job, git, pull, branch, safe) if pull and job.inputs.commit_fixes and safe.changes else None
    patches = [
        *([] if pushed else [_patch(safe, mender.verdict, mender.verdict.context, git.prefix, is_safe=True)]),
        _patch(unsafe, mender.verdict, safe.verdict.context, git.prefix, is_safe=False),
    ]
    return Offer(
        head=branch.head,
        pushed=pushed,
        # After a push, the diff that they were made for is no longer the pull request's.
        suggestions=suggestions_for(project, mender.verdict) if pull and not pushed else [],
        patches=[patch for patch in patches if patch.diffs or patch.left_out],
        needs_base=branch.head != change.head and len({site(hit) for hit in mender.verdict.hits}) < len(fixable),
    )


def described(offer: Offer, limit: int, suggested: Set[str] = frozenset()) -> str:
    """Return Markdown whose diffs take at most `limit` bytes. `suggested` are the findings with a suggestion."""
    parts = []
    if offer.pushed:
        parts.append(f"**The safe fixes were pushed to this branch** as {offer.pushed}. Pull before you push again.")
    if suggested:
        count = counted(len(suggested), "fix is a suggestion", "fixes are suggestions")
        parts.append(f"{count} that you can commit, under *Files changed*.")
    patches = list(offer.patches)
    # A patch is still needed if a later one builds on it.
    while patches and patches[-1].fingerprints <= suggested:
        patches.pop()
    for number, patch in enumerate(_fitted(patches, limit)):
        parts += _patch_parts(patch, is_second=number > 0)
    if offer.needs_base:
        parts.append("Some of these arise only with what the base branch has gained. Merge it in to get their fixes.")
    return "".join(f"\n{part}\n" for part in ("### Fixes", *parts)) if parts else ""


def _patch(mended: Repair, first: Verdict, before: Context, prefix: str, is_safe: bool) -> Patch:
    """`first` is the verdict on the commit, and `before` the state that the patch applies to."""
    notes = {first.context.snapshot.resolve(path): path for path in first.context.store.documents}
    diffs, left_out = {}, {}
    for change in mended.changes:
        # A note's line is often a whole paragraph, and a comment has little room.
        diff = unified_diff([change], prefix, context=1)
        if not may_be_shown(replace(change, path=notes.get(change.path, change.path)), before):
            left_out[prefix + change.path] = "it would hold private text or a config's lines"
        elif not (is_verbatim(diff) and (change.path + (change.moved_to or "")).isprintable()):
            left_out[prefix + change.path] = "a comment would lose its CRLF line ends or its control characters"
        else:
            diffs[prefix + change.path] = diff
    hits = (hit for hit in first.hits if hit.problem.fix and hit.problem.fix.safe == is_safe)
    return Patch(is_safe, frozenset(hit.fingerprint for hit in hits), diffs, left_out)


def _fitted(patches: Iterable[Patch], room: int) -> Iterator[Patch]:
    """A file that one patch leaves out is left out of the later ones too, which would not apply without it."""
    lacking: dict[str, str] = {}
    for patch in patches:
        diffs, left_out = {}, dict(patch.left_out)
        for path, diff in sorted(patch.diffs.items()):
            size = len(markdown_block(diff, "diff").encode())
            if path in lacking or size > room:
                left_out[path] = lacking.get(path, "it is too long")
            else:
                diffs[path], room = diff, room - size
        lacking |= left_out
        yield replace(patch, diffs=diffs, left_out=left_out)


def _patch_parts(patch: Patch, is_second: bool) -> Iterator[str]:
    shown, left_out = patch.diffs.values(), patch.left_out
    if shown:
        label = "A patch with the safe fixes" if patch.is_safe else "A patch with guesses, to read before you apply it"
        how = f"Give it to `git apply` at the top of the repository{', after the one above' if is_second else ''}."
        # GitHub's copy button drops a block's last line end, and git refuses a patch without one.
        block = markdown_block("".join(shown) + "\n", "diff")
        yield f"<details>\n<summary>{label} ({counted(len(shown), 'file')})</summary>\n\n{how}\n\n{block}\n\n</details>"
    command = "haive-lint check --fix" + ("" if patch.is_safe else " --interactive")
    for reason in dict.fromkeys(left_out.values()):
        paths = first_few([markdown_code(path) for path, why in left_out.items() if why == reason], _MOST_FILES_NAMED)
        yield f"The patch for {paths} can't be shown here, as {reason}. Run `{command}`."
