"""The signs that a passage has fallen behind since it was last written or reviewed. Each is a fact that a row shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import fsum, log1p, log2

from msgspec import Struct

from haive_lint.model.note import Note, Passage
from haive_lint.model.patterns import last_name
from haive_lint.model.regexes import regex
from haive_lint.model.wording import counted, first_few
from haive_lint.ranking import weights
from haive_lint.ranking.changed_definitions import Changed, commits_behind
from haive_lint.ranking.passages import commits_after, is_nowhere, mentions_in, paths_named
from haive_lint.references.context import Context
from haive_lint.references.evidence.drift import changing_commit
from haive_lint.references.evidence.placing import Statement
from haive_lint.references.lookups import Lookups
from haive_lint.repo.commits import Commit
from haive_lint.symbols.roles import is_peripheral
from haive_lint.symbols.words import is_code

_MOST_NAMED = 3
_IS_TELLING = regex(r"[a-z][A-Z]|\w_\w|\w\.\w++$|/$")
"""An identifier, a file or a folder, and not a pair of words such as `and/or`."""


class Sign(Struct, frozen=True):
    weight: float
    reason: str
    commits: Sequence[Commit]
    """Those behind it, the most telling first."""


def signs_of(passage: Passage, note: Note, review: Commit, context: Context) -> list[Sign]:
    """History must be available."""
    paths = paths_named(passage, note, context)
    files = [path for path in paths if path in context.snapshot.files]
    found = (_members(paths, files, review, context), _edits(files, review, context), _unknown(passage, note, context))
    return [sign for sign in found if sign]


def sign_of_definitions(changed: Sequence[Changed], review: Commit, context: Context) -> Sign:
    first, more = changed[0], ", ".join(f"`{each.name}`" for each in changed[1:_MOST_NAMED])
    reason = f"`{first.name}` changed in `{first.path}`" + (more and f"; {more} changed too")
    return Sign(weights.CHANGED_DEFINITIONS * log2(1 + len(changed)), reason, commits_behind(first, review, context))


def sign_of_evidence(statement: Statement, message: str, context: Context) -> Sign:
    commits = (changing_commit(each, context) for each in statement.entry.evidence)
    return Sign(weights.CHANGED_EVIDENCE, message, [each for each in commits if each and each.id])


def urgency(note: Note, signs: Sequence[Sign], has_faults: bool) -> float:
    """Return how likely a passage of a note is to mislead. A fault seldom comes alone."""
    score = fsum(sign.weight for sign in signs) + weights.FAULT_IN_ITS_FILE * has_faults
    return score if note.always_loaded or note.kind == "instructions" else score * weights.READ_ON_DEMAND


def _members(paths: Sequence[str], files: Sequence[str], review: Commit, context: Context) -> Sign | None:
    """A passage that names a folder, or several of its files, often tells what the folder holds."""
    siblings = Counter(path.rpartition("/")[0] for path in paths)
    folders = (path for path in paths if path not in files)
    listed = dict.fromkeys((*folders, *(folder for folder, count in siblings.items() if folder and count > 1)))
    members_since = context.shared(_member_finder)
    changes = {folder: found for folder in listed if (found := members_since(folder, review.id))}
    if not changes:
        return None
    folder = max(changes, key=lambda folder: (siblings[folder], len(changes[folder])))
    members, exists = changes[folder], context.snapshot.exists
    gained, lost = ([last_name(each) for each in members if exists(each) == is_there] for is_there in (True, False))
    what = " and ".join(f"{verb} {_some(names)}" for verb, names in (("gained", gained), ("lost", lost)) if names)
    weight = weights.CHANGED_MEMBERS * log1p(sum(log1p(len(each)) for each in changes.values()))
    return Sign(weight, f"`{folder}/` {what}", list({each.id: each for each in members.values()}.values()))


def _member_finder(context: Context) -> Callable[[str, str], dict[str, Commit]]:
    return cache(partial(_members_since, context))


def _members_since(context: Context, folder: str, commit_id: str) -> dict[str, Commit]:
    """Return what a folder has gained or lost directly, each with the last commit that added or removed its file."""
    history, review = context.history, context.history.graph.by_id[commit_id]
    below = defaultdict(list)
    for path in history.ever_named(folder):
        below[f"{folder}/{path.removeprefix(f'{folder}/').partition('/')[0]}"].append(path)
    members = {}
    for member, paths in below.items():
        was_there = any(history.blob(review, path) for path in paths)
        if was_there != context.snapshot.exists(member) and not is_peripheral(last_name(member)):
            touching = history.graph.touching[paths[0]]
            members[member] = touching[0] if was_there else touching[-1]
    return members


def _edits(files: Sequence[str], review: Commit, context: Context) -> Sign | None:
    code = (path for path in files if is_code(path) and path not in context.store.documents)
    later = {path: found for path in code if (found := commits_after(review, path, context))}
    if not later:
        return None
    busiest = max(later, key=lambda path: len(later[path]))
    others = f", and so did {counted(len(later) - 1, 'other file')} that it names" if len(later) > 1 else ""
    reason = f"`{busiest}` changed in {counted(len(later[busiest]), 'commit')}{others}"
    return Sign(weights.CHANGED_FILES * log1p(sum(log1p(len(each)) for each in later.values())), reason, later[busiest])


def _unknown(passage: Passage, note: Note, context: Context) -> Sign | None:
    """A name that is not there may be an example or another project's, so only a reader can judge it."""
    mentions = (each for each in mentions_in(passage, note) if each.kind in ("path", "symbol"))
    lookups = context.shared(Lookups)
    claims = filter(None, (lookups.claim(each, note) for each in mentions if _IS_TELLING.search(each.value.text)))
    names = list(dict.fromkeys(claim.value.text for claim in claims if is_nowhere(claim, context)))
    reason = f"it names {_some(names)}, which the repository does not have"
    return Sign(weights.UNKNOWN_NAMES * log1p(len(names)), reason, ()) if names else None


def _some(names: Sequence[str]) -> str:
    return first_few([f"`{name}`" for name in names], _MOST_NAMED)
