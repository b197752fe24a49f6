"""From a place in code to the passages about it."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from haive_lint.briefing.corpus import passages_of, shown_notes
from haive_lint.briefing.gathering import as_briefed
from haive_lint.briefing.records import BriefedNote, Briefing, BriefRequest
from haive_lint.briefing.rendering import rendered
from haive_lint.briefing.trust import trust_in, usual_labels
from haive_lint.formats.api import Pick
from haive_lint.lsp.definitions import NAMES_IN_CODE
from haive_lint.lsp.folder import Folder
from haive_lint.model.note import is_current
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value, matched
from haive_lint.references.context import Context
from haive_lint.references.index import Citation
from haive_lint.references.paths.places import places_of
from haive_lint.symbols.names import read_symbol
from haive_lint.workspace.project import Project

_WORD = regex(r"[\w$]++")
_BUDGET = 800
_MOST_PASSAGES = 10


def hover_at(path: str, position: types.Position, folder: Folder, project: Project) -> types.Hover | None:
    context = project.context()
    if path in context.store.documents or path not in context.snapshot.files:
        return None
    text = context.text(path)
    positions = folder.positions_in(text)
    word = _word_at(text, positions.offset(position))
    citations = list(_naming_word(word.text, path, context)) if word else []
    if position.line == 0 or (word and context.sources.defines(path, word.text)):
        citations += _naming_file(path, context)
    if not (passages := _passages(citations, project, context)):
        return None
    briefing = rendered(Briefing(notes=passages, usual_labels=usual_labels(context)), _BUDGET)
    return types.Hover(
        types.MarkupContent(types.MarkupKind.Markdown, briefing.text), positions.range(word.span) if word else None
    )


def _word_at(text: str, offset: int) -> Value | None:
    words = _WORD.finditer(text, text.rfind("\n", 0, offset) + 1)
    word = next((each for each in words if each.end() >= offset), None)
    return matched(word) if word and word.start() <= offset else None


def _naming_word(word: str, path: str, context: Context) -> Iterator[Citation]:
    """A plain word such as `run` may be anyone's, so it counts only in a note that names this file too."""
    on_this_file = {id(each.note) for each in context.index.naming_path(path)}
    is_plain = word.isalpha() and word.islower()
    spellings = {
        each.reference.value.text for each in context.index.of_kind("symbol") if word in each.reference.value.text
    }
    named = context.index.naming_words(sorted({word, *(each for each in spellings if read_symbol(each).name == word)}))
    for citation in sorted(named, key=lambda each: id(each.note) not in on_this_file):
        if citation.reference.kind in NAMES_IN_CODE and (id(citation.note) in on_this_file or not is_plain):
            yield citation


def _naming_file(path: str, context: Context) -> Iterator[Citation]:
    """Anchors come first. Prose that names a folder above the file says too little about it."""
    for each in sorted(context.index.naming_path(path), key=lambda each: not each.reference.declared):
        if each.reference.form == "anchor" or any(place.path == path for place in places_of(each.reference, each.note)):
            yield each


def _passages(citations: Sequence[Citation], project: Project, context: Context) -> tuple[BriefedNote, ...]:
    """The editor is its user's own, so their personal notes count."""
    citations = [
        each
        for each in citations
        if is_current(each.note) and not context.store.documents[each.note.path].is_private(each.reference.value.span)
    ]
    shown = {(note.path, note.span): note for note in shown_notes(context, personal=True)} if citations else {}
    picks: dict[tuple[str, Span], Pick] = {}
    for citation in citations:
        if len(picks) < _MOST_PASSAGES and (note := shown.get((citation.note.path, citation.note.span))):
            parts = passages_of(note, context)
            part = next(
                (each for each in parts if each.passages[0].span.holds(citation.reference.value.span.start)), parts[0]
            )
            picks.setdefault((part.path, part.passages[0].span), Pick(part, f"names `{citation.reference.value.text}`"))
    trusts = trust_in(project, context, [pick.note for pick in picks.values()], advise=False)
    return tuple(as_briefed(pick, trust, BriefRequest()) for pick, trust in zip(picks.values(), trusts, strict=True))
