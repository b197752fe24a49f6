"""Turning a reader's correction into edits, and checking that they do no harm."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from haive_lint.engine.check import Request, choose_rules
from haive_lint.engine.privacy import public_message
from haive_lint.engine.verdict import Scope, judge
from haive_lint.model.fix import Edit, spliced
from haive_lint.model.note import Note
from haive_lint.model.regexes import regex
from haive_lint.model.text import LINE_END, Span
from haive_lint.references.context import Context
from haive_lint.references.copies import copies_of
from haive_lint.references.evidence.sections import Section
from haive_lint.references.verdict.generation import where_to_mend
from haive_lint.repo.writing import why_not_writable
from haive_lint.review.answers import Refused
from haive_lint.syntax.edits import line_end, line_start, newline_of
from haive_lint.syntax.statements import Words, plain
from haive_lint.workspace.project import Project

_LONGEST_REPLACEMENT = 4000
# A person who approves a correction would not see these.
_HIDDEN = regex(
    r"(?i)<!--|-->|</?private|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]"
)
_GAP = regex(r"\s++(?:>\s++)*+")


def edits_for(section: Section, span: Span, replacement: str, context: Context) -> list[Edit]:
    """Return the edit of the quoted words, and then the same in each copy of the file. Raises Refused."""
    note, text = section.note, context.text(section.note.path)
    old = span.of(text)
    if plain(replacement) == plain(old):
        raise Refused("its `replacement` is the same as the quote; change it, or answer `true`")
    if len(replacement) > _LONGEST_REPLACEMENT:
        raise Refused(f"its `replacement` is over {_LONGEST_REPLACEMENT:,} characters; give the smallest correction")
    if sorted(_HIDDEN.findall(replacement)) != sorted(_HIDDEN.findall(span.of(section.shown))):
        raise Refused("its `replacement` adds or removes a comment, a private block or an invisible character")
    if old != span.of(section.shown):
        raise Refused("the quote spans text that you were not shown; quote fewer words")
    if advice := where_to_mend(span, old, note, context):
        raise Refused(f"{advice}; answer `unknown` here")
    edits = []
    for copy in copies_of(note, context):
        if why := why_not_writable(context.snapshot.root, copy.path):
            raise Refused(f"{copy.path} can't be written, as {why}")
        place = span if copy.path == note.path else _same_words(span, section, copy, context)
        if place and not where_to_mend(place, old, copy, context):
            edits.append(_edit(copy.path, place, replacement, context.text(copy.path)))
    return edits


def corrected(edits: Iterable[Edit], project: Project, context: Context) -> Context:
    """Return the context that some edits would give. Nothing is written."""
    by_path = defaultdict(list)
    for edit in edits:
        by_path[edit.path].append(edit)
    contents = {path: spliced(context.text(path), its_edits).encode() for path, its_edits in by_path.items()}
    return project.context_like(context, context.snapshot.with_changes(contents)) if contents else context


def harm_of(edits: Sequence[Edit], project: Project, context: Context) -> str:
    """Return what some edits would newly break, or the empty string."""
    after, paths = corrected(edits, project, context), {edit.path for edit in edits}
    for path in paths:
        old, new = (each.store.documents.get(path) for each in (context, after))
        if not (old and new and new.notes[0].readable) or len(new.notes) != len(old.notes):
            return f"the correction would leave {path} unreadable"
        if len(new.private) != len(old.private):
            return "the correction changes what is private"
        for name in {each.text for each in new.notes[0].imports} - {each.text for each in old.notes[0].imports}:
            if name.startswith(("~", "/", "..")) or (context.snapshot.root / path).parent.joinpath(name).exists():
                return f"`@{name}` would import a file into every prompt; put it in backticks"
    rules = [rule for rule in choose_rules(project, context.config, Request()) if not rule.calendar]
    notes = [note for note in after.store.notes if note.path in paths]
    after.bases = [context.snapshot]
    for hit in judge(
        project, after, Scope(rules=rules, bases=after.bases, use_baseline=False, advise=False), notes
    ).hits:
        # The old evidence of a corrected statement is about to be replaced.
        is_minor = hit.rule.name == "passage-drift" or (
            hit.problem.doubt and hit.problem.subject in context.text(hit.note.path)
        )
        if not is_minor:
            return f"the correction brings a new finding: {public_message(hit, hit.problem.message)}"
    return ""


def shifted(span: Span, edits: Sequence[Edit]) -> Span:
    """Return where a part of a file is after some edits, each of which lies inside it or outside it."""
    before = sum(_growth(each) for each in edits if each.span.end <= span.start and each.span.start < span.start)
    up_to_end = sum(_growth(each) for each in edits if each.span.start <= span.end and each.span.end <= span.end)
    return Span(span.start + before, max(span.end + up_to_end, span.start + before))


def _growth(edit: Edit) -> int:
    return len(edit.text) - (edit.span.end - edit.span.start)


def _same_words(span: Span, section: Section, copy: Note, context: Context) -> Span | None:
    """A copy may have another header, and may be wrapped in another way."""
    quote, source, text = plain(span.of(section.shown)), context.text(section.note.path), context.text(copy.path)
    own = list(Words(source, Span(section.note.body_start, len(source))).find(quote))
    theirs = list(Words(text, Span(copy.body_start, len(text))).find(quote))
    return theirs[own.index(span)] if span in own and len(own) == len(theirs) else None


def _edit(path: str, span: Span, replacement: str, text: str) -> Edit:
    """The words that stay keep their wrapping, and a line that is left empty goes."""
    old, new = span.of(text), LINE_END.sub(newline_of(text), replacement.strip())
    if not new:
        start, end = line_start(text, span.start), line_end(text, span.end)
        if not (text[start : span.start] + text[span.end : end]).strip(" \t\r\n-*+"):
            ending = LINE_END.search(text, span.end)
            return Edit(path, Span(start, ending.end() if ending else end), "")
        return Edit(path, Span(span.start - (text[span.start - 1 : span.start] == " "), span.end), "")
    return Edit(path, span, new if LINE_END.search(new) or not LINE_END.search(old) else _wrapped_like(old, new))


def _wrapped_like(old: str, new: str) -> str:
    """Return some words with the line breaks that followed the same words, or their predecessors, in an older text."""
    ours, gaps, theirs = _GAP.split(old), [*_GAP.findall(old), ""], _GAP.split(new)
    after: dict[int, str] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        after |= dict(zip(range(new_start, new_end), gaps[start:end], strict=False))
    return "".join(word + (after.get(at) or " ") for at, word in enumerate(theirs[:-1])) + theirs[-1]
