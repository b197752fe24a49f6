"""What a search finds in a tree, and the digest of that."""

from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from itertools import accumulate

from msgspec.structs import replace

from haive_lint.formats.evidence.entries import Search
from haive_lint.model.patterns import Pattern, last_name
from haive_lint.model.store import Store
from haive_lint.symbols.languages import ending_of
from haive_lint.trees.tree import Tree

Found = Mapping[str, list[str]]
"""By path, the texts that match. In a search with no pattern, each path is its own text."""

_OWN_FILES = ".haive-lint"


def found_by(search: Search, tree: Tree, is_note: Callable[[str], bool]) -> Found:
    """The text of a note is no evidence, but the name of its file may be."""
    if search.pattern:
        return {
            path: each for path, each in tree.texts_matching(search.paths, search.pattern).items() if not is_note(path)
        }
    paths = (
        _part_matched(path, search.paths) for path in tree.tracked(search.paths) if not path.startswith(_OWN_FILES)
    )
    return {path: [path] for path in paths}


def found_elsewhere(search: Search, tree: Tree, is_note: Callable[[str], bool]) -> Found:
    """Return the matches in the other files of the same sort, to which the code may have moved."""
    name, covers = last_name(search.paths), Pattern(search.paths).covers
    everywhere = f"**/*{ending_of(name)}" if ending_of(name) else f"**/{name}" if name[:1].isupper() else "**"
    found = found_by(replace(search, paths=everywhere), tree, is_note)
    return {path: texts for path, texts in found.items() if not covers(path)}


def is_note_in(store: Store, path: str) -> bool:
    """An agent's config states nothing. It is what a note may be about, and so it is evidence."""
    return path in store.not_code or path in store.left_out or path.startswith(_OWN_FILES)


def texts_in(found: Found) -> list[str]:
    return sorted(text for texts in found.values() for text in texts)


def digest_of(search: Search, texts: Iterable[str]) -> str:
    """Neither the order of the texts counts nor, unless the search has a count, how often each is there."""
    compared = sorted(set(texts) if search.count is None else texts)
    return sha256("\n".join(compared).encode(errors="replace")).hexdigest()[:16]


def with_result(search: Search, found: Found) -> Search:
    """Return the search as it is recorded, if these matches are what it must go on finding."""
    texts = texts_in(found)
    count = None if search.count is None else len(texts)
    return replace(search, absent=not texts, count=count, found=len(set(texts)), digest=digest_of(search, texts))


def _part_matched(path: str, glob: str) -> str:
    """`packages/*` stands for the folders there, and not for all of their files."""
    parts = accumulate(path.split("/"), lambda above, name: f"{above}/{name}")
    return path if glob.endswith(("**", "**/*")) else next(filter(Pattern(glob).matches, parts), path)
