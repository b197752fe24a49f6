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
        A note whose code is gone may no longer be true, and no briefing for the new file will find it.
        `sensor.paths` are checked too. A missing path that a tracked `.gitignore` covers is skipped.

        The path is followed through history and through changes that are not committed yet. The fix is safe when
        every move on the way is beyond doubt, or when the path differs only in letter case, Unicode form or
        backslashes. If the note names symbols, they decide where the anchor goes. A `:line` suffix or a bare file
        name gets an unsafe fix. So does a deletion: the fix sets `status: stale` and a `stale_reason`.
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
