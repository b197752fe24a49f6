from functools import partial

from msgspec.structs import replace

from haive_lint.model.fix import Edit, Fix
from haive_lint.model.note import Note, is_live
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.references.paths.places import is_template
from haive_lint.references.verdict.levels import has_suspects, problems_in
from haive_lint.references.verdict.repairs import advise
from haive_lint.rules import Example, Rule

_RULE_FILE = ".cursor/rules/api.mdc"


def advise_on_glob(problem: Problem, note: Note, context: Context) -> Problem:
    glob = problem.subject
    if note.globs_at_any_depth or "/" in glob or not context.tree.exists(f"{note.base}**/{glob}"):
        return advise(problem, note, context)
    fix = Fix(f"write `**/{glob}`", (Edit(note.path, problem.span, f"**/{glob}"),), safe=True)
    return replace(problem, help="in Cursor, a glob with no `/` matches only in the top folder", fix=fix)


RULE = Rule(
    name="empty-glob",
    severity="warning",
    summary="A `globs:` or `paths:` header that matches no file, so the rule file never loads",
    manual="""
        A tool loads such a rule only when the agent works on a file that its header matches. While another glob in the
        header still matches, an empty one is reported only if it matched when it was written.

        The fix follows a folder that moved. In Cursor, `*.ts` matches only in the top folder, and the fix writes
        `**/*.ts`.
    """,
    examples=(
        Example(
            good={_RULE_FILE: "---\nglobs: api/**/*.py\n---\nValidate input.\n", "api/orders.py": "LIMIT = 10\n"},
            bad={"api/orders.py": None, "server/orders.py": "LIMIT = 10\n"},
            fixed={_RULE_FILE: "---\nglobs: server/**/*.py\n---\nValidate input.\n"},
        ),
    ),
    check=partial(problems_in, rule="empty-glob"),
    advise=advise_on_glob,
    applies=lambda note: is_live(note) and bool(note.load_globs) and not is_template(note),
    affected=has_suspects,
)
