from functools import partial

from haive_lint.formats.haive.samples import memory
from haive_lint.references.paths.anchors import is_checked
from haive_lint.references.verdict.anchor_repairs import advise_on_anchor
from haive_lint.references.verdict.levels import has_suspects, problems_in
from haive_lint.rules import Example, Rule

_CODE = "def calc_tax(amount):\n    return round(amount * 0.2, 2)\n"

RULE = Rule(
    name="anchor-path",
    severity="error",
    summary="An anchored file, folder or glob that is gone, or lies outside the root",
    manual="""
        A note whose code is gone may no longer be true. `sensor.paths` are checked too.

        The fix follows the path, and is safe when every move is beyond doubt. A `:line` suffix or a bare file name gets
        an unsafe fix. So does a deletion: the fix sets `status: stale` and a `stale_reason`.
    """,
    examples=(
        Example(
            good={"src/tax.py": _CODE, **memory("anchor:\n  paths: [src/tax.py]")},
            bad={"src/tax.py": None, "src/billing/tax.py": _CODE},
            fixed=memory("anchor:\n  paths: [src/billing/tax.py]"),
        ),
    ),
    check=partial(problems_in, rule="anchor-path"),
    advise=advise_on_anchor,
    applies=is_checked,
    affected=has_suspects,
)
