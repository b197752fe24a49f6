"""What the repository holds today of the things that a passage names. They spare a reader its first look-ups."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from haive_lint.engine.evaluation import Hit
from haive_lint.engine.privacy import public_message
from haive_lint.model.patterns import is_glob, last_name
from haive_lint.model.wording import counted, first_few, shortened
from haive_lint.ranking.passages import is_nowhere
from haive_lint.references.context import Context
from haive_lint.references.evidence.placing import Statement
from haive_lint.references.evidence.results import is_note_in
from haive_lint.references.evidence.sections import Section
from haive_lint.references.evidence.standing import standing_of
from haive_lint.references.kind import Claim
from haive_lint.references.lookups import Lookups
from haive_lint.symbols.declarations import seems_to_declare
from haive_lint.symbols.names import has_word, subwords
from haive_lint.symbols.roles import is_source

_LONGEST_LINE = 120
_MOST_ENTRIES = 40
_MOST_LEFT_OUT = 0.6
"""A list that leaves out a larger share of a set is of something else."""
_ROOM_A_LINE, _LEAST_ROOM_A_LINE, _LEAST_ROOM = 135, 20, 200
"""Characters for a passage's text and its lookups together, and for the lookups at least. A long file stays cheap."""


def facts_about(section: Section, hits: Sequence[Hit], context: Context) -> list[str]:
    """Return our findings and the evidence so far, and then as many lookups as there is room for."""
    passage, standing = section.passage, standing_of(section, context)
    facts = [told for hit in hits if (told := _told(hit))]
    facts += (f'You must answer for "{each.entry.quote}". {_searches_of(each)}' for each in standing.changed)
    facts += (f'"{each.entry.quote}" is backed already, and needs no answer.' for each in standing.backed)
    lines = passage.end_line - passage.line + 1
    room = max(_ROOM_A_LINE * lines - len(section.text), _LEAST_ROOM_A_LINE * lines, _LEAST_ROOM)
    for fact in _lookups(section, {hit.problem.subject for hit in hits}, context):
        if len(fact) <= room:
            facts.append(fact)
            room -= len(fact)
    return list(dict.fromkeys(facts))


def _told(hit: Hit) -> str:
    problem = hit.problem
    doubt = problem.doubt and f"it may be meant so, as {problem.doubt}"
    parts = (
        problem.message,
        *(f"it may now be `{each.value}` ({each.evidence})" for each in problem.suggestions[:1]),
        doubt,
    )
    message = public_message(hit, "; ".join(filter(None, parts)))
    return message and f"haive-lint finds: {message}."


def _searches_of(statement: Statement) -> str:
    searches = (json.dumps({"paths": each.paths, "pattern": each.pattern}) for each in statement.entry.evidence)
    return f"Its evidence has changed, which was {', '.join(searches)}."


def _lookups(section: Section, found_at_fault: set[str], context: Context) -> Iterator[str]:
    """Yield what is missing first, then what folders and sets hold, then the lines that define things."""
    lookups, span = context.shared(Lookups), section.passage.span
    inside = (each for each in lookups.claims(section.note) if span.holds(each.value.span.start))
    claims = [each for each in inside if each.reference.form != "evidence" and each.value.text not in found_at_fault]
    found = {each.value.text for each in claims if any(match.path for match in lookups.now(each).matches)}
    if missing := [each for each in claims if each.value.text not in found and _is_missing(each, context)]:
        yield f"Not found: {', '.join(dict.fromkeys(_with_namesake(each, context) for each in missing))}."
    paths = {each.value.text: _path_of(each, context) for each in claims if each.reference.kind == "path"}
    yield from filter(None, (_left_out(each, context) for each in claims if each.reference.kind == "list"))
    yield from filter(None, (_contents(path, context) for path in dict.fromkeys(paths.values()) if path))
    if files := [path for written, path in paths.items() if path == written and path in context.snapshot.files]:
        yield f"These files exist: {', '.join(files)}."
    names = {each.value.text: each for each in claims if each.reference.kind not in ("path", "list", "heading", "line")}
    yield from filter(None, (_defining_line(each, context) for each in names.values()))


def _is_missing(claim: Claim[Any], context: Context) -> bool:
    """A plain word that no code has is seldom a claim."""
    kind = claim.reference.kind
    is_plain = kind in ("dependency", "list") or (kind in ("symbol", "path") and len(subwords(claim.value.text)) < 2)
    return not is_plain and is_nowhere(claim, context)


def _left_out(claim: Claim[Any], context: Context) -> str:
    for match in context.shared(Lookups).now(claim).matches:
        if match.value and 0 < len(match.value.unlisted) <= len(match.value.names) * _MOST_LEFT_OUT:
            others = first_few(match.value.unlisted, _MOST_ENTRIES)
            return f"If a list here is of {match.value.owner or match.path or 'the root'}, that also has: {others}."
    return ""


def _with_namesake(claim: Claim[Any], context: Context) -> str:
    text = claim.value.text
    namesakes = context.tree.ending_in(last_name(text)) if claim.reference.kind == "path" else ()
    others = list(islice(filter(lambda path: path not in context.snapshot.listing.untracked, namesakes), 3))
    return f"`{text}` (but {others[0]} is there)" if 0 < len(others) < 3 else f"`{text}`"


def _path_of(claim: Claim[Any], context: Context) -> str:
    return next((each.path for each in context.shared(Lookups).now(claim).matches if each.agrees), "")


def _contents(path: str, context: Context) -> str:
    if is_glob(path):
        names = context.tree.tracked(path)
    elif context.snapshot.kind(path) == "folder":
        below = (each.removeprefix(f"{path}/").partition("/") for each in context.tree.tracked(path))
        names = list(dict.fromkeys(name + slash for name, slash, _ in below))
    else:
        return ""
    return f"{path} has {counted(len(names), 'entry', 'entries')}: {first_few(names, _MOST_ENTRIES)}." if names else ""


def _defining_line(claim: Claim[Any], context: Context) -> str:
    """Return the line that defines a name, or else the first that has it in a file that bears it out."""
    word, matches = getattr(claim.query, "name", claim.value.text), context.shared(Lookups).now(claim).matches
    is_telling = len(subwords(word)) > 1
    may_be_defined = word.isidentifier() and (is_telling or not word.islower())
    definers = context.tree.search(is_source, seems_to_declare, (word,), word) if may_be_defined else ()
    holders = (each.path for each in matches if each.proves or (each.path and is_telling))
    for path in (*(path for path, _ in islice(definers, 1)), *holders):
        if context.files.is_tracked(path) and not (path in context.store.documents or is_note_in(context.store, path)):
            text = context.sources.text(context.history.current_blob(path)) or ""
            lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if has_word(line, word)]
            declaring = (each for each in lines if seems_to_declare(path, each[1].encode(), word))
            keys = (each for each in lines if each[1].lstrip(" \t\"'").startswith(word))
            if found := next(chain(declaring, keys, lines), None):
                return f"{path}:{found[0]}: {shortened(found[1].strip(), _LONGEST_LINE)}"
    return ""
