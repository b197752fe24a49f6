"""What has changed in the repository beneath a passage since it was last written or reviewed."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from haive_lint.model.patterns import last_name
from haive_lint.model.regexes import regex
from haive_lint.model.wording import counted, first_few
from haive_lint.ranking.bearing import FORM_WEIGHTS
from haive_lint.ranking.passage_words import Described, Rarity, mentions_in
from haive_lint.references.context import Context
from haive_lint.references.lookups import Lookups
from haive_lint.repo.commits import Commit
from haive_lint.staleness.drift import commits_after, paths_named, places_in_history
from haive_lint.symbols.roles import is_peripheral
from haive_lint.symbols.words import is_code, names_in

_MEMBERS_WEIGHT, _EDITS_WEIGHT, _SUBJECTS_WEIGHT, _UNKNOWN_WEIGHT = 0.6, 0.6, 0.7, 2.0
_MOST_NAMED = 3
_IS_TELLING = regex(r"[a-z][A-Z]|\w_\w|\w\.\w++$|/$")
"""An identifier, a file or a folder, and not a pair of words such as `and/or`."""
_TELLING_SUBJECT, _NEGLIGIBLE = 0.4, 0.02
_MOST_SUBJECTS_COUNTED = 10
_MOST_COMMITS_READ = 3000


class Sign(Struct, frozen=True):
    """One reason to think that a passage has fallen behind."""

    weight: float
    reason: str
    commits: Sequence[Commit]
    """Those behind it, the most telling first."""


class Beneath:
    def __init__(self, passages: Sequence[Described], context: Context) -> None:
        """History must be available."""
        self._context = context
        self._history = context.history
        self._rarity = Rarity(passages)
        self._members_since = cache(self._find_members_since)
        self._commits_by_name: dict[str, list[Commit]] = defaultdict(list)
        for commit in self._history.commits[:_MOST_COMMITS_READ]:
            if len(commit.parents) == 1 and any(map(is_code, commit.changes)):
                for name in names_in(commit.subject):
                    self._commits_by_name[name].append(commit)

    def signs(self, passage: Described, review: Commit) -> list[Sign]:
        paths = paths_named(passage.passage, passage.note, self._context)
        files = [path for path in paths if path in self._context.snapshot.files]
        folders = [path for path in paths if path not in files]
        found = (
            self._members(folders, files, review),
            self._edits(files, review),
            self._subjects(passage, review),
            self._unknown(passage),
        )
        return [sign for sign in found if sign]

    def _members(self, folders: Sequence[str], files: Sequence[str], review: Commit) -> Sign | None:
        """A passage that names a folder, or several of its files, often tells what the folder holds."""
        siblings = Counter(path.rpartition("/")[0] for path in (*files, *folders))
        listed = dict.fromkeys((*folders, *(folder for folder, count in siblings.items() if folder and count > 1)))
        changes = {folder: found for folder in listed if (found := self._members_since(folder, review.id))}
        if not changes:
            return None
        folder = max(changes, key=lambda folder: (siblings[folder], len(changes[folder])))
        members, exists = changes[folder], self._context.snapshot.exists
        gained, lost = ([last_name(each) for each in members if exists(each) == is_there] for is_there in (True, False))
        what = " and ".join(f"{verb} {_some(names)}" for verb, names in (("gained", gained), ("lost", lost)) if names)
        weight = _MEMBERS_WEIGHT * math.log1p(sum(math.log1p(len(each)) for each in changes.values()))
        return Sign(weight, f"`{folder}/` {what}", list({each.id: each for each in members.values()}.values()))

    def _find_members_since(self, folder: str, commit_id: str) -> dict[str, Commit]:
        """What a folder has gained or lost directly, each with the last commit that added or removed a file of it."""
        history, review = self._history, self._history.graph.by_id[commit_id]
        below = defaultdict(list)
        for path in history.ever_named(folder):
            below[f"{folder}/{path.removeprefix(f'{folder}/').partition('/')[0]}"].append(path)
        members = {}
        for member, paths in below.items():
            was_there = any(history.blob(review, path) for path in paths)
            if was_there != self._context.snapshot.exists(member) and not is_peripheral(last_name(member)):
                touching = history.graph.touching[paths[0]]
                members[member] = touching[0] if was_there else touching[-1]
        return members

    def _edits(self, files: Sequence[str], review: Commit) -> Sign | None:
        code = (path for path in files if is_code(path) and path not in self._context.store.documents)
        later = {path: found for path in code if (found := commits_after(review, path, self._context))}
        if not later:
            return None
        busiest = max(later, key=lambda path: len(later[path]))
        others = f", and so did {counted(len(later) - 1, 'other file')} that it names" if len(later) > 1 else ""
        reason = f"`{busiest}` changed in {counted(len(later[busiest]), 'commit')}{others}"
        weight = _EDITS_WEIGHT * math.log1p(sum(math.log1p(len(each)) for each in later.values()))
        return Sign(weight, reason, later[busiest])

    def _unknown(self, passage: Described) -> Sign | None:
        """A name that is not there may be an example or another project's, so only a reader can judge it."""
        context, note = self._context, passage.note
        mentions = (each for each in mentions_in(passage.passage, note) if each.kind in ("path", "symbol"))
        telling = (each for each in mentions if _IS_TELLING.search(each.value.text))
        lookups = context.shared(Lookups)
        claims = filter(None, (lookups.claim(each, note) for each in telling))
        unknown = [claim.value.text for claim in claims if lookups.now(claim).is_false]
        if not (names := list(dict.fromkeys(unknown))):
            return None
        return Sign(
            _UNKNOWN_WEIGHT * math.log1p(len(names)), f"it names {_some(names)}, which the repository does not have", ()
        )

    def _subjects(self, passage: Described, review: Commit) -> Sign | None:
        """A change of behaviour leaves every name in place, but its commit's subject says what it is about."""
        shared: dict[str, dict[str, float]] = defaultdict(dict)
        for commit, written, weight in self._echoes(passage, review):
            shared[commit.id][written] = weight
        weights = {id: math.fsum(words.values()) for id, words in shared.items()}
        telling = sorted((id for id in weights if weights[id] >= _TELLING_SUBJECT), key=lambda id: (-weights[id], id))
        if not telling:
            return None
        words = sorted(shared[telling[0]], key=lambda word: (-shared[telling[0]][word], word))
        speak = counted(len(telling), "later commit speaks", "later commits speak")
        weight = _SUBJECTS_WEIGHT * math.log1p(math.fsum(weights[id] for id in telling[:_MOST_SUBJECTS_COUNTED]))
        commits = [self._history.graph.by_id[id] for id in telling]
        return Sign(weight, f"{speak} of the same things, such as `{words[0]}`", commits)

    def _echoes(self, passage: Described, review: Commit) -> Iterator[tuple[Commit, str, float]]:
        places, total = self._context.shared(places_in_history), min(len(self._history.commits), _MOST_COMMITS_READ)
        for name, (written, form) in passage.words.names.items():
            commits = self._commits_by_name.get(name, ())
            in_subjects = 1 - math.log(len(commits) or 1) / math.log(total + 1)
            weight = FORM_WEIGHTS[form] * self._rarity.of_name(name) * in_subjects
            for commit in commits if weight > _NEGLIGIBLE else ():
                if places[commit.id] >= places[review.id]:
                    break
                yield commit, written, weight


def _some(names: Sequence[str]) -> str:
    return first_few([f"`{name}`" for name in names], _MOST_NAMED)
