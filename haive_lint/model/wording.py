"""Words for messages: counts, and what a misspelt word was meant to be."""

import re
from collections.abc import Collection, Iterable, Sequence

_LONGEST_COMPARED = 200


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice most like `word`, whatever its letter case, if any is at least `cutoff` alike."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in sorted(choices)}
    matches = get_close_matches(word[:_LONGEST_COMPARED].casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A clause to end an error message with, or nothing."""
    match = nearest(word, choices)
    return f"; did you mean `{match}`?" if match else ""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


def first_few(items: Sequence[str], most: int) -> str:
    """As in "a, b and 3 more"."""
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def meant(word: str, choices: Collection[str], cutoff: float) -> tuple[str | None, bool]:
    """The choice that a word was meant to be, and whether only letter case and punctuation differ."""
    same = next((choice for choice in choices if _letters(choice) == _letters(word)), None)
    return same or nearest(word, choices, cutoff), same is not None


def _letters(word: str) -> str:
    return re.sub(r"[\W_]", "", word).casefold()


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters. Shorten before escaping, so that no escape is cut in two."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
