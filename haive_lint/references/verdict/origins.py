"""The commits at which a reference in prose may have been true."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from haive_lint.model.patterns import Pattern, last_name
from haive_lint.references.context import Context
from haive_lint.references.dating.timeline import Dates, occurrences
from haive_lint.references.dating.versions import Origin
from haive_lint.references.index import path_ending
from haive_lint.references.kind import Claim, proofs
from haive_lint.references.lookups import Lookups
from haive_lint.repo.commits import Commit
from haive_lint.syntax.sentences import sentence_around

_MOST_EARLIER_COMMITS = 10
_LONGEST_BRANCH_SECONDS = 183 * 24 * 60 * 60
"""No branch is taken to have been open for more than half a year."""


def likely_origins(claim: Claim[Any], dates: Dates, context: Context) -> Iterator[Origin]:
    """Yield the commits whose code the author saw, likeliest first."""
    history, note, first = context.history, claim.note, dates.first
    if first.commit.id:
        yield first
        # Instructions often come before the code.
        if note.instruction and dates.reworded.commit.id not in ("", first.commit.id):
            yield dates.reworded
        if base := _base_before_a_rebase(first.commit, context):
            yield Origin(base, first.path)
    elif not context.snapshot.is_tracked(note.path):
        # No commit dates a personal note, so it goes by the note's own date, or else by the last commit.
        commit = history.as_of(note.created) if note.created else history.graph.by_id[history.head.parents[0]]
        yield from [Origin(commit, first.path)] if commit else ()


def before_it_was_written(claim: Claim[Any], dates: Dates, context: Context) -> Iterator[Origin]:
    """Yield commits from before the words were written, at which the thing may still have been there.

    A squash puts words on top of changes that their author never saw, and keeps no trace of that.
    """
    reference, kind, first, graph = claim.reference, claim.kind, dates.first, context.history.graph
    # A file's bare name, written after such a file went, is mostly a kind of file that any project may have.
    is_bare_name = reference.form == "name" or (reference.kind == "path" and "/" not in claim.value.text.strip("./"))
    if reference.declared or is_bare_name or not kind.follow:
        return
    # Words that fit something else today were more likely written for that.
    if proofs(context.shared(Lookups).now(claim).matches):
        return
    if kind.is_renamed_with_files:
        commits = _changes_to_its_files(claim, first.commit, context)
    else:
        # No commit's list of files shows when a name went, and searching all old code would be slow.
        recent = islice(graph.first_parents(first.commit), _MOST_EARLIER_COMMITS)
        commits = [each for each in recent if each.parents][-1:]
    oldest = min(first.commit.time, context.history.commits[0].time) - _LONGEST_BRANCH_SECONDS
    for commit in commits:
        parent = graph.by_id[commit.parents[0]]
        if (said_it := _said_it_then(claim, parent, first.path, context)) or commit.time >= oldest:
            yield Origin(parent, first.path, is_earlier=not said_it)


def _changes_to_its_files(claim: Claim[Any], written: Commit, context: Context) -> list[Commit]:
    """Return the latest commits, up to `written`, that changed what a lookup reads."""
    history, graph = context.history, context.history.graph
    changes: dict[str, Commit] = {}
    for _, method, _, (subject, *_) in (each for each in context.shared(Lookups).now(claim).reads if each[3]):
        if method == "fact":
            changes |= {commit.id: commit for commit in graph.touching.get(subject, ())}
        elif method in ("kind", "named_like") and (method != "kind" or context.files.kind(subject) == "missing"):
            paths = [subject] if method == "kind" else history.paths.named_like(subject)
            files = (file for path in paths for file in history.ever_named(path))
            changes |= {each.id: each for file in files for each in graph.touching[file] if not each.changes[file][1]}
    earlier = (each for each in changes.values() if each.parents and graph.leads_to(each, written))
    return sorted(earlier, key=lambda each: graph.rank[each.id])[:_MOST_EARLIER_COMMITS]


def _base_before_a_rebase(commit: Commit, context: Context) -> Commit | None:
    """Return where the branch stood when a commit was first made, if others have been put below it since."""
    line = islice(context.history.graph.first_parents(commit), 1, None)
    base = next((each for each in line if each.time <= commit.authored), None)
    return base if base and base.id != commit.parents[0] else None


def _said_it_then(claim: Claim[Any], commit: Commit, path: str, context: Context) -> bool:
    """Tell whether the note had the very sentence at a commit, as it did if a revert has brought the sentence back."""
    text = context.sources.text(context.history.blob(commit, path)) or ""
    sentence = sentence_around(context.text(claim.note.path), claim.value.span)
    return any(sentence_around(text, span) == sentence for span in occurrences(claim.reference, claim.kind, text))


def may_have_been_true(claim: Claim[Any], context: Context) -> bool:
    """Tell whether a false claim is worth dating. Most words that look like a path name nothing that is gone."""
    reference, name = claim.reference, last_name(path_ending(claim.reference))
    # These may be false though their file is still there, since their note may have moved.
    is_from_its_note = reference.declared or reference.form == "import" or ".." in claim.value.text
    if reference.kind != "path" or is_from_its_note or not (name and name.isascii() and Pattern(name).is_literal):
        return True
    history, folders = context.history, path_ending(reference).split("/")[:-1]
    # Of the paths inside a submodule, history has only the submodule's own.
    holders = (path for folder in folders for path in history.paths.named(folder) if path in history.graph.touching)
    lost = context.shared(_lost_names)
    if name not in lost:
        lost[name] = any(not context.snapshot.exists(path) for path in history.paths.named(name))
    return lost[name] or any(not context.snapshot.exists(path) for path in holders)


def _lost_names(context: Context) -> dict[str, bool]:
    """By name, whether a path with that name is gone. Thousands of files may share one."""
    return {}
