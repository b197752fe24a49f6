from collections.abc import Iterator

from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Skip
from haive_lint.rules.api import Context, Example, Rule
from haive_lint.rules.support.anchors import has_symbols, symbol_state, when_anchored_code_changes
from haive_lint.rules.support.samples import memory


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    paths = note.anchor.paths
    where = paths[0].text if len(paths) == 1 else "any of the anchored paths"
    for value in note.anchor.symbols:
        state = symbol_state(note, value, context) if value.text.strip() else "found"
        if state == "gone":
            yield Problem(value.span, value.text, f"`{value.text}` is no longer in {where}")
        elif state == "undefined":
            yield Problem(value.span, value.text, f"`{value.text}` is no longer defined in {where}")
        elif state == "no paths":
            yield Skip(value.text, "the anchor has no path to look for its symbols in")
        elif state == "unseen":
            yield Skip(value.text, "the symbol may be in a git-ignored path or a submodule")


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    from haive_lint.rules.support.symbol_advice import advise_on_symbol

    return advise_on_symbol(problem, note, context)


_CODE = "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n"
_GOOD = {"src/tax.py": _CODE, **memory("anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]")}

RULE = Rule(
    name="anchor-symbol",
    severity="error",
    summary="An anchored symbol that is gone from the anchored paths",
    manual="""
        Symbols are read from the syntax tree, so a longer name or a comment does not keep one alive. If a file
        defined the name when the note was written, an import or a call does not either. `Cart.total`, `Cart#total`
        and `cart::total` all work. A file with no grammar is searched for the whole word, and a syntax error never
        makes a symbol count as gone.

        The symbol is followed through renames and moves, and the fix changes path and symbol together. It is safe
        when each step has one candidate whose code matches. For a deletion, an unsafe fix marks the note stale.
    """,
    examples=(
        Example(
            good=_GOOD,
            bad={"src/tax.py": _CODE.replace("calc_tax", "compute_tax")},
            fixed=memory("anchor:\n  paths: [src/tax.py]\n  symbols: [compute_tax]"),
        ),
        Example(
            good=_GOOD,
            bad={"src/tax.py": "from rates import calc_tax\n", "src/rates.py": _CODE},
            fixed=memory("anchor:\n  paths: [src/rates.py]\n  symbols: [calc_tax]"),
        ),
    ),
    check=check,
    advise=advise,
    parses_code=True,
    applies=has_symbols,
    affected=when_anchored_code_changes,
)
