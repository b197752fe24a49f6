"""How a note writes the new place of a path, so that it works where it stands."""

import posixpath
from typing import Any

from haive_lint.model.patterns import joined, last_name, respelt
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    Loss,
    Respelling,
    in_place,
)
from haive_lint.references.paths.anchor_edits import replace_path
from haive_lint.references.paths.places import path_in
from haive_lint.symbols.languages import ending_of
from haive_lint.syntax.links import relink
from haive_lint.syntax.path_words import details_of
from haive_lint.tracking.trail import Place

_BRACKETS = frozenset("$()[]{}")
_SCRIPTS = (".sh", ".bash", ".zsh", ".ps1")


def respell(loss: Loss[Any], place: Place, context: Context) -> Respelling:
    note, reference, written = loss.note, loss.reference, path_in(loss.reference)
    start, new = loss.missing.start, _by_the_same_way(loss, place.path, context)
    if reference.form in ("anchor", "sensor"):
        spelling = respelt(written.lstrip("/"), new, note.base)
        return Respelling(spelling, replace_path(note, loss.value, [new], context), f"point it at {spelling}")
    if reference.form in ("link", "knowns"):
        spelling = respelt(written, new, start or "")
        # Dive looks for a known in `knowns/` only.
        if reference.form == "knowns" and not spelling.startswith("knowns/"):
            return Respelling(spelling)
        edits, doubt = relink(loss.value, spelling, note.path, context.text(note.path))
        return Respelling(spelling, edits, f"link to `{spelling}`", doubt)
    if reference.start and not new.startswith(start or ""):
        return in_place(loss, respelt(written, new, start or ""), f"the file has left the {reference.start}'s folder")
    if reference.form == "entry":
        start = loss.missing.paths[0].removesuffix(posixpath.normpath(written).lstrip("/"))
        if not new.startswith(start):
            # The drawing has to change shape, which is no one edit.
            return Respelling(new)
    elif start and not new.startswith(start) and _was_from_the_root(loss):
        start = ""
    spelling = respelt(loss.value.text, new, _left_out(loss, new, context) if start is None else start)
    if "/" not in spelling and "/" in written.rstrip("/") and start is not None and _may_be_run(loss, new, context):
        spelling = f"./{spelling}"
    # Only a code span of its own holds any path: a shell, or running text, ends one at a bracket.
    is_cut = not reference.partial and _BRACKETS.intersection(spelling) - set(written)
    return in_place(loss, spelling, "the new path may need quotes here" if is_cut else "")


def _by_the_same_way(loss: Loss[Any], new: str, context: Context) -> str:
    """The new path through the linked folder, or into the submodule, that the old one took."""
    if loss.missing.start is None:
        return new
    written, real = joined(loss.missing.start, path_in(loss.reference)), loss.missing.paths[0]
    if written.startswith(f"{real}/"):
        return new + written.removeprefix(real)
    for link in context.snapshot.listing.symlinks:
        if written.startswith(f"{link}/") and new.startswith(folder := f"{context.snapshot.resolve(link)}/"):
            return f"{link}/{new.removeprefix(folder)}"
    return new


def _was_from_the_root(loss: Loss[Any]) -> bool:
    """A note may have moved into a folder since, without the code that its prose names."""
    return (
        not loss.reference.declared
        and loss.reference.form != "import"
        and joined("", loss.value.text) == loss.missing.paths[0]
    )


def _left_out(loss: Loss[Any], new: str, context: Context) -> str:
    """For words that are only the end of a path: the folder that the new path can do without."""
    depth = posixpath.normpath(loss.value.text).count("/") + 1
    left_out = "/".join(loss.missing.paths[0].split("/")[:-depth])
    if not new.startswith(f"{left_out}/"):
        left_out = posixpath.dirname(new) if depth == 1 else ""
    # The end of a path has to tell it from its namesakes.
    namesakes = context.tree.ending_in(last_name(new))
    others = [path for path in namesakes if path != new]
    while left_out and any(path.endswith(new.removeprefix(left_out)) for path in others):
        left_out = posixpath.dirname(left_out)
    return left_out


def _may_be_run(loss: Loss[Any], new: str, context: Context) -> bool:
    """Tell whether a path may be a command. A shell looks for one with no `/` on the PATH, and not in the folder."""
    reference = loss.reference
    if (
        reference.start
        or reference.form not in ("code", "word", "opened", "argument")
        or new not in context.snapshot.files
    ):
        return False
    is_script = ending_of(new) in _SCRIPTS or context.snapshot.read(new, len("#!")) == b"#!"
    return details_of(reference).is_program or is_script
