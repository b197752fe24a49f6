from collections.abc import Iterator
from functools import lru_cache

from haive_lint.globs import is_glob
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Skip
from haive_lint.rules.api import Change, Context, Example, Rule
from haive_lint.rules.support.anchors import is_checked, path_state
from haive_lint.rules.support.samples import memory


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    for value in (*note.anchor.paths, *note.anchor.sensor_paths):
        state = path_state(note, value, context)
        if state == "missing":
            complaint = "matches no file" if is_glob(value.text) else "does not exist"
            yield Problem(value.span, value.text, f"`{value.text}` {complaint}")
        elif state == "outside":
            yield Problem(value.span, value.text, f"`{value.text}` lies outside the repository")
        elif state == "submodule":
            yield Skip(value.text, "the path is inside a submodule")
        elif state == "ignored":
            yield Skip(value.text, "the path is git-ignored")


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    from haive_lint.rules.support.path_advice import advise_on_path

    return advise_on_path(problem, note, context)


def affected(note: Note, change: Change, context: Context) -> bool:
    return bool(change.removed) or _can_redirect(change.paths, context.snapshot.listing.symlinks)


@lru_cache(maxsize=1)
def _can_redirect(changed: frozenset[str], symlinks: frozenset[str]) -> bool:
    return not symlinks.isdisjoint(changed) or any(path.endswith(".gitignore") for path in changed)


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
    check=check,
    advise=advise,
    applies=is_checked,
    affected=affected,
)
