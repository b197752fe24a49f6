"""From the scores of passages to their order."""

from collections import Counter
from collections.abc import Mapping, Sequence

from haive_lint.model.note import Note
from haive_lint.references.context import Context
from haive_lint.references.relations.supersession import successors


def best_first(passages: Sequence[Note], scores: Mapping[int, float], context: Context) -> list[int]:
    """Return the places in `passages` that have a score. Among equals, each note has a turn before any has a second."""
    seen, turns = Counter[tuple[str, str, float]](), {}
    for at, score in scores.items():
        turns[at] = seen[key := (passages[at].path, passages[at].id, score)]
        seen[key] += 1
    return _successors_first(sorted(scores, key=lambda at: (-scores[at], turns[at])), passages, context)


def _successors_first(order: list[int], passages: Sequence[Note], context: Context) -> list[int]:
    """A note moves up to stand just before the one that it supersedes."""
    superseded = context.shared(successors)
    best = {(passages[at].store, passages[at].id): at for at in reversed(order)}
    placed: dict[int, None] = {}
    for at in order:
        chain = [at]
        while successor := superseded.get((passages[chain[-1]].store, passages[chain[-1]].id)):
            later = best.get((successor.store, successor.id))
            if later is None or later in chain:
                break
            chain.append(later)
        placed.update(dict.fromkeys(reversed(chain)))
    return list(placed)
