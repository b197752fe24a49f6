"""What never resolved. Most such words are no references, so it takes a near twin, or a change that adds them."""

import posixpath
from collections.abc import Iterator
from itertools import islice
from typing import Any

from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Note
from haive_lint.model.patterns import joined, last_name, respelt
from haive_lint.model.problem import Problem, Suggestion
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.wording import meant
from haive_lint.references.context import Context
from haive_lint.references.copies import is_repeated
from haive_lint.references.kind import Claim
from haive_lint.references.lookups import Lookups
from haive_lint.references.paths.places import places_of
from haive_lint.references.verdict.cues import is_an_example, is_negated, may_be_a_plan, tells_of_the_past
from haive_lint.references.verdict.doubts import doubts_from_text
from haive_lint.references.verdict.losses import dates_of_claim, false_claims, loss_of
from haive_lint.symbols.languages import ending_of
from haive_lint.symbols.manifests import UNREADABLE, is_runner_file, read_manifest, runner_of
from haive_lint.symbols.names import spellings_of, subwords
from haive_lint.syntax.sentences import words_before

_PLACEHOLDER = regex(
    r"(?i)[{}<>\[\]*$… ]|\.\.\."
    r"|(?<![a-z])(?:foo|bar|baz|my|your|some|example|name|path|file|new|xxx|yyyy|feature)(?![a-z])"
)
# As in Go's `internal/tax.Rate`.
_NAME_IN_A_PACKAGE = regex(r"\w\.[A-Z]\w++\Z")
_MOST_FILES_PARSED = 5
# TypeScript imports a `.ts` file by the ending that it is compiled to.
_COMPILED = (".js", ".mjs", ".cjs", ".jsx")


def unknown_in(note: Note, context: Context) -> Iterator[Problem]:
    for claim in false_claims(note, context, "dead-reference"):
        find = None if claim.reference.declared else _FINDERS.get(claim.reference.kind)
        problem = find(claim, context) if find and _is_a_claim(claim.reference, note, context) else None
        if problem and not any(doubts_from_text(claim.reference, context.prose(note))):
            loss = loss_of(claim.reference, note, context)
            yield from () if loss or is_repeated(claim.value, note, context) else (problem,)


def _is_a_claim(reference: Reference, note: Note, context: Context) -> bool:
    """History can't show that these words were meant, so any cue against that rules them out."""
    text, span = context.text(note.path), reference.value.span
    return not any(cue(text, span) for cue in (is_negated, tells_of_the_past, is_an_example, may_be_a_plan))


def _unknown_path(claim: Claim[Any], context: Context) -> Problem | None:
    reference, note = claim.reference, claim.note
    written, snapshot = reference.value.text, context.snapshot
    if (
        reference.form not in ("code", "word")
        or "/" not in written.strip("./")
        or written[0] in "/@"
        or _PLACEHOLDER.search(written)
        or _NAME_IN_A_PACKAGE.search(written)
    ):
        return None
    places = places_of(reference, note)
    if any(snapshot.kind(place.path) != "missing" for place in places):
        return None
    # It plainly means this repository only if it starts with one of its folders.
    top = written.removeprefix("./").partition("/")[0]
    place = next((each for each in places if snapshot.kind(joined(each.start, top)) == "folder"), None)
    if place is None or any(snapshot.is_ignored(each.path) for each in places):
        return None
    namesakes = [path for path in context.tree.ending_in(last_name(written)) if path in snapshot.files]
    twin, how = _twin_of(place.path, namesakes, context)
    if not (twin or context.bases) or any(path.endswith(f"/{written.removeprefix('./')}") for path in namesakes):
        return None
    if twin:
        new, passage = respelt(written, twin, place.start), note.passage_at(reference.value.span.start)
        is_told_apart = passage is not None and new in passage.span.of(context.text(note.path))
        is_safe = twin.lower() == place.path.lower() and not is_told_apart
        return _with_twin(reference, note, "does not exist", new, how, safe=is_safe)
    if ending_of(written) and _is_added(claim, context) and not _joins_older_unknowns(claim, place.path, context):
        return Problem(reference.value.span, written, f"`{written}` does not exist", "this change adds it to the note")
    return None


