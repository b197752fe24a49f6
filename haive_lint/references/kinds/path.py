"""Files, folders and globs: in anchors, links, load globs, imports, commands, tree drawings and running text."""

import posixpath
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from haive_lint.model.note import LINKED, Note
from haive_lint.model.patterns import is_glob, joined
from haive_lint.model.problem import Skip
from haive_lint.model.reference import Reference
from haive_lint.model.regexes import regex
from haive_lint.references.context import Context
from haive_lint.references.kind import (
    MISSING,
    Claim,
    Kind,
    Match,
    Missing,
    contrary,
    possible,
    proofs,
)
from haive_lint.references.paths.anchors import IGNORED, why_unseen
from haive_lint.references.paths.following import follow_lost_path
from haive_lint.references.paths.places import (
    Destination,
    is_followed,
    is_in_users_project,
    is_template,
    path_in,
    places_of,
)
from haive_lint.references.paths.spelling import respell
from haive_lint.references.verdict.cues import is_an_example
from haive_lint.symbols.roles import is_vendored
from haive_lint.symbols.words import is_code
from haive_lint.syntax.edits import line_start
from haive_lint.syntax.links import may_be_a_placeholder
from haive_lint.syntax.path_words import find_paths
from haive_lint.trees.tree import Tree

_ON_ONE_MACHINE = regex(r"[A-Za-z]:[/\\]|~[/\\]|\\|\.\.\\|file:")
_FOR_THE_TOOL = ("opened", "argument")
_MANY_PACKAGES = 3


class Path(NamedTuple):
    places: tuple[Destination, ...]
    """Where it may lead, likeliest first."""
    fallbacks: tuple[int, ...] = ()
    """The numbers of the places that count only if they always did, as the root does for a nested note."""
    ending: str = ""
    """For one in prose, what the path of any file that it may mean ends in."""
    is_by_name: bool = False
    base: str = ""
    siblings: tuple[str, ...] = ()
    """For a load glob, the others of its header."""


class Reading(NamedTuple):
    how: Literal["place", "ending", "sibling", "lost start"]
    place: int = 0
    """The number of the place."""


def query(reference: Reference, note: Note, path: str) -> Path | None:
    form, written = reference.form, reference.value.text
    if (form == "name" and not note.instruction) or (form in _FOR_THE_TOOL and is_in_users_project(reference, note)):
        return None
    places = places_of(reference, note, path)
    if form in ("anchor", "sensor"):
        return Path(tuple(places))
    if path != note.path:
        places += places_of(reference, note)
    if form == "load-glob":
        others = (each for each in note.declared if each.form == form and each != reference)
        siblings = tuple(place.path for each in others for place in places_of(each, note))
        return None if written.startswith("!") else Path(tuple(places), siblings=siblings)
    if reference.declared:
        return Path(tuple(places))
    # Some editors save accents decomposed, and the words then still mean the file with the composed name.
    if (composed := unicodedata.normalize("NFC", written)) != written:
        places += [place._replace(path=unicodedata.normalize("NFC", place.path)) for place in places]
    folder, name = posixpath.split(written)
    is_specific = form == "import" or (form in ("code", "word") and folder and "." in name and not is_glob(name))
    fallbacks = [at for at, place in enumerate(places) if note.base and is_specific and not place.start]
    ending = "" if is_glob(written) or ".." in written else joined("/" + reference.folder * (form == "entry"), composed)
    is_by_name = form == "name" or (form == "code" and "/" not in written)
    is_exact = is_followed(reference, note)
    return Path(
        tuple(places), () if is_exact else tuple(fallbacks), "" if is_exact else ending[1:], is_by_name, note.base
    )


