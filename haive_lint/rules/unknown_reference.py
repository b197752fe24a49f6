from haive_lint.model.note import is_current
from haive_lint.references.paths.places import is_template
from haive_lint.references.verdict.unknown import unknown_in
from haive_lint.rules import Example, Rule, when_it_changes

RULE = Rule(
    name="unknown-reference",
    severity="warning",
    summary="A path, script or name that never resolved, but has a near twin or is added by the change being checked",
    manual="""
        Agents make paths up. A path counts only if it starts with a folder of this repository, in a sentence that says
        the thing is there.

        A near twin differs in letter case, in its ending or by one folder; for a script or a function, in punctuation.
        The fix writes the twin, and is safe only for letter case in a path.
    """,
    examples=(
        Example(
            good={"AGENTS.md": "Be brief.\n", "src/config.ts": "export const PORT = 80\n"},
            bad={"AGENTS.md": "The port is set in `src/config.py`.\n"},
            fixed={"AGENTS.md": "The port is set in `src/config.ts`.\n"},
        ),
    ),
    check=unknown_in,
    applies=lambda note: note.instruction and is_current(note) and not is_template(note) and note.plugin_folder is None,
    affected=when_it_changes,
)
