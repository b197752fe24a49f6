from collections.abc import Iterable, Iterator

from haive_lint.formats.instructions.layout import is_template
from haive_lint.globs import covers, literal_folder
from haive_lint.model.mention import Mention
from haive_lint.model.note import Note
from haive_lint.model.problem import Problem, Skip
from haive_lint.model.text import Value
from haive_lint.rules.api import Change, Context, Example, Rule, is_live


def check(note: Note, context: Context) -> Iterator[Problem | Skip]:
    empty = [glob for glob in note.load_globs if not _matches_now(glob, note, context)]
    unknown = [glob for glob in empty if _is_out_of_sight(glob, note, context)]
    never_loads = len(empty) == len(note.load_globs) and not unknown
    for glob in empty:
        if glob in unknown:
            yield Skip(glob.text, "the path is git-ignored or inside a submodule")
        elif never_loads:
            yield Problem(glob.span, glob.text, f"`{glob.text}` matches no file, so this file never loads")
        elif _matched_when_written(glob, note, context):
            yield Problem(glob.span, glob.text, f"`{glob.text}` no longer matches any file")


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    from haive_lint.rules.support.references.advice import advise_on_loss
    from haive_lint.rules.support.references.paths import lost_path

    mention = Mention("path", Value(problem.subject, problem.span))
    lost = lost_path(mention, note, context)
    return advise_on_loss(problem, mention, lost, note, context) if lost else problem


def affected(note: Note, change: Change, context: Context) -> bool:
    return any(any(_matching(glob, note, change.removed)) for glob in note.load_globs) or any(
        path.endswith(".gitignore") for path in change.paths
    )


def _matches_now(glob: Value, note: Note, context: Context) -> bool:
    folder = literal_folder(glob.text.rstrip("/")).lstrip("/")
    if glob.text.startswith("!") or ("*" not in glob.text and context.snapshot.exists(note.from_root(glob.text))):
        return True
    # Some editors take a nested rule's globs from the top of the workspace.
    return any(any(_matching(glob, note, context.snapshot.under(base + folder))) for base in {note.base, ""})


def _matched_when_written(glob: Value, note: Note, context: Context) -> bool:
    from haive_lint.rules.support.references.origins import origin_of

    history = context.history
    gone = _matching(glob, note, history.graph.touching.keys() - context.snapshot.files.keys())
    origin = origin_of(Mention("path", glob), note, context)
    return origin is not None and any(history.blob(origin.commit, path) for path in gone)


def _matching(glob: Value, note: Note, paths: Iterable[str]) -> Iterator[str]:
    # Brackets may be a character class, or a route's folder such as `[id]`.
    patterns = {glob.text, glob.text.replace("[", "[[]")}
    return (path for path in paths if any(covers(patterns, each) for each in {path, path.removeprefix(note.base)}))


def _is_out_of_sight(glob: Value, note: Note, context: Context) -> bool:
    example = note.from_root(glob.text.lstrip("/").replace("**", "x").replace("*", "x"))
    return context.snapshot.is_ignored(example) or context.snapshot.kind(example) == "submodule"


_RULE_FILE = ".cursor/rules/api.mdc"

RULE = Rule(
    name="empty-glob",
    severity="warning",
    summary="A `globs:` or `paths:` header that matches no file, so the rule file never loads",
    manual="""
        Cursor, Claude Code, Copilot, Windsurf and Cline load a rule file when the agent works on a file that its
        header matches. If none can, the rule is silently never used.

        While another glob in the header still matches, an empty one is reported only if it matched when it was
        written: `*.ts, *.tsx` is fine in a project with no `.tsx` file yet. The fix follows a folder that moved.
    """,
    examples=(
        Example(
            good={_RULE_FILE: "---\nglobs: api/**/*.py\n---\nValidate input.\n", "api/orders.py": "LIMIT = 10\n"},
            bad={"api/orders.py": None, "server/orders.py": "LIMIT = 10\n"},
            fixed={_RULE_FILE: "---\nglobs: server/**/*.py\n---\nValidate input.\n"},
        ),
    ),
    check=check,
    advise=advise,
    applies=lambda note: is_live(note) and bool(note.load_globs) and not is_template(note),
    affected=affected,
)
