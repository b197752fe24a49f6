"""Judging whether a new definition is a removed one."""

from haive_lint.code.likeness import overlap
from haive_lint.code.names import Symbol, subwords
from haive_lint.code.pieces import Match
from haive_lint.code.trail import Lead
from haive_lint.repo.commits import Commit

_MOST_LEADS = 3
_PLAUSIBLE = 0.62
_CLEAR_LEAD = 0.15
_CLOSE = 0.05
_SURE_IN_SAME_TYPE = 0.6
_SURE_ELSEWHERE = 0.8
_SURE_WITH_CALLERS = 0.75


def verdict(matches: list[Match], stand_ins: set[str]) -> tuple[list[Match], bool]:
    """The matches worth offering, best first, and whether the best is beyond doubt."""
    ranks = sorted(((_rank(match, stand_ins), match) for match in matches), key=lambda pair: -pair[0])
    distinct: dict[tuple[str, str, str], tuple[float, Match]] = {}
    for rank, match in ranks:
        if rank >= _PLAUSIBLE:
            distinct.setdefault((match.new.path, match.new.owner, match.new.name), (rank, match))
    if not distinct:
        return [], False
    top, best = next(iter(distinct.values()))
    close = [match for rank, match in distinct.values() if rank > top - _CLEAR_LEAD]
    twins = [match for _, match in distinct.values() if match.score >= best.score and match.same_name >= best.same_name]
    if best.score == 1 and len(twins) == 1:
        close = [best]
    elif not (best.same_name and (best.at_home or best.same_type)):
        close += [match for match in twins if match not in close]
    # Overloads or namesakes that went separate ways leave it open which one the note meant.
    close += [match for _, match in distinct.values() if match.old is not best.old and match not in close]
    return close[:_MOST_LEADS], len(close) == 1 and _is_sure(best, stand_ins)


def describe(match: Match, symbol: Symbol, commit: Commit, certain: bool, best: Match) -> Lead:
    place = match.place(symbol)
    renamed = f"renamed to `{place.symbol}`" if place.symbol != symbol.text else ""
    moved = f"moved to {place.path}" if place.path != match.old.path else ""
    step = f"{' and '.join(filter(None, (renamed, moved)))} in {commit.label} ({match.how})"
    return Lead(place, (step,), certain, 1 if match is best else min(match.score, 1 - _CLOSE))


def _rank(match: Match, stand_ins: set[str]) -> float:
    """Likeness of code, raised by each other sign that the two are one."""
    old, new = match.old, match.new
    if match.took_over and match.rival >= match.score:
        return 0
    is_near = match.at_home or match.same_type
    rank = match.score * (1 if old.has_substance or match.same_name else 0.6)
    if match.same_name:
        # Unrelated code shares a name like `run` or `index` all the time.
        rank += 0.75 if is_near else 0.35 if len(subwords(old.name)) > 1 else 0.15 if old.has_substance else 0
    else:
        rank += 0.2 * overlap(subwords(old.name), subwords(new.name)) + (0.1 if is_near else -0.1)
    return rank + 0.3 * (new.name in stand_ins) - 0.4 * (match.rival > match.score + _CLOSE)


def _is_sure(match: Match, stand_ins: set[str]) -> bool:
    old, score = match.old, match.score
    if match.took_over:
        return False
    if match.rival >= (1 if score == 1 else score - _CLEAR_LEAD) and not (match.same_name and match.same_type):
        return False
    if match.same_name:
        if match.same_owner:
            return old.owner == match.new.owner or score >= _SURE_IN_SAME_TYPE
        if match.same_type:
            return score >= _SURE_IN_SAME_TYPE
        return score >= _SURE_ELSEWHERE if old.has_substance else score == 1 and not old.owner
    called = match.new.name in stand_ins
    if score == 1:
        if called:
            return old.has_substance or match.at_home
        if old.definition.role in ("value", "field") and old.is_short:
            return old.has_substance and match.same_owner and match.template < 1
        # Within one file, a function as short as `return x + 1` is hardly replaced by another with the same body.
        is_telling = old.definition.role == "function" and old.body.words.total() > 1
        return old.has_substance or (match.same_owner and is_telling and match.template < 1)
    return called and old.has_substance and score >= _SURE_WITH_CALLERS and match.template < score
