"""Every kind of mention behind one interface."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cache
from operator import attrgetter

from haive_lint.code.manifests import runner_of
from haive_lint.formats.decoding import decode
from haive_lint.model.mention import Mention
from haive_lint.model.note import Note
from haive_lint.rules.api import Change, Context
from haive_lint.rules.support.copies import copies_of
from haive_lint.rules.support.references.origins import origin_of
from haive_lint.rules.support.references.paths import LostPath, lost_path, names_any
from haive_lint.rules.support.references.runnables import LostRunnable, lost_runnable
from haive_lint.rules.support.references.sentences import is_an_example, is_called_code, is_ruled_out, tells_of_the_past
from haive_lint.rules.support.references.symbols import LostSymbol, lost_symbol, names_taken_out

Loss = LostPath | LostSymbol | LostRunnable

PATH_KINDS = ("path", "name", "entry", "import")


def loss_of(mention: Mention, note: Note, context: Context) -> Loss | None:
    """What a mention named when it was written, if it names nothing now. Any copy of the note may be the oldest."""
    find = lost_path if mention.kind in PATH_KINDS else lost_symbol if mention.kind == "symbol" else lost_runnable
    losses = (find(each, copy, context) for copy, each in in_every_copy(mention, note, context))
    return next(filter(None, losses), None)


def in_every_copy(mention: Mention, note: Note, context: Context) -> list[tuple[Note, Mention]]:
    copies = copies_of(note, context)
    if len(copies) == 1:
        return [(note, mention)]
    index = note.mentions.index(mention, bisect_left(note.mentions, mention.value.span, key=attrgetter("value.span")))
    return [
        (copy, copy.mentions[index])
        for copy in copies
        if index < len(copy.mentions) and copy.mentions[index].value.text == mention.value.text
    ]


def could_lose(note: Note, change: Change, context: Context) -> bool:
    """Whether a change takes away something that the note might name."""
    reach = context.shared(_Reach)
    return any(reach.takes(mention, change) for mention in note.mentions)


def could_lose_by_edit(note: Note, change: Change, context: Context) -> bool:
    """As `could_lose`, for a note that the change edits. What it claimed before is no more dead than it was."""
    from haive_lint.formats.instructions.reader import read_instructions

    if not note.instruction or note.path not in change.base.files or could_lose(note, change, context):
        return True
    try:
        old_text = decode(change.base.read(note.path)).text
    except OSError:
        return True
    old, text = read_instructions(note.path, old_text), context.text(note.path)
    if old.suppressions:
        return True
    claims = list(_claims(note.mentions, text))
    added = Counter(claims) - Counter(_claims(old.notes[0].mentions, old_text))
    new = (mention for mention, claim in zip(note.mentions, claims, strict=True) if claim in added)
    return any(origin_of(mention, note, context) and loss_of(mention, note, context) for mention in new)


def _claims(mentions: Iterable[Mention], text: str) -> Iterable[tuple[object, ...]]:
    """All that a verdict takes from the note."""
    for each in mentions:
        wording = (
            test(text, each.value.span) for test in (tells_of_the_past, is_ruled_out, is_an_example, is_called_code)
        )
        yield each.kind, each.value.text, each.folder, each.package, each.partial, *wording


class _Reach:
    def __init__(self, context: Context) -> None:
        self._symbols = cache(lambda change: names_taken_out(change.paths, change.base, context))
        self._names = cache(lambda change: frozenset(name for path in change.removed for name in path.split("/")))
        self._may_stop_ignoring = cache(
            lambda change: any(path.endswith(".gitignore") and path in change.base.files for path in change.paths)
        )
        self._runners = cache(lambda change: set(map(runner_of, change.paths)))

    def takes(self, mention: Mention, change: Change) -> bool:
        if mention.kind in PATH_KINDS:
            is_removed = bool(change.removed) and names_any(mention, change.removed, self._names(change))
            return is_removed or self._may_stop_ignoring(change)
        if mention.kind == "symbol":
            return mention.value.text in self._symbols(change)
        return mention.kind in self._runners(change)
