from collections.abc import Iterator

from haive_lint.globs import is_glob
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Skip
from haive_lint.rules.api import Context, Example, Rule, is_current
from haive_lint.rules.support.samples import memory


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    snapshot = context.snapshot
    for value in (*note.anchor.paths, *note.anchor.sensor_paths):
        path = note.from_root(value.text)
        kind = snapshot.kind(path)
        if kind in ("file", "folder") or (is_glob(path) and any(snapshot.matching(path))):
            continue
        if kind == "outside":
            yield Problem(value.span, value.text, f"`{value.text}` lies outside the repository")
        elif kind == "submodule":
            yield Skip(value.text, "the path is inside a submodule")
        elif snapshot.is_ignored(path):
            yield Skip(value.text, "the path is git-ignored")
        else:
            yield Problem(value.span, value.text, f"`{value.text}` does not exist")


RULE = Rule(
    name="anchor-path",
    severity="error",
    summary="An anchored file, folder or glob that is gone, or lies outside the root",
    manual="""
        A note whose code is gone may no longer be true, and no briefing for the new file will find it.
    """,
    examples=(
        Example(
            good={"src/tax.py": "RATE = 0.2\n", **memory("anchor:\n  paths: [src/tax.py]")}, bad={"src/tax.py": None}
        ),
    ),
    check=check,
    applies=lambda note: is_current(note) and not note.stale,
)
