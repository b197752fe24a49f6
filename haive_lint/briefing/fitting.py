"""Making a briefing fit its budget, as measured on the very text that is printed. A few whole beat many cut."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec.structs import replace

from haive_lint.briefing.budget import MARKER, truncate_to_tokens
from haive_lint.briefing.records import BriefedNote, Briefing
from haive_lint.formats.api import CONSTITUTION, REQUEST, SUGGESTIONS
from haive_lint.model.tokens import estimate_tokens

Render = Callable[[Briefing, int], str]
"""From a briefing and how many of the left-out ids to name."""

_WORTH_SHOWING = 12
"""Tokens of its text that a passage must get, or else make way."""
_POINTED_TO, _ROOM_TO_POINT = 3, 1000
"""With a budget of this size, so many of the best passages are at least pointed to, if they are too long to quote."""
_LONGEST_WORD = 80
_MOST_TOKENS_OF_NAMES = 110
_BLOCKS = (CONSTITUTION, REQUEST, SUGGESTIONS)
"""What a format puts around every briefing."""


def fitted(whole: Briefing, budget: int, render: Render) -> Briefing:
    """Passages get in whole and in order. Only the blocks and the first passage are ever cut, to fit together.

    The text is empty if nothing at all fits.
    """
    blocks = [each for each in whole.context if each.kind in _BLOCKS]
    parts = [*blocks, *whole.notes, *(each for each in whole.context if each.kind not in _BLOCKS)]
    in_notes = range(len(blocks), len(blocks) + len(whole.notes))
    pointed = len(blocks) + min(len(whole.notes), _POINTED_TO) if budget >= _ROOM_TO_POINT else 0

    def drafted(count: int, tokens_each: int = budget, room_for_names: int = 0) -> Briefing:
        shown = [_shortened(part, tokens_each) for part in parts[:count]]
        shown += (replace(part, text="", truncated=bool(part.text)) for part in parts[count:pointed])
        draft = replace(
            whole,
            notes=tuple(part for at, part in enumerate(shown) if at in in_notes),
            context=tuple(part for at, part in enumerate(shown) if at not in in_notes),
            left_out=_not_shown([*(part.id for part in parts[len(shown) :]), *whole.left_out], shown),
        )
        sizes = accumulate(estimate_tokens(name) + 1 for name in draft.left_out)
        return replace(draft, text=render(draft, sum(size <= room_for_names for size in sizes)))

    def most(limit: int, draft: Callable[[int], Briefing]) -> int:
        """The greatest number up to `limit` whose draft fits, or -1."""
        return bisect_left(range(limit + 1), True, key=lambda each: estimate_tokens(draft(each).text) > budget) - 1

    count, tokens_each = most(len(parts), drafted), budget
    if count < (foremost := min(len(blocks) + 1, len(parts))):
        count = most(foremost, lambda count: drafted(count, _WORTH_SHOWING))
        tokens_each = most(budget, lambda tokens: drafted(count, tokens))
    if count < 0:
        return replace(drafted(0), text="")
    return drafted(count, tokens_each, most(_MOST_TOKENS_OF_NAMES, lambda room: drafted(count, tokens_each, room)))


def _not_shown(ids: Sequence[str], shown: Sequence[BriefedNote]) -> tuple[str, ...]:
    shown_ids = {each.id for each in shown}
    return tuple(each for each in dict.fromkeys(ids) if each not in shown_ids)


def _shortened(note: BriefedNote, tokens: int) -> BriefedNote:
    """Cut between words, since half a path or a flag reads as another one."""
    cut = truncate_to_tokens(note.text, tokens)
    if not (cut.truncated and cut.text):
        return replace(note, text=cut.text.rstrip(), truncated=cut.truncated)
    end = len(cut.text) - len(MARKER)
    space = max(note.text.rfind(each, max(end - _LONGEST_WORD, 1), end + 1) for each in " \n")
    return replace(note, text=note.text[: end if space == -1 else space].rstrip() + MARKER.rstrip(), truncated=True)