def lookup(path: Path, tree: Tree) -> Iterator[Match[Reading]]:
    for at, place in enumerate(path.places):
        if tree.exists(place.path):
            real = tree.real_path(place.path) or place.path
            yield Match(real, agrees=at not in path.fallbacks, proves=True, value=Reading("place", at))
        elif path.ending and _is_out_of_sight(place.path, tree):
            yield possible(place.path)
    for count, namesake in enumerate(tree.ending_in(path.ending) if path.ending else (), 1):
        # A bare name that several files have is a kind of file. A folder's own notes call its files by name.
        if path.is_by_name and (count > 1 or (path.base and namesake.startswith(path.base))):
            yield possible(namesake)
        yield Match(namesake, agrees=False, proves=not is_vendored(namesake), value=Reading("ending"))
    for at, place in enumerate(path.places):
        if place.start not in ("", path.base) and not tree.exists(place.start):
            yield contrary(place.start, Reading("lost start", at))
    yield from (contrary(glob, Reading("sibling")) for glob in path.siblings if tree.exists(glob))
    # Whether git ignores the path decides between a finding and a skip, but is too slow to ask of every word.
    tree.ignore_files()
    yield MISSING


def describe(
    claim: Claim[Path], then: Sequence[Match[Reading]], now: Sequence[Match[Reading]], context: Context
) -> Missing | Skip | None:
    places = claim.query.places
    first = next(
        ((match.path, match.value.place) for match in then if match.value and match.value.how == "place"), None
    )
    path, number = first or ("", 0)
    place = places[number % len(places)]
    if Match(place.start, False, False, Reading("lost start", number)) in now and claim.reference.form != "entry":
        # If the folder that a command changes to is gone, that is the one fault.
        return None
    if claim.reference.declared:
        return _declared_loss(claim, path, place, now, context)
    if not first:
        return _loss_by_ending(claim, then, now, context)
    return None if _is_harmless(claim, path, then, now, context) else _lost(claim, path, place.start, context)


def _is_out_of_sight(path: str, tree: Tree) -> bool:
    """Tell whether a path leads into a submodule, or is a link that leaves the root or has a finding of its own."""
    if path not in tree.links():
        return tree.kind(path) == "submodule"
    notes = tree.notes()
    return tree.kind(path) == "outside" or (notes is not None and path in notes.documents)


def _found(matches: Sequence[Match[Reading]], how: str) -> list[str]:
    return [match.path for match in matches if match.value and match.value.how == how]


def _is_harmless(
    claim: Claim[Path], path: str, then: Sequence[Match[Reading]], now: Sequence[Match[Reading]], context: Context
) -> bool:
    """Tell whether words in prose still have a meaning, though they no longer lead where they first did."""
    reference, written = claim.reference, claim.value.text
    # An import names a file, so `@docs` is a team, whatever folders there are.
    is_a_handle = reference.form == "import" and "/" not in path and path not in context.history.graph.touching
    if is_a_handle or is_followed(reference, claim.note):
        return is_a_handle
    if ".." not in written and path in (*_found(now, "place"), *_found(now, "ending")):
        return True
    # It may always have meant a file that is still there, as `src/lib.rs` does where many packages have one.
    lasting = set(_found(now, "ending")).intersection(_found(then, "ending"))
    return len(lasting) >= (1 if claim.query.is_by_name else _MANY_PACKAGES) and (
        claim.query.is_by_name or "/" in written.strip("/")
    )


def _loss_by_ending(
    claim: Claim[Path], then: Sequence[Match[Reading]], now: Sequence[Match[Reading]], context: Context
) -> Missing | Skip | None:
    """Words that are only the end of a path meant the one path that ended so, and are false if none does now."""
    text = context.text(claim.note.path)
    # In running text, the bare name of a document is often that of one which an agent writes.
    is_listed = is_code(claim.value.text) or text.startswith("|", line_start(text, claim.value.span.start))
    may_be_an_ending = claim.reference.partial or (claim.reference.form == "name" and is_listed)
    is_eligible = may_be_an_ending and (claim.note.instruction or "/" in claim.value.text)
    meant = _found(proofs(then), "ending")
    return (
        _lost(claim, meant[0], None, context) if is_eligible and len(meant) == 1 and not _found(now, "ending") else None
    )


def _lost(claim: Claim[Path], path: str, start: str | None, context: Context) -> Missing | Skip:
    written, snapshot = claim.value.text, context.snapshot
    if snapshot.is_ignored(snapshot.resolve(path) or path):
        return Skip(written, IGNORED)
    if is_followed(claim.reference, claim.note) and snapshot.exists(path):
        complaint = f"`@{written}` no longer imports {path}: it starts from the folder of its own file"
        return Missing(complaint, (path,), start)
    return Missing(_no_longer(written, path), (path,), start)


