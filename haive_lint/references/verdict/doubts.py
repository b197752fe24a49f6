"""Why a lost reference may never have claimed that the thing is here now. Each doubt is a reason that a user reads."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from haive_lint.model.note import LINKED, Note
from haive_lint.model.patterns import Pattern, is_glob, last_name
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span
from haive_lint.references.context import Context
from haive_lint.references.dating.anchors import current_version
from haive_lint.references.dating.timeline import composed_at
from haive_lint.references.dating.versions import Origin
from haive_lint.references.kind import Claim, Loss, proofs
from haive_lint.references.paths.places import is_elsewhere, is_followed, is_template, path_in, places_of
from haive_lint.references.verdict.blame import trail_of
from haive_lint.references.verdict.cues import is_negated, tells_of_the_past, wording_doubts
from haive_lint.references.verdict.fix_safety import also_names
from haive_lint.references.verdict.losses import dates_of_claim
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.roles import is_source
from haive_lint.symbols.words import has_match, parts_of
from haive_lint.syntax.edits import line_end, line_start
from haive_lint.syntax.markdown import Prose

_PASSED_AROUND = ("skill", "skill-file", "command", "subagent", "mode-rule")
_FOLDERS_OF_A_SKILL = ("scripts", "references", "assets")
_FEWEST_STRANGE_PATHS = 3
_MANIFESTS = ("package.json", "composer.json", "pyproject.toml", "Cargo.toml", "go.mod")
_LOOSE_IN_A_PAGE = {
    "tool": "the page may be written for the project's users, who have tools of their own",
    "list": "a list in a page for people is often a selection",
}

_WRITES = regex(
    r"(?:(?<![-=>])>>?|\btouch|\bmkdir(?: -p)?|\btee|\s-o"
    r"|\bgit (?:checkout|restore) \S++ --|\b(?:cp|mv)(?: -\w++)* \S++)"
    r"""[ \t]++["']?(?P<path>[\w./@-]*+)"""
)
_MAY_FAIL = regex(r"2> ?/dev/null")
_A_RELEASE = regex(r"(?<![\w.])v?\d++\.\d++(?:\.\d++|\.x)?(?![\w.])(?<!\A\d\.\d)|\b20\d\d-\d\d")
_IN_A_STRING = r"""["'`/]WORD["'`]"""


def doubts_about(loss: Loss[Any], context: Context) -> Iterator[str]:
    """Yield the doubts, the cheapest first. What a format or a tool declares is always meant."""
    reference, note = loss.reference, loss.note
    if reference.form == "link" and _is_written_by(context.text(note.path), reference):
        yield "a command in the note makes it"
    if not reference.declared and not is_followed(reference, note) and note.prose:
        yield from doubts_from_text(reference, context.prose(note))
        yield from _from_its_note(loss, context)
        yield from _from_its_dates(loss, context)
        yield from _from_the_code(loss, context) if reference.kind == "path" else ()


def doubts_from_text(reference: Reference, prose: Prose) -> Iterator[str]:
    """Yield the doubts that rest on the note's own text alone."""
    yield from wording_doubts(reference, prose)
    text, span = prose.text, reference.value.span
    if reference.kind != "path":
        return
    if _is_written_by(text, reference):
        yield "a command in the note makes it"
    if _MAY_FAIL.search(text, span.end, line_end(text, span.end)):
        yield "its command allows for it to be missing"
    if reference.form == "name":
        heading = next((each for each in reversed(prose.headings) if each.span.start < span.start), None)
        if heading and _A_RELEASE.search(heading.text):
            yield "it is a bare name under the heading of a release"


def _from_its_note(loss: Loss[Any], context: Context) -> Iterator[str]:
    note, path = loss.note, loss.missing.paths[0]
    if loss.reference.kind == "path":
        if is_elsewhere(path, note) or _is_coincidence(path, note, context):
            yield "the note is written for any project, which may have such a path"
        return
    if note.kind == LINKED and loss.reference.kind in _LOOSE_IN_A_PAGE:
        yield _LOOSE_IN_A_PAGE[loss.reference.kind]
    if note.kind == LINKED and (package := _lost_package(path, loss, context)):
        yield f"all of {package} is gone, and may live on as a dependency"
    if note.skill_folder and is_template(note):
        yield "the note is a sample"
    installed = (each for each in _paths_written(context.text(note.path)) if language_of(each))
    if any(each in context.history.graph.touching and not context.snapshot.exists(each) for each in installed):
        yield "the note puts code in place that is not here, and the name may be in that code"


