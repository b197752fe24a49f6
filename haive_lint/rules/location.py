import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from haive_lint.formats.haive.ids import is_well_formed
from haive_lint.formats.haive.layout import folder_for, is_memory
from haive_lint.formats.haive.samples import memory, memory_path, memory_text
from haive_lint.model.fix import Fix
from haive_lint.model.note import Note, is_readable
from haive_lint.model.problem import Problem
from haive_lint.references.context import Context
from haive_lint.references.relations.renaming import move_fix
from haive_lint.rules import Example, Rule, when_it_changes
from haive_lint.syntax.yaml_patcher import set_field

_SCOPES = ("personal", "team", "shared", "module")


def check(note: Note, context: Context) -> Iterator[Problem]:
    if not is_memory(note):
        return
    name = posixpath.basename(note.path)
    scope, folder = note.written("scope"), _proper_folder(note)
    if not note.path.startswith(folder):
        key = "module" if scope == "module" and note.path.startswith(f"{note.store}module/") else "scope"
        said = f"`{key}: {note.written(key)}` belongs" if scope else "with no `scope`, it is personal and belongs"
        yield Problem(note.span_of(key), note.written(key) or key, f"{said} in {folder}")
    elif name != _proper_name(note) and len(context.store.named(note.id, note)) == 1:
        yield Problem(note.span, note.id, f"the file is named {name}, not for its id")


def advise(problem: Problem, note: Note, context: Context) -> Problem:
    if not is_memory(note):
        return problem
    actual_scope = note.path.removeprefix(note.store).partition("/")[0]
    if not note.written("scope") and actual_scope != "personal":
        fits = actual_scope in ("team", "shared") or (actual_scope == "module" and note.written("module"))
        edit = set_field(note.path, context.text(note.path), "scope", actual_scope) if fits else None
        return replace(problem, fix=Fix(f"add `scope: {actual_scope}`", (edit,)) if edit else None)
    folder = _proper_folder(note)
    folder = f"{posixpath.dirname(note.path)}/" if note.path.startswith(folder) else folder
    # No tool should be the one that takes a note out of `personal/` and so publishes it.
    is_publishing = actual_scope == "personal" and not folder.startswith(note.store + folder_for("personal"))
    return problem if is_publishing else replace(problem, fix=move_fix(note, folder + _proper_name(note), context))


def _proper_folder(note: Note) -> str:
    """Where the header is at fault, that is for `schema` to report, and any folder will do."""
    scope, module = note.written("scope") or "personal", note.written("module")
    is_plain_name = module and not any(part in ("", ".", "..") for part in module.split("/"))
    is_sound = scope in _SCOPES and (scope != "module" or is_plain_name)
    return note.store + folder_for(scope, module) if is_sound else note.store


def _proper_name(note: Note) -> str:
    """A malformed id is for `id-format` to report, and any name will do."""
    return f"{note.id}.md" if is_well_formed(note.id, note.kind) else posixpath.basename(note.path)


RULE = Rule(
    name="location",
    severity="warning",
    summary="A file name or folder that disagrees with the note's id, scope or module",
    manual="""
        hAIve writes a memory to `<scope>/<id>.md` or `module/<module>/<id>.md`, so a misplaced one can end up stored
        twice. In Dive and role memory, the rule finds a file that the owner never lists, or copies over another.

        The fix moves the file and the links to it. It is unsafe, since the header may be what is wrong, and it never
        moves a note out of `personal/`.
    """,
    examples=(
        Example(
            good=memory(),
            bad={memory_path(): None, memory_path("tax"): memory_text()},
            fixed={memory_path("tax"): None, **memory()},
        ),
    ),
    check=check,
    advise=advise,
    applies=is_readable,
    affected=when_it_changes,
)