def _no_longer(written: str, path: str) -> str:
    where = "" if path == written.removeprefix("./").rstrip("/") else f" ({path})"
    return f"`{written}`{where} no longer {'matches any file' if is_glob(written) else 'exists'}"


def _declared_loss(
    claim: Claim[Path], former: str, place: Destination, now: Sequence[Match[Reading]], context: Context
) -> Missing | Skip | None:
    """`former` is what it led to when it was written, if that is known."""
    form, written, places, snapshot = claim.reference.form, claim.value.text, claim.query.places, context.snapshot
    if snapshot.kind(places[0].path) == "outside" or _ON_ONE_MACHINE.match(written):
        if form in ("link", "knowns", *_FOR_THE_TOOL):
            return Skip(written, f"the {'path' if form in _FOR_THE_TOOL else 'link'} leads outside the repository")
        return Missing(f"`{written}` lies outside the repository")
    if reason := next(filter(None, (why_unseen(each.path, written, context) for each in places)), None):
        return Skip(written, reason)
    if not former and form not in ("anchor", "sensor"):
        place = next((each for each in places if context.history.ever_named(each.path)), place)
    path = former or snapshot.resolve(place.path) or place.path
    complaint = _complaint(claim, path, bool(former), now, context)
    return Missing(complaint, (path,), place.start) if complaint else None


def _complaint(claim: Claim[Path], path: str, was_true: bool, now: Sequence[Match[Reading]], context: Context) -> str:
    """Say what is wrong with a declared path that leads nowhere, or nothing if it need not lead anywhere."""
    reference, written = claim.reference, claim.value.text
    if reference.form in ("anchor", "sensor"):
        return f"`{written}` matches no file" if is_glob(written) else f"`{written}` does not exist"
    if reference.form == "load-glob":
        # `*.ts, *.tsx` is fine in a project with no `.tsx` file yet.
        is_unseen = any(why_unseen(glob, glob, context) for glob in claim.query.siblings)
        if _found(now, "sibling") or is_unseen or any(glob.text[:1] == "!" for glob in claim.note.load_globs):
            return f"`{written}` no longer matches any file" if was_true else ""
        return f"`{written}` matches no file, so this file never loads"
    has_existed = was_true or bool(context.history.ever_named(path))
    if reference.form in _FOR_THE_TOOL:
        complaint = _no_longer(written, path)
        return (
            complaint
            if has_existed
            else complaint.replace("no longer exists", "does not exist") * (reference.form == "opened")
        )
    # A site serves its pictures from a folder of its own choosing, such as `public/`.
    is_served = claim.note.kind == LINKED and written.startswith("/") and not path.endswith(".md")
    is_meant = (has_existed and not is_served) or not _may_be_no_link(reference, claim.note, context)
    return f"the link leads to `{path_in(reference)}`, which does not exist" if is_meant else ""


def _may_be_no_link(reference: Reference, note: Note, context: Context) -> bool:
    """A link may be an example, a web site's route or a path on its author's machine."""
    if reference.form != "link":
        return False
    written = path_in(reference)
    is_foreign = written.startswith("/") and not context.snapshot.exists(written.split("/")[1])
    # These pages are often part of a site or copied from one, where a link needs no ending.
    is_foreign |= note.kind in ("skill-file", LINKED) and not written.endswith(".md")
    text, span = context.text(note.path), reference.value.span
    if is_foreign or is_template(note) or is_an_example(text, span) or may_be_a_placeholder(written):
        return True
    # Parsing is slow, and few notes have a block of Markdown.
    return "```m" in text and context.prose(note).in_sample(span.start)


KIND = Kind(
    names=("path",),
    find=find_paths,
    query=query,
    lookup=lookup,
    is_renamed_with_files=True,
    describe=describe,
    follow=follow_lost_path,
    respell=respell,
    joining="_-/",
)
