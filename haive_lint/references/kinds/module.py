"""A file that a command runs by a name: `python -m shop.serve`, `uvicorn shop.app:app`, `cargo run --bin sync`."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from haive_lint.model.note import Note
from haive_lint.model.patterns import joined
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.kind import MISSING, Claim, Kind, Loss, Match, Missing, possible, proof, proofs
from haive_lint.references.kinds.shared import manifests_with
from haive_lint.references.paths.anchors import IGNORED
from haive_lint.symbols.packages import names_a_package
from haive_lint.symbols.roles import is_vendored
from haive_lint.symbols.words import has_match, parts_of
from haive_lint.syntax.markdown import Prose
from haive_lint.syntax.package_words import ModuleDetails, modules_in
from haive_lint.syntax.shell import commands_in
from haive_lint.tracking.trail import Place, Trail
from haive_lint.trees.tree import Tree

_PYTHON = {"main": (".py", "/__main__.py"), "import": (".py", "/__init__.py")}
_RUST = (".rs", "/main.rs")
_DECLARED = r"""^\s*+name\s*+=\s*+["']WORD["']"""


class Module(NamedTuple):
    name: str
    role: str
    starts: tuple[str, ...]
    """The folders that its command may run in."""

    @property
    def endings(self) -> list[str]:
        if self.role in _PYTHON:
            return [self.name.replace(".", "/") + each for each in _PYTHON[self.role]]
        return [f"{self.role}/{self.name}{each}" for each in _RUST]


def find(prose: Prose) -> Iterator[Reference]:
    return (each for command in commands_in(prose) for each in modules_in(command))


def query(reference: Reference, note: Note, path: str) -> Module:
    starts = (joined(start, reference.folder) for start in (note.skill_folder or "", note.base, ""))
    return Module(reference.value.text, as_record(ModuleDetails, reference.details).role, tuple(dict.fromkeys(starts)))


def lookup(module: Module, tree: Tree) -> Iterator[Match[str]]:
    """A match's value is the folder that the name starts from."""
    for ending in module.endings:
        for path in tree.ending_in(ending):
            root = path.removesuffix(ending)
            if module.role not in _PYTHON or tree.kind(f"{root}__init__.py") != "file" or _runs_in(root, module):
                # One plain name, such as `build`, is more often an installed module's than a far-off file's.
                is_telling = "/" in ending or _runs_in(root, module)
                yield proof(path, root) if is_telling and not is_vendored(path) else possible(path)
    if module.role in _PYTHON:
        yield from map(possible, manifests_with(module.name.partition(".")[0].lower().replace("_", "-"), tree))
    else:
        targets = tree.search(names_a_package, has_match, parts_of(module.name), _DECLARED, module.name)
        yield from (possible(path) for path, _ in targets)
    yield MISSING


def describe(
    claim: Claim[Module], then: Sequence[Match[str]], now: Sequence[Match[str]], context: Context
) -> Missing | Skip | None:
    if not then:
        return None
    name, path = claim.query.name, proofs(then)[0].path
    if context.snapshot.is_ignored(path):
        return Skip(name, IGNORED)
    if context.snapshot.exists(path):
        return None
    return Missing(f"`{name}` ({path}) no longer exists", (path,))


def follow(loss: Loss[Module], context: Context) -> Trail:
    assert loss.origin
    trail = context.tracker.follow_path(loss.missing.paths[0], loss.origin.commit, exact=True)
    root, role, renamed = proofs(loss.then)[0].value or "", loss.query.role, []
    for each in trail.candidates:
        if name := _name_of(each.place.path, root, role, context.tree):
            doubt = "" if each.place.path.startswith(root) else f"it has left {root}, where its command may look for it"
            renamed.append(replace(each, place=Place(each.place.path, name)).doubted(doubt))
    return replace(trail, candidates=tuple(renamed))


def stands_at(reference: Reference, text: str, span: Span) -> bool:
    return text[span.start - 1 : span.start] in " \t\r\n\"'="


def _runs_in(folder: str, module: Module) -> bool:
    return any(posixpath.normpath(folder) in (start, joined(start, "src")) for start in module.starts)


def _name_of(path: str, root: str, role: str, tree: Tree) -> str:
    """Return the name by which a command would run a file, or the empty string if it has none."""
    stems = [path.removesuffix(each) for each in reversed(_PYTHON.get(role, _RUST)) if path.endswith(each)]
    if not stems:
        return ""
    if role not in _PYTHON:
        folder, name = posixpath.split(stems[0])
        return name if posixpath.basename(folder) == role else ""
    # A name starts above the outermost package, which is where it did unless the project's layout has changed.
    top = posixpath.dirname(stems[0])
    while top and f"{top}/" != root and tree.kind(f"{top}/__init__.py") == "file":
        top = posixpath.dirname(top)
    is_in_a_package = top != posixpath.dirname(stems[0]) or not path.startswith(root)
    parts = stems[0].removeprefix(f"{top}/" if is_in_a_package else root).split("/")
    return ".".join(parts) if all(map(str.isidentifier, parts)) else ""


KIND = Kind(
    names=("module",),
    find=find,
    query=query,
    lookup=lookup,
    describe=describe,
    follow=follow,
    joining="_-/.",
    stands_at=stands_at,
)
