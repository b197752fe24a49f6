"""Lookups and steps that several kinds share."""

from itertools import islice
from typing import Any, NamedTuple

from haive_lint.model.note import Note
from haive_lint.model.patterns import last_name
from haive_lint.model.reference import Reference, as_record
from haive_lint.model.regexes import regex
from haive_lint.model.text import Span, Value
from haive_lint.references.context import Context
from haive_lint.references.kind import Loss
from haive_lint.references.paths.places import places_of
from haive_lint.symbols.projects import included_requirements, is_manifest, is_requirements, programs, versions
from haive_lint.symbols.roles import is_peripheral
from haive_lint.symbols.scopes import versions_by_scope
from haive_lint.symbols.words import is_code
from haive_lint.syntax.edits import line_end, line_start
from haive_lint.tracking.trail import Trail
from haive_lint.trees.tree import Tree

STRING_OR_KEY = r"""["']WORD(?:["']| [<\[]|=)|^\s*+WORD(?:\??:(?!:)| =)"""
"""A name that code only calls may be any library's. One that it has as a string or a key is its own."""

# What nobody lists among a folder's members.
_INCIDENTAL = regex(
    r"(?i)[._].*|(?:index|mod|lib|main|doc|package|tsconfig|readme|agents|claude|types?|constants|conftest"
    r"|license|changelog|contributing|code_of_conduct|security(?=\.md))(?:\..*)?"
    r"|.*(?:lock|\.d\.ts|\.meta)"
)


def manifests_with(name: str, tree: Tree) -> list[str]:
    """Return the project's manifests that have a dependency or a tool, shallowest first."""
    return own_manifests(versions_asked(name, tree))


def versions_asked(name: str, tree: Tree) -> dict[str, tuple[str, str] | None]:
    """Return what each manifest asks of a dependency or a tool, and each file that pip takes in through `-r`."""
    said = tree.collect(is_manifest, versions, name)
    paths = [
        path for each in tree.collect(is_requirements, included_requirements, "-r").values() for path in each or ()
    ]
    for path in paths:
        paths += (each for each in (tree.fact(included_requirements, path) or {}).get("-r", ()) if each not in paths)
        if asked := (tree.fact(versions, path) or {}).get(name):
            said[path] = asked
    return said


def manifests_building(program: str, tree: Tree) -> list[str]:
    """Return the project's manifests that install a command, shallowest first."""
    return own_manifests(tree.collect(is_manifest, programs, program))


def versions_agree(stated: str, asked: str) -> bool:
    """As far as the statement goes: `1.24` agrees with `1.24.3`, and `18.0` with `18`."""
    return bool(asked) and f"{asked}.0.0.".startswith(f"{stated}.")


def asked_of_scope(product: str, stated: str, tree: Tree) -> dict[str, tuple[str, str]]:
    """Return what each manifest asks of a product's packages: a stated version if any has it, or else the usual one."""
    return {
        path: next((each for each in asked if versions_agree(stated, each[0])), max(asked, key=asked.count))
        for path, asked in tree.collect(is_manifest, versions_by_scope, product).items()
        if asked
    }


def own_manifests(said: dict[str, Any]) -> list[str]:
    paths = (path for path, value in said.items() if value and not is_peripheral(path))
    return sorted(paths, key=lambda path: (path.count("/"), path))


def is_own_program(program: str, tree: Tree) -> bool:
    """Tell whether this repository builds a command."""
    mains = tree.ending_in(f"{program}/main.go")
    return bool(manifests_building(program, tree)) or any("cmd" in path.split("/") for path in mains)


def is_setting(name: str, tree: Tree) -> bool:
    """Tell whether pydantic reads an environment variable for a field, which has its name in lower case."""
    return name.isupper() and any(tree.holders(is_code, name.lower(), "BaseSettings"))


def is_incidental(entry: str, folder: str) -> bool:
    """Tell whether a folder's entry is of a sort that nobody lists or counts, such as a test or an index."""
    is_test = is_peripheral(entry) and not is_peripheral(f"{folder}/")
    return is_test or bool(_INCIDENTAL.fullmatch(entry.rstrip("/") if entry[0] in "._" else entry))


def follow_word(loss: Loss[Any], context: Context) -> Trail:
    """Follow a name from the first file that held it."""
    assert loss.origin
    return context.tracker.follow_symbol(loss.missing.paths[0], loss.value.text, loss.origin.commit, exact=True)


class FileDetails(NamedTuple):
    file: str
    """The file that the text places it in, as it is written. It is empty for the note's own."""


class PlaceInFile(NamedTuple):
    text: str
    paths: tuple[str, ...]
    """Where the file may be, likeliest first."""
    written: str


def place_in_file(reference: Reference, note: Note, path: str) -> PlaceInFile:
    written = as_record(FileDetails, reference.details).file
    file = Reference("path", Value(written, reference.value.span), "link" if reference.kind == "heading" else "code")
    paths = dict.fromkeys(place.path for place in places_of(file, note, path)) if written else [path]
    return PlaceInFile(reference.value.text, tuple(paths), written)


def file_of(place: PlaceInFile, tree: Tree, by_name: bool = True) -> str | None:
    """Return the file that a place lies in. If that is gone, the file is the one fault."""
    if found := next((path for path in place.paths if tree.kind(path) == "file"), None):
        return tree.real_path(found)
    # By its name alone, a file is still known after a fix has followed its move.
    for ending in dict.fromkeys((place.written, last_name(place.written))) if by_name else ():
        if namesakes := list(islice(tree.ending_in(ending), 2)):
            return namesakes[0] if len(namesakes) == 1 and tree.kind(namesakes[0]) == "file" else None
    return None


def stands_by_its_file(reference: Reference, text: str, span: Span) -> bool:
    name = last_name(as_record(FileDetails, reference.details).file)
    return name in text[line_start(text, span.start) : line_end(text, span.end)]
