"""The names in a passage whose definitions have changed since its last review."""

from collections.abc import Iterator
from typing import NamedTuple

from haive_lint.model.note import Note, Passage
from haive_lint.ranking.passages import commits_after, mentions_in, paths_named
from haive_lint.references.context import Context
from haive_lint.references.evidence.sections import Section, sections_of
from haive_lint.references.evidence.standing import last_reviewed, standing_of
from haive_lint.references.paths.anchors import anchored_files
from haive_lint.repo.commits import Commit
from haive_lint.symbols.declarations import seems_to_declare
from haive_lint.symbols.languages import language_of
from haive_lint.symbols.names import read_symbol, subwords
from haive_lint.symbols.roles import is_source
from haive_lint.symbols.shape import is_untouched, shapes
from haive_lint.symbols.words import code_lines_with, is_code

_MOST_DEFINERS = 3
"""A name that more files declare is too common to say which definition a passage means."""
_MOST_FILES = 40
_MOST_COMMITS_COMPARED = 20


class Changed(NamedTuple):
    name: str
    path: str


def changed_definitions(note: Note, context: Context) -> Iterator[tuple[Section, list[Changed]]]:
    """Yield each passage that has any, with them. History must be available."""
    history = context.history
    for section in sections_of(note, context):
        # Recorded evidence says more than a changed definition does.
        is_watched = standing_of(section, context).state in ("backed", "changed")
        found = {}
        for name, path in () if is_watched else _definitions_named(section.passage, note, context):
            old = history.blob(last_reviewed(section, context), path)
            if name not in found and _differs(name, path, old, history.current_blob(path), context):
                found[name] = Changed(name, path)
        if found:
            yield section, list(found.values())


def commits_behind(changed: Changed, review: Commit, context: Context) -> list[Commit]:
    """Return the commits since a review that changed a definition, newest first."""
    later = commits_after(review, changed.path, context)[:_MOST_COMMITS_COMPARED]
    return [commit for commit in later if _differs(*changed, *commit.changes[changed.path], context)]


def _definitions_named(passage: Passage, note: Note, context: Context) -> Iterator[tuple[str, str]]:
    """Yield each name that can only be code, with each edited file that may define it."""
    text, anchored = context.text(note.path), {read_symbol(each.text).name for each in note.anchor.symbols}
    symbols = (each.value for each in mentions_in(passage, note) if each.kind == "symbol")
    names = (each.text for each in symbols if len(subwords(each.text)) > 1 or text.startswith("(", each.span.end))
    named = [*paths_named(passage, note, context), *anchored_files(note, context)][:_MOST_FILES]
    touching = context.history.graph.touching
    # `anchor-drift` reports an anchored symbol.
    for name in (each for each in dict.fromkeys(names) if each not in anchored):
        searched = () if note.anchor.paths else context.tree.search(is_source, seems_to_declare, (name,), name)
        definers = [path for path, _ in searched]
        for path in dict.fromkeys(named + (definers if len(definers) <= _MOST_DEFINERS else [])):
            if len(touching.get(path, ())) > 1 and is_code(path) and path not in context.store.documents:
                yield name, path


def _differs(name: str, path: str, old: str, new: str, context: Context) -> bool:
    """A name that a file has lost may have moved, so that is no difference."""
    sources, history = context.sources, context.history
    if not (old and new) or old == new:
        return False
    if not language_of(path):
        before, after = (set(code_lines_with(history.read(blob) or b"", name)) for blob in (old, new))
        return bool(before and after) and before != after
    if sources.presence(path, new, name) != "defined" or is_untouched(sources, path, new, old, name):
        return False
    # A passage is about a class, and not about the insides of each of its methods.
    if methods := _methods(name, path, old, context):
        return methods != _methods(name, path, new, context)
    return not set(shapes(sources, path, old, name)) <= set(shapes(sources, path, new, name))


def _methods(name: str, path: str, blob: str, context: Context) -> set[str]:
    outline = context.sources.outline(path, blob)
    members = (each for each in outline.definitions if each.containers[-1:] == (name,)) if outline else ()
    return {each.name for each in members if each.role == "function"}