def _joins_older_unknowns(claim: Claim[Any], path: str, context: Context) -> bool:
    """A missing folder that the note has long spoken of is made by a build, or lies in another project."""
    folder = posixpath.dirname(claim.value.text)
    others = (each for each in context.shared(Lookups).claims(claim.note) if each.kind is claim.kind)
    beside = (each for each in others if not each.reference.declared and posixpath.dirname(each.value.text) == folder)
    return not context.snapshot.exists(posixpath.dirname(path)) and not all(_is_added(each, context) for each in beside)


def _twin_of(path: str, namesakes: list[str], context: Context) -> tuple[str, str]:
    folder, name = posixpath.split(path)
    entries = context.tree.entries(folder) if context.snapshot.exists(folder) else []
    for entry in entries:
        if entry.rstrip("/").lower() == name.lower():
            return joined(folder, entry), "it differs only in letter case"
    same_stem = [each for each in entries if posixpath.splitext(each.rstrip("/"))[0] == posixpath.splitext(name)[0]]
    # Without an ending, the words may name a module or a route and be right.
    if len(same_stem) == 1 and ending_of(name) and not name.endswith(_COMPILED):
        return joined(folder, same_stem[0]), "it differs only in its ending"
    if len(namesakes) == 1 and (_is_one_level_off(path, namesakes[0]) or _is_one_level_off(namesakes[0], path)):
        return namesakes[0], "it differs by one folder"
    return "", ""


def _is_one_level_off(shorter: str, longer: str) -> bool:
    parts = longer.split("/")
    return any("/".join(parts[:at] + parts[at + 1 :]) == shorter for at in range(1, len(parts) - 1))


def _unknown_command(claim: Claim[Any], context: Context) -> Problem | None:
    reference, note = claim.reference, claim.note
    name, tree = reference.value.text, context.tree
    paths = (path for path in tree.files_where(is_runner_file) if runner_of(path) == reference.kind)
    manifests = {path: tree.fact(read_manifest, path, reference.kind) or UNREADABLE for path in paths}
    before = words_before(context.text(note.path), reference.value.span).split()[-1:]
    is_plain_command = bool(before) and before[0].lstrip("`") in ("run", "make", "just", "task")
    if (
        not manifests
        or not is_plain_command
        or _PLACEHOLDER.search(name)
        or any(each.may_run(name) or name in each.binaries for each in manifests.values())
    ):
        return None
    complaint = "is in no manifest"
    twin, is_respelt = meant(
        name, sorted({each for manifest in manifests.values() for each in manifest.commands}), cutoff=1
    )
    if twin and is_respelt:
        return _with_twin(reference, note, complaint, twin, "it differs only in punctuation or letter case", safe=False)
    is_added = _is_added(claim, context)
    return (
        Problem(reference.value.span, name, f"`{name}` {complaint}", "this change adds it to the note")
        if is_added
        else None
    )


def _unknown_symbol(claim: Claim[Any], context: Context) -> Problem | None:
    reference, note = claim.reference, claim.note
    name, holders = reference.value.text, context.files.holders
    is_called = context.text(note.path).startswith("()`", reference.value.span.end)
    if not is_called or len(subwords(name)) < 2 or any(holders([name])):
        return None
    for twin in sorted(spellings_of(name)):
        if any(context.sources.defines(path, twin) for path in islice(holders([twin]), _MOST_FILES_PARSED)):
            return _with_twin(
                reference, note, "is in no code", twin, "it differs only in letter case and underscores", safe=False
            )
    return None


def _with_twin(reference: Reference, note: Note, complaint: str, twin: str, how: str, *, safe: bool) -> Problem:
    value, safe = reference.value, safe and note.instruction
    fix = Fix(
        f"write `{twin}`",
        (Edit(note.path, value.span, twin),),
        safe,
        doubt="" if safe else "it goes by the spelling alone",
    )
    return Problem(value.span, value.text, f"`{value.text}` {complaint}", fix=fix, suggestions=(Suggestion(twin, how),))


def _is_added(claim: Claim[Any], context: Context) -> bool:
    """Tell whether the change that is being checked wrote the words. Against no commit, every word would count."""
    if not (context.bases and all(base.commits for base in context.bases) and context.history.available):
        return False
    graph, written = context.history.graph, dates_of_claim(claim, context).first.commit
    bases = (graph.by_id.get(base.commits[0]) for base in context.bases)
    return not any(base is None or base is written or graph.merge_base(written, base) is written for base in bases)


_FINDERS = {
    "path": _unknown_path,
    "symbol": _unknown_symbol,
    **dict.fromkeys(("script", "make", "just", "task"), _unknown_command),
}