def _lost_package(path: str, loss: Loss[Any], context: Context) -> str:
    """Return the folder of the package that held a file, if that whole folder is gone."""
    assert loss.origin
    while (path := posixpath.dirname(path)) and not context.snapshot.exists(path):
        if any(context.history.blob(loss.origin.commit, f"{path}/{name}") for name in _MANIFESTS):
            return f"{path}/"
    return ""


def _from_its_dates(loss: Loss[Any], context: Context) -> Iterator[str]:
    assert loss.origin and loss.dated
    text, span = context.text(loss.note.path), loss.value.span
    dates, is_turned = dates_of_claim(loss.dated, context), tells_of_the_past(text, span) or is_negated(text, span)
    if loss.origin.is_earlier:
        # Whoever writes the old path of a file that has only moved is behind the times.
        if is_turned or not trail_of(loss, context).certain:
            yield "it was written only after the thing was gone"
    elif _is_after_the_loss(loss, dates.reworded, context) and (
        is_turned or _is_after_the_loss(loss, _composed(loss.dated, context), context)
    ):
        yield "its sentence was written only after the thing was gone"


def _composed(claim: Claim[Any], context: Context) -> Origin:
    return composed_at(claim, current_version(claim.note, context), context)


def _is_after_the_loss(loss: Loss[Any], written: Origin, context: Context) -> bool:
    assert loss.origin and loss.dated
    rank = context.history.graph.rank
    if rank[written.commit.id] >= rank[loss.origin.commit.id] or written == dates_of_claim(loss.dated, context).first:
        return False
    paths = tuple(match.path for match in proofs(loss.then))
    broken_by = trail_of(loss, context).broken_by if paths else None
    return broken_by is not None and context.history.graph.merge_base(broken_by, written.commit) is broken_by


def _from_the_code(loss: Loss[Any], context: Context) -> Iterator[str]:
    """For a path."""
    reference, text, written = loss.reference, context.text(loss.note.path), loss.value.text
    is_a_data_file = "." in last_name(written) and not language_of(written)
    if is_a_data_file and "/" not in written.removeprefix("./") and not written.endswith((".md", ".sh")):
        name, tree = last_name(written), context.tree
        for reader, _ in islice(tree.search(is_source, has_match, parts_of(name), _IN_A_STRING, name), 1):
            yield f"{reader} still has the name as a string, so the file may be one that users make"
    block = context.prose(loss.note).code_block_at(reference.value.span.start)
    line = Span(line_start(text, reference.value.span.start), line_end(text, reference.value.span.end))
    around = (block.content if block and reference.form != "entry" else line).of(text)
    for candidate in trail_of(loss, context).candidates[:1]:
        if also_names(around, successor := candidate.place.path, written):
            yield f"it stands beside its successor, `{successor}`"


def _is_written_by(text: str, reference: Reference) -> bool:
    return any(f"/{path_in(reference).rstrip('/')}".endswith(f"/{path}") for path in _paths_written(text))


@lru_cache(maxsize=4)
def _paths_written(text: str) -> set[str]:
    """Return the paths that the shell commands in a text write to."""
    return {match["path"].removeprefix("./").rstrip("/") for match in _WRITES.finditer(text)} - {"", "."}


def _is_coincidence(path: str, note: Note, context: Context) -> bool:
    """Tell whether a path is a common one, such as `src/`, in a file whose other paths are mostly strange here."""
    # Any skill may have these folders of its own.
    if note.skill_folder is not None and path in _FOLDERS_OF_A_SKILL:
        return True
    is_common = "/" not in (Pattern(path).folder.rstrip("/") if is_glob(path) else path)
    if note.kind not in _PASSED_AROUND or not is_common:
        return False
    # A skill that no tool loads here is published, and a dotfile is then the config of whoever installs it.
    if not note.tools and path.startswith("."):
        return True
    paths = {each.value.text: each for each in note.mentions if each.kind == "path" and "/" in each.value.text}
    strange = sum(
        not any(context.history.ever_named(place.path) for place in places_of(each, note)) for each in paths.values()
    )
    return strange >= _FEWEST_STRANGE_PATHS and 2 * strange > len(paths)
