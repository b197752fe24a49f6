from functools import partial

from haive_lint.formats.haive.samples import memory
from haive_lint.references.paths.anchors import has_symbols
from haive_lint.references.verdict.levels import has_suspects, problems_in
from haive_lint.references.verdict.repairs import advise
from haive_lint.rules import Example, Rule

_CODE = "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n"
_GOOD = {"src/tax.py": _CODE, **memory("anchor:\n  paths: [src/tax.py]\n  symbols: [calc_tax]")}

RULE = Rule(
    name="anchor-symbol",
    severity="error",
    summary="An anchored symbol that is gone from the anchored paths",
    manual="""
        Symbols are read from the syntax tree, so a longer name or a comment does not keep one alive.

        The fix follows renames and moves, and changes path and symbol together. It is safe when each step has one
        candidate whose code matches. For a deletion, an unsafe fix marks the note stale.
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
    check=partial(problems_in, rule="anchor-symbol"),
    advise=advise,
    applies=has_symbols,
    affected=has_suspects,
)
